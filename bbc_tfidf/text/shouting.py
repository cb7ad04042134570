"""In a line of capitals, IT, WHO and US are the stop words that they look like. In "the us", one is not.

A spelling has one term, so these get tokens of their own, which are spelt in the other case.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Flags, Ints, Strings, flags, join, places_where, strings
from bbc_tfidf.text.sentences import stop_in
from bbc_tfidf.text.tokens import Marks, Tokens, n_line_ends

REACH = 6
"""How many words on each side are looked at."""
LONG_WORD = 4
"""Shorter words in capitals, such as GDP, are mostly acronyms themselves."""


def with_shouted(
    tokens: Tokens, seen: Ints, spelling: Ints, spellings: Strings, stream: Ints, starts: Ints
) -> Tokens:
    """The tokens, with any acronyms that are stop words marked. The stream is changed to use them.

    `seen` is how often each token occurs, and `spelling` its number among the distinct `spellings`.
    """
    acronyms = tokens.recipe.language_rules.acronyms
    if not acronyms or tokens.recipe.stop_words is not True:
        return tokens
    written = [word + end for word in acronyms for end in ("", "'S", "’S")]
    is_acronym = flags(pc.is_in(spellings, strings(written))).take(spelling)
    is_small = flags(pc.is_in(spellings, strings([word.lower() for word in acronyms]))).take(spelling)
    at = places_where(stream, (is_acronym | is_small).take)
    small, at = at[is_small.take(stream[at])], at[is_acronym.take(stream[at])]
    beside = np.concatenate([stream.take(at + step, mode="clip") for step in (-1, 1)])
    neighbours = spellings.take(spelling.take(beside))
    at = at[flags(pc.equal(pc.ascii_upper(neighbours), neighbours)).reshape(2, -1).any(axis=0)]
    at = at[_are_shouted(tokens, stream, starts, at)] if len(at) else at
    is_article = flags(pc.is_in(spellings, strings(["the", "The"]))).take(spelling)
    at = np.concatenate([at, _after_article(tokens, stream, starts, small[is_article[stream[small - 1]]])])
    if not len(at):
        return tokens
    # A token that also stands elsewhere gets a copy.
    shouted, which, n = np.unique(stream[at], return_inverse=True, return_counts=True)
    is_copied = n < seen[shouted]
    parts = pa.concat_arrays([tokens.parts, tokens.only(shouted[is_copied]).parts])
    shouted[is_copied] = len(tokens) + np.arange(is_copied.sum())
    stream[at] = shouted[which]
    return Tokens(parts, tokens.recipe, tuple(shouted.tolist()))


def _after_article(tokens: Tokens, stream: Ints, starts: Ints, at: Ints) -> Ints:
    """Those of the places after "the" that only a space parts from it, where no pronoun can stand."""
    gaps = join([tokens.only(stream[at - 1]).part(2), tokens.only(stream[at]).part(0)], "")
    return at[flags(pc.equal(gaps, " ")) & ~np.isin(at, starts)]


def _are_shouted(tokens: Tokens, stream: Ints, starts: Ints, at: Ints) -> Flags:
    """Whether the capitals around each place hold another stop word, or fill their sentence or line."""
    window = at[:, None] + np.arange(-REACH, REACH + 1)
    seen, token = np.unique(stream.take(window, mode="clip"), return_inverse=True)
    near = tokens.only(seen)
    words, language = near.spellings(), tokens.recipe.language_rules
    lower, length = pc.utf8_lower(words), pc.utf8_length(words).to_numpy()
    is_capitals = flags(pc.equal(pc.utf8_upper(words), words))[token]
    plain = language.uncontracted(pc.replace_substring(lower, "’", "'"))
    is_stop_word = flags(pc.is_in(plain, strings(sorted(language.stop_words)))) & (length > 1)
    is_stop_word &= ~flags(pc.is_in(words, strings(language.acronyms)))
    is_long = flags(pc.utf8_is_alpha(words)) & (length >= LONG_WORD)

    # Column i of `gap` lies between columns i and i + 1 of the window: 1 for a line end, and 2 for a stop.
    after = Marks(near.part(2))
    gap = after.map(lambda mark: 2 if stop_in(mark) else n_line_ends(mark))
    gap = np.maximum(gap, flags(pc.ends_with(words, ".")))[token[:, :-1]]
    doc = np.searchsorted(starts, window, side="right")
    gap[doc[:, :-1] != doc[:, 1:]] = 2

    has_stop_word, has_long_word = np.zeros((2, len(at)), bool)
    is_whole = np.ones(len(at), bool)
    for words_out, gaps_out in [(np.s_[:, REACH - 1 :: -1],) * 2, (np.s_[:, REACH + 1 :], np.s_[:, REACH:])]:
        in_line = np.logical_and.accumulate(gap[gaps_out] == 0, axis=1)
        in_run = np.logical_and.accumulate(in_line & is_capitals[words_out], axis=1)
        has_stop_word |= (in_run & is_stop_word[token[words_out]]).any(axis=1)
        has_long_word |= (in_run & is_long[token[words_out]]).any(axis=1)
        is_whole &= (in_run == in_line).all(axis=1)

    # No pronoun follows "the", and "us" opens no sentence.
    is_name = flags(pc.equal(lower, "the"))[token[:, REACH - 1]] & (gap[:, REACH - 1] < 2)
    is_name |= flags(pc.equal(lower, "us"))[token[:, REACH]] & (gap[:, REACH - 1] == 2)
    return (has_stop_word | (is_whole & has_long_word)) & ~is_name
