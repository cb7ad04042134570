"""Find the words of Chinese, Japanese, Thai and other scripts without spaces, with ICU's dictionaries."""

import re

import numpy as np
import regex

from bbc_tfidf.arrays import Flags, Ints, Strings, encode, from_utf8, strings, utf8
from bbc_tfidf.text.characters import UNSPACED

HAS_UNSPACED = re.compile(f"[{UNSPACED}]")
# A currency sign or the "&" of an entity belongs with what follows.
STARTS_WORD = regex.compile(r"[\p{L}\p{N}\p{Sc}&]")
NO_WORD, SPACED_WORD, UNSPACED_WORD = range(3)


def which_unspaced(chunks: Strings) -> Flags:
    """The chunks that may hold such a script, going by the first two bytes of each character."""
    data, starts = utf8(chunks)
    at = np.flatnonzero(data >= 0xE0)
    first, second = data[at], data[at + 1]
    is_thai_or_lao = (first == 0xE0) & (second >= 0xB8)
    is_burmese_or_khmer = (first == 0xE1) & ((second <= 0x82) | (second >> 1 == 0x9E >> 1))
    is_han_or_kana = ((first >= 0xE3) & (first <= 0xE9)) | ((first == 0xF0) & (second >= 0xA0))
    is_rare_form = (first == 0xEF) & (
        ((second >= 0xA4) & (second <= 0xAB)) | (second >= 0xBD) & (second <= 0xBE)
    )
    found = at[is_thai_or_lao | is_burmese_or_khmer | is_han_or_kana | is_rare_form]
    return np.diff(np.searchsorted(found, starts)) > 0


def word_starts(chunks: Strings) -> Ints:
    """The bytes, of all the chunks together, at which a word follows another with no space between."""
    from icu4py.breakers import WordBreaker

    segments: list[str] = []
    for chunk in chunks.to_pylist():
        segments += WordBreaker(chunk, "")
    data, starts = utf8(strings(segments))
    codes, distinct = encode(from_utf8(data, starts))
    kind = np.array([_kind(segment) for segment in distinct.to_pylist()], np.uint8).take(codes)
    words = np.flatnonzero(kind)
    firsts, is_unspaced = starts.take(words), kind.take(words) == UNSPACED_WORD
    is_cut = np.append(is_unspaced[:1], is_unspaced[:-1]) | is_unspaced
    opening_words = np.searchsorted(firsts, utf8(chunks)[1])
    is_cut[opening_words[opening_words < len(firsts)]] = False
    return firsts[is_cut]


def _kind(segment: str) -> int:
    if not STARTS_WORD.match(segment):
        return NO_WORD
    return UNSPACED_WORD if HAS_UNSPACED.match(segment) else SPACED_WORD
