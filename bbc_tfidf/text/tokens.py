"""A token is a word with the punctuation and space around it. A text's tokens, joined, are the text."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import (
    Ints,
    Strings,
    encode,
    flags,
    from_utf8,
    ranges,
    read_only,
    rewrite,
    strings,
    utf8,
)
from bbc_tfidf.languages.characters import APOSTROPHES, all_at_once, read_entities
from bbc_tfidf.text.recipe import Recipe
from bbc_tfidf.text.words import LINK, detached, spell

# The signs of a break between two words add up. A line end or the dot of "U.S." alone is no break, but
# either is a likely one before a capital.
CAPITAL, HINT, LIKELY_BREAK, BREAK = 1, 2, 3, 4
PUNCTUATION = 16
"""Added for any mark at all. It stands apart from the sum of the signs, which stays below it."""
SENTENCE_END = "[.!?…。！？．｡؟۔।॥።։‼⁇⁈⁉\u2029\f]"
TITLES = ["Dr", "Gen", "Gov", "Mr", "Mrs", "Ms", "Prof", "Rep", "Rev", "Sen", "St", "v", "vs"]
"""A dot after one of these ends no sentence."""
LINE_END = re.compile(r"\r\n|[\n\r\v\x85\u2028]")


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

    def only(self, tokens: Ints) -> "Tokens":
        parts = self.parts.take(ranges(3 * tokens.astype(np.int64), np.full(len(tokens), 3)))
        return Tokens(parts, self.recipe, tuple(np.flatnonzero(np.isin(tokens, self.shouted)).tolist()))

    def spellings(self) -> Strings:
        """Each token's word as a reader sees it; empty where the token is only punctuation."""
        is_shouted = np.zeros(len(self), bool)
        is_shouted[list(self.shouted)] = True
        return rewrite(spell(self.part(1), self.recipe), is_shouted, all_at_once(str.swapcase))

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
    def signs(self) -> tuple[Ints, Ints]:
        """For each token, the signs of a break before its word, and those after it."""
        before, word, after = map(self.part, range(3))
        signs_before, signs_after = _signs(before), _signs(after)
        signs_before += flags(pc.utf8_is_upper(pc.utf8_slice_codeunits(word, 0, 1))) * np.uint8(CAPITAL)
        if self.recipe.split_punctuation:
            signs_after += flags(pc.ends_with(word, ".")) * np.uint8(HINT)
            titles = np.flatnonzero(flags(pc.is_in(word, strings(TITLES))))
            signs_after[titles[flags(pc.equal(after.take(titles), ". "))]] = PUNCTUATION
        else:
            # The punctuation is still on the words.
            signs_before[flags(pc.match_substring_regex(word, r"^\pP"))] |= PUNCTUATION
            signs_after[flags(pc.match_substring_regex(word, r"\pP$"))] |= PUNCTUATION
            signs_after[flags(pc.match_substring_regex(word, SENTENCE_END + r"\pP*$"))] = BREAK + PUNCTUATION
        return read_only(signs_before), read_only(signs_after)


def _signs(gaps: Strings) -> Ints:
    codes, distinct = encode(gaps)
    return np.array([sign_of(gap) for gap in distinct.to_pylist()], np.uint8)[codes]


def sign_of(gap: str) -> int:
    """The signs of a break in what stands between two words. The dots of a link are none."""
    gap = read_entities(gap)
    gap = LINK.sub("/", gap) if "." in gap and len(gap) > 5 else gap
    sign = BREAK if re.search(SENTENCE_END, gap) else min(HINT * len(LINE_END.findall(gap)), BREAK)
    return sign + PUNCTUATION * bool(gap.strip())
