"""Rank documents from counts by spelling. This needs no corpus, and texts only for quoted phrases."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from bbc_tfidf.analysis.queries.spellings import Key, Spellings, parts_of
from bbc_tfidf.analysis.queries.syntax import Query
from bbc_tfidf.arrays import Floats, Ints, ranges, runs, starts_of, strings, tally
from bbc_tfidf.counts import Counts
from bbc_tfidf.errors import notify
from bbc_tfidf.text.lexicon import Lexicon
from bbc_tfidf.text.typed import words_typed
from bbc_tfidf.text.unspaced import HAS_UNSPACED
from bbc_tfidf.weighting.schemes import Scheme

MARGIN = 0.99
"""How near another form's weight may come to the least that the typed form has."""
RARE = 1 / 3
"""Among other words, a typed form is favoured only if it is in less than this share of its term's documents."""
FEW_QUERIES = 20
"""More than this are worth importing SciPy for."""
MOST_LISTED = 10
NO_ROWS = pd.Index([])

PhraseFinder = Callable[[str], Ints]
"""From a phrase to the documents that hold it, once for each occurrence, in order."""


class Postings(NamedTuple):
    """Counts by spelling, as a ragged array with a row for each word."""

    starts: Ints
    doc: Ints
    count: Ints
    first: Ints | None = None
    """Where the word's term first stands, for the schemes that ask."""


def postings_of(doc: Ints, word: Ints, count: Ints, n_words: int, first: Ints | None = None) -> Postings:
    """From a row for each word in each document. The words that no query finds may be left out."""
    order = np.sort((word.astype(np.int64) << 32) + np.arange(len(word))) & 0xFFFFFFFF
    first = None if first is None else first.take(order)
    return Postings(starts_of(tally(word, n_words)), doc.take(order), count.take(order), first)


class Hits(NamedTuple):
    query: Ints
    rank: Ints
    doc: Ints
    score: Floats


class Request(NamedTuple):
    """A query, once its words are known."""

    keys: list[Key]
    quoted: set[Key]
    required: list[Ints]
    """A hit is in each of these arrays of documents, and in none of `banned`."""
    banned: list[Ints]


class Weighed(NamedTuple):
    """Two rows for each key: the documents that hold it as typed, and then the others that hold it."""

    starts: Ints
    doc: Ints
    weight: Floats
    ratio: Floats
    """For each key, the factor that puts its second row below all of its first."""


