"""Mails, and mailboxes."""

import binascii
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email import message_from_bytes
from email.message import Message
from email.policy import Compat32
from email.utils import parsedate, parsedate_to_datetime
from functools import partial
from itertools import chain, groupby, zip_longest
from typing import IO, Any

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.reading.decoding import decode
from bbc_tfidf.reading.files import document_bytes, read_all
from bbc_tfidf.reading.headers import people, thread
from bbc_tfidf.reading.limits import HEADER_CHARACTERS, MAIL_DEPTH, Unreadable, check_document
from bbc_tfidf.reading.reader import Document, Reading, headed
from bbc_tfidf.reading.webpage import read_page

# Outlook writes a link's target, and a picture's name, into the plain copy of a mail.
MAIL_LINKS = re.compile(r"<(?:https?://|mailto:)[^<>\s]*>|\[cid:[^][\s]*\]")
# Any sender, since archives disguise it, and then a date with its year and time.
MAILBOX_MARK = re.compile(rb"From (?=.*\d{4}).*\d[ T]+\d\d?:\d\d[^a-z\n]{0,30}(?=\n)")
# Thunderbird and Usenet archives may leave out the date.
SEPARATOR = re.compile(MAILBOX_MARK.pattern + rb"|From (?:[^\s@]+@[\w.-]+|-?\d{9,}|-?)\s*$")
# The lines down to the last header that is surely one.
HEAD = re.compile(rb"(?i)(?:[^\r\n].*\n){0,5000}(?=(?:from|to|date|subject|message-id|content-[\w-]+):)")
ENCODED_WORD = re.compile(
    rb"(?i)=\?([\w.:-]+)(?:\*[\w-]*)?\?([bq])\?([^?]*)\?=(?:\s+(?==\?[^?\s]+\?[bq]\?))?"
)
UNDECODED = re.compile(r"=\?|[\x1b\udc80-\udcff]")
RECIPIENTS, IDS = ("to", "cc", "bcc"), ("references", "in-reply-to", "message-id")
USED_HEADERS = {"subject", "date", "content-type", "content-transfer-encoding", "content-disposition"}
USED_HEADERS |= {"from", "sent", *RECIPIENTS, *IDS}
# A file's name and its bytes.
Attached = tuple[str, bytes]


class AsWritten(Compat32):
    """The default policy fails on odd headers, is slow on long ones, and takes any codec for a charset."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value


class Part(Message):
    """A mail or a part of one, with limits on all that makes the parser slow."""

    def __init__(self, depth: int, policy: Any) -> None:
        super().__init__(policy)
        self.depth = depth

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        if name.lower() in USED_HEADERS and name not in self:
            most = HEADER_CHARACTERS * (100 if name.lower() in RECIPIENTS else 1)
            super().set_raw(name, re.sub(r"\s+", " ", value[:most]).strip(" "))

    def get_content_type(self) -> str:
        """The parser leaves unopened what has a type that it does not know."""
        kind, packing = super().get_content_type(), self.get("content-transfer-encoding", "").lower()
        if self.depth > MAIL_DEPTH:
            return "application/octet-stream"
        is_packed = kind in ("message/rfc822", "message/global") and packing in ("base64", "quoted-printable")
        return "packed/mail" if is_packed else kind

    def get_param(self, param: str, failobj: Any = None, *args: Any, **options: Any) -> Any:
        with suppress(TypeError, ValueError):
            value = super().get_param(param, failobj, *args, **options)
            if isinstance(value, tuple):
                return decode(value[2].encode("latin-1", "surrogateescape"), "", None, value[0] or "")[0]
            return value
        return failobj


def read_mail(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    yield _document(document_bytes(_narrow(stream, reading)), reading)


def read_mailbox(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    """The standard library's `mailbox` cannot read from a zip, and cuts at any line that starts `From `."""
    for number, data in enumerate(_mails(_narrow(stream, reading)), 1):
        try:
            check_document(len(data))
            yield _document(data.replace(b"\n>From ", b"\nFrom "), reading)
        except Unreadable as error:
            reading.omit(f"mail {number}", str(error))


def _narrow(stream: IO[bytes], reading: Reading) -> IO[bytes]:
    """The stream past any byte-order mark, and in UTF-8 if it was saved as UTF-16."""
    start = stream.read(4)
    if b"\0" in start:
        return io.BytesIO(reading.decode(start + read_all(stream)).encode(errors="replace"))
    stream.seek(3 if start.startswith(b"\xef\xbb\xbf") else 0)
    return stream


def _mails(stream: IO[bytes]) -> Iterator[bytes]:
    """A line that looks like a separator is one only if headers follow it."""
    pieces: list[bytes] = []
    lines: list[bytes] = []
    for line in chain(stream, [b""]):
        if not line or SEPARATOR.match(line):
            piece, lines = b"".join(lines), []
            if pieces and HEAD.match(piece):
                yield b"".join(pieces)
                pieces = []
            pieces += [piece] if piece.strip() else []
        lines.append(line)
    yield b"".join(pieces)


def parse(data: bytes, depth: int = 0) -> Any:
    # The parser would take a broken line among the headers for the start of the body.
    if head := HEAD.match(data):
        data = re.sub(rb"(?m)^(?![!-9;-~]+:|[ \t]|\Z)", b"Broken: ", head[0]) + data[head.end() :]
    return message_from_bytes(data, partial(Part, depth), policy=AsWritten())


