"""What can be told of a word from its spelling alone: its kind, its traits, and how likely a verb it is.

English has a table made from WordNet by `scripts/build_word_classes.py`. Small words, titles and dates are
listed in `data/listed.toml`, for English and a few more languages.
"""

import tomllib
from enum import IntFlag
from functools import cache, reduce
from operator import or_
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Flags, Ints, Strings, find, flags, strings
from bbc_tfidf.languages.lists import DATA
from bbc_tfidf.languages.table import LANGUAGES

ENDINGS = ["", "'s", "’s", "'S", "’S"]
NEVER_VERB, ALWAYS_VERB = -60, 11
UNIT = r"m|bn|tn|k|p|s|st|nd|rd|th|am|pm|e|er|h\d*|[kcm][mg]|ft|mph"
QUANTITY = r"^\d[\d.,–]*\d\pL{1,4}$"
"""Two digits or more, and any short unit: 120nm, 60GB. 3G and 3M are no quantities."""
FIGURE = rf"^\p{{Sc}}\d[^-]*$|^(\pL{{1,3}}\p{{Sc}})?[^\pL]*\pN[^\pL]*({UNIT})?$|{QUANTITY}"
NUMBER = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|(twen|thir|for|fif|six)ty"
MEASURED = "year|month|week|day|hour|minute|old|time|member|point|foot|mile|man|strong|thirds?|quarters?|half"
MEASURE = rf"^(\p{{Sc}}?\d[\d.,]*[a-z]{{0,2}}|{NUMBER})-.*({MEASURED}|{NUMBER})$"
"""A compound that is no more than a figure: 58-year-old, two-thirds."""


class Kind:
    """A word has one kind. Those up to `PAST` can stand in a phrase.

    They are plain numbers, since NumPy is eight times slower to compare bytes with an enum's members.
    """

    NOUN = 0
    PLURAL = 1
    ADJECTIVE = 2
    ING = 3
    PAST = 4
    ADVERB = 5
    VERB = 6
    DETERMINER = 7
    VAGUE = 8
    """An adjective that says nothing of the subject: other, several, last."""
    PREPOSITION = 9
    OF = 10
    TO = 11
    AND = 12
    MODAL = 13
    BE = 14
    HAVE = 15
    SUBJECT = 16
    OBJECT = 17
    CLAUSE = 18
    FIGURE = 19
    DATE = 20
    TITLE = 21
    OTHER = 22
    """Any other word that the recipe drops, and lone punctuation."""
    # A word's neighbour may also be one of these.
    NAME = 23
    COMMA = 24
    STOP = 25


N_KINDS = Kind.STOP + 1


class Trait(IntFlag):
    """A word has any number of traits. WordNet gives those up to `THING`, and the rest are listed."""

    COMMON = 1
    """Mostly written in lower case."""
    PROPER = 2
    PLACE = 4
    GIVEN = 8
    """Someone's first name."""
    NATIVE = 16
    """British, Italian."""
    ROLE = 32
    """A kind of person: analyst, striker."""
    THING = 64
    """Sometimes a noun."""
    EMPTY = 1 << 7
    """Says nothing when alone: year, people, make."""
    OFFICE = 1 << 8
    """Always a title: President."""
    RANK = 1 << 9
    """A title only before a person's name: General."""
    NOBLE = 1 << 10
    """Part of a name, and no name alone: Lord, St."""
    BODY = 1 << 11
    """Heads the name of an institution: Bank, Council."""
    SUFFIX = 1 << 12
    PARTICLE = 1 << 13
    LINK = 1 << 14
    """May join two nouns in a phrase: war on terror."""
    NO_NAME = 1 << 15
    MONTH = 1 << 16
    """A date only with a capital: March."""
    PREFIXED = 1 << 17
    """An adjective that comes before its noun, in a language where most come after."""
    PRAISE = 1 << 18
    """An adjective that a phrase can do without: important, biggest, proposed."""
    POINTER = 1 << 19
    """Points back to what has been said: this, such."""
    POSTFIXED = 1 << 20
    """Ends like an adjective that comes after its noun."""
    INFINITIVE = 1 << 21
    ORDINARY = 1 << 22
    """A common noun even with a capital, as listed (Government, Tenant) or by its ending (-heit)."""
    SERIAL = 1 << 23
    """A number that could end a name."""
    OPENS_SET = 1 << 24
    """The first word of one of `set_phrases`."""
    LISTED = 1 << 25
    """Its kind is from the lists."""
    TELLS = 1 << 26
    """Comes before the name of a source: told."""
    SPEAKS = 1 << 27
    """Comes after the name of a speaker: said."""
    PLURAL_VERB = 1 << 28
    ARTICLE = 1 << 29
    MALE = 1 << 30
    FEMALE = 1 << 31


