"""Rank documents from counts by spelling. This needs no corpus, and texts only for quoted phrases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from bbc_tfidf.base.arrays import (
    Flags,
    Floats,
    Ints,
    among,
    ranges,
    row_numbers,
    runs,
    starts_of,
    strings,
    unique,
)
from bbc_tfidf.base.best import best
from bbc_tfidf.corpus.counts import Counts
from bbc_tfidf.search.filters import Filters
from bbc_tfidf.search.postings import LOW_HALF, Postings
from bbc_tfidf.search.request import FindPhrase, Request, requests_of
from bbc_tfidf.search.spellings import Key, Spellings
from bbc_tfidf.search.syntax import Query
from bbc_tfidf.text.lexicon import Lexicon
from bbc_tfidf.weighting.schemes import Scheme

MARGIN = 0.99
"""How near another form's weight may come to the least that the typed form has."""
RARE = 1 / 3
"""Among other words, a typed form is favoured only if it has less than this share of its term's count."""
FEW_QUERIES = 20
"""More than this are worth importing SciPy for."""
NO_ROWS, NO_TERMS = pd.Index([]), Lexicon(strings([]), strings([]), np.zeros(0, int))


class Hits(NamedTuple):
    query: Ints
    rank: Ints
    doc: Ints
    score: Floats


class Rows(NamedTuple):
    """A ragged array of numbers, with a value for each."""

    starts: Ints
    number: Ints
    value: Floats


