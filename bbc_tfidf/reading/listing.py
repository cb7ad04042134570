"""Which files a folder or a zip holds, and which of them are not documents."""

import os
import re
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from bbc_tfidf.errors import InputError
from bbc_tfidf.reading.decoding import decode

Skipped = list[dict[str, str]]
ABOUT_THE_CORPUS = re.compile(
    r"(read[ _-]?me|licen[cs]e|copying)([._-](first|1st|[a-z]{2}|mit|apache))?(\.\w+)?", re.IGNORECASE
)
# zipfile raises RuntimeError for a password or a compression method that it lacks.
READ_ERRORS = (OSError, EOFError, RuntimeError, UnicodeError, zipfile.BadZipFile, zlib.error)


class File(NamedTuple):
    """A file of a corpus."""

    name: str  # below the corpus's top, with "/"
    location: str  # its absolute path, or its full name in a zip
    n_bytes: int


@contextmanager
def reading(name: object) -> Iterator[None]:
    """Turn a failure to read into a message that names the file."""
    try:
        yield
    except READ_ERRORS as error:
        raise unreadable(name, error) from None


def unreadable(name: object, error: Exception) -> InputError:
    """The error for a file that cannot be read, with the system's or the library's reason."""
    reason = " ".join(str(getattr(error, "strerror", None) or error).split()).rstrip(".")
    return InputError(f"Cannot read {str(name)!r}: {reason:.200}. Mend it, or take it out.")


def skip(name: str, reason: str) -> dict[str, str]:
    return {"path": name, "reason": reason}


def list_folder(root: Path) -> tuple[list[File], Skipped]:
    """The files at any depth, in order. A folder is entered once, however many links lead to it."""
    files, skipped = [], []
    entered = set()
    folders = deque([("", str(root))])
    while folders:
        prefix, folder = folders.pop()
        real = os.path.realpath(folder)
        if real in entered or (prefix and Path(os.path.realpath(root)).is_relative_to(real)):
            skipped.append(skip(prefix, "link to a folder that is read already, or is above the corpus"))
            continue
        entered.add(real)
        with reading(folder), os.scandir(folder) as scan:
            entries = sorted(scan, key=lambda entry: entry.name)
        for entry in entries:
            name = prefix + printable(entry.name)
            try:
                if reason := _reason_to_skip(name):
                    skipped.append(skip(name + "/" * entry.is_dir(follow_symlinks=False), reason))
                elif entry.is_file():
                    files.append(File(name, entry.path, entry.stat().st_size))
                elif entry.is_dir():
                    # Links wait their turn, so that a folder goes by its own name.
                    (folders.appendleft if entry.is_symlink() else folders.append)((name + "/", entry.path))
                elif entry.is_symlink():
                    files.append(File(name, entry.path, 0))
                else:
                    skipped.append(skip(name, "not a regular file"))
            except OSError:
                # Whether a broken link or file stops the run depends on whether it is a document.
                files.append(File(name, entry.path, 0))
    return _in_order(files), skipped


def list_zip(path: Path) -> tuple[list[File], Skipped]:
    """The files in a zip, in order, named from below any folders that only wrap the corpus."""
    with reading(path), zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
    files, skipped = [], []
    for member in members:
        steps = [step for step in re.split(r"[/\\]", member.filename) if step not in ("", ".")]
        file = File("/".join(steps), member.filename, member.file_size)
        if any(map(_is_hidden, steps)):
            skipped.append(skip(file.name, "hidden"))
        else:
            files.append(file)
    while True:
        skipped += [skip(file.name, reason) for file in files if (reason := _reason_to_skip(file.name))]
        files = [file for file in files if not _reason_to_skip(file.name)]
        tops = {"".join(file.name.partition("/")[:2]) for file in files}
        if len(tops) != 1 or not (top := tops.pop()).endswith("/"):
            return _in_order(files), skipped
        files = [file._replace(name=file.name.removeprefix(top)) for file in files]


def printable(name: str) -> str:
    """A file's name as valid text, even if the system could not decode it."""
    return name if name.isprintable() else decode(os.fsencode(name), None, name)


def _is_hidden(step: str) -> bool:
    return step.startswith(".") or step == "__MACOSX"


def _reason_to_skip(name: str) -> str | None:
    if _is_hidden(name.rpartition("/")[2]):
        return "hidden"
    return "README or licence" if ABOUT_THE_CORPUS.fullmatch(name) else None


def _in_order(files: list[File]) -> list[File]:
    return sorted(files, key=lambda file: file.name.split("/"))
