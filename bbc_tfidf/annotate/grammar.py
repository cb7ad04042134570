"""Each distinct token of a corpus as grammar sees it: its class, its capitals and the gaps around it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Flags, Ints, Strings, encode, flags, join, ranges, starts_of, strings
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.languages.characters import read_entities
from bbc_tfidf.text.tokens import LINE_END, SENTENCE_END
from bbc_tfidf.languages.classes import (
    NEVER_VERB,
    Classes,
    Kind,
    Trait,
    classify,
    cues,
    forms_of,
    has,
    matches,
    places_in,
)

MARKS = r"""["'.,;:!?()\[\]“”‘’«»]*"""
ELISION = re.compile(r"\w+['’]$")
ENDINGS = ["", "'s", "’s", "'S", "’S"]


class Gap:
    """What stands between two words, weakest first."""

    SPACE = 0
    LINE = 1
    """One line end. A passage reads each as a space or as a stop."""
    POSSESSIVE = 2
    COMMA = 3
    OPENING = 4
    """A colon, dash or opening quotation mark, after which a capital may only mark a start."""
    STOP = 5


class Case:
    LOWER = 0
    CAPITAL = 1
    MIXED = 2
    """A capital that is not the first letter: eBay, MPs."""
    UPPER = 3


class Quotes(NamedTuple):
    """Runs of tokens, as a ragged array."""

    tokens: Ints
    starts: Ints
    keeps_ending: Flags
    """For each run: its possessive ending belongs to it, as in McDonald's."""

    def take(self, rows: Ints) -> "Quotes":
        lengths = self.starts[rows + 1] - self.starts[rows]
        return Quotes(
            self.tokens[ranges(self.starts[rows], lengths)], starts_of(lengths), self.keeps_ending[rows]
        )


@dataclass(frozen=True)
class Wording:
    """All that is needed to quote runs of tokens."""

    parts: Strings
    word: Ints
    """For each distinct token, the part that is its word, without a possessive ending."""
    joints: Ints
    """For each, the parts that only stand inside a phrase: an elision, a possessive ending, and a space."""

    def quote(self, quotes: Quotes) -> Strings:
        """Each run of tokens as it was written."""
        tokens, starts, keeps_ending = quotes
        parts = np.insert(self.joints[tokens], 1, self.word[tokens], axis=1)
        shown = np.ones(parts.shape, bool)
        shown[starts[:-1], 0] = shown[starts[1:] - 1, 2:] = False
        shown[starts[1:] - 1, 2] = keeps_ending
        return join_rows(self.parts.take(parts[shown]), starts_of(4 * np.diff(starts) - 3 + keeps_ending), "")

    def is_possessive(self, tokens: Ints) -> Flags:
        return self.joints[tokens, 1] > 0


def join_rows(values: Strings, starts: Ints, separator: str) -> Strings:
    """Each row of a ragged array of strings as one string."""
    rows = pa.LargeListArray.from_arrays(pa.array(starts, pa.int64()), values)
    return pc.binary_join(rows, pa.scalar(separator, pa.large_string()))


@dataclass(frozen=True)
class Grammar:
    """Each array from `form` on has an element for each distinct token."""

    language: str
    wording: Wording
    forms: Strings
    """Distinct, and numbered by `form`."""
    letters: Ints
    """For each form, a number for its first letter, and its length."""
    cues: dict[str, Ints]
    """The forms that are in each list of `cues`."""
    form: Ints
    term: Ints
    classes: Classes
    case: Ints
    is_letter: Flags
    """It is one capital letter."""
    is_acronym: Flags
    elided: Ints
    """The kind of the small word that is written onto its front, as in l'eau, or 0."""
    gap_before: Ints
    gap_after: Ints

    @property
    def has_capitals(self) -> bool:
        """Whether any word is written with a capital and small letters, as names are."""
        return bool(((self.case == Case.CAPITAL) & ~self.is_letter).any())


class _Marks:
    """What stands before each token's word, or after it. Few are distinct, so Python looks at each."""

    def __init__(self, marks: Strings) -> None:
        self.codes, distinct = encode(marks)
        self.distinct = [read_entities(mark) for mark in distinct.to_pylist()]

    def map(self, read: Callable[[str], int]) -> Ints:
        return np.array(list(map(read, self.distinct)), np.uint8).take(self.codes)

    def match(self, pattern: str) -> Flags:
        return self.map(lambda mark: bool(re.fullmatch(pattern, mark))).view(bool)


def grammar_of(corpus: Corpus) -> Grammar:
    language = corpus.recipe.language
    word, words, before, after = _parts_of_tokens(corpus)
    # Each array has an element for each distinct word, until it is taken by `word`.
    words, ending = bare(words)
    form, forms = encode(forms_of(words))
    classes, length = classify(forms, language).take(form), pc.utf8_length(words).to_numpy()
    case = _cases(words, classes)
    is_contracted = (ending > 0) & (classes.kind >= Kind.SUBJECT) & (classes.kind <= Kind.CLAUSE)
    classes.kind[is_contracted & (case != Case.UPPER)] = Kind.BE
    is_letter = (length == 1) & (case != Case.LOWER)
    is_acronym = (case >= Case.MIXED) & (length > 2) & ~has(classes.traits, Trait.COMMON | Trait.PROPER)

    gap_before = before.map(lambda mark: _gap(ELISION.sub("", mark), opens=True))
    gap_after = after.map(lambda mark: _gap(mark, opens=False))
    # The dot of an initial or a title ends no sentence.
    is_short = is_letter | (classes.kind == Kind.TITLE) | has(classes.traits, Trait.NOBLE) & (length < 3)
    gap_after[is_short[word] & after.match(r"\.\s?")] = Gap.SPACE
    gap_after[((ending > 0) & (classes.kind != Kind.BE))[word] & (gap_after < Gap.POSSESSIVE)] = (
        Gap.POSSESSIVE
    )
    gap_after[flags(pc.ends_with(words, "s"))[word] & after.match(r"['’]\s")] = Gap.POSSESSIVE

    term = np.append(corpus.lexicon.term_of, np.int32(-1)).take(corpus.words_of_tokens())
    classes, case, is_letter, is_wordless = (
        classes.take(word),
        case[word],
        is_letter[word],
        (length == 0)[word],
    )
    _mend_kinds(classes, case, term, is_letter)
    # A mark that stands alone is a token too.
    gap_after[is_wordless] = np.maximum(gap_after, gap_before)[is_wordless]
    gap_after[is_wordless & ~after.match(r"[,;)\]]\s*") & (gap_after < Gap.OPENING)] = Gap.OPENING
    is_and = is_wordless & after.match(r"&\s")
    gap_after[is_and], classes.kind[is_and], classes.traits[is_and] = Gap.SPACE, Kind.AND, Trait.PARTICLE

    elisions = [found[0] if (found := ELISION.search(mark)) else "" for mark in before.distinct]
    joints = [*ENDINGS, *elisions, *(re.sub(r"\s+", " ", mark) for mark in after.distinct)]
    columns = [before.codes + len(ENDINGS), ending[word], after.codes + len(ENDINGS) + len(elisions)]
    wording = Wording(
        pa.concat_arrays([strings(joints), words]), word + len(joints), np.stack(columns, axis=1)
    )
    elided = _kinds_of(elisions, language)[before.codes]
    letters = np.stack([encode(pc.utf8_slice_codeunits(forms, 0, 1))[0], pc.utf8_length(forms).to_numpy()])
    return Grammar(
        language, wording, forms, letters, places_in(cues(language), forms), form[word], term, classes, case,
        is_letter, is_acronym[word], elided, gap_before, gap_after,
    )  # fmt: skip


def _parts_of_tokens(corpus: Corpus) -> tuple[Ints, Strings, _Marks, _Marks]:
    """Each token's number among the distinct words, those words, and the marks before and after."""
    tokens = corpus.distinct_tokens()
    spelt, before, after = tokens.spellings(), tokens.part(0), tokens.part(2)
    if not corpus.recipe.split_punctuation:
        parts = pc.extract_regex(spelt, f"(?s)^(?P<before>{MARKS})(?P<word>.*?)(?P<after>{MARKS})$")
        before, spelt, marks = (strings(parts.field(i)) for i in range(3))
        after = join([marks, after], "")
    return *encode(spelt), _Marks(before), _Marks(after)


def _kinds_of(elisions: list[str], language: str) -> Ints:
    if not any(elisions):
        return np.zeros(len(elisions), np.uint8)
    kinds = classify(forms_of(strings([elision[:-1] for elision in elisions])), language).kind
    return np.where(kinds <= Kind.PAST, Kind.OTHER, kinds).astype(np.uint8) * np.array(
        list(map(bool, elisions))
    )


def bare(words: Strings) -> tuple[Strings, Ints]:
    """Words without a possessive ending, and each one's ending among `ENDINGS`."""
    ending = np.zeros(len(words), np.int32)
    for i, one in enumerate(ENDINGS[1:], 1):
        ending[flags(pc.ends_with(words, one))] = i
    had_one = pa.array(ending > 0)
    return pc.replace_with_mask(words, had_one, pc.utf8_slice_codeunits(words.filter(had_one), 0, -2)), ending


def _gap(mark: str, opens: bool) -> int:
    n_lines = len(LINE_END.findall(mark))
    if n_lines > 1 or re.search(SENTENCE_END, mark) or (n_lines and mark.endswith(("  ", "\t"))):
        return Gap.STOP
    if mark == "–":  # Hamilton–Jacobi
        return Gap.SPACE
    if re.search("[\"“‘'`«„•*#]" if opens else "[:–—|]|--", mark):
        return Gap.OPENING
    return Gap.COMMA if mark.strip() else Gap.LINE if n_lines else Gap.SPACE


def _cases(words: Strings, classes: Classes) -> Ints:
    """An adjective that is made from a name, such as London-based or anti-Bush, counts as lower case."""
    case = np.zeros(len(words), np.uint8)
    at = np.flatnonzero(flags(pc.not_equal(pc.utf8_lower(words), words)))
    words = words.take(at)
    is_upper = flags(pc.and_(pc.utf8_is_upper(words), pc.greater(pc.utf8_length(words), 1)))
    case[at] = np.where(is_upper, Case.UPPER, Case.CAPITAL)
    odd = np.flatnonzero(~is_upper & ~flags(pc.utf8_is_title(words)))
    at, words = at[odd], words.take(odd)
    case[at[matches(words, r"^\p{Ll}+\p{Lu}|\p{Lu}\p{Ll}?[\p{Lu}\d]") & ~matches(words, r"^Mc|^.'")]] = (
        Case.MIXED
    )
    is_made = matches(words, r"-\p{Ll}+$") & has(classes.traits[at], Trait.COMMON)
    is_made &= ~matches(words, r"^\p{Lu}\p{Ll}{1,3}-(moon|il|un|sung|young|min|jung|ho|woo)$")
    case[at[is_made | matches(words, r"^(\p{Ll}{3,}|ex|un)-")]] = Case.LOWER
    return case


def _mend_kinds(classes: Classes, case: Ints, term: Ints, is_letter: Flags) -> None:
    """What a token's capitals and the recipe add to its class."""
    kind = classes.kind
    # The recipe has told US from us.
    kind[(case == Case.UPPER) & (term >= 0) & (kind >= Kind.SUBJECT) & (kind <= Kind.OBJECT)] = Kind.NOUN
    kind[has(classes.traits, Trait.MONTH) & (case != Case.LOWER)] = Kind.DATE
    kind[((term < 0) | is_letter) & (kind <= Kind.PAST)] = Kind.OTHER
    classes.verb[kind > Kind.PAST] = NEVER_VERB
