"""Subtitles and the transcripts of meetings."""

from collections.abc import Iterator

from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.reader import Document, Reading


def read_subtitles(data: bytes, reading: Reading) -> Iterator[Document]:
    raise Unreadable("a kind of file that is not read")
