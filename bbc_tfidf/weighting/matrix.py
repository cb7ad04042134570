"""Weights as a SciPy matrix."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from bbc_tfidf.base.arrays import Floats, Ints, label_ranks
from bbc_tfidf.base.errors import InputError, notify, unknown
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.corpus.counts import Counts
from bbc_tfidf.corpus.tally import Tally
from bbc_tfidf.weighting.schemes import Scheme, as_scheme
from bbc_tfidf.weighting.tidy import codes_of, refuse_mixed
from bbc_tfidf.weighting.weights import Pruning, Weights, normalise, weigh, weights_of


def to_matrix(
    weights: pd.DataFrame,
    *,
    terms: Iterable[str] | None = None,
    docs: Iterable[Any] | None = None,
    column: str = "tfidf",
) -> tuple[csr_matrix, pd.Index, pd.Index]:
    """A CSR matrix with a row for each document and a column for each term, its documents and its terms.

    Give the `terms` of a training set to line a test set up with it: other terms are left out. Give
    `docs`, such as `corpus.docs.index`, to fix the rows, with zeros for documents that have no terms.
    """
    entries = codes_of(weights, column)
    refuse_mixed(weights, entries)
    if terms is None:
        used = np.flatnonzero(np.bincount(entries.term, minlength=len(entries.terms)))
        used = used[np.argsort(label_ranks(entries.terms)[used])]
        term_index, col = entries.terms[used], np.full(len(entries.terms), -1, np.int32)
        col[used] = np.arange(len(used))
    else:
        term_index, col = _fixed("terms", terms, entries.terms)
    if docs is None:
        doc_index, row = entries.docs, entries.doc
    else:
        doc_index, row = _fixed("docs", docs, entries.docs)
        _check_docs(doc_index, entries.known_docs)
        row = row[entries.doc]
    col = col[entries.term]
    kept = (row >= 0) & (col >= 0)
    shape = (len(doc_index), len(term_index))
    return csr_matrix((entries.weight[kept], (row[kept], col[kept])), shape=shape), doc_index, term_index


def _fixed(name: str, wanted: Iterable[Any], labels: pd.Index) -> tuple[pd.Index, Ints]:
    """The wanted labels as an index, and where each of the table's labels stands in it."""
    if isinstance(wanted, str | pd.DataFrame):
        raise InputError(f"{name} takes a list or an index of labels, not a {type(wanted).__name__}.")
    index = pd.Index(wanted if isinstance(wanted, pd.Index) else list(wanted), name=labels.name)
    if not index.is_unique:
        raise InputError(f"{name} lists {index[index.duplicated()][0]!r} more than once.")
    return index, index.get_indexer(labels)


def _check_docs(wanted: pd.Index, known: pd.Index) -> None:
    """A stranger may be a slip, or a document with no terms that a saved table has forgotten."""
    strangers = wanted[known.get_indexer(wanted) < 0].tolist()
    if strangers and len(strangers) == len(wanted):
        raise unknown("document", strangers[0], known)
    if strangers:
        error = unknown("document", strangers[0], known)
        notify(f"{len(strangers):,} of the docs asked for are not in the table, and get zeros. {error}")


def sparse(values: Floats, columns: Ints, starts: Ints, n_columns: int) -> csr_matrix:
    """A ragged array of values and their columns, as a matrix."""
    return csr_matrix((values, columns, starts), shape=(len(starts) - 1, n_columns))


def matrix_of(weights: Weights) -> csr_matrix:
    """A row for every document and a column for every term of the lexicon."""
    counts = weights.counts
    return sparse(weights.values()[-1], counts.term, counts.starts, len(counts.lexicon.terms))


def unit_rows(matrix: csr_matrix) -> csr_matrix:
    """Rows of length 1, whose products are cosines. A zero row stays zero."""
    return sparse(normalise(matrix.data, matrix.indptr, "l2"), matrix.indices, matrix.indptr, matrix.shape[1])


def unit_vectors(corpus: Corpus, scheme: str | Scheme) -> csr_matrix:
    """A row of length 1 for each document."""
    return unit_rows(matrix_of(weights_of(corpus, scheme)[0]))


def unit_vectors_among(counts: Counts, whole: Tally, scheme: str | Scheme) -> csr_matrix:
    """`unit_vectors` for a part of a corpus, with the columns and the idf of the whole."""
    weights = weigh(counts, as_scheme(scheme), whole.collection_for(counts.lexicon), Pruning())
    columns = whole.term_numbers(counts.lexicon).take(counts.term)
    return unit_rows(sparse(weights.values()[-1], columns, counts.starts, len(whole.lexicon.terms)))
