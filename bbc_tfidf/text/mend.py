"""Mend what web pages, spreadsheets and PDFs do to a text, before it is cut into words.

What becomes of a document depends on that document alone.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow.compute as pc
import regex

from bbc_tfidf.base.arrays import Flags, Ints, Strings, places_where, strings, utf8
from bbc_tfidf.languages.english import is_english

# What each byte of UTF-8 after a character's first becomes when it is read as Windows-1252 or latin-1.
FOLLOWER = "[\x80-\xbfŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™]"
MISREAD = re.compile(f"[Â-ô]{FOLLOWER}(?:(?<=[Â-ß].)|(?<=â€)|{FOLLOWER})")
ESCAPE = re.compile(r"_x00[01][0-9A-F]_|\\[rn](?:(?:\\[rn])+|(?<=n)(?=[A-Z\s]))")

OPEN, CLOSE, QUOTE = "(?:<|&lt;)", "(?:>|&gt;)", "&quot;"
VALUE = rf"""(?:"[^"<]*+"|'[^'<]*+'|{QUOTE}[^<>]{{0,2000}}?{QUOTE}|(?:(?!&gt;)[^\s<>]){{1,2000}}+)"""
# A name with no value counts only after one that has, so that "a<b and c>d" is no tag.
ATTRIBUTES = rf"(?:\s++[\w:-]++\s*+=\s*+{VALUE}(?:\s*+[\w:-]++(?:\s*+=\s*+{VALUE})?+)*+)?+"
TAG = re.compile(rf"{OPEN}(/?)([A-Za-z][A-Za-z0-9:]*+(?:-[a-z]++)*+){ATTRIBUTES}\s*+/?{CLOSE}")
HIDDEN = re.compile(
    r"<(?:!--(?:(?!<!--).)*?--|(script|style)\b[^<>]*+>(?:(?!<\1).)*?</\1\s*|[!?](?:doctype|xml)\b[^<>]*+)>",
    re.DOTALL | re.IGNORECASE,
)
INLINE = {
    "a",
    "abbr",
    "b",
    "big",
    "code",
    "em",
    "font",
    "i",
    "mark",
    "s",
    "small",
    "span",
    "strong",
    "u",
    "wbr",
}
SPACED = {"img", "sub", "sup"}

AT_LINE_END = r"(?=[ \t]*+[\r\n])(?<=(?<!\w)(\w{1,60}).)[ \t]*+(?:\r\n?|\n)\f?[ \t]*+(?=(\w{1,60}))"
BROKEN, PLAINLY_BROKEN = (regex.compile(hyphen + AT_LINE_END) for hyphen in ("[-‐\u00ad]", "-"))
CONJUNCTIONS = {"and", "or", "to", "nor", "und", "oder", "bzw", "och", "eller"}
"""These follow a hyphen that is left hanging, as in `pre- and post-war`."""
AFTER_NAMES = {"backed", "based", "born", "bound", "built", "era", "funded", "like", "made", "owned", "style"}


def mend_all(texts: Strings) -> Strings:
    """`mend` for many texts. A look at their bytes spares nearly all clean ones the trip to Python."""
    data, starts = utf8(texts)
    suspect, misread = np.zeros((2, len(texts)), bool)
    for flagged, places in zip([suspect, misread], _suspect_bytes(data), strict=True):
        flagged[np.searchsorted(starts, places, side="right") - 1] = True
    suspect |= misread
    picked = texts.filter(suspect).to_pylist()
    mended = list(map(mend, picked, misread[suspect]))
    return texts if mended == picked else pc.replace_with_mask(texts, suspect, strings(mended))


def _is_rare(data: Ints) -> Flags:
    """Each sign of damage holds a line end or one of a few other bytes that are rare in prose."""
    found = data <= ord("\r")
    for byte in b"<&_\\\xc3":
        found |= data == byte
    return found


def _suspect_bytes(data: Ints) -> tuple[Ints, Ints]:
    """The signs of tags, escapes and broken words, and those of a wrong encoding."""
    at = places_where(data, _is_rare)
    here = data[at]

    def having(byte: bytes, *near: tuple[int, bytes]) -> Ints:
        places = at[_among(here, byte)]
        for offset, allowed in near:
            places = places[_among(data.take(places + offset, mode="clip"), allowed)]
        return places

    hyphen_ends = b"-\xad\x90"
    signs = [
        having(b"<"),
        having(b"&", (1, b"l"), (2, b"t")),
        having(b"_", (1, b"x")),
        having(b"\\", (1, b"rn")),
        having(b"\r\n", (-1, hyphen_ends)),
        having(b"\r\n", (-1, b" \t"), (-2, hyphen_ends)),
        having(b"\r\n", (-1, b" \t"), (-2, b" \t"), (-3, hyphen_ends + b" \t")),
    ]
    return np.concatenate(signs), _misread(data, having(b"\xc3"))


