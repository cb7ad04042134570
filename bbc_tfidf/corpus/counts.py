"""Count terms in documents, or in groups of them. Weighting is a separate step."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from bbc_tfidf.base.arrays import (
    Flags,
    Ints,
    ReadOnly,
    blocks,
    count_codes,
    ranges,
    read_only,
    row_numbers,
    runs,
    stack,
    starts_of,
)
from bbc_tfidf.base.parallel import on_threads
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
        seen = count_codes(self.stream, len(self.word_of))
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
        return read_only(count_codes(self.term, len(self.lexicon.terms)))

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


@dataclass(frozen=True)
class WordCounts(ReadOnly):
    """Counts by spelling: a row for each document or group, and entries sorted by word in each row."""

    rows: pd.Index
    lexicon: Lexicon
    starts: Ints
    word: Ints
    count: Ints

    def by_term(self) -> Counts:
        """The same as `count` gives."""
        n_before = starts_of(self.count)
        sizes, *entries = _add_up(self.starts, self.word, n_before, self.lexicon)
        lengths = np.diff(n_before.take(self.starts))
        return Counts(self.rows, self.lexicon, lengths, starts_of(sizes), *entries)


def count_words(found: Occurrences, groups: tuple[Ints, pd.Index] | None = None) -> WordCounts:
    """`count`, with a term's spellings kept apart."""
    rows, stream, starts, _ = _in_rows(found, groups)

    def count_block(block: slice) -> list[Ints]:
        _, words, kept_starts = _kept_words(found, stream, starts[block.start : block.stop + 1])
        its_starts, word, n_before = _count_words(words, kept_starts, found.lexicon)
        return [np.diff(its_starts), word, np.diff(n_before)]

    sizes, word, n = stack(on_threads(count_block, blocks(starts, BLOCK)), expected=len(stream) // 2)
    return WordCounts(rows, found.lexicon, starts_of(sizes), word, n)


def count(
    found: Occurrences, groups: tuple[Ints, pd.Index] | None = None, with_first: bool = False
) -> Counts:
    """Count by document or, given each document's group and the groups' names, by group."""
    rows, stream, starts, doc_starts = _in_rows(found, groups)
    _ = found.lexicon.case_of  # Once, and not on each thread.

    def count_block(block: slice) -> list[Ints]:
        edges = starts[block.start : block.stop + 1]
        kept, words, kept_starts = _kept_words(found, stream, edges)
        sizes, term, word, n = _add_up(*_count_words(words, kept_starts, found.lexicon), found.lexicon)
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


def _in_rows(found: Occurrences, groups: tuple[Ints, pd.Index] | None) -> tuple[pd.Index, Ints, Ints, Ints]:
    """The rows' names, the stream in their order, and where in it each row and each document starts."""
    stream, doc_starts = found.stream, found.starts
    rows, starts = found.docs, doc_starts
    if groups is not None:
        group, rows = groups
        order = np.argsort(group, kind="stable")
        lengths = np.diff(doc_starts)[order]
        stream, doc_starts = stream[ranges(doc_starts[order], lengths)], starts_of(lengths)
        starts = doc_starts[starts_of(np.bincount(group, minlength=len(rows)))]
    return rows, stream, starts, doc_starts


def _kept_words(found: Occurrences, stream: Ints, edges: Ints) -> tuple[Ints, Ints, Ints]:
    """For some rows: where their kept words stand, and those words as a ragged array."""
    words = found.word_of.take(stream[edges[0] : edges[-1]])
    kept = np.flatnonzero(words >= 0)
    return kept, words.take(kept), np.searchsorted(kept, edges - edges[0])


def _count_words(words: Ints, starts: Ints, lexicon: Lexicon) -> tuple[Ints, Ints, Ints]:
    """The starts of each row's entries, each entry's word, and the running total of their counts.

    Row and word share one integer. Words are numbered by term, so a single sort brings together
    both a spelling's occurrences and a term's spellings.
    """
    n_rows, bits = len(starts) - 1, len(lexicon.words).bit_length()
    kind: Any = np.int32 if n_rows << bits < 2**31 else np.int64
    keys = np.repeat(np.arange(n_rows, dtype=kind) << bits, np.diff(starts))
    keys |= words
    keys.sort()
    word_runs = runs(keys)
    word = (keys.take(word_runs[:-1]) & ((1 << bits) - 1)).astype(np.int32, copy=False)
    return np.searchsorted(word_runs, starts), word, word_runs


def _add_up(starts: Ints, word: Ints, n_before: Ints, lexicon: Lexicon) -> tuple[Ints, Ints, Ints, Ints]:
    """The number of terms in each row, and each one's number, spelling to show and count."""
    term = lexicon.term_of.take(word)
    is_first = np.ones(len(term) + 1, bool)
    np.not_equal(term[1:], term[:-1], out=is_first[1:-1])
    is_first[starts] = True
    term_runs = np.flatnonzero(is_first)
    best = lexicon.vote(word, np.diff(n_before), term_runs)
    totals = np.diff(n_before.take(term_runs)).astype(np.uint32)
    return np.diff(np.searchsorted(term_runs, starts)), term.take(best), word.take(best), totals
