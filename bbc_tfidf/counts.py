"""Count terms in documents, or in groups of them. Weighting is a separate step."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from bbc_tfidf.arrays import (
    Flags,
    Ints,
    ReadOnly,
    blocks,
    first_maxima,
    ranges,
    read_only,
    row_numbers,
    runs,
    stack,
    starts_of,
)
from bbc_tfidf.parallel import on_threads
from bbc_tfidf.text.lexicon import Lexicon

BLOCK = 1 << 18
"""Elements in a unit of work: few enough to stay in a core's cache."""


@dataclass(frozen=True)
class Occurrences(ReadOnly):
    """Words or phrases in the order of the text."""

    docs: pd.Index
    lexicon: Lexicon
    stream: Ints
    starts: Ints
    """With `stream`, a ragged array that has a row for each document."""
    word_of: Ints
    """For each number in the stream, its word in the lexicon, or -1 for a gap."""
    width: int = 1
    """Elements for each position in the text: one for each length of phrase."""

    def word_counts(self) -> Ints:
        """How often each word of the lexicon occurs."""
        seen = _tally(self.stream, len(self.word_of))
        totals = np.zeros(len(self.lexicon.words) + 1, np.int64)
        np.add.at(totals, self.word_of, seen)
        return totals[:-1]


@dataclass(frozen=True)
class Counts(ReadOnly):
    """A sparse table with a row for each document or group, and entries sorted by term in each row."""

    rows: pd.Index
    lexicon: Lexicon
    lengths: Ints
    """Each row's total count, before any pruning."""
    starts: Ints
    term: Ints
    word: Ints
    """Each entry's commonest spelling in its row."""
    count: Ints
    first: Ints | None = None
    """Each entry's earliest position in a document, for the schemes that ask."""
    openings: Ints | None = None
    """With `first`: the position at which each row's opening sentence ends."""

    @cached_property
    def df(self) -> Ints:
        """The number of rows that hold each term."""
        return read_only(_tally(self.term, len(self.lexicon.terms)))

    def block(self, rows: slice) -> "Counts":
        """Some of the rows, without a copy."""
        starts = self.starts[rows.start : rows.stop + 1]
        part = self._with(slice(starts[0], starts[-1]), starts - starts[0])
        openings = None if self.openings is None else self.openings[rows]
        return replace(part, rows=self.rows[rows], lengths=self.lengths[rows], openings=openings)

    def only(self, terms: Flags) -> "Counts":
        """The entries of the flagged terms."""
        if terms.all():
            return self
        kept = np.flatnonzero(terms.take(self.term))
        return self._with(kept, np.searchsorted(kept, self.starts))

    def _with(self, entries: slice | Ints, starts: Ints) -> "Counts":
        first = None if self.first is None else self.first[entries]
        term, word, count = self.term[entries], self.word[entries], self.count[entries]
        return replace(self, starts=starts, term=term, word=word, count=count, first=first)


def _tally(codes: Ints, size: int) -> Ints:
    """`np.bincount`, without its 64-bit copy of the input."""
    totals = np.zeros(size, np.int64)
    np.add.at(totals, codes, 1)
    return totals


def count(
    found: Occurrences, groups: tuple[Ints, pd.Index] | None = None, with_first: bool = False
) -> Counts:
    """Count by document or, given each document's group and the groups' names, by group."""
    stream, doc_starts = found.stream, found.starts
    rows, starts = found.docs, doc_starts
    if groups is not None:
        group, rows = groups
        order = np.argsort(group, kind="stable")
        lengths = np.diff(doc_starts)[order]
        stream, doc_starts = stream[ranges(doc_starts[order], lengths)], starts_of(lengths)
        starts = doc_starts[starts_of(np.bincount(group, minlength=len(rows)))]

    def count_block(block: slice) -> list[Ints]:
        edges = starts[block.start : block.stop + 1]
        words = found.word_of.take(stream[edges[0] : edges[-1]])
        kept = np.flatnonzero(words >= 0)
        words, kept_starts = words.take(kept), np.searchsorted(kept, edges - edges[0])
        sizes, term, word, n = _count_rows(words, kept_starts, found.lexicon)
        columns = [np.diff(kept_starts), sizes, term, word, n]
        if with_first:
            index = kept + edges[0]
            position = (
                index - doc_starts[np.searchsorted(doc_starts, index, side="right") - 1]
            ) // found.width
            entries = _pairs(starts_of(sizes), term)
            entry = np.searchsorted(entries, _pairs(kept_starts, found.lexicon.term_of[words]))
            columns.append(np.full(len(term), np.iinfo(np.int32).max, np.int32))
            np.minimum.at(columns[-1], entry, position.astype(np.int32))
        return columns

    counted = on_threads(count_block, blocks(starts, BLOCK))
    lengths, sizes, *entries = stack(counted, expected=len(stream) // (2 * found.width))
    return Counts(rows, found.lexicon, lengths, starts_of(sizes), *entries)


def _pairs(starts: Ints, terms: Ints) -> Ints:
    return (row_numbers(starts).astype(np.int64) << 32) + terms


def _count_rows(words: Ints, starts: Ints, lexicon: Lexicon) -> tuple[Ints, Ints, Ints, Ints]:
    """The number of entries in each row, and each entry's term, commonest word and count.

    Row and word share one integer. Words are numbered by term, so a single sort brings together
    both a spelling's occurrences and a term's spellings.
    """
    n_rows, bits = len(starts) - 1, len(lexicon.words).bit_length()
    kind: Any = np.int32 if n_rows << bits < 2**31 else np.int64
    keys = np.repeat(np.arange(n_rows, dtype=kind) << bits, np.diff(starts))
    keys |= words
    keys.sort()

    word_runs = runs(keys)
    keys = keys.take(word_runs[:-1])
    word = (keys & ((1 << bits) - 1)).astype(np.int32, copy=False)
    term = lexicon.term_of.take(word)
    term_runs = runs(keys - word + term)
    best = first_maxima(np.diff(word_runs), term_runs)
    entry_starts = word_runs.take(term_runs)
    sizes = np.diff(np.searchsorted(entry_starts, starts))
    return sizes, term.take(best), word.take(best), np.diff(entry_starts).astype(np.uint32)
