"""Pairs of documents that are copies, or nearly."""

from numbers import Real

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from bbc_tfidf.analysis.copies import fingerprints, first_copies
from bbc_tfidf.base.arrays import Floats, Ints, label_ranks, row_numbers
from bbc_tfidf.base.errors import InputError, notify
from bbc_tfidf.base.parallel import on_threads
from bbc_tfidf.base.progress import progress
from bbc_tfidf.corpus import Corpus, checked
from bbc_tfidf.weighting.matrix import sparse, unit_vectors
from bbc_tfidf.weighting.products import best_products, first_alike, paired_products, row_blocks
from bbc_tfidf.weighting.schemes import Scheme
from bbc_tfidf.weighting.weights import row_norms

ROUNDING = 1e-9
MOST_NEAR = 100
"""Near copies listed for one document. Without a limit, the versions of a form would cost their square."""
BANDS_PER_OCTAVE = 2
COMMON_SHARE = 0.8
"""How much of the threshold a document's commonest terms may account for without being looked up."""


def duplicates(corpus: Corpus, threshold: float = 0.9, *, scheme: str | Scheme = "count") -> pd.DataFrame:
    """A row for each copy, and each pair of originals with a cosine of at least `threshold`, closest first.

    The columns are `doc, other, cosine, exact`. `doc` is the one that comes first in the corpus. The default
    scheme has no idf, so whether two texts are near copies does not depend on what else the corpus holds.
    """
    if not isinstance(threshold, Real) or not 0 < threshold <= 1:
        raise InputError(f"threshold must be above 0 and at most 1, not {threshold!r}.")
    rows, original = np.arange(len(checked(corpus))), first_copies(fingerprints(corpus.docs))
    unit, ranks = unit_vectors(corpus, scheme), label_ranks(corpus.ids)
    # Texts with the same words, if not the same bytes, are copies too.
    exact = original != rows
    original = np.where(exact | (row_norms(unit.data, unit.indptr, "l1") == 0), original, first_alike(unit))
    copies, originals = np.flatnonzero(original != rows), np.flatnonzero(original == rows)
    first, second, cosine = _near(unit[originals], float(threshold) - ROUNDING, ranks[originals])

    first, second = np.append(original[copies], originals[first]), np.append(copies, originals[second])
    cosine, exact = np.append(np.ones(len(copies)), cosine), exact[second]
    order = np.lexsort([ranks[second], ranks[first], ~exact, -cosine])
    table = {"doc": corpus.ids.take(first[order]), "other": corpus.ids.take(second[order])}
    return pd.DataFrame(table | {"cosine": cosine[order], "exact": exact[order]})


def _near(unit: csr_matrix, least: float, order: Ints) -> tuple[Ints, Ints, Floats]:
    """The pairs of rows with a cosine of at least `least`, the earlier first, and their cosines."""
    row, other, crowded = _candidates(unit, least)
    if len(crowded):
        best = best_products(unit[crowded], unit.T.tocsr(), MOST_NEAR + 1, order, skip=crowded)
        is_near = best.value >= least
        if n_cut := np.count_nonzero(is_near & (best.rank > MOST_NEAR)):
            notify(f"{n_cut:,} documents have over {MOST_NEAR} near copies, and list only their closest.")
        is_near &= best.rank <= MOST_NEAR
        row, other = np.append(row, crowded[best.row[is_near]]), np.append(other, best.column[is_near])
    n_rows = np.int64(unit.shape[0])
    first, second = np.divmod(np.unique(np.minimum(row, other) * n_rows + np.maximum(row, other)), n_rows)
    cosine = np.minimum(paired_products(unit, first, second), 1.0)
    return first[cosine >= least], second[cosine >= least], cosine[cosine >= least]


def _candidates(unit: csr_matrix, least: float) -> tuple[Ints, Ints, Ints]:
    """Pairs of rows among which are all with a cosine of at least `least`, and rows with too many to list.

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

    def look_up(rows: slice) -> tuple[Ints, Ints, Ints]:
        product = rare[rows] @ by_term
        strong = np.flatnonzero(product.data >= (1 - COMMON_SHARE) * least - ROUNDING)
        first = np.searchsorted(product.indptr, strong, side="right") - 1 + rows.start
        second = product.indices[strong]
        possible = (first != second) & (product.data[strong] >= np.minimum(needed[first], needed[second]))
        first, second = first[possible], second[possible]
        is_crowded = np.bincount(first - rows.start) > MOST_NEAR
        few = ~is_crowded[first - rows.start]
        return first[few], second[few], np.flatnonzero(is_crowded) + rows.start

    parts = row_blocks(rare, by_term)
    found = zip(*progress(on_threads(look_up, parts), len(parts), "Comparing"), strict=True)
    firsts, seconds, crowded = map(np.concatenate, found)
    return firsts, seconds, crowded
