"""Counts by spelling, arranged so that a word's documents lie together."""

from typing import NamedTuple

import numpy as np

from bbc_tfidf.base.arrays import Ints, count_codes, ranges, starts_of

LOW_HALF = 0xFFFFFFFF


class Postings(NamedTuple):
    """Counts by spelling, as a ragged array with a row for each word."""

    starts: Ints
    doc: Ints
    counts: Ints
    totals: Ints
    """Each word's count in all documents."""
    first: Ints | None
    """Where the word's term first stands, for the schemes that ask."""

    def of(self, owner: Ints, words: Ints) -> tuple[Ints, Ints]:
        """The entries of some words, and for each its word's owner and its document, as one number."""
        firsts = self.starts[words]
        sizes = self.starts[words + 1] - firsts
        entry = ranges(firsts, sizes)
        return entry, (owner << 32).repeat(sizes) + self.doc.take(entry)


def postings_of(doc: Ints, word: Ints, count: Ints, n_words: int, first: Ints | None = None) -> Postings:
    """From a row for each word in each document. The words that no query finds may be left out."""
    order = np.left_shift(word, 32, dtype=np.int64)
    order |= np.arange(len(word), dtype=np.uint32)
    order.sort()
    order &= LOW_HALF
    first = None if first is None else first.take(order)
    starts, count = starts_of(count_codes(word, n_words)), count.take(order)
    return Postings(starts, doc.take(order), count, np.diff(starts_of(count).take(starts)), first)
