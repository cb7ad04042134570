"""A word or phrase in its context."""

import re
from dataclasses import dataclass
from itertools import compress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import (
    Flags,
    Ints,
    Strings,
    column,
    flags,
    from_utf8,
    holding,
    join,
    matching,
    ranges,
    rewrite,
    starts_of,
    strings,
    utf8,
)
from bbc_tfidf.base.errors import InputError, notify, whole_number
from bbc_tfidf.corpus import Corpus, checked
from bbc_tfidf.corpus.spans import Spans
from bbc_tfidf.languages.characters import APOSTROPHES, composed, read_entities, replaced
from bbc_tfidf.reading.limits import DOCUMENT_BYTES
from bbc_tfidf.search.places import find_places
from bbc_tfidf.search.spellings import spellings_of
from bbc_tfidf.text.typed import WILDCARD, Token
from bbc_tfidf.text.unspaced import which_unspaced
from bbc_tfidf.text.words import EDGES

STRAIGHT = dict.fromkeys(APOSTROPHES, "'")
LONGEST_GAP = 4096


def concordance(corpus: Corpus, phrase: str, *, exact: bool = False, width: int = 40) -> pd.DataFrame:
    """A row for each occurrence: `doc, position, left, match, right`, with `width` characters a side.

    Words match through the recipe, so `company` finds `Companies` and `company-wide`, and the stop words of
    a phrase such as `bank of england` match in any case. `*` stands for any letters. With `exact`, whole
    words match only as typed.
    """
    width = min(whole_number("width", width, least=0), DOCUMENT_BYTES)
    if not isinstance(phrase, str) or not phrase.strip():
        raise InputError(f"Give a word or phrase to look for, not {phrase!r}.")
    phrase = phrase.encode(errors="replace").decode()
    typed = checked(corpus).index(spellings_of).split(phrase)
    found = find_places(corpus, phrase, as_typed=exact)
    keys = {} if exact else corpus.index(spellings_of).keys(token.word for token in typed)
    if not exact and all(key.term is None for key in keys.values()):
        notify(f"The recipe drops every word of {phrase!r}. An exact match finds stop words.")
        found = Spans(found.first[:0], found.end[:0])

    at = found.first
    lefts, matches, rights = _contexts(corpus, found, width + exact * len(phrase))
    if exact and typed:
        # Punctuation typed before or after the words must be there too, and becomes part of the match.
        opening, words, closing = _as_typed(typed, corpus)
        lines = list(zip(lefts.to_pylist(), matches.to_pylist(), rights.to_pylist(), strict=True))
        same = [
            _plain_apostrophes(left).endswith(opening)
            and right.startswith(closing)
            and bool(words.fullmatch(_straight(match)))
            for left, match, right in lines
        ]
        at, kept = at[same], []
        for left, match, right in compress(lines, same):
            end = len(left) - len(opening)
            kept += [left[:end], left[end:] + match + closing, right[len(closing) :]]
        lefts, matches, rights = (strings(kept[i::3]) for i in range(3))
    doc, position = corpus.locate(at)
    table = {"doc": corpus.ids.take(doc), "position": position}
    table["left"] = column(pc.utf8_slice_codeunits(lefts, -width, None if width else 0))
    table["match"] = column(matches)
    table["right"] = column(pc.utf8_slice_codeunits(rights, 0, width))
    return pd.DataFrame(table)


def _plain_apostrophes(text: str) -> str:
    """With every apostrophe as the one on a keyboard."""
    return text if text.isascii() else replaced(text, STRAIGHT)


def _straight(text: str) -> str:
    return _plain_apostrophes(composed(text))


def _as_typed(typed: list[Token], corpus: Corpus) -> tuple[str, re.Pattern[str], str]:
    """What was typed before the first word, a pattern for the words, and what was typed after the last."""
    text = "".join(map("".join, typed))
    first, end = len(typed[0].before), len(text) - len(typed[-1].after)
    if not corpus.recipe.split_punctuation:
        first += len(typed[0].word) - len(typed[0].word.lstrip(EDGES))
        end = max(end - len(typed[-1].word) + len(typed[-1].word.rstrip(EDGES)), first)
    words = _straight(_one_line(text[first:end])).split(" ")
    pattern = " ".join(_wild(word) if WILDCARD.search(word) else re.escape(word) for word in words)
    return _plain_apostrophes(text[:first]), re.compile(pattern), text[end:]


