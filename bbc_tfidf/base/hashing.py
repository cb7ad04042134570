"""Runs of words as single numbers, so that they are compared and counted without being spelt out."""

from collections.abc import Iterable
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Flags, Ints, Strings, encode, find, flags

ODD = np.uint64(0x9E3779B97F4A7C15)


def scramble(values: Ints) -> Ints:
    """SplitMix64: distinct numbers stay distinct, and lose any pattern."""
    keys = values.astype(np.uint64) + ODD
    for shift, odd in [(30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)]:
        keys ^= keys >> np.uint64(shift)
        keys *= np.uint64(odd)
    return keys ^ (keys >> np.uint64(31))


def extend(keys: Ints, values: Ints) -> Ints:
    """The keys of runs that are one word longer. A run's first key is its document's number.

    A key is a 64-bit hash. The chance that any two runs of a batch share one is about one in a billion.
    """
    # The 1 keeps a run that opens with word 0 apart from the rest of it.
    return (keys.astype(np.uint64, copy=False) + np.uint64(1)) * ODD + values.astype(np.uint64)


def keys_across(columns: Iterable[Ints]) -> Ints:
    """The keys of runs of one length, given a column for each of their words. The high bits are even too."""
    return reduce(extend, columns).astype(np.uint64, copy=False) * ODD


def keys_of(seeds: Ints, values: Ints, firsts: Ints, sizes: Ints) -> Ints:
    """The key of each run of `values`, none of which is empty."""
    keys, longer, offset = extend(seeds, values.take(firsts)), np.flatnonzero(sizes > 1), 1
    while len(longer):
        keys[longer] = extend(keys[longer], values.take(firsts[longer] + offset))
        offset += 1
        longer = longer[sizes[longer] > offset]
    return keys


def number(keys: Ints) -> tuple[Ints, int]:
    """A code for each key, in the order of first sight, and the number of codes."""
    codes, distinct = encode(pa.array(keys))
    return codes.astype(np.intp), len(distinct)


def repeats(keys: Ints) -> Ints:
    """How often each key occurs among them all."""
    codes, _ = number(keys)
    return np.bincount(codes).take(codes)


def least(values: Ints, groups: Ints, n_groups: int) -> Ints:
    """The least value in each group."""
    found = np.full(n_groups, np.iinfo(np.int64).max)
    np.minimum.at(found, groups, values)
    return found


def is_in(keys: Ints, others: Ints) -> Flags:
    return flags(pc.is_in(pa.array(keys), pa.array(others)))


def index_in(keys: Ints, others: Ints) -> Ints:
    """Where each key first stands among the others, or -1."""
    return pc.index_in(pa.array(keys), pa.array(others)).fill_null(-1).to_numpy().astype(np.intp)


def term_keys(seeds: Ints, phrases: Strings, terms: Strings) -> Ints:
    """The keys of phrases' terms, each of which is some of the sorted `terms` joined by spaces."""
    words = pc.split_pattern(phrases, " ")
    starts = words.offsets.to_numpy()
    return keys_of(seeds, find(words.flatten(), terms), starts[:-1], np.diff(starts))
