"""The documents that themes are learnt from."""

import numpy as np

from bbc_tfidf.base.arrays import Ints
from bbc_tfidf.corpus import Corpus, build_corpus

MOST_DOCS = 4000
"""Learning compares every pair, and its time grows as the cube of this."""
MOST_TOKENS, FEWEST_DOCS = 2_000_000, 400
"""Of long documents, a sample has as many as hold so many kept words, but not fewer than this."""


def sample_rows(n_docs: int, n_tokens: int) -> Ints:
    """The row numbers of the sample, in order, for a corpus of so many documents and kept words.

    >>> sample_rows(3, 900)
    array([0, 1, 2])
    """
    size = int(np.clip(MOST_TOKENS * n_docs // max(n_tokens, 1), FEWEST_DOCS, MOST_DOCS))
    if n_docs <= size:
        return np.arange(n_docs)
    # One from each stretch of rows, at random, since a table's rows may take their subjects in turn.
    edges = np.arange(size + 1) * n_docs // size
    return np.random.default_rng(0).integers(edges[:-1], edges[1:])


def sample_of(corpus: Corpus) -> Corpus:
    """The sample of a corpus that is in one part."""
    rows = sample_rows(len(corpus), int(corpus.counts.lengths.sum()))
    return corpus if len(rows) == len(corpus) else build_corpus(corpus.docs.iloc[rows], corpus.recipe)
