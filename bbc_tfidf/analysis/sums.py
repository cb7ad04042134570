"""What each document has for each term, added up by group. The sums of a corpus's parts add up too."""

import numpy as np
from scipy.sparse import csr_matrix

from bbc_tfidf.base.arrays import Ints
from bbc_tfidf.corpus.counts import Counts
from bbc_tfidf.corpus.tally import Tally
from bbc_tfidf.weighting.matrix import sparse


def sum_in_groups(
    counts: Counts, values: Ints, group: Ints, n_groups: int, whole: Tally | None = None
) -> csr_matrix:
    """A row for each group and a column for each term, from a value for each entry of the counts.

    A document in group -1 is left out. Given the tally of the whole corpus, the columns are its terms.
    """
    term, lexicon = counts.term, counts.lexicon
    if whole is not None:
        term, lexicon = whole.term_numbers(lexicon).take(term), whole.lexicon
    docs = np.flatnonzero(group >= 0)
    members = csr_matrix((np.ones(len(docs), values.dtype), (group[docs], docs)), (n_groups, len(group)))
    return members @ sparse(values, term, counts.starts, len(lexicon.terms))


def docs_in_groups(counts: Counts, group: Ints, n_groups: int, whole: Tally | None = None) -> csr_matrix:
    """How many of each group's documents hold each term."""
    return sum_in_groups(counts, np.ones(len(counts.term), np.int32), group, n_groups, whole)
