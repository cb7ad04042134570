"""Rank documents against queries."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from bbc_tfidf.base.arrays import (
    Floats,
    Ints,
    Strings,
    column,
    label_ranks,
    row_numbers,
    runs,
    strings,
)
from bbc_tfidf.base.errors import InputError, whole_number
from bbc_tfidf.base.parallel import on_threads
from bbc_tfidf.corpus import Corpus, checked
from bbc_tfidf.corpus.counts import count_words
from bbc_tfidf.reading.documents import as_documents
from bbc_tfidf.search.filters import Filters
from bbc_tfidf.search.places import find_near, find_places
from bbc_tfidf.search.postings import Postings, postings_of
from bbc_tfidf.search.ranking import Ranking
from bbc_tfidf.search.request import FindPhrase
from bbc_tfidf.search.spellings import spellings_of
from bbc_tfidf.search.syntax import parse
from bbc_tfidf.weighting.schemes import Scheme, as_scheme
from bbc_tfidf.weighting.weights import row_norms, weights_of


def search(
    corpus: Corpus, query: str | Iterable[str], k: int = 10, *, scheme: str | Scheme = "bm25"
) -> pd.DataFrame:
    """A row for each of the `k` best hits of each query: `query, rank, doc, score, title`.

    A score is the sum of the query's words' weights in the document, and the documents that hold a
    word as typed are favoured. `*` stands for any letters, quotes ask for a phrase, and a minus
    excludes. `AND`, `OR`, `NOT`, brackets, `"rent review"~5` and filters such as `category:sport` narrow
    the hits. Words that the recipe drops, or that no document holds, are reported in a `Notice` warning.
    """
    k = whole_number("k", k)
    if not isinstance(query, Iterable) or isinstance(query, pd.DataFrame):
        raise InputError(f"query must be a string or a list of strings, not {type(query).__name__}.")
    return hits_of(
        checked(corpus).index(_ranking, as_scheme(scheme)),
        [query] if isinstance(query, str) else list(query),
        k,
        corpus.ids,
        corpus.index(_titles),
        corpus.index(_columns),
        lambda phrase, near: corpus.locate(
            find_near(corpus, phrase, int(near)) if near else find_places(corpus, phrase).first
        )[0],
        lambda text: text in corpus.index(_set_of_titles),
    )


def hits_of(
    ranking: Ranking,
    queries: list[str],
    k: int,
    ids: pd.Index,
    titles: Strings,
    columns: Filters,
    find_phrase: FindPhrase,
    is_title: Callable[[str], bool] | None = None,
) -> pd.DataFrame:
    """`search`, from any ranking. `is_title` is a quicker way than looking through the titles."""
    is_title = is_title or (lambda text: titles.index(text).as_py() >= 0)
    texts = _texts(queries or [""])
    hits = ranking.best(
        [parse(text, columns.names, is_title) for text in texts.to_pylist()], k, columns, find_phrase
    )
    table = {
        "query": column(texts.take(hits.query)),
        "rank": hits.rank,
        "doc": ids.take(hits.doc),
        "score": hits.score,
        "title": column(titles.take(hits.doc)),
    }
    return pd.DataFrame(table)


def _texts(queries: list[str]) -> Strings:
    are_plain = all(isinstance(query, str) and query.isprintable() for query in queries)
    return strings(queries if are_plain else as_documents(queries)["text"])


def _columns(corpus: Corpus) -> Filters:
    return Filters(corpus.docs, corpus.recipe.language)


def _titles(corpus: Corpus) -> Strings:
    return strings(corpus.docs["title"])


def _set_of_titles(corpus: Corpus) -> set[str]:
    return set(corpus.index(_titles).to_pylist())


def _ranking(corpus: Corpus, scheme: Scheme) -> Ranking:
    # The one is mostly Python and the other NumPy, so they run well side by side.
    makers: list[Callable[[], Any]] = [lambda: _counted(corpus, scheme), lambda: corpus.index(spellings_of)]
    (postings, norms, openings), spellings = on_threads(lambda make: make(), makers)
    lengths = corpus.counts.lengths
    return Ranking(
        spellings,
        lambda words: postings,
        lengths,
        label_ranks(corpus.ids),
        lengths.mean(),
        scheme,
        norms,
        openings,
    )


def _counted(corpus: Corpus, scheme: Scheme) -> tuple[Postings, Floats | None, Ints | None]:
    """Counts by spelling, and the documents' norms and openings if the scheme needs them."""
    by_word = count_words(corpus.occurrences())
    doc = row_numbers(by_word.starts)
    first = norms = openings = None
    if scheme.norm or scheme.tf_rule.needs_positions:
        weights = weights_of(corpus, replace(scheme, norm=None))[0]
        if scheme.norm:
            norms = row_norms(weights.values()[-1], weights.counts.starts, scheme.norm)
            norms[norms == 0] = 1
        if weights.counts.first is not None:
            n_spellings = np.diff(runs(doc, corpus.lexicon.term_of.take(by_word.word)))
            first, openings = np.repeat(weights.counts.first, n_spellings), weights.counts.openings
    return postings_of(doc, by_word.word, by_word.count, len(corpus.spellings()), first), norms, openings
