"""The tidy table of weights."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from bbc_tfidf.base.arrays import Strings, blocks, column, row_numbers
from bbc_tfidf.base.parallel import on_threads
from bbc_tfidf.corpus import Corpus, pair_index
from bbc_tfidf.corpus.counts import BLOCK
from bbc_tfidf.weighting.schemes import Scheme
from bbc_tfidf.weighting.weights import Weights, weights_of

NUMBERS = {"count": np.int64, "tf": np.float64, "df": np.int64, "idf": np.float64, "tfidf": np.float64}


def tfidf(
    corpus: Corpus,
    scheme: str | Scheme = "standard",
    *,
    ngrams: int | tuple[int, int] = 1,
    min_df: int = 1,
    max_df_share: float = 1.0,
    by: str | None = None,
    reference: Any = None,
) -> pd.DataFrame:
    """A row for each term in each document, indexed by (doc, term).

    `ngrams` is a phrase length or a (shortest, longest) pair. `min_df` and `max_df_share` prune rare and
    common terms. `by` names a column, each value of which counts as one document. `reference` is a corpus
    whose recipe and idf are used in place of this one's.

    >>> from bbc_tfidf import preprocess
    >>> tfidf(preprocess({"a": "The moon orbits", "b": "Planets orbit"})).round(3)
                   word  count   tf  df    idf  tfidf
    doc term
    a   moon       moon      1  0.5   1  0.693  0.347
        orbit    orbits      1  0.5   2  0.000  0.000
    b   orbit     orbit      1  0.5   2  0.000  0.000
        planet  Planets      1  0.5   1  0.693  0.347
    """
    weights = weights_of(
        corpus, scheme, ngrams=ngrams, min_df=min_df, max_df_share=max_df_share, by=by, reference=reference
    )[0]
    # Unless the caller holds the corpus, its texts and tokens make room for the table.
    del corpus
    return tabulate(weights)


def tabulate(weights: Weights) -> pd.DataFrame:
    counts = weights.counts
    # In one piece, which the system hands out far more quickly than five.
    memory = np.empty((len(NUMBERS), len(counts.term)))
    numbers = {name: row.view(kind) for (name, kind), row in zip(NUMBERS.items(), memory, strict=True)}
    doc = np.empty(len(counts.term), np.int32)

    def fill(rows: slice) -> Strings:
        part, entries = weights.block(rows), slice(counts.starts[rows.start], counts.starts[rows.stop])
        tf, idf, weight = part.values()
        df = weights.collection.df.take(part.counts.term)
        for name, values in zip(NUMBERS, [part.counts.count, tf, df, idf, weight], strict=True):
            numbers[name][entries] = values
        doc[entries] = row_numbers(part.counts.starts) + rows.start
        return counts.lexicon.words.take(part.counts.word)

    words = pa.chunked_array(on_threads(fill, blocks(counts.starts, BLOCK)), pa.large_string())
    terms = pd.Index(column(counts.lexicon.terms), name="term")
    index = pair_index(counts.rows, doc, terms, counts.term)
    return pd.DataFrame({"word": column(words), **numbers}, index=index, copy=False)
