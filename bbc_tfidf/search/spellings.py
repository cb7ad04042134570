"""The spellings of a corpus, and which of them a typed word finds. This needs no texts."""

import fnmatch
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import (
    Flags,
    Ints,
    Strings,
    encode,
    find,
    flags,
    holding,
    join,
    ranges,
    read_only,
    rewrite,
    starts_of,
    strings,
    unique,
)
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.languages.characters import ONE_SHAPE, all_at_once, replaced
from bbc_tfidf.text.chain import terms_of
from bbc_tfidf.text.recipe import Recipe
from bbc_tfidf.text.typed import WILDCARD, Token, split_typed
from bbc_tfidf.text.unspaced import HAS_UNSPACED
from bbc_tfidf.text.words import EDGES

OTHER_JOINT = re.compile(r"[_.'](?:(?<=_)_?|(?<=\w\w\.)(?=[a-z]{2})|(?<=\b[^\W\d]')(?=[A-Z]))")
"""As in solar_system, Amazon.com and O'Gara."""
MOST_PARTS = 8
"""A word with more is a slug or a code, and is not taken apart."""
FEW = 50
NONE = -1


class Key(NamedTuple):
    """A typed word as the table knows it."""

    form: str
    term: int | None
    """Its number: `NONE` if the corpus lacks it or it is a wildcard, and None if the recipe drops it."""
    is_wild: bool = False
    """It stands for several forms: it has a star, or lacks their accents."""


class Groups:
    """The rows of a table, by the value in one column."""

    def __init__(self, values: Strings) -> None:
        self.codes, self.distinct = encode(values)
        # Nulls sort first, and an unknown value's code, -1, gets the empty group at the end.
        self.rows = read_only(np.argsort(self.codes))
        sizes = np.bincount(self.codes + 1, minlength=1)
        self.starts, self.sizes = starts_of(sizes)[1:], np.append(sizes[1:], 0)

    @cached_property
    def names(self) -> list[str]:
        return self.distinct.to_numpy(zero_copy_only=False).tolist()

    @cached_property
    def code_of(self) -> dict[str, int]:
        return dict(zip(self.names, range(len(self.names)), strict=True))

    def codes_of(self, values: Strings) -> list[int | None]:
        """Each value's code, `NONE` if it has none, and None for a null."""
        texts = values.to_pylist()
        codes = (
            find(values, self.distinct).tolist()
            if len(texts) > FEW
            else [self.code_of.get(text, NONE) for text in texts]
        )
        return [None if text is None else code for text, code in zip(texts, codes, strict=True)]

    def rows_with(self, codes: list[int]) -> Ints:
        """The rows that have any of the codes."""
        if len(codes) != 1:
            return self.rows_of(np.array(codes, int))[1]
        first = self.starts[codes[0]]
        return self.rows[first : first + self.sizes[codes[0]]]

    def rows_of(self, codes: Ints) -> tuple[Ints, Ints]:
        """For each row that has one of the codes: which of them, and the row."""
        sizes = self.sizes[codes]
        return np.repeat(np.arange(len(codes)), sizes), self.rows.take(ranges(self.starts[codes], sizes))