def _misread(data: Ints, places: Ints) -> Ints:
    """Those of the accented letters that `MISREAD` may match: a small one needs two followers."""

    def is_follower(at: Ints) -> Flags:
        lead = data.take(at, mode="clip")
        is_caron = (lead == 0xC5) & _among(data.take(at + 1, mode="clip"), b"\x92\x93\xa0\xa1\xb8\xbd\xbe")
        return is_caron | _among(lead, b"\xc2\xc6\xcb\xe2")

    places = places[is_follower(places + 2)]
    is_small = (data[places + 1] >= 0xA0) & (data[places + 1] != 0xA2)
    return places[~is_small | is_follower(places + 4 + (data.take(places + 2, mode="clip") == 0xE2))]


def _among(values: Ints, allowed: bytes) -> Flags:
    table = np.zeros(256, bool)
    table[list(allowed)] = True
    return table.take(values)


def mend(text: str, may_be_misread: bool = True, trail: list[Ints] | None = None) -> str:
    """A text with its encoding put right, its tags taken out, and its broken words joined.

    Each step adds its edits to `trail`, as four rows: where each starts and ends before it, and after it.

    >>> mend("It didnâ€™t give <b>infor-\\nmation</b>.")
    'It didn’t give information.'
    """

    def edit(pattern: Any, change: Callable[[Any], str], text: str) -> str:
        if trail is not None:
            edits = [(*found.span(), len(change(found))) for found in pattern.finditer(text)]
            start, end, size = np.array(edits, np.int64).reshape(-1, 3).T
            new_end = end + np.cumsum(size - (end - start))
            trail.append(np.array([start, end, new_end - size, new_end]))
        return pattern.sub(change, text)

    if may_be_misread and not text.isascii() and MISREAD.search(text):
        from ftfy import fix_encoding

        misread, text = text, fix_encoding(text)
        if trail is not None:
            trail.append(_respellings(misread, text))
    if "_x00" in text or "\\" in text:
        text = edit(ESCAPE, _unescaped, text)
    if "<" in text or "&lt;" in text:
        text = edit(TAG, _in_place_of_tag, edit(HIDDEN, lambda hidden: " ", text))
    # One fixed character is found several times more quickly than any of three.
    broken = BROKEN if "‐" in text or "\u00ad" in text else PLAINLY_BROKEN
    return edit(broken, _in_place_of_hyphen, text) if "\n" in text or "\r" in text else text


def _respellings(misread: str, text: str) -> Ints:
    """Mending an encoding changes only the runs beyond ASCII, and now and then a space beside one."""
    for run in r"[^\0-\x7f]+", r"[^\0-\x7f][^!-~]*":
        old, new = ([found.span() for found in re.finditer(run, one)] for one in (misread, text))
        if len(old) == len(new):
            break
    return np.array([(*a, *b) for a, b in zip(old, new, strict=False)], np.int64).reshape(-1, 4).T


def as_given(text: str, start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """Where some stretches of `mend(text)` stand in the text itself.

    >>> as_given("<b>Hi</b> there", np.array([0, 3]), np.array([2, 8]))
    (array([ 3, 10]), array([ 5, 15]))
    """
    mend(text, trail=(trail := list[Ints]()))
    for old_start, old_end, new_start, new_end in reversed(trail):
        shift = np.append(0, old_end - new_end)
        before_start, before_end = new_end.searchsorted(start, "right"), new_start.searchsorted(end)
        start = np.minimum(start + shift[before_start], np.append(old_start, len(text))[before_start])
        end = np.maximum(end + shift[before_end], np.append(0, old_end)[before_end])
    return start, end


def _unescaped(escape: re.Match[str]) -> str:
    if escape[0].startswith("_"):
        return {"_x000D_": "\r", "_x000A_": "\n"}.get(escape[0], " ")
    return escape[0].replace("\\r", "\r").replace("\\n", "\n")


def _in_place_of_tag(tag: re.Match[str]) -> str:
    name = tag[2].lower()
    if name == "br":
        return "\n"
    if name in INLINE:
        # One link or style straight after another starts a new word.
        opens_next = tag.string.startswith("<", tag.end()) and not tag.string.startswith("</", tag.end())
        return " " if tag[1] and opens_next else ""
    if tag[0][1:-1].istitle() and tag[0][1:-1].isalpha() and len(name) > 1:
        return tag[0]  # List<String>, or <Enter>.
    return " " if name in SPACED else "\n\n"


def _in_place_of_hyphen(broken: regex.Match[str]) -> str:
    joint = "" if broken[0][0] == "\u00ad" else _joint(broken[1], broken[2])
    return broken[0] if joint is None else joint


@lru_cache(maxsize=1 << 16)
def _joint(left: str, right: str) -> str | None:
    """Nothing for the halves of one word, a hyphen for a compound, and None for words that stay apart."""
    same_case = right.islower() or (left + right).isupper()
    if same_case and len(left) > 1 and is_english(left + right):
        return ""
    if right in CONJUNCTIONS and (len(left) < 6 or is_english(left) or not is_english(right)):
        return None
    if not (same_case and left.isalpha() and right.isalpha()) or len(left) == 1:
        return "-"
    if right in AFTER_NAMES or (left.isupper() and right.islower()):
        return "-"
    return "-" if len(right) > 2 and is_english(left) and is_english(right) else ""
