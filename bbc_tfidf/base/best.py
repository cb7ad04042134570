"""The best few of each group. Every ranking in the package is cut here, so ties are never left to chance."""

from collections.abc import Callable

import numpy as np

from bbc_tfidf.base.arrays import Floats, Ints, places, starts_of
from bbc_tfidf.base.parallel import on_threads

BLOCK = 1 << 16


def best(
    weight: Floats, k: int, group: Ints | None = None, ties: Callable[[Ints], list[Ints]] = lambda rows: []
) -> tuple[Ints, Ints]:
    """The rows of each group's `k` largest weights, in order, and their ranks from 1.

    Given some rows, `ties` gives the keys that part equal weights, lowest first. After those, the earlier
    row wins.

    >>> best(np.array([1.0, 3.0, 2.0, 3.0]), 1, np.array([0, 0, 1, 0]), lambda rows: [-rows])
    (array([3, 2]), array([1, 1]))
    """
    if group is None:
        rows = np.flatnonzero(weight >= (np.partition(weight, -k)[-k] if k < len(weight) else -np.inf))
        rows = rows[np.lexsort([*reversed(ties(rows)), -weight[rows]])[:k]]
        return rows, np.arange(1, len(rows) + 1)
    rows = contenders(group, weight, k)
    rows = rows[np.lexsort([*reversed(ties(rows)), -weight[rows], group[rows]])]
    rank = places(group[rows])
    return rows[rank <= k], rank[rank <= k]


def contenders(group: Ints, weight: Floats, k: int) -> Ints:
    """The rows that could be among their group's best `k`: those that are so within their own block."""

    def in_block(first: int) -> Ints:
        rows = slice(first, first + BLOCK)
        return first + _best_by_rounded_weight(group[rows] - group[rows].min(), weight[rows], k)

    return np.concatenate([np.zeros(0, np.int64), *on_threads(in_block, range(0, len(group), BLOCK))])


def _best_by_rounded_weight(group: Ints, weight: Floats, k: int) -> Ints:
    """Each group's best `k` rows and their ties, found by one sort of plain integers.

    A key is the group, then the weight rounded to 32 bits and turned so that heavier is smaller.
    Rounding can only add ties, which the caller settles exactly.
    """
    with np.errstate(over="ignore"):
        bits = (np.float32(0) - weight.astype(np.float32)).view(np.int32)
    key = group.astype(np.int64)
    key <<= 32
    key += bits ^ ((bits >> 31) & 0x7FFFFFFF)
    starts = starts_of(np.bincount(group))
    worst_in = np.sort(key)[np.minimum(starts[:-1] + min(k, len(key)), starts[1:]) - 1]
    return np.flatnonzero(key <= worst_in.take(group))
