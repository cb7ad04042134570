"""Books in EPUB."""

from collections.abc import Iterator
from typing import IO

from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.reader import Document, Reading


def read_epub(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    raise Unreadable("a kind of file that is not read")
