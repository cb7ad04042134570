"""Find very many phrases in a corpus at once, by the rules that `find_places` has for one.

A *symbol* is a word's term or, if the recipe drops it, its form. A phrase's *key* is its symbols with spaces
between them, which the page works out again from what is typed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import (
    Flags,
    Ints,
    Strings,
    blocks,
    count_codes,
    encode,
    find,
    flags,
    ranges,
    row_numbers,
    starts_of,
    strings,
)
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.search.places import spellings_of
from bbc_tfidf.search.spellings import Spellings
from bbc_tfidf.text.chain import terms_of
from bbc_tfidf.text.recipe import Recipe
from bbc_tfidf.text.sentences import stop_in
from bbc_tfidf.text.typed import Token, split_typed
from bbc_tfidf.text.unspaced import HAS_UNSPACED

MOST_WORDS = 16
PLACES_AT_ONCE = 1 << 18


class Level(NamedTuple):
    """A node for each distinct start of a phrase that has so many words."""

    steps: pd.Index
    """The node of the level before and the symbol that follows it, as one number."""
    phrase: Ints
    """The phrase that ends here, or -1."""
    may_break: Flags
    """Whether a phrase is written with a full stop before this word, as `St. Louis` is."""


@dataclass(frozen=True)
class PhraseTree:
    keys: Strings
    symbols: Strings
    levels: list[Level]

    @staticmethod
    def of(phrases: Strings, recipe: Recipe) -> "PhraseTree":
        """Of those phrases that have more than one word."""
        starts, words, follows_break = _split(phrases, recipe)
        written = _symbols_of(words, recipe)
        sizes = np.diff(starts)
        live = np.flatnonzero((sizes > 1) & (sizes <= MOST_WORDS))
        number = np.full(len(sizes), -1)
        number[live], keys = encode(_joined(written, starts).take(live))
        symbol, symbols = encode(written)
        levels: list[Level] = []
        node = np.zeros(len(live), np.int64)
        while len(live):
            at = starts[live] + len(levels)
            node, steps = pd.factorize((node << 32) + symbol[at])
            level = Level(pd.Index(steps), np.full(len(steps), -1), np.zeros(len(steps), bool))
            levels.append(level)
            ends = sizes[live] == len(levels)
            level.phrase[node[ends]] = number[live[ends]]
            level.may_break[node[follows_break[at]]] = True
            live, node = live[~ends], node[~ends]
        return PhraseTree(keys, symbols, levels)

    def count(self, corpus: Corpus) -> Iterator[tuple[Ints, Ints, Ints]]:
        """For some whole documents at a time: each document and phrase that meet, and the count."""
        return map(_Finder(self, corpus).count, blocks(corpus.doc_starts(), PLACES_AT_ONCE))


class _Finder:
    """A phrase may start or end inside a compound, or be written as one, as `interest-rate` is."""

    def __init__(self, tree: PhraseTree, corpus: Corpus) -> None:
        self._levels, self._corpus = tree.levels, corpus
        self._is_break = corpus.sentence_ends
        spellings = corpus.index(spellings_of)
        forms = strings(spellings.table["form"])
        # These three have a value for each row of the table of spellings.
        self._symbol = find(strings(pc.coalesce(spellings.table["term"], forms)), tree.symbols)
        self._closes, self._phrase = np.zeros(len(forms), bool), np.full(len(forms), -1)

        rows = np.flatnonzero(self._symbol >= 0)
        closing = spellings.at_edge(rows, opens=False, closes=True)
        self._closes[closing] = True
        self._firsts = _BySpelling(spellings.word, closing)
        self._laters = _BySpelling(spellings.word, spellings.at_edge(rows, opens=True, closes=False))

        rows = np.flatnonzero(flags(pc.match_substring(forms, "-")))
        lists = pc.split_pattern(forms.take(rows), "-")
        keys = _joined(_symbols_of(lists.flatten(), corpus.recipe), lists.offsets.to_numpy())
        self._phrase[rows] = find(keys, tree.keys)
        self._compounds = _BySpelling(spellings.word, np.flatnonzero(self._phrase >= 0))

    def count(self, docs: slice) -> tuple[Ints, Ints, Ints]:
        starts = self._corpus.doc_starts()[docs.start : docs.stop + 1]
        stream = self._corpus.spellings_at(np.arange(starts[0], starts[-1]))
        place, row = self._compounds.rows_of(stream)
        found = [(place << 32) + self._phrase[row], *self._runs(stream, starts)]
        place, phrase = np.divmod(pd.unique(np.concatenate(found)), 1 << 32)
        doc = row_numbers(starts).take(place) + np.int64(docs.start)
        pairs, count = np.unique((doc << 32) + phrase, return_counts=True)
        return *np.divmod(pairs, 1 << 32), count

    def _runs(self, stream: Ints, starts: Ints) -> Iterator[Ints]:
        """Each occurrence's place and phrase, as one number. All places go down the tree together."""
        is_break, is_last = self._is_break[starts[0] : starts[-1]], np.zeros(len(stream) + 1, bool)
        is_last[starts - starts[0] - 1] = True
        at, node = np.arange(len(stream)), np.zeros(len(stream), np.int64)
        for depth, level in enumerate(self._levels):
            which, row = (self._laters if depth else self._firsts).rows_of(stream.take(at))
            at, node = (
                at.take(which),
                level.steps.get_indexer((node.take(which) << 32) + self._symbol.take(row)),
            )
            fits = node >= 0
            if depth:
                fits &= level.may_break[node] | ~is_break[at - 1]
                ends = fits & (level.phrase[node] >= 0)
                yield ((at[ends] - depth) << 32) + level.phrase[node[ends]]
            goes_on = fits & self._closes.take(row) & ~is_last.take(at)
            at, node = at[goes_on] + 1, node[goes_on]


