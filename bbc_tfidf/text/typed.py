"""Split one short text that a user has typed, as `split.cut` would, without its set-up."""

import re
from itertools import pairwise
from typing import NamedTuple

from bbc_tfidf.base.arrays import strings
from bbc_tfidf.languages.characters import read_entities
from bbc_tfidf.text.mend import mend
from bbc_tfidf.text.recipe import Recipe
from bbc_tfidf.text.unspaced import HAS_UNSPACED, word_starts
from bbc_tfidf.text.words import EDGES, MORE_EDGES, WORD, detached, visible, word_pattern

WILDCARD = re.compile(r"\w[-'’]?\*|\*-?\w")
PLAIN = re.compile(r"[A-Za-z0-9 ,'?!£$%-]*")
NOT_ALNUM = re.compile("[^A-Za-z0-9 ]")
CHUNK = re.compile(r"\S+\s*")


class Token(NamedTuple):
    before: str
    word: str
    """Empty for punctuation that stands alone. A word with a wildcard keeps it."""
    after: str


def split_typed(text: str, recipe: Recipe) -> list[Token]:
    """
    >>> [token.word for token in split_typed("Econom*, rise/fall - U.S.", Recipe())]
    ['Econom*', 'rise', 'fall', '', 'U.S.']
    """
    is_tidy = recipe.language_rules.is_tidy
    text = visible(read_entities(mend(text))) if is_tidy else text
    tokens = []
    for chunk in CHUNK.findall(text):
        if "*" in chunk and WILDCARD.search(chunk):
            before, word, after = chunk.partition(chunk.strip(EDGES + MORE_EDGES).strip())
            tokens.append(_token(before, word, after, recipe))
        elif is_tidy and recipe.split_punctuation and HAS_UNSPACED.search(chunk):
            data = chunk.encode()
            for first, end in pairwise([0, *word_starts(strings([chunk])).tolist(), len(data)]):
                tokens += _tokens(data[first:end].decode(), recipe)
        else:
            tokens += _tokens(chunk, recipe)
    return tokens


def words_typed(text: str, recipe: Recipe) -> list[str]:
    """The words alone."""
    if recipe.split_punctuation and recipe.language_rules.attached is None and PLAIN.fullmatch(text):
        return WORD.findall(text) if NOT_ALNUM.search(text) else text.split()
    return [token.word for token in split_typed(text, recipe) if token.word]


def _tokens(chunk: str, recipe: Recipe) -> list[Token]:
    bare = chunk.rstrip()
    if bare.isalpha():
        return [_token("", bare, chunk[len(bare) :], recipe)]
    opening, *rest = word_pattern(recipe, may_link=True).split(chunk)
    pairs = enumerate(zip(rest[::2], rest[1::2], strict=True))
    return [_token("" if i else opening, *pair, recipe) for i, pair in pairs] or [Token("", "", chunk)]


def _token(before: str, word: str, after: str, recipe: Recipe) -> Token:
    elision, word, ending = detached(word, recipe)
    return Token(before + elision, word, ending + after)
