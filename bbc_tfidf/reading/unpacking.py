"""A file's bytes, whether it is plain, gzipped or in a zip."""

import gzip
import io
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from bbc_tfidf.reading import limits
from bbc_tfidf.reading.listing import File, reading

# The name is no guide: "a.parquet.gz" is often plain Parquet, and browsers unpack "a.csv.gz" as they save it.
GZIP_MARK = b"\x1f\x8b"
USUAL_RATIO = 3


@contextmanager
def unpacked(file: File, archive: Path | None) -> Iterator[IO[bytes]]:
    """The file as a stream, which can seek only if it was not packed. A failure to read it names it."""
    with reading(file.location), ExitStack() as stack:
        stream: Any
        if archive:
            stream = stack.enter_context(stack.enter_context(zipfile.ZipFile(archive)).open(file.location))
        else:
            stream = stack.enter_context(Path(file.location).open("rb"))
        if stream.peek(2).startswith(GZIP_MARK):
            stream = io.BufferedReader(_Inflated(stream, file.name, gzipped=True), limits.MB)
        elif archive:
            stream = io.BufferedReader(_Inflated(stream, file.name, gzipped=False), limits.MB)
        yield stream


def unpacked_size(file: File) -> int:
    """The size of a file on disk, or an estimate of what it unpacks to."""
    with reading(file.location), Path(file.location).open("rb") as stream:
        if stream.read(2) != GZIP_MARK or file.n_bytes < 4:
            return file.n_bytes
        stream.seek(-4, io.SEEK_END)
        # A gzip ends with its size, but only modulo 4 GB, and with any number at all if it is cut short.
        declared = int.from_bytes(stream.read(), "little")
    plausible = file.n_bytes < 2**30 and file.n_bytes <= declared <= limits.UNPACKED_RATIO * file.n_bytes
    return declared if plausible else USUAL_RATIO * file.n_bytes


class _Inflated(io.RawIOBase):
    """A packed stream, inflated a little at a time and refused as soon as it passes the limit."""

    def __init__(self, packed: IO[bytes], name: str, *, gzipped: bool) -> None:
        self.packed, self.name, self.n_bytes = packed, name, 0
        self.stream = gzip.GzipFile(fileobj=packed) if gzipped else packed

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.stream.read(len(buffer))
        self.n_bytes += len(data)
        limits.check_unpacked(self.name, self.n_bytes, self.packed.tell())
        buffer[: len(data)] = data
        return len(data)
