"""The text of an RTF file.

striprtf keeps hidden text and link targets, drops footnotes, and does not decode raw bytes by their font.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import IO, Any

from bbc_tfidf.reading import limits
from bbc_tfidf.reading.files import document_bytes
from bbc_tfidf.reading.margins import with_headers
from bbc_tfidf.reading.reader import Document, Reading

TOKEN = re.compile(
    r"(?s)\\([a-zA-Z]+)(-?\d{1,10})? ?|(\{(?:\s*\\\*)?|\})"
    r"|\\'([0-9a-fA-F]{2})|\\([^\\{}])|\\(.)|([^\\{}\r\n]+)"
)
SIGNS = dict.fromkeys(["par", "line", "page", "sect", "column", "cell", "nestcell", "row", "\n", "\r"], "\n")
SIGNS |= {"tab": "\t", "emspace": " ", "enspace": " ", "qmspace": " ", "~": "\xa0", "_": "-", "bullet": "•"}
SIGNS |= {"emdash": "—", "endash": "–", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"}
SIGNS |= {"zwj": "\u200d", "zwnj": "\u200c"}
UNSEEN = """colortbl stylesheet info pict fldinst listtext pntext pntxta pntxtb listtable revtbl filetbl sp
    shprslt nonshppict nonesttables objdata annotation xe tc bkmkstart bkmkend"""
# Where the text of a group goes.
PLACES = dict.fromkeys(UNSEEN.split(), "") | {"fonttbl": "fonts"}
PLACES |= {edge + page: "margins" for edge in ("header", "footer") for page in ("", "l", "r", "f")}
INSETS = {"footnote", "shptxt", "dptxbxtext"}
# A group that starts with \* is for programs that know its first word.
KNOWN = {"shp", "shpinst", "do", "cs", "ud", *INSETS, *PLACES}
HIDING = {"v", "deleted", "mvf"}
CODE_PAGES = {"ansi": 1252, "mac": 10000, "pc": 437, "pca": 850}
CHARSETS = {0: 1252, 77: 10000, 128: 932, 129: 949, 130: 1361, 134: 936, 136: 950, 161: 1253, 162: 1254}
CHARSETS |= {163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850}
UTF16 = 1200
CODECS = {UTF16: "utf-16-le", 10000: "mac-roman", 10007: "mac-cyrillic", 10029: "mac-latin2"}


def read_rtf(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    texts = defaultdict(list)
    # One letter's bytes may be written in several pieces.
    for (place, page), pieces in groupby(_pieces(document_bytes(stream).decode("latin-1")), itemgetter(0, 1)):
        data = b"".join(map(itemgetter(2), pieces))
        try:
            texts[place].append(data.decode(CODECS.get(page, f"cp{page}"), "replace"))
        except LookupError:
            texts[place].append(reading.decode(data))
    yield {"text": with_headers("".join(texts["body"]), ["".join(texts["margins"])])}


def _tokens(source: str) -> Iterator[tuple[str, ...]]:
    start = 0
    while True:
        for token in TOKEN.finditer(source, start):
            if token[1] == "bin":  # So many bytes of any value follow.
                start = token.end() + max(int(token[2] or 0), 0)
                break
            yield token.groups("")
        else:
            return


def _pieces(source: str) -> Iterator[tuple[str, int, bytes]]:
    """The bytes of the text that is seen, each run with its place and its code page."""
    group: dict[str, Any] = {"place": "body", "hidden": frozenset(), "uc": 1, "f": None}
    outer: list[dict[str, Any]] = []
    fonts: dict[str | None, int] = {}
    page, usual_font, to_skip, starred = 1252, None, 0, False
    for word, digits, brace, code, sign, escaped, text in _tokens(source):
        if brace:
            to_skip, starred = 0, brace[-1] == "*"
            if brace != "}":
                outer.append(group)
                group = group | {"inset": False}
                limits.check_depth(len(outer), limits.RTF_DEPTH)
            elif len(outer) <= 1:
                return
            else:
                if group["inset"]:
                    yield group["place"], page, b"\n"
                group = outer.pop()
            continue
        if starred and word not in KNOWN:
            group["place"] = ""
        starred, place = False, group["place"]
        if not place:
            continue
        if text := text or escaped or (code and chr(int(code, 16))):
            text, to_skip = text[to_skip:], max(to_skip - len(text), 0)
            if text and not group["hidden"]:
                yield place, fonts.get(group["f"] or usual_font, page), text.encode("latin-1")
        elif to_skip and word != "u":  # What follows a \u stands in for it in old programs.
            to_skip -= 1
        elif shown := SIGNS.get(word or sign):
            if shown == "\n" or not group["hidden"]:
                yield place, UTF16, shown.encode("utf-16-le")
        elif word == "u" and digits:
            to_skip, point = group["uc"], int(digits) if 0 <= int(digits) <= 0x10FFFF else int(digits) % 2**16
            if not group["hidden"]:
                yield place, UTF16, chr(point).encode("utf-16-le", "surrogatepass")
        elif word in HIDING:
            group["hidden"] = group["hidden"] - {word} if digits == "0" else group["hidden"] | {word}
        elif word == "plain":
            group |= {"hidden": group["hidden"] - HIDING, "f": None}
        elif word in ("upr", "ud"):  # The same text twice, the second time in Unicode.
            group["hidden"] = group["hidden"] ^ {"upr"}
        elif word in PLACES or word in INSETS:
            group["place"] = PLACES.get(word, "" if group["hidden"] else place)
            group["inset"] = group["place"] in ("body", "margins")
            if group["inset"]:
                yield group["place"], page, b"\n"
        elif word in CODE_PAGES or word == "ansicpg":
            page = CODE_PAGES.get(word) or int(digits or 0) or page
        elif word == "f":
            group["f"] = digits
        elif word == "deff":
            usual_font = digits
        elif word == "uc":
            group["uc"] = max(int(digits or 0), 0)
        elif word in ("fcharset", "cpg") and digits:
            fonts[group["f"]] = int(digits) if word == "cpg" else CHARSETS.get(int(digits), page)
