"""Bytes to text."""

import codecs
import re
from contextlib import suppress

from bbc_tfidf.errors import InputError
from bbc_tfidf.reading.limits import Unreadable

WESTERN = "windows-1252"
MARKS = {codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
NARROW = [f"cp{page}" for page in (*range(1250, 1259), 866, 874, 932, 949)]
NARROW += [f"iso-8859-{part}" for part in (2, 5, 7)]
NARROW += ["mac-roman", "koi8-r", "koi8-u", "gb18030", "big5", "euc-jp"]
# Where two encodings fit about as well, the commoner one is right.
HEAD_STARTS = {WESTERN: 1.3, "windows-1250": 1.05, "windows-1253": 1.05}
# Rare signs, or a dash, an opening quote or an accented capital inside a word.
UNLIKE_WESTERN = re.compile(
    rb"[\x81\x83\x86-\x90\x98\x9a\x9d-\x9f]|[a-z][\x91\x93\x96\x97][a-z]\b|[a-z][\x8a\xa7\xd2-\xd5\xdd\xf0\xfd\xfe]"
)
UNSPACED = re.compile("[\t-~\u2010-\u2026\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e]{30,}")
# As in browsers, the five bytes that Windows-1252 lacks are latin-1.
WESTERN_TABLE = "".join(bytes([byte]).decode(WESTERN, "ignore") or chr(byte) for byte in range(256))
ASCII, SIGNS = bytes(range(128)), "£€…\xa0".encode(WESTERN)
CONTROLS = bytes([*range(8), *range(14, 26), *range(28, 32)])
CONTROL = re.compile(f"[{CONTROLS.decode()}]")
STRAY = re.compile("[\udc80-\udcff]")
SAMPLE_BYTES, SNIPPET_BYTES = 20_000, 100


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
        if is_binary(data) and not str(forced).lower().startswith(("utf-16", "utf-32")):
            raise Unreadable("not plain text") from None
        raise InputError(
            f"{name!r} is not in the encoding {forced!r} ({error}). Give its own, or leave the option out."
        ) from None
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
    if not declared and b"\0" not in data:
        with suppress(UnicodeError):
            if not CONTROL.search(text := data.decode(), 0, 16):
                return text, None
    if data.startswith(tuple(MARKS)):
        return data.decode(MARKS.get(data[:4]) or MARKS[data[:2]], "replace"), None
    if (binary := is_binary(data)) and (wide := _wide(data[:SAMPLE_BYTES])):
        return data.decode(wide, "replace"), wide
    with suppress(UnicodeError):
        return data.decode(declared if declared.startswith("iso-2022") else "utf-8"), None
    if binary:
        raise Unreadable("not plain text")
    if declared not in ("", "iso-8859-1", "utf-16"):
        with suppress(LookupError, ValueError):
            return data.decode(declared), None
    lines = [line for line in data.splitlines() if not line.isascii()]
    sample = data
    if len(data) >= SAMPLE_BYTES / 10:
        sample = b"\n".join(lines[:: 1 + sum(map(len, lines)) // SAMPLE_BYTES])
        sample = re.sub(rb"([\0-\x7f]{200})[\0-\x7f]+", rb"\1", sample)[:SAMPLE_BYTES]
    high = sample.translate(None, ASCII)
    if data.startswith(codecs.BOM_UTF8) or _is_mostly_utf8(lines):
        # This decoder holds back a last character that was cut short.
        text = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode(data)
        return STRAY.sub(lambda stray: WESTERN_TABLE[ord(stray[0]) & 255], text), "utf-8 with stray bytes"
    # A snippet with a few accents, or a text with only a pound sign, says too little to overrule the usual.
    is_snippet = len(data) < SNIPPET_BYTES and len(high) < max(len(data) / 2, 4)
    guess = None if is_snippet or not high.strip(SIGNS) else _ask_chardet(sample, NARROW)
    if guess in (None, WESTERN):
        return codecs.charmap_decode(data, "strict", WESTERN_TABLE)[0], WESTERN
    return data.decode(str(guess), "replace"), guess


def _wide(sample: bytes) -> str | None:
    """UTF-16 or 32 with no mark. chardet takes arrays of numbers for them, and misses Chinese."""
    if name := _ask_chardet(sample, WIDE):
        words = sample[:2000].decode(name, "ignore").split()
        letters = "".join(words)
        is_printable = sum(map(str.isprintable, letters)) > 0.98 * len(letters)
        if is_printable and (letters.isascii() or len(words) > max(len(letters) / 100, 1)):
            return name
    return next((name for name in WIDE[:2] if UNSPACED.fullmatch(sample[:400].decode(name, "replace"))), None)


def _is_mostly_utf8(lines: list[bytes]) -> bool:
    """Other encodings give a valid sequence now and then, but hardly a line with more of them than faults."""
    texts = [line.decode(errors="surrogateescape") for line in lines[:: 1 + len(lines) // 500]]
    good = [text for text in texts if 2 * len(STRAY.findall(text)) <= len(re.findall("[^\0-\x7f]", text))]
    return sum(map(len, good)) > sum(map(len, texts)) / 10


def _ask_chardet(sample: bytes, among: list[str]) -> str | None:
    import chardet

    found = chardet.detect_all(
        sample, True, prefer_superset=True, include_encodings=among, no_match_encoding=None
    )
    scores = {guess["encoding"].lower(): guess["confidence"] for guess in found if guess["encoding"]}
    starts = HEAD_STARTS | ({WESTERN: 1} if UNLIKE_WESTERN.search(sample) else {})
    return max(scores, key=lambda name: scores[name] * starts.get(name, 1), default=None)
