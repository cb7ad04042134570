"""Which files a folder or a zip holds, and which of them are not documents."""

import os
import re
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bbc_tfidf.errors import InputError
from bbc_tfidf.reading.decoding import decode_name
from bbc_tfidf.reading.kinds import kind_of

Skipped = list[dict[str, str]]
ABOUT_THE_CORPUS = re.compile(
    r"(read[ _-]?me|licen[cs]e|copying)([._-](first|1st|[a-z]{2}|mit|apache))?(\.\w+)?", re.IGNORECASE
)
UTF8_FLAG = 0x800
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
    """The files in a zip, in order, named from below the folder that wraps them, if one does."""
    with reading(path), zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
    files, skipped = [], []
    for member in members:
        steps = [step for step in re.split(r"[/\\]", _member_name(member)) if step not in ("", ".")]
        if any(map(_is_hidden, steps)):
            skipped.append(skip(member.filename, "hidden"))
        else:
            files.append(File("/".join(steps), member.filename, member.file_size))
    for depth in count():
        skipped += [skip(file.location, reason) for file in files if (reason := _reason_to_skip(file.name))]
        files = [file for file in files if not _reason_to_skip(file.name)]
        names = [file.name for file in files if kind_of(file.name) == "text"]
        tops = {"".join(name.partition("/")[:2]) for name in names}
        # Below the first wrapper, a last folder is a category.
        if len(tops) != 1 or max(name.count("/") for name in names) <= min(depth, 1):
            break
        top = tops.pop()
        files = [file._replace(name=file.name.removeprefix(top)) for file in files]
    return _in_order(files), skipped


def printable(name: str) -> str:
    """A file's name as valid text, even if the system could not decode it."""
    return name if name.isprintable() else decode_name(os.fsencode(name), "latin-1")


def _member_name(member: zipfile.ZipInfo) -> str:
    # Several zip tools write UTF-8 names without setting the flag that says so.
    if member.filename.isascii() or member.flag_bits & UTF8_FLAG:
        return member.filename
    return decode_name(member.orig_filename.encode("cp437"), "cp437")


def _is_hidden(step: str) -> bool:
    # Word keeps a hidden "~$" file beside each one that it has open.
    return step.startswith((".", "~$")) or step == "__MACOSX"


def _reason_to_skip(name: str) -> str | None:
    if _is_hidden(name.rpartition("/")[2]):
        return "hidden"
    return "README or licence" if ABOUT_THE_CORPUS.fullmatch(name) else None


def _in_order(files: list[File]) -> list[File]:
    return sorted(files, key=lambda file: file.name.split("/"))
