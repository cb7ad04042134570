"""From the text of queries to the words that score and the documents that may be hits."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from bbc_tfidf.base.arrays import Ints
from bbc_tfidf.base.errors import notify
from bbc_tfidf.search.spellings import Key, Spellings, parts_of
from bbc_tfidf.search.syntax import Query
from bbc_tfidf.text.typed import words_typed

MOST_LISTED = 10


class Request(NamedTuple):
    """A query, once its words are known. Each is a number in a list of keys."""

    words: list[int]
    quoted: Sequence[int] = ()
    required: Sequence[Ints] = ()
    """A hit is in each of these arrays of documents, and in none of `banned`."""
    banned: Sequence[Ints] = ()


def requests_of(
    queries: list[Query],
    spellings: Spellings,
    find_word: Callable[[Key], Ints],
    find_phrase: Callable[[str], Ints],
) -> tuple[list[Request], list[Key]]:
    """The requests and the keys that they refer to. What finds nothing is reported in a notice."""
    in_operators = [text for query in queries for text in query.quoted + query.excluded]
    words = {text: _words(text, spellings) for text in [*(query.loose for query in queries), *in_operators]}
    keys = spellings.keys(chain.from_iterable(words.values()))
    number: dict[Key, int] = {}
    usable = {word: [number.setdefault(key, len(number))] for word, key in keys.items() if spellings.has(key)}

    # A compound that the corpus lacks is looked for by its parts, and a star may be only punctuation.
    parts = {
        word: _words(word.replace("*", " "), spellings) if key.is_wild else parts_of(word)
        for word, key in keys.items()
        if word not in usable and key.term is not None
    }
    part_keys = spellings.keys(chain.from_iterable(parts.values()))
    for word, its_parts in parts.items():
        found = filter(spellings.has, map(part_keys.__getitem__, its_parts))
        usable[word] = [number.setdefault(key, len(number)) for key in found]

    def scoring(text: str) -> list[int]:
        return [key for word in words[text] for key in usable.get(word, ())]

    def docs_with(text: str) -> Ints:
        if len(words[text]) == 1 and (key := keys[words[text][0]]).term is not None:
            return find_word(key)
        return find_phrase(text) if words[text] else np.zeros(0, int)

    docs = {text: docs_with(text) for text in dict.fromkeys(in_operators)}

    def request(loose: str, quoted: tuple[str, ...], excluded: tuple[str, ...]) -> Request:
        if not (quoted or excluded):
            return Request(scoring(loose))
        held = [text for text in quoted if len(docs[text])]
        return Request(
            [key for text in (loose, *quoted) for key in scoring(text)],
            [key for text in held for key in scoring(text)],
            [docs[text] for text in held],
            [docs[text] for text in excluded],
        )

    in_phrases = {word for text in docs for word in words[text]}
    _report(
        unknown=[word for word in parts if not usable[word]],
        dropped=[word for word, key in keys.items() if key.term is None and word not in in_phrases],
        lacking=[
            text for query in queries for text in query.quoted if words[text][1:] and not len(docs[text])
        ],
    )
    return [request(*query) for query in queries], list(number)


def _words(text: str, spellings: Spellings) -> list[str]:
    return [text.strip()] if spellings.is_one_word(text) else words_typed(text, spellings.recipe)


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