class Classes(NamedTuple):
    """An element for each word."""

    kind: Ints
    verb: Ints
    """Twice the log of the odds that it is a verb."""
    traits: Ints
    uses: Ints
    """log2 of its uses in WordNet's tagged texts: 0 for a rare word, and about 8 for the commonest nouns."""

    def take(self, which: Ints) -> "Classes":
        return Classes(*(values.take(which) for values in self))


def has(traits: Ints, any_of: Trait) -> Flags:
    return (traits & int(any_of)) != 0


def is_kind(kinds: Ints, *wanted: int) -> Flags:
    return reduce(or_, (kinds == kind for kind in wanted))


@cache
def listed(language: str) -> dict[str, Strings]:
    """The listed words of each kind and trait."""
    own, shared = _listed(language), _listed("any")
    names = [name for name in [*own, *shared] if name not in ("endings", "cues")]
    lists = {name: f"{own.get(name, '')} {shared.get(name, '')}" for name in names}
    return {name.upper(): strings(words.casefold().split()) for name, words in lists.items()}


@cache
def cues(language: str) -> dict[str, Strings]:
    """The lists of words or phrases that only one rule looks for, and so need no trait."""
    own, shared = (_listed(code).get("cues", {}) for code in (language, "any"))
    lists = {name: f"{own.get(name, '')} {shared.get(name, '')}" for name in own | shared}
    return {
        name: strings([word.replace("_", " ") for word in words.split()]) for name, words in lists.items()
    }


def places_in(lists: dict[str, Strings], forms: Strings) -> dict[str, Ints]:
    """Where the words of each list stand among distinct forms, less those that are not there."""
    where = find(pa.concat_arrays([strings([]), *lists.values()]), forms)
    parts = np.split(where, np.cumsum(list(map(len, lists.values())), dtype=int))
    return {name: found[found >= 0] for name, found in zip(lists, parts, strict=False)}


@cache
def _listed(language: str) -> dict[str, Any]:
    return tomllib.loads((DATA / "listed.toml").read_text(encoding="utf-8")).get(language, {})


@cache
def english() -> tuple[Strings, Classes]:
    """The forms that WordNet knows, and their classes, with a last row for a word that it lacks."""
    from pyarrow import csv

    types = {"form": pa.large_string(), "kind": pa.uint8(), "verb": pa.int8(), "traits": pa.uint32()}
    table = csv.read_csv(
        DATA / "english.tsv.gz",
        parse_options=csv.ParseOptions(delimiter="\t"),
        convert_options=csv.ConvertOptions(column_types=types | {"uses": pa.int8()}),
    )
    columns = [table[name].to_numpy() for name in Classes._fields]
    return strings(table["form"]), Classes(*map(np.append, columns, _unknown(1)))


@cache
def set_phrases() -> Strings:
    """WordNet's nouns with a small word inside, such as "freedom of speech", and the listed ones."""
    forms, _ = english()
    return pa.concat_arrays([forms.filter(pc.match_substring(forms, " ")), cues("en")["set_phrases"]])


def _unknown(n: int) -> Classes:
    return Classes(
        np.zeros(n, np.uint8), np.full(n, NEVER_VERB, np.int8), np.zeros(n, np.uint32), np.zeros(n, np.int8)
    )


def forms_of(words: Strings) -> Strings:
    """Words as the lists have them: in lower case, with a plain apostrophe and no dots."""
    forms = pc.replace_substring(pc.utf8_lower(words), "’", "'")
    return pc.replace_substring(pc.replace_substring(forms, "ß", "ss"), ".", "")


def bare(words: Strings) -> tuple[Strings, Ints]:
    """Words without a possessive ending, and each one's ending among `ENDINGS`."""
    ending = np.zeros(len(words), np.int32)
    for i, one in enumerate(ENDINGS[1:], 1):
        ending[flags(pc.ends_with(words, one))] = i
    had_one = pa.array(ending > 0)
    return pc.replace_with_mask(words, had_one, pc.utf8_slice_codeunits(words.filter(had_one), 0, -2)), ending