class Spellings:
    """`table` has a row for each word, and one for each part of a compound: `word, form, term`.

    `word` is a number. A *form* is a spelling in lower case, with plain apostrophes and hyphens and no `'s`.
    """

    def __init__(self, words: Strings, terms: Strings, recipe: Recipe) -> None:
        self.recipe, self._language = recipe, recipe.language_rules
        owner, parts = _parts(words, terms) if recipe.split_punctuation else _parts(words[:0], terms[:0])
        stop_words = [*self._language.stop_words, *recipe.extra_stop_words, *self._language.acronyms]
        stop_words = list({case for word in stop_words for case in (word, word.lower(), word.capitalize())})
        part, distinct = encode(parts)
        more_terms = terms_of(pa.concat_arrays([distinct, strings(stop_words)]), recipe)

        kept = flags(more_terms.is_valid())[part]
        self.word = np.concatenate([np.arange(len(words)), owner[kept]])
        forms = pa.concat_arrays([self._forms_of(words), self._forms_of(distinct).take(part[kept])])
        terms = pa.concat_arrays([terms, more_terms.take(part[kept])])
        self.table = pa.table({"word": self.word, "form": forms, "term": terms})
        self._by_form, self._by_term = Groups(forms), Groups(terms)
        self._stop_terms = dict(
            zip(stop_words, self._by_term.codes_of(more_terms[len(distinct) :]), strict=True)
        )

        # A form whose rows agree on a term gives it at once, which spares most typed words the chain.
        self._term_of_form = np.full(len(self._by_form.distinct) + 1, NONE)
        if recipe.lowercase and recipe.split_punctuation and self._language.is_tidy:
            form, term = self._by_form.codes, self._by_term.codes
            self._term_of_form[form] = term
            self._term_of_form[form[self._term_of_form[form] != term]] = NONE

    def form(self, word: str) -> str:
        if word.isascii() and word.isalnum() and not self._language.letters:
            return word.lower()
        word = self._language.fold(word if self.recipe.split_punctuation else word.strip(EDGES))
        return _plain(word)

    def _forms_of(self, words: Strings) -> Strings:
        words = self._language.lowercase(
            words if self.recipe.split_punctuation else pc.utf8_trim(words, EDGES)
        )
        unusual = holding(words, b"'`", beyond_ascii=True)
        return rewrite(words, unusual, all_at_once(_plain))

    def keys(self, words: Iterable[str]) -> dict[str, Key]:
        """The key of each typed word."""
        keys: dict[str, Key] = {}
        code_of = self._by_form.code_of
        strangers = {}
        for word in dict.fromkeys(words):
            form = self.form(word)
            if word in self._stop_terms:
                keys[word] = Key(form, self._stop_terms[word])
            elif "*" in word and WILDCARD.search(word):
                keys[word] = Key(form, NONE, is_wild=True)
            elif (term := self._term_of_form.item(code_of.get(form, NONE))) != NONE:
                keys[word] = Key(form, term)
            else:
                strangers[word] = form
        if strangers:
            terms = self._by_term.codes_of(terms_of(strings(list(strangers)), self.recipe))
            for (word, form), term in zip(strangers.items(), terms, strict=True):
                keys[word] = Key(
                    form, term, term is not None and form not in code_of and form in self.accented
                )
        return keys

    @cached_property
    def accented(self) -> dict[str, list[int]]:
        """For a form without its accents, the terms that it has with them."""
        terms: dict[str, list[int]] = {}
        rows = np.flatnonzero(~flags(pc.string_is_ascii(self.table["form"])) & (self._by_term.codes != NONE))
        for form, term in dict.fromkeys(
            zip(self.forms_at(rows), self._by_term.codes[rows].tolist(), strict=True)
        ):
            if (bare := unaccented(form)) != form:
                terms.setdefault(bare, []).append(term)
        return terms

    def is_one_word(self, text: str) -> bool:
        """Whether this is a known word of a script without spaces, which alone might be split otherwise."""
        return (
            not text.isascii()
            and bool(HAS_UNSPACED.search(text))
            and self.form(text.strip()) in self._by_form.code_of
        )

    def split(self, text: str) -> list[Token]:
        text = text.strip()
        return [Token("", text, "")] if self.is_one_word(text) else split_typed(text, self.recipe)

    def has(self, key: Key) -> bool:
        """Whether the key finds any word that the recipe keeps."""
        if not key.is_wild:
            return key.term is not None and key.term != NONE
        return bool((self._by_term.codes[self.rows_as_typed(key)] != NONE).any())

    def rows_as_typed(self, key: Key) -> Ints:
        """The rows of the table with the key's form, or with any that fits its wildcards."""
        if key.is_wild and "*" not in key.form:
            return self._by_term.rows_with(
                list({*self.accented.get(key.form, ()), NONE if key.term is None else key.term})
            )
        return self.rows_with(self._fitting(key.form) if key.is_wild else [key.form])

    def rows_with(self, forms: list[str]) -> Ints:
        """The rows with any of these forms."""
        return self._by_form.rows_with([self._by_form.code_of.get(form, NONE) for form in forms])

    def rows_of_terms(self, terms: Strings) -> tuple[Ints, Ints]:
        """For each row that has one of the terms: which of them, and the row."""
        return self._by_term.rows_of(np.array(self._by_term.codes_of(terms), int))

    def forms_at(self, rows: Ints) -> list[str]:
        return [self._by_form.names[code] for code in self._by_form.codes[rows].tolist()]

    def rows(self, key: Key) -> Ints:
        """The rows with the key's term. A wildcard or a dropped word goes by its form."""
        if key.is_wild or key.term is None:
            return self.rows_as_typed(key)
        return self._by_term.rows_with([key.term])

    def name(self, key: Key) -> str:
        """The text of a key's term."""
        return key.form if key.is_wild else self._by_term.names[key.term or 0]

    def is_dropped(self, rows: Ints) -> Flags:
        return self._by_term.codes[rows] == NONE

    def at_edges(self, rows: Ints) -> tuple[Flags, Flags]:
        """Whether each row stands at the start of its word, and whether at the end. A whole word does."""
        # A word's number is that of its own row.
        forms = self.forms_at(self.word[rows]), self.forms_at(rows)
        return np.fromiter(map(str.startswith, *forms), bool), np.fromiter(map(str.endswith, *forms), bool)

    def words_of(self, keys: list[Key], as_typed: bool = False) -> tuple[Ints, Ints]:
        """A row for each of many keys and each word that it finds, by its term or only as typed."""
        terms = np.array([key.term for key in keys], int)
        if as_typed:
            forms = [self._by_form.code_of.get(key.form, NONE) for key in keys]
            owner, rows = self._by_form.rows_of(np.array(forms, int))
            has_term = self._by_term.codes[rows] == terms[owner]
            owner, rows = owner[has_term], rows[has_term]
        else:
            owner, rows = self._by_term.rows_of(terms)
        found = [(owner << 32) + self.word[rows]]
        found += [(i << 32) + self.word[self.rows(key)] for i, key in enumerate(keys) if key.is_wild]
        # A word that matches twice, whole and by a part, counts once.
        return np.divmod(unique(np.concatenate(found)), 1 << 32)

    @cached_property
    def _sorted_forms(self) -> list[str]:
        return sorted(self._by_form.code_of)

    def _fitting(self, pattern: str) -> list[str]:
        opening, _, rest = pattern.partition("*")
        forms = self._sorted_forms
        forms = forms[bisect_left(forms, opening) : bisect_left(forms, opening + "\U0010ffff")]
        if not rest:
            return forms
        return list(filter(re.compile(fnmatch.translate(re.sub(r"[?\[]", r"[\g<0>]", pattern))).match, forms))


