"""Which files a folder, a zip or a tar holds, and their bytes."""

import gzip
import io
import os
import re
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from lzma import LZMAError
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import BadZipFile

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.reading import limits
from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.maildir import maildir_names
from bbc_tfidf.reading.record import Skipped, unreadable

# Word keeps a "~$" file beside each one that it has open. The rest are macOS's, Windows's and Spark's.
HIDDEN = re.compile(
    r"\.|~\$|_(committed|started)_|(__MACOSX|[Tt]humbs\.db|[Dd]esktop\.ini|_temporary|_SUCCESS"
    r"|_delta_log|(_common|_spark)?_metadata)$"
)
ABOUT_THE_CORPUS = re.compile(
    r"(read[ _-]?me|licen[cs]e|copying)([._-](first|1st|[a-z]{2}|mit|apache))?(\.(?!pdf|docx|odt)\w+)?", re.I
)
# The lists that come with the Reuters stories, as UCI and NLTK give them.
REUTERS_LISTS = [
    {"cats.txt", "stopwords"},
    {"lewis.dtd", "cat-descriptions_120396.txt", "feldman-cia-worldfactbook-data.txt"}
    | {f"all-{kind}-strings.lc.txt" for kind in ("exchanges", "orgs", "people", "places", "topics")},
]
REPORT_MARK = re.compile(rb'"written_by":\s*"bbc-tfidf"')
GZIP_MARK = b"\x1f\x8b"
UTF8_FLAG, UNICODE_PATH = 0x800, b"up"
# zipfile raises RuntimeError for a password or a compression method that it lacks.
READ_ERRORS = (Unreadable, OSError, EOFError, RuntimeError, UnicodeError, BadZipFile, zlib.error, LZMAError)


class File(NamedTuple):
    """A file of a source."""

    name: str  # below the source's top, with "/"
    location: str  # its absolute path, or its full name in a zip, which in a tar a NUL and its place follow
    n_bytes: int


def reason_of(error: BaseException) -> str:
    reason = " ".join(str(getattr(error, "strerror", None) or error).split()).rstrip(".")
    return reason if isinstance(error, InputError) else reason[:200] or "damaged"


@contextmanager
def naming(name: object) -> Iterator[None]:
    """Turn a failure to read into a refusal that names the file."""
    try:
        yield
    except READ_ERRORS as error:
        raise unreadable(name, reason_of(error)) from None


def is_packed(name: str) -> bool:
    """Whether a source of this name is read in place, as if it were a folder."""
    return name.lower().endswith((".zip", ".tar", ".tar.gz", ".tgz"))


def is_report(folder: str | Path) -> bool:
    with suppress(OSError):
        if (path := Path(folder, "run.json")).is_file():
            with path.open("rb") as manifest:
                return bool(REPORT_MARK.search(manifest.read(4096)))
    return False


def list_folder(root: Path) -> tuple[list[File], list[Skipped]]:
    """The files at any depth. A folder is entered once, however many links lead to it."""
    files, skipped, entered = [], [], set()
    folders, top = deque([("", str(root))]), root.resolve()
    while folders:
        prefix, folder = folders.pop()
        real = os.path.realpath(folder)
        if real in entered or (prefix and top.is_relative_to(real)):
            skipped.append(Skipped(prefix, "link to a folder that is read already, or is above", "quiet"))
            continue
        entered.add(real)
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            skipped.append(Skipped(prefix or str(root), reason_of(error)))
            continue
        for entry in entries:
            name = prefix + printable(entry.name)
            try:
                if HIDDEN.match(entry.name) and not os.path.isdir(Path(entry, "cur")):  # noqa: PTH112
                    name += "/" * entry.is_dir(follow_symlinks=False)
                    skipped.append(Skipped(name, "hidden", "quiet"))
                elif entry.is_file() or (entry.is_symlink() and not Path(entry).exists()):
                    files.append(File(name, entry.path, entry.stat().st_size))
                elif not entry.is_dir():
                    skipped.append(Skipped(name, "not a regular file", "noted"))
                elif is_report(entry.path):
                    skipped.append(Skipped(name + "/", "a report", "quiet"))
                else:
                    # Links wait their turn, so that a folder goes by its own name.
                    (folders.appendleft if entry.is_symlink() else folders.append)((name + "/", entry.path))
            except OSError as error:
                skipped.append(Skipped(name, reason_of(error)))
    return _without_extras(_visible(files, skipped), skipped), skipped


