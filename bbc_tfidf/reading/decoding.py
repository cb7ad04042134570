"""Bytes to text."""

import codecs

from bbc_tfidf.errors import InputError

USUAL_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
# Binary formats show a zero byte this early. A later one is only padding in a text.
SIGNATURE_LENGTH = 16
EMPTY_FILES = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def check_encoding(encoding: str | None) -> None:
    """Refuse a name that is not a text encoding, before any file is read."""
    try:
        if encoding is not None:
            "a".encode(encoding)
    except (LookupError, TypeError, ValueError):
        raise InputError(
            f"Unknown encoding {encoding!r}. Give one such as 'utf-8' or 'latin-1', or leave it out."
        ) from None


def decode(data: bytes, encoding: str | None, name: str) -> str:
    r"""The text of the file called `name`, with every line end as \n.

    >>> decode(b"\xa35\r\n", None, "a.txt"), decode(b"\xc2\xa35\r", None, "b.txt")
    ('£5\n', '£5\n')
    """
    if data in EMPTY_FILES:
        return ""
    text = _decode_as(data, encoding, name) if encoding else _decode_usual(data, name, USUAL_ENCODINGS)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def decode_name(name: bytes, legacy: str) -> str:
    """A file's name that is in UTF-8 or else in the system's older encoding."""
    return _decode_usual(name, repr(name), ["utf-8", legacy])


def _decode_as(data: bytes, encoding: str, name: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise InputError(
            f"{name!r} is not in the encoding {encoding!r} ({error}). Give its own, or leave the option out."
        ) from None


def _decode_usual(data: bytes, name: str, encodings: list[str]) -> str:
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=encodings).unicode_markup
    if text is None or "\0" in text[:SIGNATURE_LENGTH]:
        raise InputError(
            f"{name!r} has zero bytes at its start, so it is not plain text, or is UTF-16 "
            "with no byte-order mark. Save it as UTF-8, or give --encoding (such as utf-16-le)."
        )
    return text
