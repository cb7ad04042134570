"""Each distinct token of a corpus as grammar sees it: its class, its capitals and the gaps around it."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Flags, Ints, Strings, encode, flags, ranges, starts_of, strings
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.languages.classes import (
    ENDINGS,
    NEVER_VERB,
    Classes,
    Kind,
    Trait,
    bare,
    classify,
    cues,
    forms_of,
    has,
    matches,
    places_in,
)
from bbc_tfidf.languages.language import Language
from bbc_tfidf.text.sentences import Role, Stop, roles_of, stop_in

ELISION = re.compile(r"\w+['’]$")


class Gap:
    """What stands between two words, weakest first."""

    SPACE = 0
    POSSESSIVE = 1
    COMMA = 2
    OPENING = 3
    """A colon, dash or opening quotation mark, after which a capital may only mark a start."""
    STOP = 4
    """The end of a sentence."""


class Case:
    LOWER = 0
    CAPITAL = 1
    MIXED = 2
    """A capital that is not the first letter: eBay, MPs."""
    UPPER = 3


class TokenRuns(NamedTuple):
    """Runs of tokens, as a ragged array."""

    tokens: Ints
    starts: Ints
    keeps_ending: Flags
    """For each run: its possessive ending belongs to it, as in McDonald's."""

    @staticmethod
    def of(stream: Ints, first: Ints, last: Ints, keeps_ending: Flags) -> "TokenRuns":
        lengths = last - first + 1
        return TokenRuns(stream[ranges(first, lengths)].astype(np.int32), starts_of(lengths), keeps_ending)

    def take(self, rows: Ints) -> "TokenRuns":
        lengths = self.starts[rows + 1] - self.starts[rows]
        return TokenRuns(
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

    def written(self, token_runs: TokenRuns) -> Strings:
        """Each run of tokens as it was written."""
        tokens, starts, keeps_ending = token_runs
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

    language: Language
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


def grammar_of(corpus: Corpus) -> Grammar:
    rules, (word, words, before, after) = corpus.recipe.language_rules, corpus.distinct_tokens().marked
    language, dotted = rules.code, np.flatnonzero(after.match(r"\.\s*"))
    role = roles_of(words.take(word[dotted]), rules)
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
    # Where it ends no sentence, the dot of an initial or a title parts no words.
    is_leading = (role & (Role.ABBREVIATION | Role.LAST | Role.FIGURE)) == Role.ABBREVIATION
    gap_after[dotted[is_leading]] = Gap.SPACE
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
        rules, wording, forms, letters, places_in(cues(language), forms), form[word], term, classes, case,
        is_letter, is_acronym[word], elided, gap_before, gap_after,
    )  # fmt: skip


def _kinds_of(elisions: list[str], language: str) -> Ints:
    if not any(elisions):
        return np.zeros(len(elisions), np.uint8)
    kinds = classify(forms_of(strings([elision[:-1] for elision in elisions])), language).kind
    return np.where(kinds <= Kind.PAST, Kind.OTHER, kinds).astype(np.uint8) * np.array(
        list(map(bool, elisions))
    )


def _gap(mark: str, opens: bool) -> int:
    if (stop := stop_in(mark)) != Stop.NONE:
        return Gap.COMMA if stop == Stop.DOT else Gap.OPENING
    if mark == "–":  # Hamilton–Jacobi
        return Gap.SPACE
    if re.search("[\"“‘'`«„•*#]" if opens else "[:–—|]|--", mark):
        return Gap.OPENING
    return Gap.COMMA if mark.strip() else Gap.SPACE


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
