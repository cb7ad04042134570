"""Each distinct token of a corpus as grammar sees it: its class, its capitals and the gaps around it."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.arrays import Flags, Ints, Strings, encode, flags, join, ranges, starts_of, strings
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.text.characters import read_entities
from bbc_tfidf.text.tokens import LINE_END, SENTENCE_END
from bbc_tfidf.units.classes import NEVER_VERB, Classes, Kind, Trait, classify, forms_of, has, matches

MARKS = r"""["'.,;:!?()\[\]“”‘’«»]*"""
ELISION = re.compile(r"(\w+)['’]$")


class Gap(IntEnum):
    """What stands between two words, weakest first."""

    SPACE = 0
    LINE = 1
    """One line end. A passage reads each as a space or as a stop."""
    POSSESSIVE = 2
    COMMA = 3
    OPENING = 4
    """A colon, dash or opening quotation mark, after which a capital may only mark a start."""
    STOP = 5


class Case(IntEnum):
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
    """Each array has an element for each distinct token."""

    language: str
    wording: Wording
    forms: Strings
    """Distinct, and numbered by `form`."""
    form: Ints
    term: Ints
    classes: Classes
    case: Ints
    length: Ints
    is_letter: Flags
    """It is one capital letter."""
    elided: Ints
    """The kind of the small word that is written onto its front, as in l'eau, or 0."""
    gap_before: Ints
    gap_after: Ints

    @cached_property
    def has_elisions(self) -> bool:
        return bool(self.elided.any())


def grammar_of(corpus: Corpus) -> Grammar:
    tokens, language = corpus.distinct_tokens(), corpus.recipe.language
    spelt, before, after = tokens.spellings(), tokens.part(0), tokens.part(2)
    if not corpus.recipe.split_punctuation:
        parts = pc.extract_regex(spelt, f"(?s)^(?P<before>{MARKS})(?P<word>.*?)(?P<after>{MARKS})$")
        before, spelt, after = (strings(parts.field(i)) for i in range(3))
        after = join([after, tokens.part(2)], "")
    # Strings are worked on once for each distinct word, and once for each distinct run of marks.
    (word, words), (opener, openers), (closer, closers) = map(encode, (spelt, before, after))
    openers, closers = ([read_entities(mark) for mark in marks.to_pylist()] for marks in (openers, closers))

    is_curly = flags(pc.ends_with(words, "’s"))
    words, is_possessive = bare(words)
    ending = is_possessive.astype(np.int32) + is_curly
    form, forms = encode(forms_of(words))
    classes = classify(forms, language).take(form)
    case, length = _cases(words, classes), pc.utf8_length(words).to_numpy()
    is_contracted = is_possessive & (classes.kind >= Kind.SUBJECT) & (classes.kind <= Kind.CLAUSE)
    classes.kind[is_contracted & (case != Case.UPPER)] = Kind.BE
    is_letter = (length == 1) & (case != Case.LOWER)
    is_short = is_letter | (classes.kind == Kind.TITLE) | has(classes.traits, Trait.NOBLE) & (length < 3)

    def closed_by(pattern: str) -> Flags:
        return np.array([bool(re.fullmatch(pattern, mark)) for mark in closers], bool)[closer]

    elisions = [ELISION.search(mark) for mark in openers]
    elided = classify(forms_of(strings(found[1] if found else "" for found in elisions)), language).kind
    elided[(elided == 0) & np.array([bool(found) for found in elisions], bool)] = Kind.OTHER
    gap_before = np.array([_gap(ELISION.sub("", mark), opens=True) for mark in openers], np.uint8)[opener]
    gap_after = np.array([_gap(mark, opens=False) for mark in closers], np.uint8)[closer]
    gap_after[is_short[word] & closed_by(r"\.\s?")] = Gap.SPACE
    owns = is_possessive & (classes.kind != Kind.BE)
    gap_after[owns[word] & (gap_after < Gap.POSSESSIVE)] = Gap.POSSESSIVE
    gap_after[flags(pc.ends_with(words, "s"))[word] & closed_by(r"['’]\s")] = Gap.POSSESSIVE

    term = np.append(corpus.lexicon.term_of, np.int32(-1)).take(corpus.words_of_tokens())
    classes, case, is_letter = classes.take(word), case[word], is_letter[word]
    _mend_kinds(classes, case, term, is_letter)
    is_wordless = (length == 0)[word]
    gap_after[is_wordless] = np.maximum(gap_after, gap_before)[is_wordless]
    gap_after[is_wordless & ~closed_by(r"[,;)\]]\s*") & (gap_after < Gap.OPENING)] = Gap.OPENING
    is_ampersand = is_wordless & closed_by(r"&\s")
    gap_after[is_ampersand] = Gap.SPACE
    classes.kind[is_ampersand], classes.traits[is_ampersand] = Kind.AND, Trait.PARTICLE

    joints = ["", "'s", "’s", *(found[0] if found else "" for found in elisions)]
    spaces = [re.sub(r"\s+", " ", mark) for mark in closers]
    wording = Wording(
        pa.concat_arrays([strings(joints + spaces), words]),
        word + len(joints + spaces),
        np.stack([opener + 3, ending[word], closer + len(joints)], axis=1),
    )
    return Grammar(
        language,
        wording,
        forms,
        form[word],
        term,
        classes,
        case,
        length[word],
        is_letter,
        elided[opener],
        gap_before,
        gap_after,
    )


def bare(words: Strings) -> tuple[Strings, Flags]:
    """Words without a possessive ending, and which of them had one."""
    had_one = pc.or_(pc.ends_with(words, "'s"), pc.ends_with(words, "’s"))
    had_one = pc.or_(had_one, pc.ends_with(words, "'S"))
    cut = pc.utf8_slice_codeunits(words.filter(had_one), 0, -2)
    return pc.replace_with_mask(words, had_one, cut), flags(had_one)


def _gap(mark: str, opens: bool) -> Gap:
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