def list_zip(packed: Any, is_document: Callable[[File], bool]) -> tuple[list[File], list[Skipped]]:
    """The files in a zip or a tar, named from below the folder that wraps the documents, if one does."""
    files, skipped = [], list[Skipped]()
    if isinstance(packed, zipfile.ZipFile):
        members = [File(_member_name(m), m.filename, m.file_size) for m in packed.infolist()]
    else:
        members = packed.members(skipped)
    limits.check_unpacked(sum(file.n_bytes for file in members), Path(packed.filename).stat().st_size)
    manifests = [file for file in members if file.name.endswith("/run.json")]
    reports = tuple(f.name[:-8] for f in manifests if REPORT_MARK.search(packed.open(f.location).read(4096)))
    for file in members:
        name = "/".join(step for step in file.name.replace("\\", "/").split("/") if step not in ("", "."))
        if file.name.endswith(("/", "\\")):
            continue
        if file.name.startswith(reports):
            skipped.append(Skipped(name, "a report", "quiet"))
        else:
            files.append(file._replace(name=name))
    files = _visible(files, skipped)
    wanted = {file.location for file in list(filter(is_document, files)) or files}
    for depth in count():
        files = _without_extras(files, skipped)
        names = [file.name for file in files if file.location in wanted]
        tops = {"".join(name.partition("/")[:2]) for name in names}
        # Below the first wrapper, a last folder is a category. One such as "year=2005" holds a column.
        if len(tops) != 1 or "=" in min(tops) or max(name.count("/") for name in names) <= min(depth, 1):
            break
        files = [file._replace(name=file.name.removeprefix(min(tops))) for file in files]
    return files, skipped


def _visible(files: list[File], skipped: list[Skipped]) -> list[File]:
    """The files that are not hidden. Those of a Maildir are named as other mails are."""
    kept, names = [], maildir_names([file.name for file in files])
    for file in files:
        if (name := names.get(file.name, file.name)) is None:
            skipped.append(Skipped(file.name, "a Maildir's own file", "quiet"))
        elif any(map(HIDDEN.match, name.split("/"))):
            skipped.append(Skipped(file.name, "hidden", "quiet"))
        else:
            kept.append(file._replace(name=name) if names else file)
    return kept


def _without_extras(files: list[File], skipped: list[Skipped]) -> list[File]:
    """The files in order, without a README at the top or the folder that a browser saves beside a page."""
    pages = {file.name.rpartition(".")[0] for file in files if file.name.endswith((".html", ".htm"))}
    at_top, kept = {file.name for file in files if "/" not in file.name}, []
    lists = {name for names in REUTERS_LISTS if len(names & at_top) > 1 for name in names}
    for file in sorted(files, key=lambda file: file.name.split("/")):
        if "/" not in file.name and ABOUT_THE_CORPUS.fullmatch(file.name):
            skipped.append(Skipped(file.name, "README or licence", "quiet"))
        elif file.name in lists:
            skipped.append(Skipped(file.name, "a list that describes the corpus", "quiet"))
        elif pages and file.name.partition("_files/")[0] in pages and "_files/" in file.name:
            skipped.append(Skipped(file.name, "belongs to a saved web page", "quiet"))
        else:
            kept.append(file)
    return kept


def printable(name: str) -> str:
    """A file's name as valid text, even if the system could not decode it."""
    return name if name.isprintable() else _decode_name(os.fsencode(name), "latin-1")


def _decode_name(name: bytes, legacy: str) -> str:
    with suppress(UnicodeError):
        return name.decode()
    return name.decode(legacy)


def _member_name(member: zipfile.ZipInfo) -> str:
    if member.flag_bits & UTF8_FLAG or (member.filename.isascii() and UNICODE_PATH not in member.extra):
        return member.filename
    written = member.orig_filename.encode("cp437")
    # The Unicode path field is a tag, a length, a version, the checksum of the name it replaces, and a name.
    before, _, after = member.extra.partition(b"\1" + zlib.crc32(written).to_bytes(4, "little"))
    if after and before[-4:-2] == UNICODE_PATH:
        written = after[: int.from_bytes(before[-2:], "little") - 5]
    # Several zip tools write UTF-8 names without setting the flag that says so.
    return _decode_name(written, "cp437")


def open_file(file: File, packed: zipfile.ZipFile | None) -> IO[bytes]:
    """The file's bytes, inflated if need be. A browser may unpack "a.csv.gz" and keep its name."""
    if not packed and file.n_bytes < limits.MB:
        # A corpus is mostly small files, where setting up a stream takes longer than the reading.
        handle = os.open(file.location, os.O_RDONLY | getattr(os, "O_BINARY", 0))
        try:
            data = os.read(handle, file.n_bytes + 1)
        finally:
            os.close(handle)
        if len(data) == file.n_bytes and not data.startswith(GZIP_MARK):
            return io.BytesIO(data)
    stream: Any = packed.open(file.location) if packed else Path(file.location).open("rb")  # noqa: SIM115
    return io.BufferedReader(_Inflated(stream), limits.MB) if stream.peek(2)[:2] == GZIP_MARK else stream


def read_all(stream: IO[bytes]) -> bytes:
    """In steps, since zipfile otherwise inflates all there is before it looks at the size declared."""
    return b"".join(iter(lambda: stream.read(limits.BLOCK_BYTES), b""))


def document_bytes(stream: IO[bytes]) -> bytes:
    data = bytearray()
    while block := stream.read(limits.MB):
        data += block
        limits.check_document(len(data))
    return bytes(data)


class _Inflated(io.RawIOBase):
    """A gzip, inflated a little at a time and refused as soon as it passes the limit."""

    def __init__(self, packed: IO[bytes]) -> None:
        self.packed, self.stream = packed, gzip.GzipFile(fileobj=packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        n_bytes = self.stream.readinto(buffer)
        limits.check_unpacked(self.stream.tell(), self.packed.tell())
        return n_bytes

    def close(self) -> None:
        self.packed.close()
