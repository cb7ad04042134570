"""Find very many phrases in a corpus at once, by the rules that `find_places` has for one.

A *symbol* is a word's term or, if the recipe drops it, its form. A phrase's *key* is its symbols with spaces
between them, which the page works out again from what is typed.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.analysis.queries.places import spellings_of
from bbc_tfidf.analysis.queries.spellings import Spellings
from bbc_tfidf.arrays import Flags, Ints, Strings, encode, find, flags, ranges, starts_of, strings, tally
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.text.chain import terms_of
from bbc_tfidf.text.recipe import Recipe
from bbc_tfidf.text.tokens import BREAK, PUNCTUATION, sign_of
from bbc_tfidf.text.typed import Token, split_typed
from bbc_tfidf.text.unspaced import HAS_UNSPACED

MOST_WORDS = 16


class Level(NamedTuple):
    """A node for each distinct start of a phrase that has so many words."""

    steps: pd.Index
    """The node of the level before and the symbol that follows it, as one number."""
    phrase: Ints
    """The phrase that ends here, or -1."""
    may_break: Flags
    """Whether a phrase is written with a full stop before this word, as `St. Louis` is."""


@dataclass(frozen=True)
class PhraseTree:
    keys: Strings
    symbols: Strings
    levels: list[Level]

    @staticmethod
    def of(phrases: Strings, recipe: Recipe) -> "PhraseTree":
        """Of those phrases that have more than one word."""
        starts, words, follows_break = _split(phrases, recipe)
        written = _symbols_of(words, recipe)
        sizes = np.diff(starts)
        live = np.flatnonzero((sizes > 1) & (sizes <= MOST_WORDS))
        number = np.full(len(sizes), -1)
        number[live], keys = encode(_joined(written, starts).take(live))
        symbol, symbols = encode(written)
        levels, node = [], np.zeros(len(live), np.int64)
        while len(live):
            at = starts[live] + len(levels)
            node, steps = pd.factorize((node << 32) + symbol[at])
            level = Level(pd.Index(steps), np.full(len(steps), -1), np.zeros(len(steps), bool))
            levels.append(level)
            ends = sizes[live] == len(levels)
            level.phrase[node[ends]] = number[live[ends]]
            level.may_break[node[follows_break[at]]] = True
            live, node = live[~ends], node[~ends]
        return PhraseTree(keys, symbols, levels)

    def count(self, corpus: Corpus) -> tuple[Ints, Ints, Ints]:
        """A row for each phrase in each document, in order: the document, the phrase and the count."""
        spellings, stream = corpus.index(spellings_of), corpus.spellings_at()
        found = [*self._in_runs(corpus, spellings, stream), self._in_compounds(corpus, spellings, stream)]
        place, phrase = np.divmod(pd.unique(np.concatenate(found)), 1 << 32)
        pairs, count = np.unique((corpus.locate(place)[0] << 32) + phrase, return_counts=True)
        return *np.divmod(pairs, 1 << 32), count

    def _in_runs(self, corpus: Corpus, spellings: Spellings, stream: Ints) -> list[Ints]:
        """Each occurrence's place and phrase, as one number. A phrase may start or end inside a compound."""
        symbol = find(_symbols(spellings), self.symbols)
        rows = np.flatnonzero(symbol >= 0)
        opening = spellings.at_edge(rows, opens=True, closes=False)
        closes = np.zeros(len(symbol), bool)
        closes[spellings.at_edge(rows, opens=False, closes=True)] = True
        is_break, is_last = corpus.breaks() % PUNCTUATION >= BREAK, np.zeros(len(stream) + 1, bool)
        is_last[corpus.doc_starts() - 1] = True

        found, at, node = [], np.arange(len(stream)), np.zeros(len(stream), np.int64)
        by_spelling = (
            _BySpelling(spellings.word, np.flatnonzero(closes)),
            _BySpelling(spellings.word, opening),
        )
        for depth, level in enumerate(self.levels):
            which, row = by_spelling[depth > 0].rows_of(stream.take(at))
            at, node = at.take(which), level.steps.get_indexer((node.take(which) << 32) + symbol.take(row))
            fits = node >= 0
            if depth:
                fits &= level.may_break[node] | ~is_break[at - 1]
                ends = fits & (level.phrase[node] >= 0)
                found.append(((at[ends] - depth) << 32) + level.phrase[node[ends]])
            goes_on = fits & closes.take(row) & ~is_last.take(at)
            at, node = at[goes_on] + 1, node[goes_on]
        return found

    def _in_compounds(self, corpus: Corpus, spellings: Spellings, stream: Ints) -> Ints:
        """The same for phrases that are written as one word, as `interest-rate` is."""
        forms = strings(spellings.table["form"])
        rows = np.flatnonzero(flags(pc.match_substring(forms, "-")))
        lists = pc.split_pattern(forms.take(rows), "-")
        keys = _joined(_symbols_of(lists.flatten(), corpus.recipe), lists.offsets.to_numpy())
        phrase = np.full(len(forms), -1)
        phrase[rows] = find(keys, self.keys)
        place, row = _BySpelling(spellings.word, np.flatnonzero(phrase >= 0)).rows_of(stream)
        return (place << 32) + phrase[row]


