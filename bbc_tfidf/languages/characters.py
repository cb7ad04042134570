"""Kinds of character, and the shapes that they are brought to before words are compared."""

import html
import re
import unicodedata
from collections.abc import Callable
from functools import partial
from typing import Literal

import regex

APOSTROPHES = "'’‘ʼ`´′＇"
HYPHENS = "\\-‐‑－"
INVISIBLE = "\u00ad\u200e\u200f\u2060\ufeff"
UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff"
    "\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af"
)
"""The scripts that put no space between words: Thai, Lao, Burmese, Khmer, kana and Han."""

ONE_SHAPE = dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys("‐‑‒–−", "-")
LETTERS = regex.compile(r"[\p{L}\p{M}\d％]+")
PILED_MARKS = regex.compile(r"[^\P{M}\u034f]{30}\K(?=[^\P{M}\u034f])")
ENTITY = re.compile(r"(&(?:amp;)?(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});)")


def read_entity(entity: str) -> str:
    # Web pages often escape twice, as in "&amp;pound;".
    return html.unescape(html.unescape(entity))


def read_entities(text: str) -> str:
    """
    >>> read_entities("Beyonc&#233; at AT&T")
    'Beyoncé at AT&T'
    """
    return ENTITY.sub(lambda match: read_entity(match[0]), text) if "&" in text else text


def composed(text: str) -> str:
    """Unicode's NFC. A joiner after every 30 accents in a row, as the standard advises, keeps it linear."""
    return _normalised(
        "NFC", text, lambda line: unicodedata.normalize("NFC", PILED_MARKS.sub("\u034f", line))
    )


def folded(text: str) -> str:
    """In one case, and with ligatures and full-width letters spelt plainly."""
    if text.isascii():
        return text.lower()
    # Only letters and digits: 10² is not 102.
    plain = partial(LETTERS.sub, lambda run: unicodedata.normalize("NFKC", run[0]))
    return composed(_normalised("NFKC", composed(text), plain).casefold().replace("i\u0307", "i"))


def _normalised(form: Literal["NFC", "NFKC"], text: str, change: Callable[[str], str]) -> str:
    """Change only the lines that are not in that form. Most texts have none."""
    if unicodedata.is_normalized(form, text):
        return text
    return "\n".join(
        [line if unicodedata.is_normalized(form, line) else change(line) for line in text.split("\n")]
    )


def replaced(text: str, changes: dict[str, str]) -> str:
    """`str.translate` for a few characters, and many times quicker."""
    for old, new in changes.items():
        text = text.replace(old, new)
    return text


def all_at_once(change: Callable[[str], str]) -> Callable[[list[str]], list[str]]:
    """Change many words in one call, as the lines of one text."""

    def change_lines(words: list[str]) -> list[str]:
        changed = change("\n".join(words)).split("\n")
        return changed if len(changed) == len(words) else [change(word) for word in words]

    return change_lines