def _document(data: bytes, reading: Reading) -> Document:
    mail, attached = parse(data), list[Attached]()
    title = _header_text(mail, mail.get("subject", ""), reading).strip()
    return mail_document(mail, title, _mail_text(mail, attached, reading), attached, reading)


def mail_document(mail: Part, title: str, body: str, attached: list[Attached], reading: Reading) -> Document:
    """The files that are "attached" are for the caller to take out and read."""
    date, date_utc, written = None, None, mail.get("date", mail.get("sent", ""))
    with suppress(ValueError, OverflowError, IndexError):
        if written.endswith((" AM", " PM")):
            from dateutil.parser import parse as parse_date

            # So Outlook saves a mail as text, and `parsedate` would take the afternoon for the morning.
            date = parse_date(written, ignoretz=True) if parsedate(written) else None
        elif fields := parsedate(written):
            date = datetime(*fields[:6])
            # Python takes -0000 for no zone, but it means UTC.
            if zone := parsedate_to_datetime(written.replace("-0000", "+0000")).tzinfo:
                date_utc = date.replace(tzinfo=zone).astimezone(UTC)
        else:
            # Scripts and exports write ISO 8601.
            date = (instant := datetime.fromisoformat(written)).replace(tzinfo=None)
            date_utc = instant.astimezone(UTC) if instant.tzinfo else None
    document = {"text": headed(title, body), "title": title, "date": date, "date_utc": date_utc}
    if reading.file.name.lower().endswith((".mht", ".mhtml")):
        return document | {"attached": attached}  # A web page, whose "sender" is the browser.
    for column, headers in ("sender", ["from"]), ("recipients", RECIPIENTS):
        names = people(";".join(mail.get(header, "") for header in headers))
        names = [_header_text(mail, n, reading) if UNDECODED.search(n) else n for n in names]
        document[column] = "; ".join(dict.fromkeys(map(str.lower, names))) or None
    ids = "".join(mail.get(header, "") for header in IDS)
    return document | {"thread": thread(title, ids), "attached": attached}


def decode_part(data: bytes, declared: str, reading: Reading) -> str:
    """A mail's own label outranks the option. Japanese mail is older than labels, and may have none."""
    declared = declared or ("iso-2022-jp" if b"\x1b$B" in data and data.isascii() else "")
    return decode(data, reading.file.name, None, declared)[0] if declared else reading.decode(data)


def _header_text(part: Part, value: str, reading: Reading) -> str:
    # Each run is a label and its bytes. Neighbours are joined, since a character may be split between them.
    runs, pieces = [], ENCODED_WORD.split(value.encode(errors="surrogateescape"))
    for plain, label, packing, word in zip_longest(*(pieces[i::4] for i in range(4)), fillvalue=b""):
        runs += [("", plain)] if plain else []
        with suppress(binascii.Error):
            data = binascii.a2b_base64(word + b"==") if packing in b"bB" else binascii.a2b_qp(word, True)
            runs.append((label.decode().lower(), data))
    text = ""
    for label, run in groupby(runs, lambda run: run[0]):
        data = b"".join(data for _, data in run)
        if not label and re.search(rb"[\x1b\x80-\xff]", data):
            # Old programs wrote headers in the body's encoding, and did not say so.
            label = next(filter(None, part.get_charsets()), "")
        with suppress(Unreadable):
            text += decode_part(data, label, reading)
    return text


def _mail_text(part: Any, attached: list[Attached], reading: Reading) -> str:
    kind, is_attached = part.get_content_type(), part.get_content_disposition() == "attachment"
    if kind == "packed/mail":
        part.set_payload([parse(part.get_payload(decode=True), part.depth + 1)])
    if part.is_multipart():
        texts = [
            text for inner in part.get_payload() if (text := _mail_text(inner, attached, reading)).strip()
        ]
        # Of a mail's copies of itself, the last is the one that is shown.
        return "\n\n".join(texts[-1:] if kind == "multipart/alternative" else texts)
    # A "multipart" that gets here has lost its boundaries.
    if re.match(r"text/(plain|html|richtext|enriched)\b|multipart/", kind) and not is_attached:
        text = decode_part(part.get_payload(decode=True), part.get_content_charset(""), reading)
        if kind.startswith("text/html"):
            return read_page(text)["text"]
        if part.get_param("format", "").lower() == "flowed":
            text = _unflow(text, part.get_param("delsp", "").lower() == "yes")
        return MAIL_LINKS.sub("", text)
    if is_attached or not kind.startswith(("image/", "text/calendar")):
        name = _header_text(part, part.get_filename("unnamed" + ".txt" * (kind == "text/plain")), reading)
        data = part.get_payload(decode=True) or b""
        if kind == "text/plain" and name.lower().endswith(".txt"):
            with suppress(InputError):
                data = decode_part(data, part.get_content_charset(""), reading).encode(errors="replace")
        attached.append((name, data))
    return ""


def _unflow(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply."""
    pieces, open_quotes = [], None
    for quotes, line in re.findall(r"(?m)^(>*) ?(.*)", text):
        if quotes != open_quotes or line == "-- ":
            pieces.append(f"\n{quotes} " if quotes else "\n")
        is_open = line.endswith(" ") and line != "-- "
        pieces.append(line[:-1] if is_open and delete_space else line)
        open_quotes = quotes if is_open else None
    return "".join(pieces)[1:]
