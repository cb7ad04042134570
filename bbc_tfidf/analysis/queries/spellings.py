"""The spellings of a corpus, and which of them a typed word finds. This needs no texts."""

import fnmatch
import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.arrays import Flags, Ints, Strings, encode, flags, ranges, rewrite, runs, starts_of, strings
from bbc_tfidf.text.chain import terms_of
from bbc_tfidf.text.characters import ONE_SHAPE, all_at_once, replaced
from bbc_tfidf.text.recipe import Recipe
from bbc_tfidf.text.typed import WILDCARD
from bbc_tfidf.text.words import EDGES

JOINT = re.compile("[-_]+")
POSSESSIVE = re.compile("(?<=.)'s$", re.MULTILINE)
MOST_PARTS = 8
"""A word with more is a slug or a code, and is not taken apart."""
NONE = -1


class Key(NamedTuple):
    """A typed word as the table knows it."""

    form: str
    term: str | None
    """None if the recipe drops the word. A wildcard stands for itself."""

    @property
    def is_wild(self) -> bool:
        return "*" in self.form and self.term == self.form


class Matches(NamedTuple):
    """A row for each key and each word that it finds, in order of both."""

    key: Ints
    word: Ints
    as_typed: Flags


class Groups:
    """The rows of a table, by the value in one column."""

    def __init__(self, values: Strings) -> None:
        self.codes, distinct = encode(values)
        self.values: list[str] = distinct.to_pylist()
        self.code_of = dict(zip(self.values, range(len(distinct)), strict=True))
        # Nulls sort first, and an unknown value's code, -1, gets the empty group at the end.
        self.rows = np.argsort(self.codes)
        sizes = np.bincount(self.codes + 1, minlength=1)
        self.starts, self.sizes = starts_of(sizes)[1:], np.append(sizes[1:], 0)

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
        self._forms = self._forms_of(words)
        owner, parts = _parts(words, self._forms, terms) if recipe.split_punctuation else ([], [])
        stop_words = [*self._language.stop_words, *recipe.extra_stop_words, *self._language.acronyms]
        stop_words = list({case for word in stop_words for case in (word, word.lower(), word.capitalize())})
        part, distinct = encode(strings(parts))
        more_terms = terms_of(pa.concat_arrays([distinct, strings(stop_words)]), recipe)
        self._stop_terms = dict(zip(stop_words, more_terms[len(distinct) :].to_pylist(), strict=True))

        kept = flags(more_terms.is_valid())[part]
        self.word = np.concatenate([np.arange(len(words)), np.array(owner, int)[kept]])
        forms = pa.concat_arrays([self._forms, self._forms_of(distinct).take(part[kept])])
        terms = pa.concat_arrays([terms, more_terms.take(part[kept])])
        self.table = pa.table({"word": self.word, "form": forms, "term": terms})
        self._by_form, self._by_term = Groups(forms), Groups(terms)

        # A form whose rows agree on a term gives it at once, which spares most typed words the chain.
        self._term_of_form = np.full(len(self._by_form.values) + 1, NONE)
        if recipe.lowercase and recipe.split_punctuation and self._language.is_tidy:
            form, term = self._by_form.codes, self._by_term.codes
            self._term_of_form[form] = term
            self._term_of_form[form[self._term_of_form[form] != term]] = NONE

    def form(self, word: str) -> str:
        if word.isascii() and word.isalpha() and "I" not in word:
            return word.lower()
        word = self._language.fold(word if self.recipe.split_punctuation else word.strip(EDGES))
        return _plain(word)

    def _forms_of(self, words: Strings) -> Strings:
        words = self._language.lowercase(
            words if self.recipe.split_punctuation else pc.utf8_trim(words, EDGES)
        )
        unusual = pc.or_(pc.invert(pc.string_is_ascii(words)), pc.invert(pc.ascii_is_alnum(words)))
        return rewrite(words, unusual, all_at_once(_plain))

    def keys(self, words: Iterable[str]) -> dict[str, Key]:
        """The key of each typed word."""
        keys, strangers = {}, {}
        for word in dict.fromkeys(words):
            form = self.form(word)
            if word in self._stop_terms:
                keys[word] = Key(form, self._stop_terms[word])
            elif "*" in word and WILDCARD.search(word):
                keys[word] = Key(form, form)
            elif (term := self._term_of_form[self._by_form.code_of.get(form, NONE)]) != NONE:
                keys[word] = Key(form, self._by_term.values[term])
            else:
                strangers[word] = form
        if strangers:
            terms = terms_of(strings(list(strangers)), self.recipe).to_pylist()
            keys.update(zip(strangers, map(Key, strangers.values(), terms), strict=True))
        return keys

    def has_form(self, word: str) -> bool:
        return self.form(word) in self._by_form.code_of

    def has(self, key: Key) -> bool:
        """Whether the key finds any word that the recipe keeps."""
        if not key.is_wild:
            return key.term in self._by_term.code_of
        return bool((self._by_term.codes[self.rows_as_typed(key)] != NONE).any())

    def rows_as_typed(self, key: Key) -> Ints:
        """The rows of the table with the key's form, or with any that fits its wildcards."""
        forms = self._fitting(key.form) if key.is_wild else [key.form]
        return self._by_form.rows_of(
            np.array([self._by_form.code_of.get(form, NONE) for form in forms], int)
        )[1]

    def rows(self, key: Key) -> Ints:
        """The rows with the key's term. A wildcard or a dropped word goes by its form."""
        if key.is_wild or key.term is None:
            return self.rows_as_typed(key)
        return self._by_term.rows_of(np.array([self._by_term.code_of.get(key.term, NONE)]))[1]

    def is_dropped(self, rows: Ints) -> Flags:
        return self._by_term.codes[rows] == NONE

    def at_edge(self, rows: Ints, opens: bool, closes: bool) -> Ints:
        """Those of the rows that are whole words, or parts at the start or end of theirs, as required."""
        parts = np.flatnonzero(rows >= len(self._forms))
        if not len(parts) or not (opens or closes):
            return rows
        wholes = self._forms.take(self.word[rows[parts]]).to_pylist()
        forms = [self._by_form.values[code] for code in self._by_form.codes[rows[parts]].tolist()]
        inside = [
            (opens and not whole.startswith(form)) or (closes and not whole.endswith(form))
            for whole, form in zip(wholes, forms, strict=True)
        ]
        return np.delete(rows, parts[inside])

    def matches(self, keys: list[Key]) -> Matches:
        """What each of many keys finds."""
        terms = [NONE if key.is_wild else self._by_term.code_of.get(key.term or "", NONE) for key in keys]
        forms = np.array([self._by_form.code_of.get(key.form, NONE) for key in keys], int)
        owner, rows = self._by_term.rows_of(np.array(terms, int))
        found = [(owner << 33) + (self.word[rows] << 1) + (self._by_form.codes[rows] != forms[owner])]
        found += [(i << 33) + (self.word[self.rows(key)] << 1) for i, key in enumerate(keys) if key.is_wild]
        # A word that matches twice, whole and by a part, counts once.
        packed = np.sort(np.concatenate(found))
        packed = packed[runs(packed >> 1)[:-1]]
        return Matches(packed >> 33, (packed >> 1) & 0xFFFFFFFF, packed & 1 == 0)

    @cached_property
    def _sorted_forms(self) -> list[str]:
        return sorted(self._by_form.values)

    def _fitting(self, pattern: str) -> list[str]:
        opening, _, rest = pattern.partition("*")
        forms = self._sorted_forms
        forms = forms[bisect_left(forms, opening) : bisect_left(forms, opening + "\U0010ffff")]
        if not rest:
            return forms
        return list(filter(re.compile(fnmatch.translate(re.sub(r"[?\[]", r"[\g<0>]", pattern))).match, forms))


def _plain(lower: str) -> str:
    return POSSESSIVE.sub("", replaced(lower, ONE_SHAPE))


def parts_of(word: str) -> list[str]:
    """The words inside a compound, and the compounds of two inside a longer one.

    >>> parts_of("Wal-Mart-owned"), parts_of("moon")
    (['Wal', 'Mart', 'owned', 'Wal-Mart', 'Mart-owned'], [])
    """
    parts = JOINT.split(word if word.isascii() else replaced(word, ONE_SHAPE))
    if not 1 < len(parts) <= MOST_PARTS or "" in parts:
        return []
    return parts + [f"{parts[i - 1]}-{parts[i]}" for i in range(1, len(parts)) if len(parts) > 2]


def _parts(words: Strings, forms: Strings, terms: Strings) -> tuple[list[int], list[str]]:
    """Each part of each compound that the recipe keeps, and the number of its word."""
    jointed = pc.or_(pc.match_substring(forms, "-"), pc.match_substring(forms, "_"))
    picked = np.flatnonzero(flags(pc.and_(jointed, terms.is_valid())))
    parts = list(map(parts_of, words.take(picked).to_pylist()))
    return np.repeat(picked, list(map(len, parts))).tolist(), [part for its in parts for part in its]
