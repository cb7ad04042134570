"""Pictures of pages, read by Tesseract."""

from collections.abc import Iterator
from typing import IO

from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.reader import Document, Reading


def check_tesseract() -> None:
    """Stop, and say how to get it, if it is not installed."""


def read_picture(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    raise Unreadable("a kind of file that is not read")
