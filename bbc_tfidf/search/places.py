"""Where in a corpus a word, a phrase or a wildcard stands."""

import numpy as np

from bbc_tfidf.base.arrays import Ints, count_codes, ranges, starts_of, unique
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.corpus.spans import Spans
from bbc_tfidf.search.phrase_tree import Matcher, PhraseTree
from bbc_tfidf.search.postings import LOW_HALF
from bbc_tfidf.search.spellings import NONE, spellings_of


def _places_by_spelling(corpus: Corpus) -> tuple[Ints, Ints]:
    """A ragged array with a row for each spelling."""
    spelling = corpus.spellings_at()
    bits = len(spelling).bit_length()
    keys = np.left_shift(spelling, bits, dtype=np.int64)
    keys |= np.arange(len(keys), dtype=np.min_scalar_type(-len(keys)))
    keys.sort()
    keys &= (1 << bits) - 1
    return starts_of(count_codes(spelling, len(corpus.spellings()))), keys.astype(
        np.min_scalar_type(-len(keys))
    )


def find_places(corpus: Corpus, pattern: str, *, as_typed: bool = False) -> Spans:
    """Each occurrence of a word or phrase, any word of which may hold `*`.

    A word matches by its term, inside a compound too, and a stop word by its spelling in any case. With
    `as_typed`, all match by spelling. A phrase stays in one sentence, unless it is typed across two.

    >>> from bbc_tfidf import preprocess
    >>> find_places(preprocess(["Interest rates and the interest-rate cut"]), "interest rate")
    Spans(first=array([0, 4]), end=array([2, 5]))
    """
    spellings = corpus.index(spellings_of)
    tokens = spellings.split(pattern)
    keys = spellings.keys(token.word for token in tokens)
    keys = {word: key._replace(term=None) for word, key in keys.items()} if as_typed else keys
    if len(tokens) > 1:
        matcher = Matcher(tree := PhraseTree.of([tokens], keys, spellings), corpus)
        # The phrase can start only so far before its rarest word, or at a compound.
        starts, symbols = corpus.index(_places_by_spelling)[0], tree.steps & LOW_HALF
        counts = np.bincount(matcher.symbol, starts[matcher.word + 1] - starts[matcher.word], len(tree.terms))
        rarest = counts[symbols].argmin()
        first = _places(corpus, matcher.word[matcher.symbol == symbols[rarest]]) - rarest
        return matcher.at(np.append(first[first >= 0], _places(corpus, matcher.compounds)))[1]
    key = keys[tokens[0].word] if tokens else None
    rows = spellings.rows(key) if key else np.zeros(0, int)
    if key and key.term is None and not as_typed:
        rows = rows[spellings.is_dropped(rows)]
    first = _places(corpus, spellings.word[rows])
    return Spans(first, first + 1)


def find_near(corpus: Corpus, pattern: str, n_between: int) -> Ints:
    """The places from which all the words stand in any order, with at most so many others among them."""
    spellings = corpus.index(spellings_of)
    words = [token.word for token in spellings.split(pattern) if token.word]
    keys = spellings.keys(words)
    names = [keys[word].form if keys[word].term in (None, NONE) else keys[word].term for word in words]
    each = [find_places(corpus, word).first for word in words]
    first = unique(np.concatenate(each))
    end = np.minimum(first + len(each) + n_between, corpus.doc_starts()[corpus.locate(first)[0] + 1])
    for places, n_typed in zip(each, map(names.count, names), strict=True):
        has_all = places.searchsorted(end) - places.searchsorted(first) >= n_typed
        first, end = first[has_all], end[has_all]
    return first


def _places(corpus: Corpus, words: Ints) -> Ints:
    (starts, places), words = corpus.index(_places_by_spelling), unique(words)
    return np.sort(places.take(ranges(starts[words], starts[words + 1] - starts[words]))).astype(np.int64)
