"""Bytes to text."""

import codecs
import re
from contextlib import suppress

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.reading.limits import Unreadable

WESTERN = "windows-1252"
MARKS = {codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
WIDE = ("utf-16", "utf-32")
# Given all that it knows, chardet takes some short texts for rare code pages.
GUESSES = [f"cp{page}" for page in (*range(1250, 1259), 866, 874, 932, 949)]
GUESSES += ["iso-8859-2", "iso-8859-5", "iso-8859-7", "mac-roman", "koi8-r", "koi8-u", "gb18030", "big5"]
GUESSES += ["euc-jp", "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
# Python's codecs of these names lack characters that browsers read.
WIDER = {"gbk": "gb18030", "iso2022_jp": "iso2022_jp_ext"}
# Character sets that mail and RTF name, and browsers do not. Python's other codecs, such as hex, are none.
BEYOND_THE_WEB = re.compile(r"cp\d+|(iso2022|euc|shift_jis|mac|utf-(7|32)).*|hz|johab")
TIE = 0.001
CONTROLS = bytes([*range(8), *range(14, 26), *range(28, 32)])
CONTROL = re.compile(f"[{CONTROLS.decode()}]")


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode("utf-8" if encoding is None else encoding)
    except (LookupError, TypeError, ValueError):
        raise InputError(
            f"Unknown encoding {encoding!r}. Give one such as 'utf-8' or 'latin-1', or leave it out."
        ) from None


def decode(data: bytes, name: str, forced: str | None = None, declared: str = "") -> tuple[str, str | None]:
    r"""The text, with every line end as \n, and its encoding if that had to be guessed.

    >>> decode(b"\xa35\r\n", "a.txt"), decode(b"\xc2\xa35\r", "b.txt")
    (('£5\n', 'windows-1252'), ('£5\n', None))
    """
    try:
        text, guess = (data.decode(forced), None) if forced else _detect(data, declared)
    except UnicodeError as error:
        if is_binary(data) and not str(forced).lower().startswith(WIDE):
            raise Unreadable("not plain text") from None
        raise InputError(
            f"{name!r} is not in the encoding {forced!r} ({error}). Give its own, or leave the option out."
        ) from None
    except RuntimeError:  # Python's ISO-2022-JP-2 fails so on a broken escape.
        raise Unreadable("not plain text") from None
    if CONTROL.search(text, 0, 16) and is_binary(text[:1024].encode(errors="replace")):
        raise Unreadable("not plain text")
    return plain_line_ends(text.removeprefix("\ufeff")), guess


def plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def is_binary(data: bytes) -> bool:
    """Whether the start has more control codes than text does. Zeros at the end are only padding."""
    head = data[:1024].rstrip(b"\0") or data[:1]
    return len(head.translate(None, CONTROLS)) < 0.96 * len(head)


def _detect(data: bytes, declared: str) -> tuple[str, str | None]:
    codec = _codec(declared) if declared and not data.startswith(codecs.BOM_UTF8) else ""
    if codec and codec.startswith(("iso2022", "utf-7", "hz")) and data.isascii():
        # UTF-7 can spell half a character.
        return data.decode(codec, "bbc_tfidf").encode(errors="replace").decode(), None
    # Other encodings are hardly ever valid UTF-8, whereas labels are often out of date.
    with suppress(UnicodeError):
        if b"\0" not in data and not CONTROL.search(text := data.decode(), 0, 16):
            return text, None
    if data.startswith(tuple(MARKS)):
        return data.decode(MARKS.get(data[:4]) or MARKS[data[:2]], "replace"), None
    # A page whose own label can be read as ASCII is not in UTF-16.
    if codec.startswith(WIDE) and declared.encode() not in data.lower():
        return data.decode(codec, "replace"), None
    if (binary := is_binary(data)) and (guess := _guess(data)[0]).startswith(WIDE):
        # chardet takes many arrays of numbers for UTF-16.
        letters = "".join(data[:4000].decode(guess, "replace").split())
        if sum(map(str.isprintable, letters)) > 0.98 * len(letters):
            return data.decode(guess, "replace"), guess
    with suppress(UnicodeError):
        return data.decode(), None
    if binary:
        raise Unreadable("not plain text")
    if codec and not codec.startswith("utf"):
        return data.decode(codec, "bbc_tfidf"), None
    # chardet weighs only the start of what it is given, and a table's first accent may be far down.
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())
    n_ascii, valid = len(sample.decode("ascii", "ignore")), sample.decode(errors="ignore")
    n_high, n_faults = len(sample) - n_ascii, len(sample) - len(valid.encode())
    # One stray byte makes chardet rule out UTF-8.
    if n_faults <= len(valid) - n_ascii or data.startswith(codecs.BOM_UTF8):
        # This decoder holds back a last character that was cut short.
        text = codecs.getincrementaldecoder("utf-8")("bbc_tfidf").decode(data)
        return text, "utf-8 with stray bytes"
    guess, confidence = _guess(sample)
    # On a few signs chardet is at a loss, and reads £ as Ł.
    if n_high < 3 or (confidence < 0.2 and n_high < min(7, n_ascii)):
        guess = WESTERN
    return data.decode(guess, "bbc_tfidf"), guess


def _guess(data: bytes) -> tuple[str, float]:
    import chardet

    ranked = chardet.detect_all(data, True, prefer_superset=True, include_encodings=GUESSES)
    # Where the text fits two alike, the commoner is right.
    found = max(ranked, key=lambda one: one["confidence"] + TIE * (one["encoding"] == "Windows-1252"))
    return (found["encoding"] or WESTERN).lower(), found["confidence"]


def _codec(label: str) -> str:
    """The codec that a label means in the WHATWG Encoding Standard, or else in mail. Empty if none.

    >>> _codec("latin1"), _codec("gb2312"), _codec("utf-7"), _codec("hex")
    ('cp1252', 'gb18030', 'utf-7', '')
    """
    from webencodings import lookup

    name = ""
    with suppress(LookupError, ValueError):
        name = codecs.lookup(label).name
    found = lookup(label.encode(errors="replace").decode()) or lookup(name.replace("_", "-"))
    if found and found.name not in ("replacement", "x-user-defined"):
        return WIDER.get(found.codec_info.name, found.codec_info.name)
    return name if BEYOND_THE_WEB.fullmatch(name) else ""


def _mend(error: UnicodeError) -> tuple[str, int]:
    """What a browser shows for bytes that Python's codec lacks. A stray byte in UTF-8 is Windows-1252."""
    assert isinstance(error, UnicodeDecodeError)
    pair = error.object[error.start : error.start + 2]
    if "_jp" in error.encoding and re.fullmatch(rb"[!-~]{2}|[\xa1-\xfe]{2}", pair):
        # Only cp932 has the characters that vendors added, such as ①. It lays two rows of JIS to a lead byte.
        lead, trail = divmod(94 * (pair[0] % 128 - 33) + pair[1] % 128 - 33, 188)
        shifted = bytes([lead + (0x81 if lead < 31 else 0xC1), trail + (0x40 if trail < 63 else 0x41)])
        return shifted.decode("cp932", "replace")[0], error.start + 2
    if error.encoding in ("utf-8", "charmap") or pair[0] == 0x80:
        return pair[:1].decode(WESTERN, "ignore") or chr(pair[0]), error.start + 1
    return "\ufffd", error.end


codecs.register_error("bbc_tfidf", _mend)
