"""Words compared by the company they keep."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from bbc_tfidf.analysis.collocations import word_pairs
from bbc_tfidf.base.arrays import row_numbers
from bbc_tfidf.base.errors import InputError, unknown, whole_number
from bbc_tfidf.corpus import Corpus, analyse, checked
from bbc_tfidf.weighting.formulas import ppmi
from bbc_tfidf.weighting.matrix import unit_rows
from bbc_tfidf.weighting.products import best_products


def ppmi_matrix(
    corpus: Corpus, *, window: int = 4, min_count: int = 5
) -> tuple[csr_matrix, pd.Index, pd.Index]:
    """A CSR matrix of PPMI with a row for each term and a column for each context, and their labels.

    A context is a term up to `window` positions away on either side, in the same sentence. Terms seen
    fewer than `min_count` times are left out.
    """
    window, min_count = whole_number("window", window), whole_number("min_count", min_count)
    vocabulary = checked(corpus).vocabulary
    common = vocabulary["count"].to_numpy() >= min_count
    number = np.where(common, np.cumsum(common) - 1, -1)[corpus.lexicon.term_of]
    first, second, _ = word_pairs(corpus, window)
    first, second = number[first], number[second]
    kept, terms = (first >= 0) & (second >= 0), vocabulary.index[common]

    matrix = csr_matrix((np.ones(kept.sum()), (first[kept], second[kept])), shape=(len(terms), len(terms)))
    matrix = matrix + matrix.T
    if matrix.nnz:
        totals = matrix @ np.ones(len(terms))
        matrix.data = ppmi(
            matrix.data, totals[row_numbers(matrix.indptr)], totals[matrix.indices], totals.sum()
        )
        matrix.eliminate_zeros()
    return matrix, terms, terms.rename("context")


def nearest_words(
    corpus: Corpus, word: str, k: int = 10, *, window: int = 4, min_count: int = 5
) -> pd.DataFrame:
    """A row for each of the `k` terms whose contexts are most like the word's: `word, rank, cosine`."""
    k = whole_number("k", k)
    query, _ = analyse([word], checked(corpus))
    if len(query.lexicon.terms) != 1:
        raise InputError(
            f"Give one word that the recipe keeps: {word!r} makes {len(query.lexicon.terms)} terms."
        )
    term, vocabulary = query.lexicon.terms[0].as_py(), corpus.vocabulary
    if term not in vocabulary.index:
        raise unknown("word", word, vocabulary["word"])
    matrix, terms, _ = ppmi_matrix(corpus, window=window, min_count=min_count)
    if term not in terms:
        raise InputError(f"{word!r} occurs fewer than {min_count} times. Lower min_count to include it.")
    unit, row = unit_rows(matrix), terms.get_indexer([term])
    best = best_products(unit[row], unit.T.tocsr(), k, np.arange(len(terms)), skip=row)
    return vocabulary.loc[terms[best.column], ["word"]].assign(rank=best.rank, cosine=best.value)
