"""The steps of the chain after splitting, in the blog's order.

Each takes words and gives an Arrow array of the same length, with None where a word is dropped.
`written` holds the same words as they first stood, for the steps that need to see capitals.

>>> stem(lowercase(["Companies", "Running"])).to_pylist()
['compani', 'run']
"""

import string
import unicodedata
from collections.abc import Iterable
from functools import lru_cache, partial

import pyarrow as pa
import pyarrow.compute as pc
import regex
import Stemmer

from bbc_tfidf.arrays import Strings, find, rewrite, strings
from bbc_tfidf.text.lists import lemma_table, stop_list
from bbc_tfidf.text.recipe import STANDARD, Recipe
from bbc_tfidf.text.words import APOSTROPHES, all_at_once, composed

Words = Iterable[str | None]

BLOG_SYMBOLS = dict.fromkeys(map(ord, string.punctuation.replace(",", "")))
ONE_SHAPE = dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys("‐‑‒–−", "-")
SYMBOL = regex.compile(
    r"""(?=[^a-z\p{L}\p{N}\p{M}\n]) (?:
        ' [sS] $                                        # a possessive
      | , (?<=\d,) (?=\d{3}(?!\d) | \d\d,\d{3})         # a thousands mark
      | (?! [-.,:/⁄٫] (?<=[\d%].|^.|[-\p{Sc}]\.) [\p{Sc}.]? \d   # all else, but what tells numbers apart,
          | \p{Sc} (?:\.?\d|(?<=\d.)) | [%‰] (?<=\d.)
          | & (?<=\w&) \w | [+\#]+ (?<=^\w[+\#]+) $     # what tells M&S from Ms,
          | ' (?<=\w') (?i:t|ll|d|ve|re|m) (?:'|$)      # and what tells he'll from hell
        ) .
    )""",
    regex.VERBOSE | regex.MULTILINE,
)
CLITIC = regex.compile(r"(?:'(?:ll|d|ve|re|m)){1,3}$", regex.MULTILINE)
NUMBER = r"(?i)^(\pL{1,2}\p{Sc})?[^\pL]*\pN[^\pL]*(m|bn|tn|k|p|s|st|nd|rd|th|am|pm)?$"
# Lowercased, these would be stop words.
ACRONYM = regex.compile(rf"(?:US|IT|WHO|(?:\p{{Lu}}\.)+\p{{Lu}}\.?)(?:[{APOSTROPHES}]s)?")
# No ending that Snowball cuts finishes like this, which spares it many words.
NO_ENDING = r"^[a-z0-9£$,.-]*([abfhjkopquvwxz0-9,%]|[^o]n|[^ns]t|[^s]m|[^eo]r|[^n]g|[^e]d)$"
ACRONYM_PLURAL = r"^[A-Z][a-z]?[A-Z][A-Z0-9]*s$"


def drop_short(words: Words, recipe: Recipe = STANDARD, written: Strings | None = None) -> Strings:
    """Drop words of one character."""
    words = strings(words)
    return _drop(words, pc.less(pc.utf8_length(words), 2))


def lowercase(words: Words, recipe: Recipe = STANDARD, written: Strings | None = None) -> Strings:
    """Lowercase. The standard rules also fold ß, ligatures and full-width letters."""
    lower = str.lower if recipe.rules == "blog" else _fold
    words = strings(words)
    beyond_ascii = pc.invert(pc.string_is_ascii(words))
    return pc.ascii_lower(rewrite(words, beyond_ascii, all_at_once(lower)))


def _fold(word: str) -> str:
    word = composed(word)
    if not unicodedata.is_normalized("NFKC", word):
        # Only letters and digits: 10² is not 102.
        word = regex.sub(r"[\p{L}\p{M}\d％]+", lambda run: unicodedata.normalize("NFKC", run[0]), word)
    return composed(word.casefold().replace("i\u0307", "i"))


def strip_symbols(words: Words, recipe: Recipe = STANDARD, written: Strings | None = None) -> Strings:
    """Delete punctuation. The standard rules then drop what has become too short."""
    words = strings(words)
    unusual = pc.invert(pc.ascii_is_alnum(words))
    if recipe.rules == "blog":
        return rewrite(words, unusual, lambda picked: [word.translate(BLOG_SYMBOLS) for word in picked])
    words = rewrite(words, unusual, all_at_once(_strip))
    return _drop(words, pc.less(pc.utf8_length(words), 2 if recipe.drop_short else 1))