@dataclass(frozen=True)
class Ranking:
    spellings: Spellings
    postings: Postings
    lengths: Ints
    """The words kept in each document."""
    order: Ints
    """Of documents that tie, the one with the lower number here comes first."""
    mean_length: float
    scheme: Scheme
    norms: Floats | None = None
    """What each document's weights are divided by, for the schemes that ask."""
    openings: Ints | None = None

    def best(self, queries: list[Query], k: int, find_phrase: PhraseFinder) -> Hits:
        """The `k` best hits of each query. Words that find nothing are reported in a notice."""
        requests = self._requests(queries, find_phrase)
        keys = list(dict.fromkeys(chain.from_iterable(request.keys for request in requests)))
        weighed = self._weigh(keys)
        starts, row, factor = _factors(requests, keys, weighed)

        in_bulk = np.array([not (request.required or request.banned) for request in requests], bool)
        in_bulk &= in_bulk.sum() > FEW_QUERIES
        found = [self._in_bulk(weighed, starts, row, factor, in_bulk, k)] if in_bulk.any() else []
        for i in np.flatnonzero(~in_bulk).tolist():
            own = slice(starts[i], starts[i + 1])
            doc, score = self._alone(weighed, row[own], factor[own], requests[i], k)
            found.append(Hits(np.full(len(doc), i), np.arange(1, len(doc) + 1), doc, score))
        if len(found) == 1:
            return found[0]
        columns = [np.concatenate(column) for column in zip(*found, strict=True)]
        by_query = np.argsort(columns[0], kind="stable")
        return Hits(*(column[by_query] for column in columns))

    def _words(self, text: str) -> list[str]:
        # Out of its sentence, a word of Chinese may be split another way.
        if not text.isascii() and HAS_UNSPACED.search(text) and self.spellings.has_form(text.strip()):
            return [text.strip()]
        return words_typed(text, self.spellings.recipe)

    def _requests(self, queries: list[Query], find_phrase: PhraseFinder) -> list[Request]:
        words = {text: self._words(text) for loose, quoted, out in queries for text in (loose, *quoted, *out)}
        keys = self.spellings.keys(chain.from_iterable(words.values()))
        usable = {word: [key] for word, key in keys.items() if self.spellings.has(key)}
        # A compound that the corpus lacks is looked for by its parts, and a star may be only punctuation.
        parts = {
            word: self._words(word.replace("*", " ")) if key.is_wild else parts_of(word)
            for word, key in keys.items()
            if word not in usable and key.term is not None
        }
        part_keys = self.spellings.keys(chain.from_iterable(parts.values()))
        for word, its_parts in parts.items():
            usable[word] = [part_keys[part] for part in its_parts if self.spellings.has(part_keys[part])]
        unknown = [word for word in parts if not usable[word]]
        dropped = [word for word, key in keys.items() if key.term is None]

        def holders(text: str) -> Ints:
            if len(words[text]) == 1 and (key := keys[words[text][0]]).term is not None:
                return self._weigh([key]).doc
            return find_phrase(text) if words[text] else np.zeros(0, int)

        requests, lacking = [], []
        for loose, quoted, excluded in queries:
            request = Request([key for word in words[loose] for key in usable.get(word, ())], set(), [], [])
            for text in quoted:
                its_keys = [key for word in words[text] for key in usable.get(word, ())]
                request.keys.extend(its_keys)
                if len(docs := holders(text)):
                    request.quoted.update(its_keys)
                    request.required.append(docs)
                elif len(words[text]) > 1:
                    lacking.append(text)
            request.banned.extend(map(holders, excluded))
            requests.append(request)
        in_phrases = {
            word for query in queries for text in query.quoted + query.excluded for word in words[text]
        }
        _report(unknown, [word for word in dropped if word not in in_phrases], lacking)
        return requests

    def _weigh(self, keys: list[Key]) -> Weighed:
        key, word, as_typed = self.spellings.matches(keys)
        postings = self.postings
        firsts = postings.starts[word]
        sizes = postings.starts[word + 1] - firsts
        entry = ranges(firsts, sizes)
        pair = np.repeat(key << 32, sizes) + postings.doc.take(entry)
        by_pair = np.argsort(pair, kind="stable")
        pair, entry = pair.take(by_pair), entry.take(by_pair)
        edges = runs(pair)
        pair = pair.take(edges[:-1])
        key, doc = pair >> 32, pair & 0xFFFFFFFF
        count = np.diff(starts_of(postings.count.take(entry)).take(edges))
        is_other = np.diff(starts_of(np.repeat(as_typed, sizes).take(by_pair)).take(edges)) == 0
        first = (
            None if postings.first is None else np.minimum.reduceat(postings.first.take(entry), edges[:-1])
        )

        idf = self.scheme.idf_rule.apply(len(self.lengths), np.bincount(key, minlength=len(keys)))
        weight = self._tf(keys, key, doc, count, first) * idf.take(key)
        if self.norms is not None:
            weight /= self.norms.take(doc)

        row = 2 * key + is_other
        by_row = np.argsort(row, kind="stable")
        weight, starts = weight.take(by_row), starts_of(np.bincount(row, minlength=2 * len(keys)))
        return Weighed(starts, doc.take(by_row), weight, _ratios(weight, starts))

    def _tf(self, keys: list[Key], key: Ints, doc: Ints, count: Ints, first: Ints | None) -> Floats:
        """The scheme's rule, on a table that has each entry as a row of its own."""
        terms = strings([key.term for key in keys])
        lexicon = Lexicon(terms, terms, np.arange(len(keys)))
        openings = None if self.openings is None else self.openings.take(doc)
        starts = np.arange(len(doc) + 1)
        counts = Counts(NO_ROWS, lexicon, self.lengths.take(doc), starts, key, key, count, first, openings)
        return self.scheme.tf_rule.apply(counts, self.scheme, self.mean_length)

    def _alone(
        self, weighed: Weighed, row: Ints, factor: Floats, request: Request, k: int
    ) -> tuple[Ints, Floats]:
        sizes = weighed.starts[row + 1] - weighed.starts[row]
        entry = ranges(weighed.starts[row], sizes)
        doc, weight = weighed.doc.take(entry), weighed.weight.take(entry) * np.repeat(factor, sizes)
        if request.required and not request.keys:
            # A phrase of stop words alone scores 1 each time that it occurs.
            doc = np.concatenate(request.required)
            weight = np.ones(len(doc))
        doc, which = np.unique(doc, return_inverse=True)
        score = np.bincount(which, weight).astype(float, copy=False)
        is_hit = score != 0
        for docs in request.required:
            is_hit &= np.isin(doc, docs)
        for docs in request.banned:
            is_hit &= ~np.isin(doc, docs)
        doc, score = doc[is_hit], score[is_hit]
        if k < len(score):
            contends = score >= np.partition(score, -k)[-k]
            doc, score = doc[contends], score[contends]
        best = np.lexsort([self.order.take(doc), -score])[:k]
        return doc[best], score[best]

    def _in_bulk(
        self, weighed: Weighed, starts: Ints, row: Ints, factor: Floats, picked: Ints, k: int
    ) -> Hits:
        from bbc_tfidf.analysis.products import best_products
        from bbc_tfidf.weighting.matrix import sparse

        left = sparse(factor, row, starts, len(weighed.starts) - 1)[picked]
        right = sparse(weighed.weight, weighed.doc, weighed.starts, len(self.lengths))
        query, rank, doc, score = best_products(left, right, k, self.order)
        return Hits(np.flatnonzero(picked)[query], rank, doc, score)


