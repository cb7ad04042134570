"""Wording that many documents share, such as a footer or a disclaimer, and that is the subject of none."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from bbc_tfidf.base.arrays import Flags, Ints, row_numbers, runs
from bbc_tfidf.base.hashing import is_in, keys_across
from bbc_tfidf.corpus import Corpus

RUN = 5
"""So many terms in a row, which are about nine words of English, seldom come again by chance."""
MANY, MANY_SHARE = 5, 0.005


def many_of(n_docs: int) -> float:
    """How many documents must share a wording for it to be boilerplate."""
    return max(MANY, MANY_SHARE * n_docs)


def find_boilerplate(corpus: Corpus, counted: Flags) -> Ints:
    """The keys of the runs of terms that stand in many of the counted documents."""
    doc, _, keys, is_whole = _runs(corpus, slice(0, len(corpus)), np.arange(len(corpus.lexicon.terms)))
    is_whole &= counted[doc]
    doc, keys, many = doc[is_whole], keys[is_whole], many_of(int(counted.sum()))
    ordered = np.sort(keys)
    starts = runs(ordered)
    is_frequent = is_in(keys, ordered[starts[:-1][np.diff(starts) >= many]])
    n_docs = pd.DataFrame({"key": keys[is_frequent], "doc": doc[is_frequent]}).groupby("key")["doc"].nunique()
    return n_docs.index[n_docs >= many].to_numpy()


def count_boilerplate(corpus: Corpus, rows: slice, known_as: Ints, boilerplate: Ints) -> csr_matrix:
    """How often each term stands in boilerplate in each of these rows.

    `known_as` has each term's number in the corpus where the boilerplate was found, or -1.
    """
    doc, term, keys, is_whole = _runs(corpus, rows, known_as)
    firsts = np.flatnonzero(is_in(keys, boilerplate) & is_whole)
    inside = np.unique(firsts[:, None] + np.arange(RUN))
    shape = rows.stop - rows.start, len(known_as)
    return csr_matrix((np.ones(len(inside), np.float32), (doc[inside], term[inside])), shape)


def _runs(corpus: Corpus, rows: slice, known_as: Ints) -> tuple[Ints, Ints, Ints, Flags]:
    """For each kept word: its row, its term, the key of the run that it opens, and if the row holds that."""
    starts = corpus.doc_starts()[rows.start : rows.stop + 1]
    word = corpus.words_of_tokens().take(corpus.tokens_at()[starts[0] : starts[-1]])
    kept = np.flatnonzero(word >= 0)
    doc, term = (
        row_numbers(np.searchsorted(kept, starts - starts[0])),
        corpus.lexicon.term_of.take(word[kept]),
    )
    values = np.append(known_as.take(term), np.zeros(RUN, int))
    keys = keys_across(values[offset : offset + len(term)] for offset in range(RUN))
    return doc, term, keys, doc == np.append(doc, np.full(RUN - 1, -1))[RUN - 1 :]