def _strip(words: str) -> str:
    for mark, shape in ONE_SHAPE.items():
        words = words.replace(mark, shape)
    return SYMBOL.sub("", words)


def drop_numbers(words: Words, recipe: Recipe = STANDARD, written: Strings | None = None) -> Strings:
    """Drop numbers, with any sign, currency or ending such as `bn`. MP3 and 3G are not numbers."""
    words = strings(words)
    return _drop(words, pc.match_substring_regex(words, NUMBER))


def drop_stop_words(words: Words, recipe: Recipe = STANDARD, written: Strings | None = None) -> Strings:
    """Drop stop words. The standard rules drop their contractions too, and keep US, IT and WHO."""
    words = strings(words)
    lower = words if recipe.lowercase else lowercase(words, recipe)
    english, own = _stop_words(recipe)
    base = lower
    if recipe.rules == "standard":
        base = _without_clitics(lower)
        base = rewrite(base, pc.ends_with(base, "n't"), lambda negatives: ["not"] * len(negatives))
    common = pc.is_in(base, english)
    if recipe.rules == "standard" and written is not None:
        still_common = [not ACRONYM.fullmatch(word) for word in written.filter(common).to_pylist()]
        common = pc.replace_with_mask(common, common, pa.array(still_common, pa.bool_()))
    if len(own):
        common = pc.or_(common, pc.or_(pc.is_in(lower, own), pc.is_in(base, own)))
    return _drop(words, common)


@lru_cache(maxsize=16)
def _stop_words(recipe: Recipe) -> tuple[Strings, Strings]:
    """The shipped stop words in use, and the user's own, cleaned as the text is."""
    english = stop_list(recipe.rules) if recipe.stop_words is True else ()
    listed = () if isinstance(recipe.stop_words, bool) else recipe.stop_words
    own = lowercase([*listed, *recipe.extra_stop_words], recipe)
    cleaned = strip_symbols(own, recipe) if recipe.strip_symbols else own
    return strings(sorted(english)), cleaned.drop_null()


def lemmatise(words: Words, recipe: Recipe = STANDARD, written: Strings | None = None) -> Strings:
    """Replace a form by its dictionary word: `children` by `child`."""
    words = strings(words)
    if recipe.rules == "blog":
        return _look_up(words, "nouns")
    if written is not None:
        plural = pc.and_(pc.match_substring_regex(written, ACRONYM_PLURAL), pc.ends_with(words, "s"))
        words = rewrite(words, plural, lambda picked: [word[:-1] for word in picked])
    words = _look_up(_without_clitics(words), "irregular")
    if not recipe.stem:
        # Regular plurals are otherwise the stemmer's job. It also vouches for them: boss is not bos.
        singular = _look_up(words, "nouns")
        words = pc.if_else(pc.equal(stem(singular), stem(words)), singular, words)
    return drop_short(words) if recipe.drop_short else words


def _look_up(words: Strings, table: str) -> Strings:
    forms, lemmas = lemma_table(table)
    where = find(words, forms)
    return pc.coalesce(lemmas.take(pa.array(where, mask=where < 0)), words)


def _without_clitics(words: Strings) -> Strings:
    contracted = pc.match_substring(words, "'")
    return rewrite(words, contracted, all_at_once(partial(CLITIC.sub, "")))


def stem(words: Words, recipe: Recipe = STANDARD, written: Strings | None = None) -> Strings:
    """Cut English endings with Snowball: its own build, or NLTK's for the blog's rules."""
    encoded = strings(words).dictionary_encode()
    distinct = encoded.dictionary
    may_change = pc.invert(pc.match_substring_regex(distinct, NO_ENDING))
    if recipe.rules == "blog":
        from nltk.stem.snowball import EnglishStemmer

        stem_one = EnglishStemmer().stem
        return rewrite(distinct, may_change, lambda picked: list(map(stem_one, picked))).take(encoded.indices)
    stems = rewrite(distinct, may_change, Stemmer.Stemmer("english", maxCacheSize=0).stemWords)
    return pc.if_else(pc.less(pc.utf8_length(stems), 2), distinct, stems).take(encoded.indices)


def _drop(words: Strings, mask: pa.BooleanArray) -> Strings:
    """Null the masked words by swapping the validity bitmap, which copies no text."""
    kept = pc.and_kleene(pc.is_valid(words), pc.invert(mask)).fill_null(False)
    if words.offset or kept.offset or len(words) == 0:
        return pc.if_else(kept, words, None)
    _, offsets, data = words.buffers()
    return Strings.from_buffers(len(words), offsets, data, kept.buffers()[1])
