"""From the text of queries to the words that score and the documents that may be hits."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from itertools import chain
from typing import NamedTuple

import numpy as np

from bbc_tfidf.base.arrays import Flags, Ints, among
from bbc_tfidf.base.errors import notify
from bbc_tfidf.search.filters import Filters
from bbc_tfidf.search.spellings import Key, Spellings, parts_of
from bbc_tfidf.search.syntax import Node, Query, leaves
from bbc_tfidf.text.typed import words_typed

MOST_LISTED = 10
LIKE_A_FILTER = re.compile(r"(?<![^\s(-])([^\W\d]\w{2,}):[^\s/]")
FindPhrase = Callable[[str, str | None], Ints]
"""Given a phrase and its nearness, the document of each occurrence."""


class Request(NamedTuple):
    """A query, once its words are known. Each is a number in a list of keys."""

    words: list[int]
    quoted: Sequence[int] = ()
    phrases: Sequence[Ints] = ()
    """The document of each occurrence of those that are asked for."""
    allows: Callable[[Ints], Flags | None] | None = None
    """Which of some documents may be hits, or None if nothing in the query tells."""
    is_strict: bool = False


def requests_of(
    queries: list[Query],
    spellings: Spellings,
    columns: Filters,
    find_words: Callable[[list[Key]], Ints],
    find_phrase: FindPhrase,
) -> tuple[list[Request], list[Key]]:
    """The requests and the keys that they refer to. What finds nothing is reported in a notice."""
    nodes = [(node, query) for query in queries if query.tree for node, _ in leaves(query.tree)]
    texts = [query.text for query in queries if not query.tree]
    words = {text: _words(text, spellings) for text in texts + [n.text for n, _ in nodes if not n.column]}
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

    @cache
    def docs_with(text: str, near: str | None) -> Ints:
        if len(words[text]) == 1 and (key := keys[words[text][0]]).term is not None:
            return find_words([key])
        return find_phrase(text, near) if words[text] else np.zeros(0, int)

    filters = {(node.column, node.text): columns.allowed(node, query) for node, query in nodes if node.column}
    numbered = list(number)

    def allows(node: Node, is_strict: bool, doc: Ints) -> Flags | None:
        if node.parts:
            found = [held for part in node.parts if (held := allows(part, is_strict, doc)) is not None]
            held = reduce(np.logical_or if node.kind == "OR" else np.logical_and, found) if found else None
            return ~held if node.kind == "NOT" and held is not None else held
        if node.column:
            return filters[node.column, node.text][doc]
        if node.kind == "phrase":
            docs = docs_with(node.text, node.near)
            return among(doc, docs) if len(docs) or (is_strict and words[node.text]) else None
        if is_strict and node.kind == "words" and any(word in usable for word in words[node.text]):
            return among(doc, find_words([numbered[key] for key in scoring(node.text)]))
        return None

    def request(text: str, tree: Node | None, is_strict: bool) -> Request:
        if tree is None:
            return Request(scoring(text))
        wanted = [node for node, is_negated in leaves(tree) if not (is_negated or node.column)]
        held = [node for node in wanted if node.kind == "phrase" and len(docs_with(node.text, node.near))]
        return Request(
            [key for node in wanted for key in scoring(node.text)],
            [key for node in held for key in scoring(node.text)],
            [docs_with(node.text, node.near) for node in held],
            partial(allows, tree, is_strict),
            is_strict,
        )

    in_phrases = {word for node, _ in nodes if node.kind == "phrase" for word in words[node.text]}
    loose = [
        text for text in texts + [n.text for n, _ in nodes if n.kind in ("words", "hints")] if ":" in text
    ]
    report = {
        "Not in the corpus": [word for word in parts if not usable[word]],
        "Dropped by the recipe": [w for w, key in keys.items() if key.term is None and w not in in_phrases],
        "Searched word by word, since no document has the phrase": [
            node.text
            for query in queries
            if query.tree and not query.is_strict
            for node, is_negated in leaves(query.tree)
            if node.kind == "phrase"
            and words[node.text][1:]
            and not (is_negated or len(docs_with(node.text, None)))
        ],
        "No document fits": [":".join(typed) for typed, allowed in filters.items() if not allowed.any()],
        f"Read as a word, since the columns are {', '.join(columns.names)}": [
            name for name in LIKE_A_FILTER.findall(" ".join(loose)) if name.lower() not in columns.names
        ],
    }
    if any(report.values()):
        notify(" ".join(f"{kind}: {_listed(found)}." for kind, found in report.items() if found))
    return [request(*query) for query in queries], numbered


def _words(text: str, spellings: Spellings) -> list[str]:
    return [text.strip()] if spellings.is_one_word(text) else words_typed(text, spellings.recipe)


def _listed(words: list[str]) -> str:
    n_more = len(words) - MOST_LISTED
    return ", ".join(map(repr, words[:MOST_LISTED])) + (f" and {n_more:,} more" if n_more > 0 else "")
