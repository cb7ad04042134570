"""Where sentences end. All that stays within a sentence goes by this, and this goes by one document alone."""

import re

import numpy as np
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Flags, Ints, Strings, encode, flags, places_where, strings
from bbc_tfidf.languages.classes import Kind, Trait, classify, cues, forms_of, has, is_kind, listed, matches
from bbc_tfidf.languages.language import Language
from bbc_tfidf.text.tokens import Tokens, n_line_ends

STOPS = ".!?…‼⁇⁈⁉"
SURE_STOPS = "。！？．｡؟۔।॥።։။។\u037e"
"""No abbreviation ends in one of these."""
CLOSERS = "\"'”’»›)\\]）」』*_"
BULLET = r"\s*[-–—•*·▪◦‣]"
ROMAN = "^(?:[ivx]+|[IVX]+)$"
TRAILING = rf"[{STOPS}{CLOSERS}:;=-]*[{STOPS})\]”»]\s*"
ASIDE = r"(?:<?/>?|[:;=]-?[()]+|[-_=*~]{4,})\s+"
SHORT_LINE = 0.6
"""Of the longer line beside it. In wrapped text, such a line is a heading or ends its paragraph."""
MOST_SKIPPED = 8
"""Marks that stand alone between two words."""


class Stop:
    """The last stop in what follows a word."""

    NONE, DOT, DOTS, CRY, SURE = range(5)


class Role:
    """What a word means for a dot after it, or for a stop or line end before it."""

    CAPITAL = 1
    LOWER = 2
    FIGURE = 4
    SMALL = 8
    """A stop word. With a capital, it opens a sentence whatever came before: `Main St. The`."""
    ABBREVIATION = 16
    LAST = 32
    """An abbreviation that is often a sentence's last word: `U.S.`, `Inc.`"""
    NUMBERS = 64
    """An abbreviation only before a figure: `No. 5`."""
    LABEL = 128
    """It could number an item in a list."""
    LEADING = 256
    """An abbreviation that is never a sentence's last word: `Lee v. The Queen`."""


def stop_in(mark: str, own_stops: str = "") -> int:
    """
    >>> [stop_in(mark) for mark in ['." ', '., ', '?! ']] == [Stop.DOT, Stop.NONE, Stop.CRY]
    True
    """
    stops = STOPS + SURE_STOPS + own_stops
    if not (found := re.search(f"(?<![{stops}])([{stops}]++)[{CLOSERS}]*+(?![,;:，、])[^{stops}]*+$", mark)):
        return Stop.NONE
    if found[1].strip(STOPS):
        return Stop.SURE
    return Stop.CRY if found[1].strip(".…") else Stop.DOT if found[1] == "." else Stop.DOTS


def roles_of(words: Strings, language: Language) -> Ints:
    first, length = pc.utf8_slice_codeunits(words, 0, 1), pc.utf8_length(words).to_numpy()
    is_capital, is_lower = flags(pc.utf8_is_upper(first)), flags(pc.utf8_is_lower(first))
    is_figure = flags(pc.utf8_is_digit(words)) & (length <= 2)
    role = is_capital * Role.CAPITAL + is_lower * Role.LOWER + flags(pc.utf8_is_digit(first)) * Role.FIGURE
    forms, lists = forms_of(words), cues(language.code)

    def are(listed: Strings) -> Flags:
        return flags(pc.is_in(forms, listed))

    is_letter, is_dotted = (length == 1) & (is_capital | is_lower), flags(pc.ends_with(words, "."))
    is_short = is_dotted | is_letter | are(lists["abbreviations"]) | is_figure & language.has_ordinal_dots
    is_short |= is_capital & are(listed(language.code)["TITLE"])
    is_small = are(strings(sorted(language.stop_words)))
    is_label, is_leading = is_figure | is_letter | matches(words, ROMAN), is_lower & are(lists["leading"])
    role += is_small * Role.SMALL + is_short * Role.ABBREVIATION + is_label * Role.LABEL
    role += (is_short & are(lists["last_words"])) * Role.LAST + are(lists["numbering"]) * Role.NUMBERS
    return (role + is_leading * Role.LEADING).astype(np.uint16)


