"""Pairs of documents that are copies, or nearly."""

from numbers import Real

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from bbc_tfidf.analysis.copies import fingerprints, first_copies
from bbc_tfidf.analysis.products import paired_products, row_blocks
from bbc_tfidf.arrays import Ints, label_ranks, ranges, row_numbers, runs
from bbc_tfidf.corpus import Corpus, checked
from bbc_tfidf.errors import InputError
from bbc_tfidf.parallel import on_threads
from bbc_tfidf.progress import progress
from bbc_tfidf.weighting.matrix import sparse, unit_vectors
from bbc_tfidf.weighting.schemes import SCHEMES, Scheme, as_scheme

ROUNDING = 1e-9
BANDS_PER_OCTAVE = 2
COMMON_SHARE = 0.8
"""How much of the threshold a document's commonest terms may account for without being looked up."""


def duplicates(corpus: Corpus, threshold: float = 0.9, *, scheme: str | Scheme = "standard") -> pd.DataFrame:
    """A row for each pair with the same text, or a cosine of at least `threshold`, closest first.

    The columns are `doc, other, cosine, exact`. `doc` is the one that comes first in the corpus.
    """
    if not isinstance(threshold, Real) or not 0 < threshold <= 1:
        raise InputError(f"threshold must be above 0 and at most 1, not {threshold!r}.")
    original = first_copies(fingerprints(checked(corpus).docs))
    if len(corpus) == 2 and as_scheme(scheme) == SCHEMES["standard"]:
        scheme = "sklearn"  # The standard idf of every word that two documents share is zero.
    unit, least = unit_vectors(corpus, scheme), float(threshold) - ROUNDING

    first, second = _candidates(unit, least)
    differ = original[first] != original[second]
    first, second = first[differ], second[differ]
    cosine = np.minimum(paired_products(unit, first, second), 1.0)
    near = cosine >= least

    copies = _pairs_with_equal(original)
    first, second = np.concatenate([copies, [first[near], second[near]]], axis=1)
    exact = np.arange(len(first)) < len(copies[0])
    cosine = np.concatenate([np.ones(len(copies[0])), cosine[near]])
    docs, ranks = corpus.ids, label_ranks(corpus.ids)
    order = np.lexsort([ranks[second], ranks[first], ~exact, -cosine])
    table = {"doc": docs.take(first[order]), "other": docs.take(second[order])}
    return pd.DataFrame(table | {"cosine": cosine[order], "exact": exact[order]})


def _pairs_with_equal(values: Ints) -> tuple[Ints, Ints]:
    order = np.argsort(values, kind="stable")
    starts = runs(values[order])
    here = np.arange(len(order))
    n_later = np.repeat(starts[1:], np.diff(starts)) - here - 1
    return np.repeat(order, n_later), order[ranges(here + 1, n_later)]


def _candidates(unit: csr_matrix, least: float) -> tuple[Ints, Ints]:
    """Pairs of rows, the earlier first, among which are all those with a cosine of at least `least`.

    Common terms cost nearly all the work. Each row sets aside its commonest bands of terms, up to a length
    c. What two rows set aside adds at most the larger c to their cosine, so their rare terms must supply
    the rest, and those have few documents to look through.
    """
    n_rows, n_terms = unit.shape
    df = np.bincount(unit.indices, minlength=n_terms)
    band_of = (BANDS_PER_OCTAVE * np.log2(n_rows / np.maximum(df, 1))).astype(np.int32)
    n_bands = int(band_of.max()) + 1
    cell = row_numbers(unit.indptr) * np.int64(n_bands) + band_of.take(unit.indices)
    so_far = np.bincount(cell, np.square(unit.data), n_rows * n_bands).reshape(n_rows, -1).cumsum(axis=1)
    set_aside = so_far <= (COMMON_SHARE * least) ** 2
    needed = least - np.sqrt((so_far * set_aside).max(axis=1)) - ROUNDING
    kept = np.flatnonzero(~set_aside.ravel().take(cell))
    rare = sparse(unit.data.take(kept), unit.indices.take(kept), np.searchsorted(kept, unit.indptr), n_terms)
    by_term = rare.T.tocsr()

    def look_up(rows: slice) -> tuple[Ints, Ints]:
        product = rare[rows] @ by_term
        strong = np.flatnonzero(product.data >= (1 - COMMON_SHARE) * least - ROUNDING)
        first = np.searchsorted(product.indptr, strong, side="right") - 1 + rows.start
        second = product.indices[strong]
        possible = (first < second) & (product.data[strong] >= np.minimum(needed[first], needed[second]))
        return first[possible], second[possible]

    parts = row_blocks(rare, by_term)
    firsts, seconds = zip(*progress(on_threads(look_up, parts), len(parts), "Comparing"), strict=True)
    return np.concatenate(firsts), np.concatenate(seconds)
