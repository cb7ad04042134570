"""English, which alone has a lemmatiser, and the blog's version of it."""

import string
from functools import cache, cached_property, partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import regex
import Stemmer

from bbc_tfidf.base.arrays import Strings, find, flags, holding, matching, rewrite, strings
from bbc_tfidf.languages.characters import all_at_once
from bbc_tfidf.languages.language import Language
from bbc_tfidf.languages.lists import english_stems, english_stop_list, lemma_table

# NLTK lists the halves of "won't" and "haven't". Contractions stay whole here, so these are real words.
NOT_STOP_WORDS = {"don", "haven", "ma", "shan", "won"}
MORE_STOP_WORDS = {"cannot", "eg", "ie", "noone", "us"}
CLITIC = regex.compile(r"(?:'(?:ll|d|ve|re|m)){1,3}$", regex.MULTILINE)
# No ending that Snowball cuts finishes like this, which spares it many words.
NO_ENDING = r"^[a-z0-9£$,.-]*([abfhjkopquvwxz0-9,%]|[^o]n|[^ns]t|[^s]m|[^eo]r|[^n]g|[^e]d)$"
ACRONYM_PLURAL = r"^[A-Z][a-z]?[A-Z][A-Z0-9]*s$"
BLOG_SYMBOLS = dict.fromkeys(map(ord, string.punctuation.replace(",", "")))
FEW = 50
"""So few words are quicker taken one by one."""


class English(Language):
    @cached_property
    def stop_words(self) -> frozenset[str]:
        return (english_stop_list() - NOT_STOP_WORDS) | MORE_STOP_WORDS

    def uncontracted(self, words: Strings) -> Strings:
        def change(contracted: list[str]) -> list[str]:
            bare = all_at_once(partial(CLITIC.sub, ""))(contracted)
            return ["not" if word.endswith("n't") else word for word in bare]

        return rewrite(words, holding(words, b"'"), change)

    def lemmatise(self, words: Strings, written: Strings | None, before_stem: bool) -> Strings:
        if written is not None:
            plural = flags(pc.ends_with(words, "s")) & ~flags(pc.ascii_is_lower(written))
            plural = matching(written, ACRONYM_PLURAL, plural)
            words = rewrite(words, plural, lambda picked: [word[:-1] for word in picked])
        words = _look_up(_without_clitics(words), "irregular")
        if before_stem:
            return words
        # Regular plurals are otherwise the stemmer's job. It also vouches for them: boss is not bos.
        singular = _look_up(words, "nouns")
        return pc.if_else(pc.equal(self.stem(singular), self.stem(words)), singular, words)

    def may_have_ending(self, words: Strings) -> pa.BooleanArray:
        return words.is_valid() if len(words) < FEW else pc.invert(pc.match_substring_regex(words, NO_ENDING))


class BlogEnglish(English):
    """Each step as the blog post has it, faults included."""

    is_tidy = False

    @cached_property
    def stop_words(self) -> frozenset[str]:
        return english_stop_list()

    def fold(self, text: str) -> str:
        return text.lower()

    def strip(self, text: str) -> str:
        return text.translate(BLOG_SYMBOLS)

    def is_whole_word(self, character: str) -> bool:
        return False

    def uncontracted(self, words: Strings) -> Strings:
        return words

    def is_acronym(self, written: str) -> bool:
        return False

    def lemmatise(self, words: Strings, written: Strings | None, before_stem: bool) -> Strings:
        return _look_up(words, "nouns")

    def stem(self, words: Strings) -> Strings:
        from nltk.stem.snowball import EnglishStemmer

        stem_one = EnglishStemmer().stem
        return rewrite(words, self.may_have_ending(words), lambda picked: list(map(stem_one, picked)))


GRAMMAR: dict[str, Any] = {"has_word_classes": True, "inflects_names": False, "has_of_in_names": False}
ENGLISH = English("en", "English", acronyms=("US", "IT", "WHO"), **GRAMMAR)
BLOG_ENGLISH = BlogEnglish("en", "English", **GRAMMAR)


def is_english(word: str) -> bool:
    """Whether it is a stop word, or has the stem of a word in WordNet."""
    word = word.casefold()
    return word in ENGLISH.stop_words or Stemmer.Stemmer("english", 0).stemWord(word) in english_stems()


def _look_up(words: Strings, table: str) -> Strings:
    if len(words) < FEW and table == "irregular":
        return strings([_lemmas(table).get(word, word) for word in words.to_pylist()])
    forms, lemmas = lemma_table(table)
    where = find(words, forms)
    if where.max(initial=-1) < 0:
        return words
    return pc.coalesce(lemmas.take(pa.array(where, mask=where < 0)), words)


@cache
def _lemmas(table: str) -> dict[str | None, str]:
    return dict(zip(*(column.to_pylist() for column in lemma_table(table)), strict=True))


def _without_clitics(words: Strings) -> Strings:
    contracted = holding(words, b"'")
    return rewrite(words, contracted, all_at_once(partial(CLITIC.sub, "")))
