"""Match phrases in a corpus, one or very many: all the places go down a tree of them together.

A *symbol* is what a typed word stands for: a term, a form, or both. A phrase's *key* is its symbols with
spaces between them, which the page works out again from what is typed.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Flags, Ints, Strings, flags, ranges, runs, strings
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.corpus.spans import Spans
from bbc_tfidf.search.spellings import NONE, Groups, Key, Spellings, spellings_of
from bbc_tfidf.text.sentences import stop_in
from bbc_tfidf.text.tokens import n_line_ends
from bbc_tfidf.text.typed import Token

WORTH_HASHING = 1000


class PhraseTree(NamedTuple):
    """Node 0 is the root. Any corpus with the same recipe can be searched with it."""

    keys: Strings
    terms: Strings
    """Of each symbol, or ""."""
    forms: dict[int, Key]
    """Of those symbols that have one."""
    steps: Ints
    """For each node after the root: its parent and the symbol that leads to it, as one number."""
    phrase: Ints
    """The phrase that ends at each node, or -1."""
    may_break: Flags
    """Whether a phrase is typed with a sentence's end before this node's word."""

    @staticmethod
    def of(phrases: Iterable[list[Token]], keys: dict[str, Key], spellings: Spellings) -> "PhraseTree":
        """Each has more than one word, and each word a key."""
        symbol_of = {word: _symbol(key, spellings) for word, key in keys.items()}
        symbols = {symbol: i for i, symbol in enumerate(dict.fromkeys(symbol_of.values()))}
        forms = {symbols[symbol]: keys[word] for word, symbol in symbol_of.items() if "\t" in symbol}
        steps: dict[int, int] = {}
        last_nodes, breaks = {}, []
        is_break = cache(lambda gap: stop_in(gap) or n_line_ends(gap))
        for tokens in phrases:
            node, gap = 0, ""
            for before, word, after in tokens:
                node = steps.setdefault((node << 32) + symbols[symbol_of[word]], len(steps) + 1)
                if is_break(gap + before):
                    breaks.append(node)
                gap = word[-2:] + after
            last_nodes[" ".join([symbol_of[token.word] for token in tokens])] = node
        phrase, may_break = np.full(len(steps) + 1, -1), np.zeros(len(steps) + 1, bool)
        phrase[list(last_nodes.values())], may_break[breaks] = np.arange(len(last_nodes)), True
        terms = strings([symbol.partition("\t")[0] for symbol in symbols])
        return PhraseTree(strings(list(last_nodes)), terms, forms, np.fromiter(steps, int), phrase, may_break)


def _symbol(key: Key, spellings: Spellings) -> str:
    """A term, and after a tab the form, where spellings are found by that."""
    if key.term is None:
        return f"\t{key.form}"
    term = "" if key.term == NONE else spellings.name(key._replace(is_wild=False))
    # The other words tell whether "US" is the pronoun.
    by_form = key.is_wild or not term or key.form.upper() in spellings.recipe.language_rules.acronyms
    return f"{term}\t{key.form}" if by_form else term


class Matcher:
    """A phrase may start or end inside a compound, or be written as one, as `interest-rate` is."""

    def __init__(self, tree: PhraseTree, corpus: Corpus) -> None:
        self._tree, self._corpus = tree, corpus
        spellings = corpus.index(spellings_of)
        found = [spellings.rows_of_terms(tree.terms)]
        for number, key in tree.forms.items():
            found.append(
                (np.full(len(rows := spellings.rows_as_typed(key._replace(term=NONE))), number), rows)
            )
        self.symbol, rows = map(np.concatenate, zip(*found, strict=True))
        self.word, (opens, closes) = spellings.word[rows], spellings.at_edges(rows)
        self._symbols = _Pairs(self.word, 4 * self.symbol + 2 * opens + closes)
        self._steps = _Pairs(tree.steps, np.arange(1, len(tree.steps) + 1))
        compounds, words = corpus.index(_compounds)
        phrase, rows = compounds.rows_of(np.array(compounds.codes_of(_caseless(tree.keys)), int))
        self.compounds = words[rows]
        self._phrases = _Pairs(self.compounds, phrase)

    def at(self, first: Ints) -> tuple[Ints, Spans]:
        """Each occurrence that starts at one of these places, in order, and its phrase."""
        tree, corpus, starts = self._tree, self._corpus, self._corpus.doc_starts()
        at, node = first, np.zeros(len(first), np.int64)
        found: list[tuple[Ints, Ints, Ints]] = []
        while len(at):
            which, value = self._symbols.of(corpus.spellings_at(at))
            kept, node = self._steps.of((node[which] << 32) + (value >> 2))
            at, opens, closes = at[which[kept]], (value[kept] & 2) > 0, (value[kept] & 1) > 0
            fits = (not found) | opens & (tree.may_break[node] | ~corpus.sentence_ends[at - 1])
            ends = fits & (tree.phrase[node] >= 0)
            found.append((tree.phrase[node[ends]], at[ends] - len(found), at[ends] + 1))
            goes_on = fits & closes & (starts[starts.searchsorted(at + 1)] > at + 1)
            at, node = at[goes_on] + 1, node[goes_on]
        which, phrase = self._phrases.of(corpus.spellings_at(first))
        found.append((phrase, first[which], first[which] + 1))
        phrase, first, end = map(np.concatenate, zip(*found, strict=True))
        kept = np.unique((first << 32) + phrase, return_index=True)[1]
        return phrase[kept], Spans(first[kept], end[kept])


class _Pairs:
    """The distinct values that each of some numbers has."""

    def __init__(self, numbers: Ints, values: Ints) -> None:
        order = np.lexsort([values, numbers])
        order = order[runs(numbers[order], values[order])[:-1]]
        self._values, self._starts = values[order], runs(numbers[order])
        # The last is there so that every search ends at one.
        self._numbers = np.append(numbers[order[self._starts[:-1]]], np.iinfo(np.int64).max)
        self._hashed = pd.Index(self._numbers) if len(order) > WORTH_HASHING else None

    def of(self, numbers: Ints) -> tuple[Ints, Ints]:
        """For each value that one of these has: which of them, and the value."""
        numbers = numbers.astype(np.int64, copy=False)
        row = (
            self._numbers.searchsorted(numbers) if self._hashed is None else self._hashed.get_indexer(numbers)
        )
        which = np.flatnonzero(self._numbers[row] == numbers)
        first = self._starts[row[which]]
        sizes = self._starts[row[which] + 1] - first
        return which.repeat(sizes), self._values[ranges(first, sizes)]


def _compounds(corpus: Corpus) -> tuple[Groups, Ints]:
    """The keys of the phrases that compounds spell, and the word of each. `Wal-Mart-owned` spells two."""
    spellings = corpus.index(spellings_of)
    rows = np.flatnonzero(flags(pc.match_substring(spellings.table["form"], "-")))
    phrases = [form.rsplit("-", most) for form in spellings.forms_at(rows) for most in (-1, 1)]
    parts = spellings.keys(part for phrase in phrases for part in phrase)
    symbols = {part: _symbol(key, spellings) for part, key in parts.items()}
    keys = strings([" ".join(map(symbols.__getitem__, phrase)) for phrase in phrases])
    return Groups(_caseless(keys)), spellings.word[rows].repeat(2)


def _caseless(keys: Strings) -> Strings:
    """A compound's form has no capitals, so `US-led` has the pronoun's symbol."""
    return pc.utf8_lower(pc.replace_substring_regex(keys, "[^ ]*\t", ""))
