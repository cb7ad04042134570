"""Find the words of Chinese, Japanese, Thai and other scripts without spaces, with ICU's dictionaries."""

import re
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from bbc_tfidf.base.arrays import (
    Flags,
    Ints,
    Strings,
    blocks,
    encode,
    flags,
    from_utf8,
    matching,
    strings,
    utf8,
)
from bbc_tfidf.languages.characters import UNSPACED

HAS_UNSPACED = re.compile(f"[{UNSPACED}]")
# A currency sign or the "&" of an entity belongs with what follows.
STARTS_WORD = regex.compile(r"[\p{L}\p{N}\p{Sc}&]")
ICU_BYTES = 1 << 15
"""Each word comes back as a Python string. These stay in a core's cache if they are few at a time."""
NO_WORD, SPACED_WORD, UNSPACED_WORD = range(3)


CLAUSE_ENDS = [int.from_bytes(mark.encode()) for mark in "。、，；：！？"]


def _numbers_at(data: Ints, at: Ints, n_bytes: int) -> Ints:
    """So many bytes from each place, read as one number."""
    return reduce(lambda number, i: number << 8 | data.take(at + i, mode="clip"), range(n_bytes), at * 0)


def which_unspaced(chunks: Strings) -> Flags:
    """The chunks that hold such a script."""
    return matching(chunks, HAS_UNSPACED.pattern, ~flags(pc.string_is_ascii(chunks)))


def clause_starts(chunks: Strings) -> Ints:
    """The bytes, of all the chunks together, after a comma or a stop in Han or hiragana."""
    data, starts = utf8(chunks)
    wide = np.flatnonzero((data[:-1] == 0xE3) & (data[1:] == 0x80) | (data[:-1] == 0xEF))
    wide = wide[np.isin(_numbers_at(data, wide, 3), CLAUSE_ENDS)]
    narrow = np.flatnonzero((data == ord(",")) | (data == ord(";")))
    first, end = np.concatenate([wide, narrow]), np.concatenate([wide + 3, narrow + 1])
    is_inside = np.searchsorted(starts, first - 3, side="right") == np.searchsorted(starts, end, side="right")
    for side in (first - 3, end):
        character = _numbers_at(data, side, 3)
        is_inside &= ((character >= 0xE38181) & (character <= 0xE38296)) | (
            (character >= 0xE4B880) & (character <= 0xE9BFBF)
        )
    return np.sort(end[is_inside])


def word_starts(chunks: Strings) -> Ints:
    """The bytes, of all the chunks together, at which a word follows another with no space between."""
    from icu4py.breakers import WordBreaker

    # One call for many chunks. A form feed, at which ICU always breaks, parts them.
    texts, parts = chunks.to_pylist(), []
    for block in blocks(utf8(chunks)[1], ICU_BYTES):
        parts.append(strings(list(WordBreaker("\f".join([*texts[block], ""]), ""))))
    data, starts = utf8(pa.concat_arrays(parts))
    codes, distinct = encode(from_utf8(data, starts))
    kind = np.array([_kind(segment) for segment in distinct.to_pylist()], np.uint8).take(codes)
    words = np.flatnonzero(kind)
    firsts, is_unspaced = starts.take(words), kind.take(words) == UNSPACED_WORD
    chunk = np.searchsorted(utf8(chunks)[1] + np.arange(len(chunks) + 1), firsts, side="right") - 1
    is_cut = (is_unspaced[:-1] | is_unspaced[1:]) & (chunk[:-1] == chunk[1:])
    return (firsts - chunk)[1:][is_cut]


def _kind(segment: str) -> int:
    if not STARTS_WORD.match(segment):
        return NO_WORD
    return UNSPACED_WORD if HAS_UNSPACED.match(segment) else SPACED_WORD
