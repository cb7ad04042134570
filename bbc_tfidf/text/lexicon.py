"""Spellings and their terms, numbered so that integer order is the order that people see."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from bbc_tfidf.arrays import (
    Ints,
    ReadOnly,
    Strings,
    alphabetical,
    encode,
    first_maxima,
    flags,
    inverse,
    order_by,
    runs,
)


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
        return first_maxima(word_counts, runs(self.term_of))

    def term_counts(self, word_counts: Ints) -> Ints:
        """Counts of words, added up by term."""
        return np.add.reduceat(word_counts, runs(self.term_of)[:-1])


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
