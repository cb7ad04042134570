"""Cosine similarity between documents."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from bbc_tfidf.analysis.products import Best, best_products, paired_products
from bbc_tfidf.arrays import Ints, blocks, label_ranks, places, row_numbers
from bbc_tfidf.corpus import Corpus, doc_number
from bbc_tfidf.errors import InputError, whole_number
from bbc_tfidf.memory import free_bytes
from bbc_tfidf.parallel import on_threads
from bbc_tfidf.weighting.matrix import to_matrix, unit_rows, unit_vectors
from bbc_tfidf.weighting.schemes import Scheme
from bbc_tfidf.weighting.top import contenders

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


def similar(
    corpus: Corpus, doc: Any = None, k: int = 10, *, scheme: str | Scheme = "standard"
) -> pd.DataFrame:
    """A row for each of the `k` nearest neighbours of `doc`, or of every document.

    The columns are `doc, rank, other, cosine`. Documents with a cosine of 0 are not neighbours.
    """
    k = whole_number("k", k)
    unit = unit_vectors(corpus, scheme)
    rows = np.arange(len(corpus)) if doc is None else np.array([doc_number(corpus, doc)])
    best = best_products(unit[rows], unit.T.tocsr(), k, label_ranks(corpus.ids), skip=rows)
    return _neighbours(corpus, best._replace(row=rows[best.row]))


def roughly_similar(corpus: Corpus, k: int) -> pd.DataFrame:
    """`similar` in time proportional to the corpus, at the price of missing some neighbours.

    A document is compared only with those in which one of its key terms weighs most. Cosines are exact.
    """
    unit, order = unit_vectors(corpus, "standard"), label_ranks(corpus.ids)
    keys = _heaviest(unit, KEY_TERMS)
    found = best_products(keys, _heaviest(keys.T.tocsr(), CHAMPIONS), 3 * k, order, np.arange(len(corpus)))
    value = paired_products(unit, found.row, found.column)
    ranked = np.lexsort([order[found.column], -value, found.row])
    best = Best(found.row, places(found.row), found.column[ranked], value[ranked])
    return _neighbours(corpus, Best(*(field[best.rank <= k] for field in best)))


def _heaviest(matrix: csr_matrix, k: int) -> csr_matrix:
    """Each row's `k` largest entries."""
    row = row_numbers(matrix.indptr)
    kept: Ints = contenders(row, matrix.data, k)
    kept = kept[np.lexsort([-matrix.data[kept], row[kept]])]
    kept = kept[places(row[kept]) <= k]
    return csr_matrix((matrix.data[kept], (row[kept], matrix.indices[kept])), shape=matrix.shape)


def _neighbours(corpus: Corpus, best: Best) -> pd.DataFrame:
    docs = corpus.ids
    table = {"doc": docs.take(best.row), "rank": best.rank, "other": docs.take(best.column)}
    return pd.DataFrame(table | {"cosine": np.minimum(best.value, 1.0)})