def classify(forms: Strings, language: str) -> Classes:
    """The classes of distinct forms.

    >>> kinds = classify(strings(["the", "well-funded", "blogs", "£5m"]), "en").kind
    >>> kinds.tolist() == [Kind.DETERMINER, Kind.ADJECTIVE, Kind.PLURAL, Kind.FIGURE]
    True
    """
    classes = _english(forms) if LANGUAGES[language].has_word_classes else _known_names(forms)
    odd = np.flatnonzero(~flags(pc.utf8_is_alpha(forms)))
    classes.kind[odd[matches(forms.take(odd), FIGURE)]] = Kind.FIGURE
    classes.traits[odd[matches(forms.take(odd), r"^\d{1,4}$")]] |= int(Trait.SERIAL)
    for name, pattern in _listed(language).get("endings", {}).items():
        classes.traits[matches(forms, f"..({pattern})$")] |= int(Trait[name.upper()])
    for name, found in places_in(listed(language), forms).items():
        if hasattr(Kind, name):
            classes.kind[found] = getattr(Kind, name)
        classes.traits[found] |= int(Trait.LISTED if hasattr(Kind, name) else Trait[name])
    classes.verb[classes.kind > Kind.PAST] = NEVER_VERB
    return classes


def matches(words: Strings, pattern: str) -> Flags:
    return flags(pc.match_substring_regex(words, pattern))


def _rows_of(forms: Strings) -> Ints:
    """Each form's row of the table, or -1. The forms are fewer as a rule, so they are the ones to hash."""
    where, row = pc.index_in(english()[0], forms).fill_null(-1).to_numpy(), np.full(len(forms) + 1, -1)
    row[where] = np.arange(len(where))
    return row[:-1]


def _known_names(forms: Strings) -> Classes:
    """Many people and places are spelt as in English."""
    classes, traits = _unknown(len(forms)), english()[1].traits.take(_rows_of(forms))
    classes.traits[:] = (traits & int(Trait.PROPER | Trait.PLACE | Trait.GIVEN)) * ~has(traits, Trait.COMMON)
    return classes


def _english(forms: Strings) -> Classes:
    """From the table. A compound that it lacks goes by its last part, and any other word by its ending."""
    known, table = english()
    row = _rows_of(forms)
    classes, new = table.take(row), np.flatnonzero(row < 0)
    words = forms.take(new)
    openers = pc.list_element(pc.split_pattern(set_phrases(), " "), 0)
    classes.traits[flags(pc.is_in(forms, openers))] |= int(Trait.OPENS_SET)

    def ending(*endings: str) -> Ints:
        return new[np.logical_or.reduce([flags(pc.ends_with(words, ending)) for ending in endings])]

    classes.kind[np.setdiff1d(ending("s"), ending("ss", "us", "is"))] = Kind.PLURAL
    classes.kind[ending("ical", "ous", "able", "less", "ful", "ional")] = Kind.ADJECTIVE
    for kind, endings in [
        (Kind.ING, ["ing"]),
        (Kind.PAST, ["ed"]),
        (Kind.ADVERB, ["ally", "ely", "tly", "sly", "gly", "dly"]),
    ]:
        guessed = ending(*endings)
        classes.kind[guessed], classes.verb[guessed] = kind, 1

    compounds = new[flags(pc.match_substring(words, "-"))]
    words = forms.take(compounds)
    last = table.take(find(pc.replace_substring_regex(words, ".*-", ""), known))
    prefixed = matches(words, "^(re|co|de|pre|mis|out|over|under)-")
    is_noun = (last.kind <= Kind.PLURAL) | ((last.kind == Kind.ING) & has(last.traits, Trait.THING))
    classes.kind[compounds] = np.where(is_noun | prefixed, last.kind, Kind.ADJECTIVE)
    classes.verb[compounds] = np.where(prefixed, last.verb, NEVER_VERB)
    classes.traits[compounds] = last.traits & int(Trait.COMMON | Trait.THING | Trait.ROLE | Trait.NATIVE)
    classes.kind[compounds[matches(words, MEASURE)]] = Kind.FIGURE

    contracted = new[flags(pc.match_substring(forms.take(new), "'"))]
    words = forms.take(contracted)
    classes.kind[contracted[matches(words, "'(ll|d)$|n't$")]] = Kind.MODAL
    classes.kind[contracted[matches(words, "'(re|m|ve)$|^(is|are|was|were|has|have|had)n't$")]] = Kind.BE
    return classes