class _BySpelling:
    """Some rows of the table of spellings, arranged by their word."""

    def __init__(self, word: Ints, rows: Ints) -> None:
        self._rows = rows[np.argsort(word[rows], kind="stable")]
        self._sizes = tally(word[rows], word.max(initial=0) + 1)
        self._starts = starts_of(self._sizes)

    def rows_of(self, words: Ints) -> tuple[Ints, Ints]:
        """For each row that has one of these words: which of them, and the row."""
        which = np.flatnonzero((self._sizes > 0).take(words))
        words = words.take(which)
        sizes = self._sizes.take(words)
        return which.repeat(sizes), self._rows.take(ranges(self._starts.take(words), sizes))


def _symbols(spellings: Spellings) -> Strings:
    return strings(pc.coalesce(spellings.table["term"], spellings.table["form"]))


def _symbols_of(words: Strings, recipe: Recipe) -> Strings:
    code, distinct = encode(words)
    terms = terms_of(distinct, recipe)
    dropped = distinct.filter(terms.is_null())
    forms = Spellings(dropped, pa.nulls(len(dropped), terms.type), recipe).table["form"]
    return pc.replace_with_mask(terms, terms.is_null(), strings(forms)).take(code)


def _joined(symbols: Strings, starts: Ints) -> Strings:
    lists = pa.LargeListArray.from_arrays(starts.astype(np.int64), symbols)
    return pc.binary_join(lists, pa.scalar(" ", symbols.type))


def _split(phrases: Strings, recipe: Recipe) -> tuple[Ints, Strings, Flags]:
    """The phrases' words as a ragged array, and whether a sentence ends before each."""
    lists = pc.utf8_split_whitespace(pc.utf8_trim_whitespace(phrases))
    chunk, chunks = encode(lists.flatten())
    words, sizes, breaks = [], [], []
    for text in chunks.to_pylist():
        is_plain = text.isalpha() and (text.isascii() or not HAS_UNSPACED.search(text))
        tokens = [Token("", text, "")] if is_plain else split_typed(text, recipe)
        words += [token.word for token in tokens]
        # A recipe that splits only at spaces leaves the full stop on the word.
        ends = (token.after if recipe.split_punctuation else token.word[-2:] for token in tokens)
        breaks += [bool(end) and sign_of(end) % PUNCTUATION >= BREAK for end in ends]
        sizes.append(len(tokens))
    n_words = np.array(sizes, np.int64)
    word = ranges(starts_of(n_words)[chunk], n_words[chunk])
    starts = starts_of(n_words[chunk])[lists.offsets.to_numpy()]
    return starts, strings(words).take(word), np.roll(np.array(breaks, bool)[word], 1)