@dataclass(frozen=True)
class Ranking:
    spellings: Spellings
    postings: Callable[[Ints], Postings]
    """Given some words' numbers, the postings of at least those words."""
    lengths: Ints
    """The words kept in each document."""
    order: Ints
    """Of documents that tie, the one with the lower number here comes first."""
    mean_length: float
    scheme: Scheme
    norms: Floats | None = None
    """What each document's weights are divided by, for the schemes that ask."""
    openings: Ints | None = None

    def best(self, queries: list[Query], k: int, columns: Filters, find_phrase: FindPhrase) -> Hits:
        """The `k` best hits of each query."""
        requests, keys = requests_of(queries, self.spellings, columns, self._docs_with, find_phrase)
        factors, weights = self._sums(requests, keys)
        in_bulk = np.array([not request.allows for request in requests], bool)
        in_bulk &= in_bulk.sum() > FEW_QUERIES
        found = [self._in_bulk(factors, weights, in_bulk, k)] if in_bulk.any() else []
        for i in np.flatnonzero(~in_bulk).tolist():
            own = slice(factors.starts[i], factors.starts[i + 1])
            doc, score = self._alone(factors.number[own], factors.value[own], weights, requests[i], k)
            found.append(Hits(np.full(len(doc), i), np.arange(1, len(doc) + 1), doc, score))
        if len(found) == 1:
            return found[0]
        joined = [np.concatenate(column) for column in zip(*found, strict=True)]
        by_query = np.argsort(joined[0], kind="stable")
        return Hits(*(column[by_query] for column in joined))

    def _docs_with(self, keys: list[Key]) -> Ints:
        words = self.spellings.words_of(keys)[1]
        return self.postings(words).of(0 * words, words)[1]

    def _sums(self, requests: list[Request], keys: list[Key]) -> tuple[Rows, Rows]:
        """For each query, the rows of weights that it adds up and a factor for each. Then those rows.

        A term has a row of its weights by document. A favoured key has another, with the documents that hold
        it as typed. The factors of the two add up to 1, so only the other documents lose.
        """
        query, key, n_times, n_words = _entries(requests)
        terms = {key.form if key.is_wild else key.term: key for key in keys}
        number = {term: i for i, term in enumerate(terms)}
        term_of = np.array([number[key.form if key.is_wild else key.term] for key in keys], int)
        term, word = self.spellings.words_of(list(terms.values()))
        postings = self.postings(word)
        pair, weight = self._weigh(postings, term, word, list(terms.values()))
        starts = pair.searchsorted(np.arange(len(terms) + 1) << 32)

        totals = postings.totals
        owner, typed = self.spellings.words_of(keys, as_typed=True)
        n_typed = np.bincount(owner, totals[typed], len(keys))[key]
        share = n_typed / np.bincount(term, totals[word], len(terms))[term_of[key]]
        is_favoured = (share > 0) & (share < np.where(n_words == 1, 1, RARE))
        if not is_favoured.any():
            query_starts = query.searchsorted(np.arange(len(requests) + 1))
            return Rows(query_starts, term_of[key], 1.0 * n_times), Rows(starts, pair & LOW_HALF, weight)

        favoured = unique(key[is_favoured])
        picked = among(owner, favoured)
        held = unique(postings.of(favoured.searchsorted(owner[picked]), typed[picked])[1])
        held_starts = held.searchsorted(np.arange(len(favoured) + 1) << 32)
        held_weight = weight[pair.searchsorted((term_of[favoured][held >> 32] << 32) + (held & LOW_HALF))]
        least = np.minimum.reduceat(held_weight, held_starts[:-1])
        most = np.maximum.reduceat(weight, starts[:-1])[term_of[favoured]]
        ratio = np.divide(MARGIN * least, most, out=np.ones(len(least)), where=least > 0)

        row = favoured.searchsorted(key[is_favoured])
        factor = np.ones(len(key))
        factor[is_favoured] = ratio[row] ** (1 / n_words[is_favoured])
        rows = np.concatenate([term_of[key], len(terms) + row])
        factors = np.concatenate([n_times * factor, (n_times * (1 - factor))[is_favoured]])
        query = np.concatenate([query, query[is_favoured]])
        order = query.argsort(kind="stable")
        return (
            Rows(starts_of(np.bincount(query, minlength=len(requests))), rows[order], factors[order]),
            Rows(
                np.append(starts, starts[-1] + held_starts[1:]),
                np.append(pair, held) & LOW_HALF,
                np.append(weight, held_weight),
            ),
        )

    def _weigh(self, postings: Postings, term: Ints, word: Ints, keys: list[Key]) -> tuple[Ints, Floats]:
        """From each term's words: each term and document that meet, as one number, and the weight."""
        entry, pair = postings.of(term, word)
        order = pair.argsort(kind="stable")
        pair, entry = pair.take(order), entry.take(order)
        edges = runs(pair)
        pair, n_before = pair.take(edges[:-1]), starts_of(postings.counts.take(entry)).take(edges)
        term, doc, count = pair >> 32, pair & LOW_HALF, n_before[1:] - n_before[:-1]

        # The scheme's rule is given a table that has each entry as a row of its own.
        lexicon, first, openings = NO_TERMS, None, None
        if postings.first is not None and self.openings is not None:
            names = strings(list(map(self.spellings.name, keys)))
            lexicon = Lexicon(names, names, np.arange(len(keys)))
            first = np.minimum.reduceat(postings.first.take(entry), edges[:-1])
            openings = self.openings.take(doc)
        rows = np.arange(len(doc) + 1)
        counts = Counts(NO_ROWS, lexicon, self.lengths.take(doc), rows, term, term, count, first, openings)
        weight = self.scheme.tf_rule.apply(counts, self.scheme, self.mean_length)
        weight *= self.scheme.idf_rule.apply(len(self.lengths), np.bincount(term)).take(term)
        return pair, weight if self.norms is None else weight / self.norms.take(doc)

    def _alone(
        self, rows: Ints, factors: Floats, weights: Rows, request: Request, k: int
    ) -> tuple[Ints, Floats]:
        sizes = weights.starts[rows + 1] - weights.starts[rows]
        entry = ranges(weights.starts[rows], sizes)
        doc, weight = weights.number.take(entry), weights.value.take(entry) * factors.repeat(sizes)
        if request.phrases and not request.words:
            # A phrase of stop words alone scores 1 each time that it occurs.
            doc = np.concatenate(request.phrases)
            weight = np.ones(len(doc))
        # Each row's documents are in order already, so a stable sort only merges them.
        order = doc.argsort(kind="stable")
        edges = runs(doc.take(order))
        doc = doc.take(order.take(edges[:-1]))
        score = np.bincount(row_numbers(edges), weight.take(order)).astype(float, copy=False)
        is_hit = score != 0
        if request.is_strict:
            doc, score = (
                np.arange(len(self.lengths)),
                np.bincount(doc, score, len(self.lengths)).astype(float),
            )
            is_hit = np.zeros(len(doc), bool)
        if request.allows and (allowed := request.allows(doc)) is not None:
            is_hit = allowed if request.is_strict else is_hit & allowed
        doc, score = doc[is_hit], score[is_hit]
        rows, _ = best(score, k, ties=lambda rows: [self.order.take(doc[rows])])
        return doc[rows], score[rows]

    def _in_bulk(self, factors: Rows, weights: Rows, picked: Flags, k: int) -> Hits:
        from bbc_tfidf.weighting.matrix import sparse
        from bbc_tfidf.weighting.products import best_products

        left = sparse(factors.value, factors.number, factors.starts, len(weights.starts) - 1)[picked]
        right = sparse(weights.value, weights.number, weights.starts, len(self.lengths))
        query, rank, doc, score = best_products(left, right, k, self.order)
        return Hits(np.flatnonzero(picked)[query], rank, doc, score)


def _entries(requests: list[Request]) -> tuple[Ints, Ints, Ints, Ints]:
    """A row for each key of each query: the two, how often it is typed, and among how many keys.

    A key in quotes counts as alone.
    """

    def pairs(lists: list[Sequence[int]]) -> Ints:
        return (np.arange(len(lists)) << 32).repeat(list(map(len, lists))) + np.fromiter(chain(*lists), int)

    pair = np.sort(pairs([request.words for request in requests]))
    edges = runs(pair)
    pair = pair[edges[:-1]]
    query = pair >> 32
    n_words = np.bincount(query)[query]
    if any(request.quoted for request in requests):
        n_words[among(pair, pairs([request.quoted for request in requests]))] = 1
    return query, pair & LOW_HALF, edges[1:] - edges[:-1], n_words
