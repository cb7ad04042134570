"""Outlook's .msg files. python-oxmsg reads neither RTF bodies nor mails inside mails."""

import io
import struct
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import IO, Any

from bbc_tfidf.reading import limits
from bbc_tfidf.reading.files import document_bytes
from bbc_tfidf.reading.mail import MAIL_LINKS, Attached, decode_part, mail_document, parse
from bbc_tfidf.reading.reader import Document, Reading
from bbc_tfidf.reading.rtf import read_rtf
from bbc_tfidf.reading.webpage import read_page

# The numbers of properties in [MS-OXPROPS]. Of several, the first that is filled counts.
SUBJECT, HEADERS, TEXT, HTML, RTF, DATA = 0x37, 0x7D, 0x1000, 0x1013, 0x1009, 0x3701
SENDER, RECIPIENT = (0x5D02, 0x65, 0x5D01, 0xC1F, 0x42, 0xC1A), (0x39FE, 0x3003, 0x3001)
FILE_NAME, TIME, CODE_PAGE, IDS = (0x3707, 0x3704, 0x3001), (0x39, 0xE06), (0x3FFD, 0x3FDE), (0x1039, 0x1035)
Item = dict[Any, Any]


def read_outlook(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    import olefile

    data, attached = document_bytes(stream), list[Attached]()
    try:
        ole = olefile.OleFileIO(io.BytesIO(data))
        item = _item(ole, ole.root, [], limits.Budget(limits.LETTERS, len(data)))
    except (OSError, ValueError, IndexError, OverflowError, RecursionError, struct.error):
        item = {}
    if not item.keys() & {SUBJECT, TEXT, HTML, RTF}:
        raise limits.Damaged("not a mail that Outlook saved")
    page = _code_page(item)
    recipients = "; ".join(_person(one, RECIPIENT, page, reading) for one in item.get("__recip", []))
    own = {"from": _person(item, SENDER, page, reading), "to": recipients}
    own["references"] = _text(item, IDS, page, reading)
    with suppress(StopIteration, OverflowError, TypeError):
        ticks = next(filter(None, map(item.get, TIME)))
        own["date"] = f"{datetime(1601, 1, 1) + timedelta(seconds=ticks // 10**7)}Z"
    # Only a mail that was received has headers. They give addresses for names, and the sender's own zone.
    mail = parse(_text(item, [HEADERS], page, reading).encode())
    for name, value in own.items():
        if name != "to" or "cc" not in mail:
            mail.set_raw(name, value)
    subject = " ".join(_text(item, [SUBJECT], page, reading)[: limits.HEADER_CHARACTERS].split())
    yield mail_document(mail, subject, _body(item, attached, reading), attached, reading)


def _item(ole: Any, entry: Any, path: list[str], budget: limits.Budget) -> Item:
    """The properties of a mail, a recipient or an attachment, and lists of the items inside it."""
    limits.check_depth(len(path), limits.MAIL_DEPTH)
    item: Item = {}
    for kid in entry.kids:
        name, inside = kid.name, [*path, kid.name]
        budget.spend(limits.COST_OF_A_PART + (0 if kid.kids else kid.size))
        if kid.kids:
            item.setdefault(name.partition("_version")[0], []).append(_item(ole, kid, inside, budget))
        elif name.startswith("__substg1.0_") and name.endswith(("001E", "001F", "0102")):
            data = ole.openstream(inside).read()
            item[int(name[12:16], 16)] = data.decode("utf-16-le", "replace") if name[-1] == "F" else data
        elif name == "__properties_version1.0":
            data = ole.openstream(inside).read()
            # Rows of 16 bytes follow a header of 8, 24 or 32. Type 3 is a number, and 64 a time.
            for kind, tag, value in struct.iter_unpack("<HH4xQ", data[24 if len(data) % 16 else 32 :]):
                if kind in (3, 64):
                    item[tag] = value % 2**32 if kind == 3 else value
    return item


def _code_page(item: Item) -> str:
    # Western text is told without a label, and Outlook gives that one to text that is not Western.
    return next((f"cp{item[tag]}" for tag in CODE_PAGE if item.get(tag, 1252) != 1252), "")


def _text(item: Item, tags: Any, page: str, reading: Reading) -> str:
    value = next(filter(None, map(item.get, tags)), "")
    text = decode_part(value.rstrip(b"\0"), page, reading) if isinstance(value, bytes) else str(value)
    return text.rstrip("\0").replace("\r\n", "\n")


def _person(item: Item, tags: tuple[int, ...], page: str, reading: Reading) -> str:
    """Inside Exchange, an address is a path such as /O=FIRM/CN=ANN."""
    names = (_text(item, [tag], page, reading) for tag in tags)
    return next((name for name in names if name and not name.startswith("/")), "")


def _body(item: Item, attached: list[Attached], reading: Reading) -> str:
    page = _code_page(item)
    text = MAIL_LINKS.sub("", _text(item, [TEXT], page, reading))
    if not text.strip() and item.get(HTML):
        text = read_page(_text(item, [HTML], page, reading))["text"]
    if not text.strip() and item.get(RTF):
        from compressed_rtf import decompress

        try:
            text = next(read_rtf(io.BytesIO(decompress(item[RTF])), reading))["text"]
        except Exception:  # The library raises nothing narrower.
            reading.omit("body", "a mail's text that is damaged")
    for one in item.get("__attach", []):
        name = _text(one, FILE_NAME, page, reading) or "unnamed"
        if inner := [mail for mail in one.get("__substg1.0_3701000D", []) if SUBJECT in mail]:
            text += "\n\n" + _body(inner[0], attached, reading)
        else:
            attached.append((name, data if isinstance(data := one.get(DATA), bytes) else b""))
    return text
