"""Where sentences end. All that stays within a sentence goes by this, and this goes by one document alone."""

import re
from enum import IntFlag

import numpy as np
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Flags, Ints, Strings, flags, places_where, starts_of, strings
from bbc_tfidf.languages.classes import Kind, Trait, classify, cues, forms_of, has, is_kind, listed, matches
from bbc_tfidf.languages.language import Language
from bbc_tfidf.text.tokens import Tokens, n_line_ends

STOPS = ".!?…‼⁇⁈⁉"
SURE_STOPS = "。！？．｡؟۔।॥።։။។\u037e"
"""No abbreviation ends in one of these."""
CLOSERS = "\"'”’»›)\\]）」』*_"
BULLET = r"\s*[-–—•*·▪◦‣]\s"
ASIDE = r"(?:<?/>?|[:;=]-?[()]+|[-_=*~]{4,})\s+"
SHORT_LINE = 0.6
"""Of the longer line beside it. In wrapped text, such a line is a heading or ends its paragraph."""
MOST_SKIPPED = 8
"""Marks that stand alone between two words."""


class Stop:
    """The last stop in what follows a word."""

    NONE, DOT, DOTS, CRY, SURE = range(5)


class Role(IntFlag):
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
    is_small = are(strings(sorted(language.stop_words))) & ~is_dotted
    marked = [
        is_small,
        is_short,
        is_short & are(lists["last_words"]),
        are(lists["numbering"]),
        is_figure | is_letter,
    ]
    roles = [Role.SMALL, Role.ABBREVIATION, Role.LAST, Role.NUMBERS, Role.LABEL]
    return (role + sum(is_so * one for is_so, one in zip(marked, roles, strict=True))).astype(np.uint8)