class _BySpelling:
    """Some rows of the table of spellings, arranged by their word."""

    def __init__(self, word: Ints, rows: Ints) -> None:
        self._rows = rows[np.argsort(word[rows], kind="stable")]
        self._sizes = count_codes(word[rows], word.max(initial=0) + 1)
        self._starts, self._has_rows = starts_of(self._sizes), self._sizes > 0

    def rows_of(self, words: Ints) -> tuple[Ints, Ints]:
        """For each row that has one of these words: which of them, and the row."""
        which = np.flatnonzero(self._has_rows.take(words))
        words = words.take(which)
        sizes = self._sizes.take(words)
        return which.repeat(sizes), self._rows.take(ranges(self._starts.take(words), sizes))


def _symbols_of(words: Strings, recipe: Recipe) -> Strings:
    code, distinct = encode(words)
    terms = terms_of(distinct, recipe)
    dropped = distinct.filter(terms.is_null())
    forms = Spellings(dropped, pa.nulls(len(dropped), terms.type), recipe).table["form"]
    return pc.replace_with_mask(terms, terms.is_null(), strings(forms)).take(code)


def _joined(symbols: Strings, starts: Ints) -> Strings:
    lists = pa.LargeListArray.from_arrays(starts.astype(np.int64), symbols)
    return pc.binary_join(lists, pa.scalar(" ", symbols.type))


def _split(phrases: Strings, recipe: Recipe) -> tuple[Ints, Strings, Flags]:
    """The phrases' words as a ragged array, and whether a sentence ends before each."""
    lists = pc.utf8_split_whitespace(pc.utf8_trim_whitespace(phrases))
    chunk, chunks = encode(lists.flatten())
    words, sizes, breaks = [], [], []
    for text in chunks.to_pylist():
        is_plain = text.isalpha() and (text.isascii() or not HAS_UNSPACED.search(text))
        tokens = [Token("", text, "")] if is_plain else split_typed(text, recipe)
        words += [token.word for token in tokens]
        breaks += [bool(stop_in(token.word[-2:] + token.after)) for token in tokens]
        sizes.append(len(tokens))
    n_words = np.array(sizes, np.int64)
    word = ranges(starts_of(n_words)[chunk], n_words[chunk])
    starts = starts_of(n_words[chunk])[lists.offsets.to_numpy()]
    return starts, strings(words).take(word), np.roll(np.array(breaks, bool)[word], 1)
