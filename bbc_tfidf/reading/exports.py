"""Files of many records, told by their text, since the same export comes as Word, RTF, PDF or a page."""

from bbc_tfidf.reading.chats import whatsapp_messages
from bbc_tfidf.reading.citations import citations
from bbc_tfidf.reading.news import articles
from bbc_tfidf.reading.reader import Document, Reading


def records_in(document: Document, reading: Reading) -> list[Document]:
    """The records of an export, or else the document itself. A message that quotes one is still a message."""
    text = "" if "sender" in document else document["text"]
    return whatsapp_messages(text, reading) or citations(text) or articles(text, reading) or [document]