def find_sentence_ends(tokens: Tokens, stream: Ints, starts: Ints) -> Flags:
    """Whether a sentence ends with each token of the documents, which are a ragged array."""
    return _Finder(tokens, stream, starts).ends()


class _Finder:
    """The rules look only at the places `at`, before a stop or the end of a line or a text."""

    def __init__(self, tokens: Tokens, stream: Ints, starts: Ints) -> None:
        self.tokens, self.stream, self.starts = tokens, stream, starts
        self.language, (word, words, _, after) = tokens.recipe.language_rules, tokens.marked
        self.is_last = np.zeros(len(stream), bool)
        self.is_last[starts[starts > 0] - 1] = True

        # These have an element for each distinct token.
        self.after, self.role = after, roles_of(words, self.language)[word]
        self.is_mark, self.is_dotted = flags(pc.equal(words, ""))[word], flags(pc.ends_with(words, "."))[word]
        self.stop = after.map(lambda mark: stop_in(mark, self.language.stops))
        self.stop[self.is_dotted & after.match(rf"[{CLOSERS}]*\s+")] = Stop.DOT
        self.n_lines = after.map(n_line_ends)

        # And these for each of the places: its token, and the next that has a word.
        self.at = at = np.flatnonzero(((self.stop > 0) | (self.n_lines > 0)).take(stream) | self.is_last)
        self.here, self.coming = stream[at], self.following(self.past(at, self.is_mark))
        self.opens_line = (self.n_lines[stream[at - 1]] > 0) | self.is_last[at - 1]
        # French has a space before some stops, and text that was split into tokens before all.
        self.own = np.where(self.is_mark[self.here] & ~self.opens_line, stream[at - 1], self.here)

    def ends(self) -> Flags:
        is_end, ends = self.at_stops(), self.is_last.copy()
        lines = np.flatnonzero((self.n_lines[self.here] > 0) | self.is_last[self.at])
        is_end[lines] |= self.at_line_ends(lines, is_end[lines])
        # A closing bracket or a smiley that stands alone belongs to the sentence before.
        at, is_trailing = self.at[is_end], self.is_mark & self.after.match(TRAILING)
        ends[np.where(self.n_lines[self.stream[at]] > 0, at, self.past(at, is_trailing))] = True
        # People put no stop after a link, a smiley or a row of dashes.
        asides = places_where(self.stream, (self.is_mark & self.after.match(ASIDE)).take)
        # The mark of a note follows its sentence's stop: "It rained.[3] We left."
        is_noted = self.after.match(r"[.!?][\"”’)]?\[?")[self.here] & ~self.is_last[self.at]
        is_noted &= self.are(self.coming, Role.FIGURE) & ~self.are(self.own, Role.ABBREVIATION | Role.NUMBERS)
        asides = np.append(asides, self.at[is_noted & self.after.match(r"\]?\s+")[self.coming]] + 1)
        ends[asides[self.are(self.following(asides), Role.CAPITAL)]] = True
        return ends

    def at_stops(self) -> Flags:
        here, own, coming, are = self.here, self.own, self.coming, self.are
        stop, is_capital = self.stop[here], are(coming, Role.CAPITAL)
        is_lone_dot = self.is_mark & (self.stop == Stop.DOT)  # . . .
        stop[(stop == Stop.DOT) & (is_lone_dot[self.following(self.at)] | is_lone_dot[own])] = Stop.DOTS
        is_short = are(own, Role.ABBREVIATION) | are(own, Role.NUMBERS) & are(coming, Role.FIGURE)
        is_short &= stop == Stop.DOT
        is_opener = is_capital & are(coming, Role.SMALL) & (self.stop[coming] == Stop.NONE)
        doubtful = np.flatnonzero(is_short & are(own, Role.LAST) & is_capital & ~is_opener)
        is_opener[doubtful] = self.open_after_abbreviation(doubtful)
        # The first that applies decides.
        rules = [
            (stop == Stop.NONE, False),
            (stop == Stop.SURE, True),
            ((stop == Stop.DOT) & self.opens_line & are(own, Role.LABEL | Role.ABBREVIATION), False),  # 1. Go
            (is_short, is_opener & ~are(own, Role.LEADING)),  # Capt. Smith
            (self.after.match(r"\S*")[here] | (stop == Stop.DOTS), is_capital),  # notes.txt; well... no
            (self.after.match(rf"(?s).*[{CLOSERS}]\s*")[here], ~are(coming, Role.LOWER)),  # "Why?" he asked
        ]
        return np.select([applies for applies, _ in rules], [np.asarray(ends) for _, ends in rules], True)

    def open_after_abbreviation(self, rows: Ints) -> Flags:
        """A title goes on from `Inc.`, and any ordinary word from `U.S.` Another name opens a sentence."""
        if not (self.language.has_word_classes and len(rows)):
            return np.ones(len(rows), bool)
        words = self.tokens.marked.words.take(self.tokens.marked.word[self.coming[rows]])
        form, forms = encode(forms_of(words))
        kind, _, traits, _ = classify(forms, self.language.code).take(form)
        goes_on = has(traits, Trait.OFFICE | Trait.RANK | Trait.SUFFIX)
        goes_on |= self.is_dotted[self.here[rows]] & has(traits, Trait.COMMON | Trait.THING | Trait.NATIVE)
        return ~(goes_on | is_kind(kind, Kind.TITLE, Kind.DATE) | matches(words, r"^\P{Ll}+s?$"))

    def at_line_ends(self, rows: Ints, has_ended: Flags) -> Flags:
        at, here, own, after = self.at[rows], self.here[rows], self.own[rows], self.after
        is_item = self.is_mark & after.match(BULLET + r"\s") | self.tokens.marked.before.match(BULLET)
        is_item |= ((self.role & Role.LABEL) > 0) & after.match(r"[.)] +")
        is_paragraph, goes_on = self.n_lines[here] > 1, self.are(self.coming[rows], Role.LOWER)
        goes_on |= self.are(own, Role.SMALL) & self.are(own, Role.LOWER)

        # A document is wrapped if most of its lines that have no stop go on.
        doc = np.searchsorted(self.starts, at, side="right") - 1
        votes = np.where(goes_on, 1, -1) * ~(is_paragraph | has_ended | self.is_last[at])
        is_wrapped = (np.bincount(doc, votes) > 0)[doc]
        # There the writer ended only a line that is short, or is above the first of some indented ones.
        sizes = self.tokens.sizes().sum(axis=1).astype(np.int32).take(self.stream)
        lengths = np.add.reduceat(sizes, np.append(0, at + 1)[:-1])
        beside = np.maximum(*(np.roll(lengths, step) * (np.roll(doc, step) == doc) for step in (-1, 1)))
        is_indented = after.match(r"(?s).*(?:  |\t)")[here]
        is_indented &= ~np.roll(is_indented, 1) | (np.roll(doc, 1) != doc)
        is_meant = ~is_wrapped | (lengths < SHORT_LINE * beside) | is_indented
        return is_paragraph | is_item[self.following(at)] | is_meant & ~goes_on

    def are(self, tokens: Ints, any_of: int) -> Flags:
        return (self.role[tokens] & any_of) > 0

    def following(self, at: Ints) -> Ints:
        """The token after each place, or its own at the end of a document."""
        return self.stream.take(at + ~self.is_last[at])

    def past(self, at: Ints, is_skipped: Flags) -> Ints:
        """From each place, the last of its document that is reached by such tokens alone."""
        at, moving = at.copy(), np.arange(len(at))
        for _ in range(MOST_SKIPPED):
            moving = moving[~self.is_last[at[moving]] & is_skipped[self.following(at[moving])]]
            at[moving] += 1
        return at
