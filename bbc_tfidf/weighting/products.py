"""The largest entries in each row of a sparse product, with a rule for ties."""

import os
from multiprocessing import parent_process
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from bbc_tfidf.base.arrays import (
    Floats,
    Ints,
    blocks,
    count_codes,
    places,
    ranges,
    row_numbers,
    runs,
    starts_of,
)
from bbc_tfidf.base.best import best
from bbc_tfidf.base.parallel import cores, on_threads
from bbc_tfidf.base.progress import progress
from bbc_tfidf.weighting.weights import row_norms

try:
    from sparse_dot_topn import sp_matmul_topn
except ImportError:  # It has no build for Linux on ARM, where SciPy does all the work.
    sp_matmul_topn = None

IMPORTED_BY = os.getpid()
MULTIPLICATIONS = 300_000_000
"""In one block of rows: enough to keep every core busy, and few enough to show progress."""
HELD_AT_ONCE = 1 << 22
"""Entries in a block whose whole result is kept."""
CROWDED = 2
"""Columns that two rows share, on average."""
SPARE = 3
"""Entries fetched beyond k, so that most ties for last place are seen whole the first time."""


class Best(NamedTuple):
    row: Ints
    rank: Ints
    column: Ints
    value: Floats


def row_blocks(left: csr_matrix, right: csr_matrix, size: int = HELD_AT_ONCE) -> list[slice]:
    """Runs of `left`'s rows that each take about `size` multiplications in `left @ right`."""
    work = row_norms(np.diff(right.indptr).astype(float).take(left.indices), left.indptr, "l1")
    return blocks(starts_of(work.astype(np.int64)), size)


def best_products(left: csr_matrix, right: csr_matrix, k: int, order: Ints, skip: Ints | None = None) -> Best:
    """The `k` largest non-zero entries in each row of `left @ right`, best first.

    Ties go to the column with the lower `order`. `skip` gives each row one column to leave out.
    """
    k = min(k, right.shape[1])
    n_wanted = k + (skip is not None)
    found = []
    parts = row_blocks(left, right, MULTIPLICATIONS)
    for part in progress(parts, len(parts), "Comparing"):
        rows, n = np.arange(part.start, part.stop), n_wanted + SPARE
        if sp_matmul_topn is not None:
            product = sp_matmul_topn(left[part], right, n, sort=True, n_threads=_n_threads())
            starts, values = product.indptr, product.data
            # A row is unsettled if a tie for its last place may run on past what was fetched.
            unsettled = np.diff(starts) == n
            firsts = starts[:-1][unsettled]
            unsettled[unsettled] = values[firsts + n_wanted - 1] == values[firsts + n - 1]
            row = row_numbers(starts)
            kept = ~unsettled[row]
            found.append(_first_k(rows[row[kept]], product.indices[kept], values[kept], k, order, skip))
            rows = rows[unsettled]
        if len(rows) or not found:
            found += _settle(left, right, rows, k, order, skip)
    whole = Best(*map(np.concatenate, zip(*found, strict=True)))
    by_row = np.argsort(whole.row, kind="stable")
    return Best(*(field[by_row] for field in whole))


def with_lead_in(matrix: csr_matrix) -> csr_matrix:
    """Where most pairs of rows share a column anyway, the same rows with a stored zero in front.

    The product then meets every other row in order before any sum starts, and takes a quarter less time.
    """
    n_rows, n_columns = matrix.shape
    if np.square(count_codes(matrix.indices, n_columns), dtype=float).sum() < CROWDED * n_rows**2:
        return matrix
    values, columns = (np.insert(part, matrix.indptr[:-1], 0) for part in (matrix.data, matrix.indices + 1))
    return csr_matrix((values, columns, matrix.indptr + np.arange(n_rows + 1)), (n_rows, n_columns + 1))


def _n_threads() -> int:
    """OpenMP's threads do not survive a fork, and the child would wait for them for ever."""
    return cores() if os.getpid() == IMPORTED_BY and parent_process() is None else 1


def first_alike(matrix: csr_matrix) -> Ints:
    """For each row, the first with the same values, told by two random sums of them."""
    sums = matrix @ np.random.default_rng(0).random((matrix.shape[1], 2))
    _, first, kind = np.unique(sums.view(np.complex128).ravel(), return_index=True, return_inverse=True)
    return first[kind]


def _settle(
    left: csr_matrix, right: csr_matrix, rows: Ints, k: int, order: Ints, skip: Ints | None
) -> list[Best]:
    """The best of some rows, such as those with long ties, from their whole products."""

    def settle(part: slice) -> Best:
        product = left[rows[part]] @ right
        row = row_numbers(product.indptr)
        kept, _ = best(product.data, k + 1, row, lambda some: [order[product.indices[some]]])
        return _first_k(rows[part][row[kept]], product.indices[kept], product.data[kept], k, order, skip)

    return list(on_threads(settle, row_blocks(left[rows], right)))


def _first_k(row: Ints, column: Ints, value: Floats, k: int, order: Ints, skip: Ints | None) -> Best:
    """Put the ties in order among entries sorted by row and value, and keep `k` in each row."""
    kept = (value != 0) if skip is None else (value != 0) & (column != skip[row])
    row, column, value = row[kept], column[kept], value[kept]
    equal = runs(row, value)
    lengths = np.diff(equal)
    tied = ranges(equal[:-1][lengths > 1], lengths[lengths > 1])
    column[tied] = column[tied][np.lexsort([order[column[tied]], -value[tied], row[tied]])]
    rank = places(row)
    return Best(*(field[rank <= k] for field in (row, rank, column, value)))


def paired_products(matrix: csr_matrix, first: Ints, second: Ints) -> Floats:
    """The dot product of each given pair of rows."""
    sizes = np.diff(matrix.indptr)
    parts = blocks(starts_of(sizes[first] + sizes[second]), HELD_AT_ONCE)
    ones = np.ones(matrix.shape[1])
    return np.concatenate([matrix[first[part]].multiply(matrix[second[part]]) @ ones for part in parts])
