"""Word and PowerPoint files from before 2007."""

from collections.abc import Iterator
from typing import IO, Any

from bbc_tfidf.reading.files import read_all
from bbc_tfidf.reading.limits import Damaged, Unreadable
from bbc_tfidf.reading.mail import read_mail
from bbc_tfidf.reading.margins import with_headers
from bbc_tfidf.reading.outline import FLAGS, paged, with_headings
from bbc_tfidf.reading.package import OLD_OFFICE
from bbc_tfidf.reading.reader import HEAD_BYTES, Document, Reading


def read_legacy(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    head = stream.read(HEAD_BYTES)
    stream.seek(0)
    if not head.startswith(OLD_OFFICE):
        # Confluence's "Export to Word" is a web page, packed as a mail is.
        if b"multipart/related" not in head:
            raise Unreadable("not in the format of Word or PowerPoint 97-2003, despite its name")
        yield {"text": next(read_mail(stream, reading))["text"]}
        return
    tree = _parse(read_all(stream))
    sections = tree["sections"]
    if tree["metadata"]["format"] == "ppt":
        if n_hidden := sum(slide.get("hidden", False) for slide in sections):
            reading.omit(f"{n_hidden} of {len(sections)} slides", "hidden slides")
        shown = [[] if s.get("hidden") else [s["elements"], s.get("speaker_notes")] for s in sections]
        yield {"text": paged(_text(slide, {}) for slide in shown)}
    else:
        body = _text([section["elements"] for section in sections], FLAGS)
        margins = [part for s in sections for key, part in s.items() if key.endswith(("header", "footer"))]
        yield {"text": with_headers(with_headings(body), (_text(part, {}) for part in margins))}


def _parse(data: bytes) -> dict[str, Any]:
    """The library's plain text has comments and hidden slides in it, which its tree tells apart."""
    import office_oxide

    try:
        # It goes by what the file holds, whichever format it is told.
        return office_oxide.Document.from_bytes(data, "doc").to_ir()
    except office_oxide.OfficeOxideError as error:
        raise Unreadable("locked with a password") if "password" in str(error) else Damaged(error) from None


def _text(node: Any, flags: dict[int, str]) -> str:
    """A line for each paragraph, however deep it lies in lists, tables and boxes."""
    if isinstance(node, list):
        return "".join(_text(child, flags) for child in node)
    if not isinstance(node, dict) or node.get("marker") == "comment":
        return ""
    if (kind := node.get("type")) == "text":
        return node["text"]
    flag = flags.get(node["level"], "") if kind == "heading" else ""
    return flag + _text(list(node.values()), flags) + "\n" * (kind in ("paragraph", "heading", "line_break"))
