"""Word and PowerPoint files from before 2007."""

from collections.abc import Iterator
from typing import IO

from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.reader import Document, Reading


def read_legacy(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    raise Unreadable("a kind of file that is not read")