def _ratios(weight: Floats, starts: Ints) -> Floats:
    ratio = np.ones((len(starts) - 1) // 2)
    both = np.flatnonzero((np.diff(starts).reshape(-1, 2) > 0).all(axis=1))
    if len(both):
        edges, padded = starts[2 * both[:, None] + np.arange(3)].ravel(), np.append(weight, 0)
        least, most = np.minimum.reduceat(padded, edges)[::3], np.maximum.reduceat(padded, edges)[1::3]
        above_zero = least > 0
        ratio[both[above_zero]] = np.minimum(MARGIN * least[above_zero] / most[above_zero], 1)
    return ratio


def _factors(requests: list[Request], keys: list[Key], weighed: Weighed) -> tuple[Ints, Ints, Floats]:
    """A ragged array for each query: the rows of `Weighed` that it adds up, and what it multiplies them by."""
    number = {key: i for i, key in enumerate(keys)}
    sizes, entries = [], []
    for request in requests:
        times = Counter(request.keys)
        sizes.append(2 * len(times))
        entries += [(number[key], n, 1 if key in request.quoted else len(times)) for key, n in times.items()]
    key, n_times, n_words = np.array(entries, int).reshape(-1, 3).T
    n_typed, n_others = np.diff(weighed.starts).reshape(-1, 2)[key].T
    power = ((n_words == 1) | (n_typed < RARE * (n_typed + n_others))) / n_words
    factor = np.column_stack([n_times, n_times * weighed.ratio[key] ** power])
    return starts_of(np.array(sizes, int)), (2 * key[:, None] + np.arange(2)).ravel(), factor.ravel()


def _report(unknown: list[str], dropped: list[str], lacking: list[str]) -> None:
    kinds = [
        ("Not in the corpus", unknown),
        ("Dropped by the recipe", dropped),
        ("Searched word by word, since no document has the phrase", lacking),
    ]
    if report := [f"{kind}: {_listed(words)}." for kind, words in kinds if words]:
        notify(" ".join(report))


def _listed(words: list[str]) -> str:
    n_more = len(words) - MOST_LISTED
    return ", ".join(map(repr, words[:MOST_LISTED])) + (f" and {n_more:,} more" if n_more > 0 else "")