def spellings_of(corpus: Corpus) -> Spellings:
    """For `Corpus.index`. It holds the dropped spellings too, with no term."""
    words, lexicon = corpus.spellings(), corpus.lexicon
    no_terms = pa.nulls(len(words) - len(lexicon.words), words.type)
    return Spellings(words, pa.concat_arrays([lexicon.terms.take(lexicon.term_of), no_terms]), corpus.recipe)


def unaccented(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)))


def _plain(lower: str) -> str:
    lower = replaced(lower, ONE_SHAPE).replace("'s\n", "\n")
    return lower.removesuffix("'s")


def _hyphenated(text: str) -> str:
    return OTHER_JOINT.sub("-", replaced(text, ONE_SHAPE))


def parts_of(word: str) -> list[str]:
    """The words inside a compound.

    >>> parts_of("Oscar-winning"), parts_of("moon")
    (['Oscar', 'winning'], [])
    """
    parts = _hyphenated(word).split("-")
    return parts if len(parts) > 1 and all(parts) else []


def _parts(words: Strings, terms: Strings) -> tuple[Ints, Strings]:
    """The number of its word, and each part of each compound. `Wal-Mart-owned` also has `Wal-Mart`."""
    picked = np.flatnonzero(holding(words, b"-_.'\xe2") & flags(terms.is_valid()))
    compounds = words.take(picked)
    compounds = rewrite(compounds, holding(compounds, b"_.'", beyond_ascii=True), all_at_once(_hyphenated))
    lists = pc.split_pattern(compounds, "-")
    parts, owner = lists.flatten(), pc.list_parent_indices(lists).to_numpy()
    n_parts = np.bincount(owner)
    n_parts[owner[pc.binary_length(parts).to_numpy() == 0]] = 0
    n_parts = np.where(n_parts > MOST_PARTS, 0, n_parts)[owner]
    single = np.flatnonzero(n_parts > 1)
    paired = np.flatnonzero((n_parts[1:] > 2) & (owner[:-1] == owner[1:]))
    pairs = join([parts.take(paired), parts.take(paired + 1)], "-")
    return picked[owner[np.concatenate([single, paired])]], pa.concat_arrays([parts.take(single), pairs])
