"""Books in EPUB, which are zips of web pages."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import IO, Any

from bbc_tfidf.reading.limits import Damaged, Unreadable
from bbc_tfidf.reading.outline import HEADING_END
from bbc_tfidf.reading.package import Package, attribute
from bbc_tfidf.reading.reader import Document, Reading
from bbc_tfidf.reading.webpage import declared_encoding, read_page

ENCRYPTION = "META-INF/encryption.xml"
# To an HTML parser, <a/> only opens an element.
EMPTY_TAG = re.compile(r"<(?!br\b)([\w:]++)([^<>]*)/>")
LINK = re.compile(r"<a\s[^<>]*href[^<>]*>(?:[^<]|<(?!/?a\b))*+</a>")
# A page's only heading gets no mark, but a chapter's needs one. So each is read with one more.
SPARE_HEADING = "\ue000"
# Calibre writes the year 101 for a date that it does not know.
FIRST_YEAR = 1000


def read_epub(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    package = Package(stream)
    if (root := package.xml("META-INF/container.xml").find(".//{*}rootfile")) is None:
        raise Damaged("it names no book")
    book = package.xml(own := package.find("", root.get("full-path", "")))
    items = {item.get("id"): package.find(own, item.get("href", "")) for item in book.iter("{*}item")}
    pictures = {i.get("id") for i in book.iter("{*}item") if i.get("media-type", "").startswith("image/")}
    contents = {package.find(own, r.get("href", "")) for r in book.iterfind(".//{*}reference[@type='toc']")}
    # A book with no DRM may list its fonts here.
    ciphers = package.xml(ENCRYPTION).iter("{*}CipherReference") if ENCRYPTION in package.parts else []
    locked, chapters = {package.find("", cipher.get("URI", "")) for cipher in ciphers}, []
    for key in (entry.get("idref") for entry in book.iter("{*}itemref")):
        if (name := items.get(key, key)) in locked:
            raise Unreadable("locked with DRM")
        if key in pictures or name not in package.parts:
            reading.omit(name, "a picture in a book" if key in pictures else "missing from its book")
            continue
        data = package.read(name)
        package.budget.spend(data.count(b"<"))
        markup = EMPTY_TAG.sub(r"<\1\2></\1>", reading.decode(data, declared_encoding(data)))
        # Before <nav>, the contents were plain links, on a page that may have more.
        page = read_page(f"{LINK.sub('', markup) if name in contents else markup}<h1>{SPARE_HEADING}</h1>")
        chapters.append(page["text"].removesuffix(HEADING_END).removesuffix(SPARE_HEADING).strip("\n"))
    if not (text := "\n\n".join(filter(None, chapters))):
        raise Unreadable("no text")
    yield {"text": text, "title": " ".join(book.findtext(".//{*}title", "").split()), "date": _date(book)}


def _date(book: Any) -> datetime | None:
    """When it was first published, and not when the file was made."""
    from dateutil.parser import isoparse

    dates = []
    for node in book.iter("{*}date"):
        if attribute(node, "event", node.get("event", "publication")).endswith("publication"):
            with suppress(ValueError, OverflowError):
                dates.append(isoparse((node.text or "").strip()).replace(tzinfo=None))
    return min((date for date in dates if date.year >= FIRST_YEAR), default=None)
