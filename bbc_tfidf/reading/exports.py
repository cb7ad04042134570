"""Files of many records."""

from bbc_tfidf.reading.reader import Document, Reading


def records_in(document: Document, reading: Reading) -> list[Document]:
    """The records of an export, or else the document itself."""
    return [document]
