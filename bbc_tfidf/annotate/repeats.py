"""Phrases that only repeat a better one, as `cards` does `ID cards`."""

import numpy as np

from bbc_tfidf.base.arrays import Flags, Floats, Ints, row_numbers
from bbc_tfidf.base.hashing import index_in, scramble


def nested(values: Ints, starts: Ints) -> tuple[Ints, Ints]:
    """The pairs of rows of a ragged array of codes of which the first has all the second's, in any order.

    >>> nested(np.array([1, 2, 3, 3, 1, 4]), np.array([0, 3, 5, 6]))
    (array([0]), array([1]))
    """
    sizes = np.diff(starts)
    singles, long = np.flatnonzero(sizes == 1), np.flatnonzero(sizes > 1)
    single_with = np.full(values.max(initial=0) + 1, -1)
    single_with[values[starts[singles]]] = singles
    # The sum of a longer row's scrambled values is a key that ignores their order.
    scrambled = scramble(values)
    longer, parts = [long], [np.add.reduceat(scrambled, starts[:-1])[long]]
    for size in range(3, sizes.max(initial=0) + 1):
        rows = np.flatnonzero(sizes == size)
        # Row i of `sums` is for the subset whose members are the bits of i.
        sums = np.zeros((1, len(rows)), np.uint64)
        for offset in range(size):
            sums = np.vstack([sums, sums + scrambled[starts[rows] + offset]])
        subsets = [i for i in range(len(sums) - 1) if i.bit_count() > 1]
        longer.append(np.tile(rows, len(subsets)))
        parts.append(sums[subsets].ravel())
    outer = np.concatenate([row_numbers(starts), *longer])
    inner = np.append(single_with[values], np.append(long, -1)[index_in(np.concatenate(parts), parts[0])])
    found = (inner >= 0) & (inner != outer)
    return outer[found], inner[found]


def repeats_better(longer: Ints, shorter: Ints, score: Floats) -> Flags:
    """The losers among these pairs, where an entry that is itself left out beats nothing."""
    longer_wins = score[longer] >= score[shorter]
    winner, loser = np.where(longer_wins, longer, shorter), np.where(longer_wins, shorter, longer)
    is_out = np.zeros(len(score), bool)
    while len(loser):
        # An entry that no rival is left to beat is in, and puts out those that it beats.
        at_risk = np.zeros(len(score), bool)
        at_risk[loser] = True
        is_out[loser[~at_risk[winner]]] = True
        undecided = ~is_out[winner] & ~is_out[loser]
        winner, loser = winner[undecided], loser[undecided]
    return is_out
