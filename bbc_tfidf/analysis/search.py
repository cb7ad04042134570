"""Rank documents against queries."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from bbc_tfidf.analysis.products import best_products
from bbc_tfidf.arrays import Ints, Strings, label_ranks
from bbc_tfidf.corpus import Corpus, analyse, checked
from bbc_tfidf.errors import InputError, notify, whole_number
from bbc_tfidf.weighting.matrix import matrix_of, sparse
from bbc_tfidf.weighting.schemes import Scheme
from bbc_tfidf.weighting.weights import weights_of

MOST_LISTED = 10


def search(
    corpus: Corpus, query: str | Iterable[str], k: int = 10, *, scheme: str | Scheme = "bm25"
) -> pd.DataFrame:
    """A row for each of the `k` best hits of each query: `query, rank, doc, score, title`.

    A score is the sum of the query's terms' weights in the document. Query words that the recipe drops,
    or that no document holds, are reported in a `Notice` warning.
    """
    k = whole_number("k", k)
    if not isinstance(query, Iterable) or isinstance(query, pd.DataFrame):
        raise InputError(f"query must be a string or a list of strings, not {type(query).__name__}.")
    texts = [query] if isinstance(query, str) else list(query)
    queries, term_in_corpus = analyse(texts or [""], checked(corpus))
    _report_unused(queries, term_in_corpus)

    wanted = queries.counts.only(term_in_corpus >= 0)
    n_terms = len(corpus.lexicon.terms)
    left = sparse(wanted.count.astype(float), term_in_corpus[wanted.term], wanted.starts, n_terms)
    weights, _ = weights_of(corpus, scheme)
    if weights.scheme.norm is None:
        # With no norm, a weight does not depend on the document's other terms.
        weights = replace(
            weights, counts=weights.counts.only(np.bincount(left.indices, minlength=n_terms) > 0)
        )
    docs = corpus.docs
    hits = best_products(left, matrix_of(weights).T.tocsr(), k, label_ranks(docs.index))
    table = {
        "query": queries.docs["text"].array.take(hits.row),
        "rank": hits.rank,
        "doc": docs.index.take(hits.column),
        "score": hits.value,
        "title": docs["title"].array.take(hits.column),
    }
    return pd.DataFrame(table, copy=False)


def _report_unused(queries: Corpus, term_in_corpus: Ints) -> None:
    lexicon = queries.lexicon
    unknown = lexicon.words.filter(term_in_corpus[lexicon.term_of] < 0)
    dropped = queries.distinct_tokens().spellings().filter(queries.words_of_tokens() < 0).unique()
    dropped = dropped.filter(pc.not_equal(dropped, ""))
    kinds = [("Not in the corpus", unknown), ("Dropped by the recipe", dropped)]
    if report := [f"{kind}: {_listed(words)}." for kind, words in kinds if len(words)]:
        notify(" ".join(report))


def _listed(words: Strings) -> str:
    n_more = np.maximum(len(words) - MOST_LISTED, 0)
    return ", ".join(map(repr, words[:MOST_LISTED].to_pylist())) + (f" and {n_more:,} more" if n_more else "")
