"""Mails, and mailboxes."""

import io
import re
from collections.abc import Iterator
from datetime import UTC
from itertools import groupby
from typing import IO, Any

from bbc_tfidf.reading.decoding import decode
from bbc_tfidf.reading.files import document_bytes
from bbc_tfidf.reading.reader import Document, Reading, headed
from bbc_tfidf.reading.webpage import read_page

# Outlook writes a link's target, and a picture's name, into the plain copy of a mail.
MAIL_LINKS = re.compile(r"<(?:https?://|mailto:)[^<>\s]*>|\[cid:[^]\s]*\]")
MAILBOX_MARK = re.compile(rb"From \S+ .*\d:\d\d")
# Usenet and Maildir keep each mail in a file with no suffix.
MAIL_HEADERS = re.compile(rb"(?=(?:.+\n)*?From: )(?=(?:.+\n)*?Subject:)(?:[\w-]+:.*\n(?:[ \t].*\n)*){2}")


def read_mail(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    from email import message_from_bytes, policy

    mail = message_from_bytes(document_bytes(stream).removeprefix(b"\xef\xbb\xbf"), policy=policy.default)
    title, date = str(mail["subject"] or "").strip(), getattr(mail["date"], "datetime", None)
    if "\ufffd" in title:
        # Old programs wrote the subject in the body's encoding, and did not say so.
        written = next(value for name, value in mail.raw_items() if name.lower() == "subject")
        data = " ".join(written.split()).encode("ascii", "surrogateescape")
        title = title if data.isascii() else reading.decode(data, mail.get_content_charset(""))
    yield {
        "text": headed(title, _mail_text(mail, reading)),
        "title": title,
        "date": date and date.replace(tzinfo=date.tzinfo or UTC).astimezone(UTC),
    }


def _mail_text(part: Any, reading: Reading) -> str:
    kind = part.get_content_type()
    if part.is_multipart():
        texts = [text for inner in part.get_payload() if (text := _mail_text(inner, reading)).strip()]
        # Of a mail's copies of itself, the last is the one that is shown.
        return "\n\n".join(texts[-1:] if kind == "multipart/alternative" else texts)
    # A "multipart" that gets here has lost its boundaries.
    if re.fullmatch("text/(plain|html|richtext|enriched)|multipart/.*", kind) and not part.is_attachment():
        data, declared = part.get_payload(decode=True), part.get_content_charset("")
        text = decode(data, reading.file.name, None, declared)[0] if declared else reading.decode(data)
        return read_page(text)["text"] if kind == "text/html" else MAIL_LINKS.sub("", text)
    if part.is_attachment() or not kind.startswith(("image/", "text/calendar")):
        reading.omit(part.get_filename("unnamed"), "attached to a mail")
    return ""


def read_mailbox(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    """The standard library's `mailbox` needs a path that it may write to, so cannot read from a zip."""
    runs = groupby(stream, lambda line: MAILBOX_MARK.match(line) is not None)
    for number, lines in enumerate((lines for is_mark, lines in runs if not is_mark), 1):
        try:
            yield from read_mail(io.BytesIO(b"".join(lines).replace(b"\n>From ", b"\nFrom ")), reading)
        except (ValueError, LookupError, AttributeError, RecursionError):
            reading.omit(f"mail {number}", "damaged")
