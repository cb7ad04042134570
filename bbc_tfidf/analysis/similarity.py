"""Cosine similarity between documents."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from bbc_tfidf.base.arrays import (
    Floats,
    Ints,
    blocks,
    label_ranks,
    places,
    ranges,
    row_numbers,
)
from bbc_tfidf.base.best import best
from bbc_tfidf.base.errors import InputError, whole_number
from bbc_tfidf.base.memory import free_bytes
from bbc_tfidf.base.parallel import on_threads
from bbc_tfidf.corpus import Corpus, checked, doc_number
from bbc_tfidf.weighting.matrix import to_matrix, unit_rows, unit_vectors
from bbc_tfidf.weighting.products import Best, best_products, first_alike, paired_products, with_lead_in
from bbc_tfidf.weighting.schemes import Scheme, as_scheme
from bbc_tfidf.weighting.weights import row_norms

SCHEME = "sublinear"
"""Its idf is never zero, so what all the documents share still counts."""
MAX_SQUARE_BYTES = 4_000_000_000
KEY_TERMS = 12
CHAMPIONS = 60


def cosine(weights: pd.DataFrame, *, docs: Iterable[Any] | None = None) -> pd.DataFrame:
    """The cosine of every pair of documents, as a square table. A zero vector has cosine 0 with all.

    `docs` fixes the rows and columns, as in `to_matrix`.
    """
    matrix, index, _ = to_matrix(weights, docs=docs)
    n = len(index)
    if 8 * n * n > min(MAX_SQUARE_BYTES, free_bytes() // 2):
        raise InputError(
            f"A square of {n:,} documents needs {8e-9 * n * n:,.1f} GB of memory. "
            "Use similar(corpus) for each document's nearest neighbours."
        )
    unit = unit_rows(matrix)
    by_term, square = unit.T.tocsr(), np.empty((n, n))

    def fill(rows: slice) -> None:
        np.clip((unit[rows] @ by_term).toarray(), -1, 1, out=square[rows])

    list(on_threads(fill, blocks(np.arange(n + 1) * n, 1 << 20)))
    return pd.DataFrame(square, index=index, columns=index, copy=False)


def similar(corpus: Corpus, doc: Any = None, k: int = 10, *, scheme: str | Scheme = SCHEME) -> pd.DataFrame:
    """A row for each of the `k` nearest neighbours of `doc`, or of every document.

    The columns are `doc, rank, other, cosine`. Documents with a cosine of 0 are not neighbours.
    """
    k = whole_number("k", k)
    if doc is not None:
        return _similar_to(corpus, doc_number(checked(corpus), doc), k, as_scheme(scheme))
    unit, order = unit_vectors(corpus, scheme), label_ranks(corpus.ids)
    # Copies have the same neighbours, and only the first few of them can be anyone's.
    original = first_alike(unit)
    by_original = np.lexsort([order, original])
    others = np.sort(by_original[places(original[by_original]) <= min(k, len(corpus)) + 1])
    asked, which = np.unique(original, return_inverse=True)
    unit = with_lead_in(unit)
    found = best_products(unit[asked], unit[others].T.tocsr(), k + 1, order[others])

    starts = np.searchsorted(found.row, np.arange(len(asked) + 1))
    sizes = np.diff(starts)[which]
    row, entry = np.repeat(np.arange(len(corpus)), sizes), ranges(starts[which], sizes)
    is_other = others[found.column[entry]] != row
    row, entry = row[is_other], entry[is_other]
    return _neighbours(corpus.ids, Best(row, places(row), others[found.column[entry]], found.value[entry]), k)


def _similar_to(corpus: Corpus, row: int, k: int, scheme: Scheme) -> pd.DataFrame:
    """One document is compared only with those that share a term."""
    unit, by_term, order = corpus.index(_vectors, scheme)
    own = slice(unit.indptr[row], unit.indptr[row + 1])
    value = unit.data[own] @ by_term[unit.indices[own]]
    return nearest(corpus.ids, row, value, k, order)


def nearest(ids: pd.Index, row: int, cosines: Floats, k: int, order: Ints) -> pd.DataFrame:
    """`similar` for one document, from its cosine with each. Ties go to the lower `order`."""
    other = np.flatnonzero(cosines)
    other = other[other != row]
    chosen, rank = best(cosines[other], k, ties=lambda rows: [order[other[rows]]])
    return _neighbours(ids, Best(np.full(len(rank), row), rank, other[chosen], cosines[other[chosen]]), k)


def _vectors(corpus: Corpus, scheme: Scheme) -> tuple[csr_matrix, csr_matrix, Ints]:
    unit = unit_vectors(corpus, scheme)
    return unit, unit.T.tocsr(), label_ranks(corpus.ids)


def roughly_similar(corpus: Corpus, k: int) -> pd.DataFrame:
    """`similar` in time proportional to the corpus, at the price of missing some neighbours.

    A document is compared only with those in which one of its key terms weighs most. Cosines are exact.
    """
    unit, order = unit_vectors(corpus, SCHEME), label_ranks(corpus.ids)
    keys = _heaviest(unit, KEY_TERMS)
    found = best_products(keys, _heaviest(keys.T.tocsr(), CHAMPIONS), 3 * k, order, np.arange(len(corpus)))
    value = paired_products(unit, found.row, found.column)
    rows, rank = best(value, k, found.row, lambda rows: [order[found.column[rows]]])
    return _neighbours(corpus.ids, Best(found.row[rows], rank, found.column[rows], value[rows]), k)


def _heaviest(matrix: csr_matrix, k: int) -> csr_matrix:
    """Each row's `k` largest entries."""
    row = row_numbers(matrix.indptr)
    kept, _ = best(matrix.data, k, row)
    return csr_matrix((matrix.data[kept], (row[kept], matrix.indices[kept])), shape=matrix.shape)


def _neighbours(ids: pd.Index, found: Best, k: int) -> pd.DataFrame:
    row, rank, other, value = (field[found.rank <= k] for field in found)
    table = {"doc": ids.take(row), "rank": rank, "other": ids.take(other), "cosine": np.minimum(value, 1.0)}
    return pd.DataFrame(table)


class GroupVectors(NamedTuple):
    """Each group's unit vectors added up, and how many they are. Those of a corpus's parts add up too."""

    sums: csr_matrix
    sizes: Ints

    @staticmethod
    def of(unit: csr_matrix, group: Ints, n_groups: int) -> "GroupVectors":
        """A document is left out if its group is -1, or if it has no weight and so no direction."""
        rows = np.flatnonzero((group >= 0) & (row_norms(unit.data, unit.indptr, "l1") > 0))
        members = csr_matrix((np.ones(len(rows)), (group[rows], rows)), shape=(n_groups, len(group)))
        return GroupVectors(members @ unit, np.bincount(group[rows], minlength=n_groups))

    @staticmethod
    def merge(parts: "list[GroupVectors]") -> "GroupVectors":
        return GroupVectors(*(sum(field[1:], field[0]) for field in zip(*parts, strict=True)))

    def mean_cosines(self) -> Floats:
        """The cosines of all pairs from two groups add up to the product of the groups' sums."""
        own = np.diag(self.sizes)
        totals, pairs = (self.sums @ self.sums.T).toarray() - own, np.outer(self.sizes, self.sizes) - own
        # Rounding clears the dust that subtracting leaves where the true mean is zero.
        return np.divide(totals, pairs, out=np.full(pairs.shape, np.nan), where=pairs > 0).round(12) + 0.0
