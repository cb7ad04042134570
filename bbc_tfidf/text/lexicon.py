"""Spellings and their terms, numbered so that integer order is the order that people see."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import (
    Ints,
    ReadOnly,
    Strings,
    alphabetical,
    encode,
    first_maxima,
    flags,
    inverse,
    order_by,
    ranges,
    read_only,
    rewrite,
    runs,
    starts_of,
)
from bbc_tfidf.languages.characters import all_at_once


@dataclass(frozen=True)
class Lexicon(ReadOnly):
    terms: Strings
    """Distinct and sorted."""
    words: Strings
    """Spellings, by term. Of two that are equally common the earlier is shown: lower case, then shorter."""
    term_of: Ints
    """Each word's term."""

    def commonest(self, word_counts: Ints) -> Ints:
        """The number of each term's commonest spelling."""
        return self.vote(np.arange(len(self.words)), word_counts, runs(self.term_of))

    def vote(self, words: Ints, counts: Ints, starts: Ints) -> Ints:
        """The index of the spelling to show, in each row of a term's words in order and their counts."""
        return vote(self.case_of, words, counts, starts)

    @cached_property
    def case_of(self) -> Ints:
        """A number that each word shares with those of its term that differ from it only in case."""
        sizes = np.diff(runs(self.term_of))
        rivals = np.flatnonzero(np.repeat(sizes > 1, sizes))
        number = np.zeros(len(self.words), np.int32)
        number[rivals] = encode(caseless(self.words.take(rivals)))[0]
        return read_only(number)

    def term_counts(self, word_counts: Ints) -> Ints:
        """Counts of words, added up by term."""
        return np.add.reduceat(word_counts, runs(self.term_of)[:-1])


def caseless(words: Strings) -> Strings:
    """Going by way of capitals brings together Turkish `ı` and `I`, and both kinds of sigma."""
    change = all_at_once(lambda text: text.upper().replace("İ", "I").casefold())
    return pc.ascii_lower(rewrite(words, pc.invert(pc.string_is_ascii(words)), change))


def vote(case_of: Ints, words: Ints, counts: Ints, starts: Ints) -> Ints:
    """Spellings that differ only in case vote together, and the commonest of the winners is shown.

    >>> vote(np.array([0, 1, 1]), np.arange(3), np.array([3, 2, 2]), np.array([0, 3]))
    array([1])
    """
    best, sizes = starts[:-1].copy(), np.diff(starts)
    rows = np.flatnonzero(sizes > 1)
    firsts = best.take(rows)
    best[rows] = firsts + (counts.take(firsts + 1) > counts.take(firsts))
    rows = rows[sizes.take(rows) > 2]
    if not len(rows):
        return best
    index, its_starts = ranges(starts[rows], sizes[rows]), starts_of(sizes[rows])
    keys = np.repeat(rows << 32, sizes[rows]) + case_of.take(words.take(index))
    party = np.unique(keys, return_inverse=True)[1]
    votes = np.bincount(party, counts.take(index)).take(party)
    leads = votes == np.repeat(np.maximum.reduceat(votes, its_starts[:-1]), sizes[rows])
    best[rows] = index.take(first_maxima((counts.take(index) + 1) * leads, its_starts))
    return best


def build_lexicon(words: Strings, terms: Strings) -> tuple[Lexicon, Ints]:
    """The lexicon of distinct spellings with these terms, and each one's number in it (-1 if dropped)."""
    codes, distinct = encode(terms)
    term_order = alphabetical(distinct)
    kept = np.flatnonzero(codes >= 0)
    term_of, words = inverse(term_order)[codes[kept]], words.take(kept)

    has_capitals = flags(pc.not_equal(pc.utf8_lower(words), words))
    length = np.minimum(pc.binary_length(words).to_numpy(), 127)
    order = order_by((term_of.astype(np.int64) << 8) + has_capitals * 128 + length, words)

    number = np.full(len(terms), -1, np.int32)
    number[kept] = inverse(order)
    return Lexicon(distinct.take(term_order), words.take(order), term_of[order]), number