def find_sentence_ends(tokens: Tokens, stream: Ints, starts: Ints) -> Flags:
    """Whether a sentence ends with each token of the documents, which are a ragged array."""
    language, (word, words, _, after) = tokens.recipe.language_rules, tokens.marked
    role, is_wordless = roles_of(words, language)[word], flags(pc.equal(words, ""))[word]
    stop, n_lines = after.map(lambda mark: stop_in(mark, language.stops)), after.map(n_line_ends)
    is_dotted = flags(pc.ends_with(words, "."))[word]
    stop[is_dotted & after.match(rf"[{CLOSERS}]*\s+")] = Stop.DOT
    ends = np.zeros(len(stream), bool)
    ends[starts[starts > 0] - 1] = True

    def past(at: Ints, is_skipped: Flags) -> Ints:
        """The last place from each on that only such tokens follow, within its document."""
        at, moving = at.copy(), np.arange(len(at))
        for _ in range(MOST_SKIPPED):
            moving = moving[~ends[at[moving]] & is_skipped[stream.take(at[moving] + 1, mode="clip")]]
            at[moving] += 1
        return at

    at = places_where(stream, ((stop > 0) | (n_lines > 0)).take)
    here, before = stream[at], stream[at - 1]
    coming = stream.take(past(at, is_wordless) + 1, mode="clip")
    doc = np.searchsorted(starts, at, side="right") - 1
    opens_line = (n_lines[before] > 0) | ends[at - 1]
    # Text that was split into tokens has a space before each stop.
    own = role[np.where(is_wordless[here] & ~opens_line, before, here)]
    is_capital, is_lower = (role[coming] & Role.CAPITAL) > 0, (role[coming] & Role.LOWER) > 0
    is_closed, is_tight = after.match(rf"(?s).*[{CLOSERS}]\s*")[here], after.match(r"\S*")[here]

    is_dot = stop[here] == Stop.DOT
    is_short = is_dot & (
        ((own & Role.ABBREVIATION) > 0) | ((own & Role.NUMBERS) > 0) & ((role[coming] & Role.FIGURE) > 0)
    )
    is_opener = is_capital & ((role[coming] & Role.SMALL) > 0) & (stop[coming] == Stop.NONE)
    is_label = is_dot & opens_line & ((own & (Role.LABEL | Role.ABBREVIATION)) > 0)
    is_end = np.select(
        [stop[here] == Stop.SURE, is_label, is_short, is_tight, stop[here] == Stop.DOTS, stop[here] > 0],
        [True, False, is_opener, is_capital, is_capital, ~(is_lower & is_closed)],
        False,
    ) & (stop[here] > 0)
    doubtful = np.flatnonzero(is_short & ((own & Role.LAST) > 0) & is_capital & ~is_end)
    is_end[doubtful] = _open_sentences(
        words.take(word[coming[doubtful]]), is_dotted[here[doubtful]], language
    )

    lines = np.flatnonzero((n_lines[here] > 0) | ends[at])
    following = stream.take(at[lines] + 1, mode="clip")
    is_item = (is_wordless & after.match(BULLET))[following] | tokens.marked.before.match(BULLET[:-2])[
        following
    ]
    is_item |= (((role & Role.LABEL) > 0) & after.match(r"[.)] +"))[following]
    is_paragraph = n_lines[here[lines]] > 1
    is_end[lines] |= (
        is_paragraph
        | is_item
        | ~is_lower[lines]
        & _are_meant(
            lengths=np.diff(
                starts_of(tokens.sizes().sum(axis=1).astype(np.int32)[stream])[at[lines] + 1], prepend=0
            ),
            doc=doc[lines],
            go_on=np.where(
                is_paragraph | is_end[lines] | ends[at[lines]], 0, np.where(is_lower[lines], 1, -1)
            ),
            are_indented=after.match(r"(?s).*(?:  |\t)")[here[lines]],
        )
        & ((own[lines] & (Role.SMALL | Role.LOWER)) != Role.SMALL | Role.LOWER)
    )

    # People put no stop after a link, a smiley or a row of dashes.
    asides = places_where(stream, (is_wordless & after.match(ASIDE)).take)
    ends[asides[(role[stream.take(asides + 1, mode="clip")] & Role.CAPITAL) > 0]] = True
    # A closing bracket or a smiley that stands alone belongs to the sentence before.
    at, is_trailing = at[is_end], is_wordless & after.match(rf"[{STOPS}{CLOSERS}:;=DP-]*[{STOPS})\]”»]\s*")
    is_trailing &= ~after.match(BULLET)
    ends[np.where(n_lines[stream[at]] > 0, at, past(at, is_trailing))] = True
    return ends


def _open_sentences(words: Strings, after_dots: Flags, language: Language) -> Flags:
    """A title goes on from `Inc.`, and any ordinary word from `U.S.` Another name opens a sentence."""
    if not (language.has_word_classes and len(words)):
        return np.ones(len(words), bool)
    kind, _, traits, _ = classify(forms_of(words), language.code)
    goes_on = has(traits, Trait.OFFICE | Trait.RANK | Trait.SUFFIX | Trait.BODY)
    goes_on |= after_dots & has(traits, Trait.COMMON | Trait.THING | Trait.NATIVE)
    return ~(goes_on | is_kind(kind, Kind.TITLE, Kind.DATE) | matches(words, r"^\P{Ll}+s?$"))


def _are_meant(lengths: Ints, doc: Ints, go_on: Ints, are_indented: Flags) -> Flags:
    """Whether the writer ended each line, and not the margin. Wrapped lines mostly go on in lower case."""
    is_wrapped = (np.bincount(doc, go_on) > 0)[doc]
    beside = np.maximum(*(np.roll(lengths, step) * (np.roll(doc, step) == doc) for step in (-1, 1)))
    is_first = np.roll(doc, 1) != doc
    return (
        ~is_wrapped | (lengths < SHORT_LINE * beside) | are_indented & (is_first | ~np.roll(are_indented, 1))
    )
