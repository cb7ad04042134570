"""The textbook formulas, on numbers or arrays."""

import math

import numpy as np
from numpy.typing import ArrayLike

from bbc_tfidf.base.arrays import Floats
from bbc_tfidf.base.errors import InputError


def idf(n_docs: ArrayLike, df: ArrayLike, base: float = math.e) -> Floats:
    """Inverse document frequency: log(n_docs / df).

    >>> round(float(idf(100_000, 100, base=10)), 6)
    3.0
    """
    if np.any(np.less_equal(df, 0)) or np.any(np.less_equal(n_docs, 0)) or base <= 0 or base == 1:
        raise InputError("idf needs n_docs and df above 0, and a base above 0 other than 1.")
    ratio = np.divide(n_docs, df)
    exact = {10.0: np.log10, 2.0: np.log2}.get(base)
    return exact(ratio) if exact else np.log(ratio) / math.log(base)


def pmi(joint: ArrayLike, first: ArrayLike, second: ArrayLike, n_tokens: ArrayLike) -> Floats:
    """Pointwise mutual information in bits: how much more often a pair is seen than by chance.

    >>> float(pmi(joint=800, first=2000, second=50_000, n_tokens=1_000_000))
    3.0
    """
    if any(np.any(np.less_equal(n, 0)) for n in (first, second, n_tokens)) or np.any(np.less(joint, 0)):
        raise InputError("pmi needs first, second and n_tokens above 0, and joint of 0 or more.")
    with np.errstate(divide="ignore"):
        return np.log2(np.multiply(joint, n_tokens, dtype=float) / np.multiply(first, second, dtype=float))


def ppmi(joint: ArrayLike, first: ArrayLike, second: ArrayLike, n_tokens: ArrayLike) -> Floats:
    """PMI clipped at zero, since a pair seen less often than chance is mostly noise.

    >>> float(ppmi(joint=1, first=2000, second=2000, n_tokens=1_000_000))
    0.0
    """
    return np.maximum(pmi(joint, first, second, n_tokens), 0.0)


def signed_g2(joint: ArrayLike, first: ArrayLike, second: ArrayLike, total: ArrayLike) -> Floats:
    """The log-likelihood ratio of a 2 x 2 table, from one cell, its two margins and the total.

    It is negative where the cell is smaller than chance would make it.

    >>> round(float(signed_g2(joint=30, first=40, second=50, total=100)), 3)
    17.261
    """
    cell, row, col, n = (np.asarray(value, float) for value in (joint, first, second, total))
    # Each cell is off its expected value by the same amount. Working from that keeps small G² exact.
    excess = (cell * n - row * col) / n
    cells = [(cell, excess), (row - cell, -excess), (col - cell, -excess), (n - row - col + cell, excess)]
    with np.errstate(divide="ignore", invalid="ignore"):
        g2 = 2 * sum(np.where(seen > 0, -seen * np.log1p(-off / seen), 0.0) for seen, off in cells)
    return np.sign(excess) * np.fmax(g2, 0.0)
