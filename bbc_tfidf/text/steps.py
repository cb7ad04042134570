"""The steps of the chain after splitting, in the blog's order.

Each takes words and gives an Arrow array of the same length, with None where a word is dropped.
`written` holds the same words as they first stood, for the steps that need to see capitals. The rules
are those of the recipe's language, which is English while it is still "auto".

>>> stem(lowercase(["Companies", "Running"])).to_pylist()
['compani', 'run']
"""

from collections.abc import Iterable
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Strings, strings
from bbc_tfidf.text.recipe import STANDARD, Recipe
from bbc_tfidf.text.words import detached

Words = Iterable[str | None]

NUMBER = r"(?i)^(\pL{1,2}\p{Sc})?[^\pL]*\pN[^\pL]*(m|bn|tn|k|p|s|st|nd|rd|th|am|pm)?$"


def drop_short(words: Words, recipe: Recipe = STANDARD, written: Strings | None = None) -> Strings:
    """Drop words of one character, unless it is a whole word as `猫` is."""
    words = strings(words)
    return _drop(words, recipe.language_rules.is_short(words))


def lowercase(words: Words, recipe: Recipe = STANDARD, written: Strings | None = None) -> Strings:
    """Lowercase. The standard rules also fold ß, ligatures and full-width letters."""
    return recipe.language_rules.lowercase(strings(words))


def strip_symbols(words: Words, recipe: Recipe = STANDARD, written: Strings | None = None) -> Strings:
    """Delete punctuation. The standard rules then drop what has become too short."""
    words = recipe.language_rules.strip_all(strings(words))
    if not recipe.language_rules.is_tidy:
        return words
    return drop_short(words, recipe) if recipe.drop_short else _drop(words, pc.equal(words, ""))


def drop_numbers(words: Words, recipe: Recipe = STANDARD, written: Strings | None = None) -> Strings:
    """Drop numbers, with any sign, currency or ending such as `bn`. MP3 and 3G are not numbers."""
    words = strings(words)
    return _drop(words, pc.match_substring_regex(words, NUMBER))


def drop_stop_words(words: Words, recipe: Recipe = STANDARD, written: Strings | None = None) -> Strings:
    """Drop stop words. The standard rules drop their contractions too, and keep US, IT and WHO."""
    words, language = strings(words), recipe.language_rules
    lower = words if recipe.lowercase else lowercase(words, recipe)
    shipped, own = _stop_words(recipe)
    base = language.uncontracted(lower)
    common = pc.is_in(base, shipped)
    if language.scraps and recipe.stop_words is True:
        common = pc.or_kleene(common, pc.match_substring_regex(base, language.scraps)).fill_null(False)
    if written is not None and common.true_count:
        still_common = [not language.is_acronym(word) for word in written.filter(common).to_pylist()]
        common = pc.replace_with_mask(common, common, pa.array(still_common, pa.bool_()))
    if len(own):
        common = pc.or_(common, pc.or_(pc.is_in(lower, own), pc.is_in(base, own)))
    return _drop(words, common)


@lru_cache(maxsize=16)
def _stop_words(recipe: Recipe) -> tuple[Strings, Strings]:
    """The shipped stop words in use, and the user's own, cleaned as the text is."""
    shipped = recipe.language_rules.stop_words if recipe.stop_words is True else ()
    listed = () if isinstance(recipe.stop_words, bool) else recipe.stop_words
    own = lowercase([detached(word, recipe)[1] for word in (*listed, *recipe.extra_stop_words)], recipe)
    cleaned = strip_symbols(own, recipe) if recipe.strip_symbols else own
    return strings(sorted(shipped)), cleaned.drop_null()


def lemmatise(words: Words, recipe: Recipe = STANDARD, written: Strings | None = None) -> Strings:
    """Replace an English form by its dictionary word: `children` by `child`."""
    language = recipe.language_rules
    words = language.lemmatise(strings(words), written, before_stem=recipe.stem)
    return drop_short(words, recipe) if recipe.drop_short and language.is_tidy else words


def stem(words: Words, recipe: Recipe = STANDARD, written: Strings | None = None) -> Strings:
    """Cut endings with Snowball: its own build, or NLTK's for the blog's rules."""
    encoded = strings(words).dictionary_encode()
    return recipe.language_rules.stem(encoded.dictionary).take(encoded.indices)


def _drop(words: Strings, mask: pa.BooleanArray) -> Strings:
    """Null the masked words by swapping the validity bitmap, which copies no text."""
    if not mask.true_count:
        return words
    kept = pc.and_kleene(pc.is_valid(words), pc.invert(mask)).fill_null(False)
    if words.offset or kept.offset:
        return pc.if_else(kept, words, None)
    _, offsets, data = words.buffers()
    return Strings.from_buffers(len(words), offsets, data, kept.buffers()[1])