def _wild(word: str) -> str:
    """Each star but the last takes as little as it can and never gives back, so that none is slow."""
    opening, *inner, closing = map(re.escape, word.split("*"))
    return opening + "".join(rf"(?>\S*?{part})" for part in inner) + rf"\S*{closing}"


@dataclass(frozen=True)
class Shown:
    """The distinct tokens as whole strings, and the bytes before and after each one's bare word."""

    texts: Strings
    before: Ints
    after: Ints
    is_odd: Flags
    """Those that `_one_line` may change. The white space at the end of each is one space already."""
    longest: int
    has_unspaced: bool


def _shown(corpus: Corpus) -> Shown:
    tokens = corpus.distinct_tokens()
    before, word, after = tokens.sizes().T
    if not corpus.recipe.split_punctuation:
        words = tokens.part(1)
        opened, bare = (
            pc.binary_length(trim(words, EDGES)).to_numpy() for trim in (pc.utf8_ltrim, pc.utf8_trim)
        )
        before, after = before + word - opened, after + opened - bare
    written = tokens.texts()
    trimmed = pc.ascii_rtrim_whitespace(written)
    n_spaces = np.diff(utf8(written)[1]) - np.diff(utf8(trimmed)[1])
    texts = join([trimmed, strings(["", " "]).take(np.sign(n_spaces))], "")
    sizes = np.diff(utf8(texts)[1])
    may_be_odd = holding(trimmed, b"& ") | ~flags(pc.ascii_is_printable(trimmed))
    return Shown(
        texts,
        np.minimum(before, sizes),
        np.maximum(after - n_spaces + np.sign(n_spaces), 0),
        matching(trimmed, r"[&\pZ\p{Cc}]", may_be_odd),
        int(sizes.max(initial=0)),
        bool(which_unspaced(trimmed).any()),
    )


def _contexts(corpus: Corpus, found: Spans, width: int) -> list[Strings]:
    """At least `width` characters before each match, the match, and as many after it, each on one line."""
    shown, starts = corpus.index(_shown), corpus.doc_starts()
    first, end = found
    doc = np.searchsorted(starts, first, side="right")
    # A token shows as one character or more, and as two in a script with spaces.
    n_tokens = width + 1 if shown.has_unspaced else width // 2 + 1
    low, high = np.maximum(first - n_tokens, starts[doc - 1]), np.minimum(end + n_tokens, starts[doc])
    tokens = corpus.tokens_at(ranges(low, high - low))
    line_starts = starts_of(high - low)
    match_first, match_end = line_starts[:-1] + first - low, line_starts[:-1] + end - low

    texts, most = shown.texts, width + LONGEST_GAP
    if shown.longest > 8 * most:
        # A huge token must not be copied for every match near it, so those outside a match lose their middle.
        is_huge = pc.greater(pc.utf8_length(texts), 2 * most)
        clipped = rewrite(texts, is_huge, lambda huge: [text[:most] + text[-most:] for text in huge])
        in_match = ranges(match_first, end - first)
        picked = tokens + len(texts)
        picked[in_match] = tokens[in_match]
        data, offsets = utf8(pa.concat_arrays([texts, clipped]).take(picked))
    else:
        data, offsets = utf8(texts.take(tokens))
    edges = np.empty(3 * len(first) + 1, np.int64)
    edges[::3] = offsets[line_starts]
    edges[1::3] = offsets[match_first] + shown.before[tokens[match_first]]
    edges[2::3] = offsets[match_end] - shown.after[tokens[match_end - 1]]
    is_odd = np.logical_or.reduceat(shown.is_odd.take(tokens), line_starts[:-1]).repeat(3)
    lines = rewrite(from_utf8(data, edges), is_odd, lambda odd: list(map(_one_line, odd)))
    return [lines.take(np.arange(i, len(lines), 3)) for i in range(3)]


def _one_line(text: str) -> str:
    text = read_entities(text)
    return text if text.isprintable() and "  " not in text else " ".join(f"|{text}|".split())[1:-1]
