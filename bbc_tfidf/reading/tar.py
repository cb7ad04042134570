"""A tar as a source. Its members go by their places in it, so none of their names reaches the disk."""

import hashlib
import os
import shutil
import tarfile
import tempfile
import weakref
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

from bbc_tfidf.reading.files import GZIP_MARK, File, open_file, printable
from bbc_tfidf.reading.limits import Damaged
from bbc_tfidf.reading.record import Skipped


class Tar:
    def __init__(self, path: Path) -> None:
        self.filename, self.stream = path, _plain(path)

    def __enter__(self) -> "Tar":
        return self

    def __exit__(self, *_: object) -> None:
        self.stream.close()

    def members(self, skipped: list[Skipped]) -> list[File]:
        """A name that is repeated means its last file, as it does to `tar`."""
        files: dict[str, File] = {}
        try:
            for member in (tar := tarfile.TarFile(fileobj=self.stream, encoding="utf-8")):
                name = printable(member.name)
                if member.isfile():
                    files[member.name] = File(name, f"{name}\0{member.offset}", member.size)
                elif member.islnk() and member.linkname in files:
                    files[member.name] = files[member.linkname]._replace(name=name)
                elif not member.isdir():
                    skipped.append(Skipped(name, "not a regular file", "noted"))
        except (tarfile.TarError, ValueError) as error:
            raise Damaged(error) from None
        # tarfile takes a broken header for the end.
        self.stream.seek(tar.offset)
        if self.stream.read(tarfile.BLOCKSIZE).strip(b"\0"):
            raise Damaged("a header inside it is broken")
        return list(files.values())

    def open(self, location: str) -> Any:
        """A name alone has to be searched for."""
        name, has_place, place = location.partition("\0")
        self.stream.seek(int(place or 0))
        tar = tarfile.TarFile(fileobj=self.stream, encoding="utf-8")
        return tar.extractfile(next((m for m in tar if has_place or Path(m.name) == Path(name)), ""))


def _plain(path: Path) -> IO[bytes]:
    """A gzip can be read only from its start, so a machine's processes share one inflated copy."""
    with path.open("rb") as stream:
        if stream.read(2) != GZIP_MARK:
            return path.open("rb")
    state = path.stat()
    key = hashlib.sha256(repr((path, state.st_size, state.st_mtime_ns)).encode()).hexdigest()[:16]
    for copy in Path(tempfile.gettempdir()).glob(f"bbc-tfidf-{key}-*/whole"):
        with suppress(OSError):
            if copy.parent.lstat().st_uid == getattr(os, "getuid", int)():
                return copy.open("rb")
    return Path(_Copy(path, key).folder, "whole").open("rb")


@lru_cache(maxsize=2)
class _Copy:
    """The folder is deleted when this leaves the cache, or when the process ends."""

    def __init__(self, path: Path, key: str) -> None:
        self.folder = tempfile.mkdtemp(prefix=f"bbc-tfidf-{key}-")
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)
        part = Path(self.folder, "part")
        with open_file(File("", str(path), path.stat().st_size), None) as stream, part.open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        part.rename(part.with_name("whole"))
