"""A token is a word with the punctuation and space around it. A text's tokens, joined, are the text."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import (
    Flags,
    Ints,
    Strings,
    encode,
    flags,
    from_utf8,
    join,
    ranges,
    rewrite,
    strings,
    utf8,
)
from bbc_tfidf.languages.characters import APOSTROPHES, all_at_once, read_entities
from bbc_tfidf.text.recipe import Recipe
from bbc_tfidf.text.words import LINK, as_read, detached

# A sentence may run on over a page's end.
LINE_END = re.compile(r"\r?\n?\f\n?|\r\n|[\n\r\v\x85\u2028]")
WORD_IN_MARKS = r"(?s)^(?:(?P<before>\pP*)(?P<word>\PP.*?))?(?P<after>\pP*)$"


def n_line_ends(mark: str) -> int:
    """Up to two, which part paragraphs."""
    return 2 if "\u2029" in mark else min(len(LINE_END.findall(mark)), 2)


class Marks:
    """What stands before each token's word, or after it. Few are distinct, so Python looks at each."""

    def __init__(self, marks: Strings) -> None:
        self.codes, distinct = encode(marks)
        self.lengths = pc.utf8_length(distinct).to_numpy().take(self.codes)
        # The dots of a link are no punctuation.
        read = map(read_entities, distinct.to_pylist())
        self.distinct = [LINK.sub("/", mark) if "." in mark and len(mark) > 5 else mark for mark in read]

    def map(self, read: Callable[[str], int]) -> Ints:
        return np.array(list(map(read, self.distinct)), np.uint8).take(self.codes)

    def match(self, pattern: str) -> Flags:
        return np.array(list(map(re.compile(pattern).fullmatch, self.distinct)), bool).take(self.codes)


class Marked(NamedTuple):
    """Each token as a bare word, by its number among the distinct `words`, between its marks."""

    word: Ints
    words: Strings
    before: Marks
    after: Marks


@dataclass(frozen=True)
class Tokens:
    parts: Strings
    """Three strings for each token: what comes before its word, the word, and what follows."""
    recipe: Recipe
    shouted: tuple[int, ...] = ()
    """The tokens whose case misleads, as in "CALL US" and "the us". They are spelt in the other case."""

    def __len__(self) -> int:
        return len(self.parts) // 3

    def part(self, which: int) -> Strings:
        return self.parts.take(np.arange(which, len(self.parts), 3))

    def texts(self) -> Strings:
        """Each token whole."""
        data, edges = utf8(self.parts)
        return from_utf8(data, edges[::3].copy())

    def only(self, tokens: Ints) -> "Tokens":
        parts = self.parts.take(ranges(3 * tokens.astype(np.int64), np.full(len(tokens), 3)))
        return Tokens(parts, self.recipe, tuple(np.flatnonzero(np.isin(tokens, self.shouted)).tolist()))

    def spellings(self) -> Strings:
        """Each token's word as a reader sees it; empty where the token is only punctuation."""
        is_shouted = np.zeros(len(self), bool)
        is_shouted[list(self.shouted)] = True
        return rewrite(as_read(self.part(1), self.recipe), is_shouted, all_at_once(str.swapcase))

    def sizes(self) -> Ints:
        """The bytes of the three parts, a row for each token."""
        return np.diff(utf8(self.parts)[1]).reshape(-1, 3)

    def in_language(self, recipe: Recipe) -> tuple["Tokens", list[int]]:
        """Once the language is known, its elisions leave each word for the parts beside it.

        The list is of the tokens that changed.
        """
        if recipe.language_rules.attached is None:
            return replace(self, recipe=recipe), []
        words = self.part(1)
        # An apostrophe, a hyphen or an entity marks the joint, or in Irish a capital.
        picked = np.flatnonzero(flags(pc.match_substring_regex(words, f"[{APOSTROPHES}&-]|^[hnt][A-ZÁÉÍÓÚ]")))
        data, edges = utf8(self.parts)
        changed = []
        for token, word in zip(picked.tolist(), words.take(picked).to_pylist(), strict=True):
            before, _, after = detached(word, recipe)
            if before or after:
                changed.append(token)
                edges[3 * token + 1] += len(before.encode())
                edges[3 * token + 2] -= len(after.encode())
        return replace(self, parts=from_utf8(data, edges), recipe=recipe), changed

    @cached_property
    def marked(self) -> Marked:
        spelt, before, after = self.spellings(), self.part(0), self.part(2)
        if not self.recipe.split_punctuation:
            # The punctuation is still on the words.
            parts = pc.extract_regex(spelt, WORD_IN_MARKS)
            before, spelt = join([before, strings(parts.field(0))], ""), strings(parts.field(1))
            after = join([strings(parts.field(2)), after], "")
        return Marked(*encode(spelt), Marks(before), Marks(after))
