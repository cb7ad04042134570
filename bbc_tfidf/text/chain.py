"""The chain: a recipe's steps, run in order on distinct spellings."""

from collections import deque
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Strings, shares, strings
from bbc_tfidf.base.parallel import on_threads
from bbc_tfidf.text import steps
from bbc_tfidf.text.recipe import Recipe
from bbc_tfidf.text.words import LINK, MAYBE_LINK

EMPTY, DROPPED = strings(["", None])
WHY_DROPPED = {
    "split": "was only punctuation, white space, a link or a tag",
    "drop_short": "was one character long",
    "strip_symbols": "was too short once its symbols were stripped",
    "drop_numbers": "was a number",
    "drop_stop_words": "was a stop word",
    "lemmatise": "was one character long without its ending",
}


def trace(written: Strings, recipe: Recipe) -> Iterator[tuple[str, Strings]]:
    """Each step that the recipe uses, with the words as it leaves them."""
    words = pc.if_else(pc.equal(written, EMPTY), DROPPED, written)
    yield "split", words
    is_link = _are_links(written) if recipe.links else None
    for step, is_on in [
        (steps.drop_short, recipe.drop_short),
        (steps.lowercase, recipe.lowercase),
        (steps.strip_symbols, recipe.strip_symbols),
        (steps.drop_numbers, not recipe.numbers),
        (steps.drop_stop_words, recipe.stop_words or recipe.extra_stop_words),
        (steps.lemmatise, recipe.lemmatise),
        (steps.stem, recipe.stem),
    ]:
        if is_on:
            before, words = words, step(words, recipe, written)
            if is_link is not None and step is not steps.lowercase:
                words = pc.if_else(is_link, before, words)
            yield step.__name__, words


def _are_links(written: Strings) -> pa.BooleanArray:
    maybe = pc.match_substring_regex(written, MAYBE_LINK)
    sure = [bool(LINK.fullmatch(word)) for word in written.filter(maybe).to_pylist()]
    return pc.replace_with_mask(maybe, maybe, pa.array(sure, pa.bool_()))


def terms_of(written: Strings, recipe: Recipe) -> Strings:
    """Each spelling's term, or None where a step drops it."""

    def terms(part: Strings) -> Strings:
        return deque(trace(part, recipe), maxlen=1)[0][1]

    return pa.concat_arrays(list(on_threads(terms, shares(written))))


def step_that_drops_all(written: Strings, recipe: Recipe) -> str:
    """The first step after which none of the words is left."""
    return next(step for step, words in trace(written, recipe) if words.null_count == len(words))
