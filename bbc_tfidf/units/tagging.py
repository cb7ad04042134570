"""Which words can stand in a noun phrase, told from their classes and their neighbours'."""

from functools import cache
from typing import NamedTuple

import numpy as np

from bbc_tfidf.arrays import Flags, Ints, ranges, runs
from bbc_tfidf.units.capitals import NOUNS_HAVE_CAPITALS
from bbc_tfidf.units.classes import NEVER_VERB, Kind, Trait, among, has, listed
from bbc_tfidf.units.grammar import Case, Gap
from bbc_tfidf.units.keys import extend, is_in, repeats
from bbc_tfidf.units.passages import Passage

LIKELY_VERB, POSSIBLE_VERB = 4, -8
LONGEST_HEADLINE = 12

# Votes that a word is a verb, on the scale of `Classes.verb`. The columns are for a word like
#                  plan, plans, free, planning, planned
BEFORE = {
    Kind.DETERMINER: (-14, -14, -14, -12, -12),
    Kind.VAGUE: (-8, -8, -8, -6, -6),
    Kind.ADJECTIVE: (-8, -8, -6, -6, -4),
    Kind.OF: (-10, -12, -10, -3, -9),
    Kind.PREPOSITION: (-8, -10, -8, 0, -7),
    Kind.FIGURE: (-3, -8, -3, 0, 0),
    Kind.NOUN: (-6, -1, -2, -2, 4),
    Kind.NAME: (-3, 3, -2, 1, 8),
    Kind.PLURAL: (5, -2, 3, 4, 8),
    Kind.ING: (-5, -6, -5, -2, -3),
    Kind.PAST: (-6, -7, -6, 0, 0),
    Kind.VERB: (-5, -8, -6, 0, -3),
    Kind.TO: (6, -12, 4, 0, -6),
    Kind.MODAL: (14, 0, 10, 6, 6),
    Kind.SUBJECT: (14, 14, 12, 6, 12),
    Kind.OBJECT: (4, 9, 0, 4, 8),
    Kind.CLAUSE: (0, 1, -1, 1, 2),
    Kind.ADVERB: (7, 8, 1, 4, 3),
    Kind.BE: (-4, -10, -8, 8, 8),
    Kind.HAVE: (0, -10, -4, 0, 10),
    Kind.AND: (0, -1, 0, 0, 0),
    Kind.COMMA: (-1, -1, -1, 2, 2),
    Kind.STOP: (-3, -8, -4, -1, -2),
    Kind.DATE: (0, 1, 0, 3, 6),
}
AFTER = {
    Kind.DETERMINER: (6, 7, 6, 9, 9),
    Kind.OBJECT: (6, 7, 6, 9, 9),
    Kind.VAGUE: (4, 5, 4, 5, 5),
    Kind.FIGURE: (2, 3, 2, 4, 6),
    Kind.NAME: (2, 4, 0, 3, 2),
    Kind.TITLE: (3, 4, 2, 5, 5),
    Kind.ADJECTIVE: (2, 4, 0, 3, 1),
    Kind.NOUN: (0, 3, -1, 0, 0),
    Kind.PLURAL: (0, 4, -1, 0, 0),
    Kind.SUBJECT: (0, 1, 0, 3, 3),
    Kind.CLAUSE: (1, 1, 0, 2, 3),
    Kind.TO: (1, 1, 0, 3, 3),
    Kind.OF: (-8, -7, 0, -7, 0),
    Kind.BE: (-7, -7, 0, -6, 0),
    Kind.HAVE: (-6, -6, 0, -6, 0),
    Kind.MODAL: (-6, -6, 0, -6, 0),
    Kind.VERB: (-3, -3, 0, -3, 0),
    Kind.AND: (-1, -3, 0, -2, 0),
    Kind.COMMA: (-2, -3, 0, -3, 0),
    Kind.STOP: (-2, -4, 0, -3, 0),
}


class Tags(NamedTuple):
    """An element for each place."""

    inside: Flags
    """It can stand in a phrase."""
    head: Flags
    """It can end one."""
    joined: Flags
    """It can go on to the next word."""


@cache
def _votes() -> Ints:
    """The votes of both neighbours added up, by the kinds before, of the word, and after."""
    before, after = (
        np.array([votes.get(kind, (0,) * 5) for kind in Kind], np.int8) for votes in (BEFORE, AFTER)
    )
    return (before[:, :, None] + after.T[None]).ravel()


def tag(passage: Passage, in_name: Flags) -> Tags:
    language = passage.grammar.language
    if language == "en":
        return _english(passage, in_name)
    is_open = (passage.kind <= Kind.PAST) & ~in_name
    if language in NOUNS_HAVE_CAPITALS:
        return _by_capitals(passage, is_open, in_name)
    head = _after_articles(passage, is_open) if "DETERMINER" in listed(language) else is_open
    # Without word classes, a neighbour belongs to a noun by its ending, or by standing there more than once.
    pairs = np.flatnonzero(is_open & np.roll(is_open, -1) & passage.touches & (passage.after <= Kind.PAST))
    again = repeats(extend(extend(passage.doc[pairs], passage.term[pairs]), passage.term[pairs + 1])) > 1
    again &= passage.after[pairs + 1] != Kind.DETERMINER
    is_prefix, is_postfix = (
        has(passage.traits(pairs), Trait.PREFIXED),
        has(passage.traits(pairs + 1), Trait.POSTFIXED),
    )
    pairs = pairs[(again | is_postfix) & head[pairs] & ~is_prefix | is_prefix & head[pairs + 1]]
    joined = np.zeros(len(passage), bool)
    joined[pairs] = True
    head = (head | np.roll(joined, 1)) & ~passage.having(Trait.PREFIXED) | in_name
    return Tags(head | joined, head, joined)


def _after_articles(passage: Passage, is_open: Flags) -> Flags:
    """A noun is a word that its document has after an article, or after a preposition if it is no infinitive."""
    at = np.flatnonzero(is_open)
    before, traits = passage.before[at], passage.traits(at)
    is_noun = among(before, Kind.DETERMINER, Kind.VAGUE, Kind.FIGURE)
    is_noun |= (before <= Kind.PAST) & has(passage.traits(at - 1), Trait.PREFIXED)
    is_noun |= among(before, Kind.OF, Kind.PREPOSITION) & ~has(traits, Trait.INFINITIVE)
    is_noun |= has(traits, Trait.DERIVED)
    # Headlines leave articles out.
    is_noun |= passage.is_unsure[at] & (passage.after[at] == Kind.OF) & ~has(traits, Trait.INFINITIVE)
    words, head = passage.words_in_docs(at), np.zeros(len(passage), bool)
    head[at] = is_in(words, words[is_noun])
    return head


def _by_capitals(passage: Passage, is_open: Flags, in_name: Flags) -> Tags:
    """Nouns have capitals, and an inflected word between a small word and a noun is its adjective."""
    has_capital = is_open & (passage.case != Case.LOWER)
    head = has_capital & (~passage.is_unsure | passage.in_headline | passage.having(Trait.DERIVED))
    openers, sure = np.flatnonzero(has_capital & ~head), np.flatnonzero(head)
    head[openers] = is_in(passage.words_in_docs(openers), passage.words_in_docs(sure))
    joined = is_open & ~head & passage.having(Trait.PREFIXED) & passage.touches & np.roll(head, -1)
    joined &= among(passage.before, Kind.DETERMINER, Kind.PREPOSITION, Kind.VAGUE, Kind.FIGURE)
    return Tags(head | joined | in_name, head | in_name, joined)


def _english(passage: Passage, in_name: Flags) -> Tags:
    kind, touches = _verbs_told_apart(passage, in_name), passage.touches
    praise = np.flatnonzero(passage.having(Trait.PRAISE) & ~in_name)
    # "Electric current" and "private key" end in nouns.
    is_noun = (kind[praise] == Kind.NOUN) & (kind[praise - 1] <= Kind.ADJECTIVE) & touches[praise - 1]
    kind[praise[~is_noun]] = Kind.VAGUE

    # "Last month prices fell"
    empty = np.flatnonzero(passage.having(Trait.EMPTY) & ~in_name & (kind <= Kind.PLURAL))
    kind[empty[among(passage.before[empty], Kind.VAGUE, Kind.FIGURE)]] = Kind.OTHER

    inside, head = (kind <= Kind.PAST) | in_name, (kind <= Kind.PLURAL) | in_name
    ing = np.flatnonzero(kind == Kind.ING)
    head[ing] = has(passage.traits(ing), Trait.THING) | (kind[ing - 1] <= Kind.ADJECTIVE) & touches[ing - 1]
    following = np.roll(kind, -1)
    joined = touches & inside & np.roll(inside, -1)
    # "Human rights group", but not "makes services available" or "striker Wayne Rooney".
    joined &= (kind != Kind.PLURAL) | (following <= Kind.PLURAL)
    joined &= ~(head & (following == Kind.NAME))
    head &= in_name | (kind == Kind.PLURAL) | ~passage.having(Trait.NATIVE | Trait.SUFFIX)
    return Tags(inside, head, joined)


def _verbs_told_apart(passage: Passage, in_name: Flags) -> Ints:
    """Each place's kind, after two rounds of votes: by the neighbours' likely kinds, then by their results."""
    odds = passage.grammar.classes.verb.take(passage.token)
    at = np.flatnonzero((odds > NEVER_VERB) & ~in_name)
    own, odds = passage.kind[at], odds[at]
    kind = passage.kind.copy()
    kind[in_name] = Kind.NAME
    # Where punctuation stands between, the neighbour is that.
    marks_before, marks_after = passage.before[at], passage.after[at]
    touches_last, touches_next = passage.touches[at - 1], passage.touches[at]
    as_verb = np.uint8(Kind.VERB) - own
    kind[at] = own + as_verb * (odds > LIKELY_VERB)
    for _ in range(2):
        before = kind[at - 1] * touches_last + marks_before * ~touches_last
        after = kind.take(at + 1, mode="wrap") * touches_next + marks_after * ~touches_next
        votes = _votes().take((before * np.int16(5) + own) * np.int16(len(Kind)) + after)
        kind[at] = own + as_verb * (odds + votes > 0)
    kind[_headline_verbs(passage, kind, at[odds > POSSIBLE_VERB])] = Kind.VERB
    return kind


def _headline_verbs(passage: Passage, kind: Ints, at: Ints) -> Ints:
    """Headlines lack the small words that mark a verb: "Output falls", "Police probe leaflet".

    In an opening sentence with no verb, one of these places that follows a noun is taken for it, unless
    the document has the same noun again.
    """
    stops = np.flatnonzero(passage.gap == Gap.STOP)
    firsts = passage.starts[:-1][np.diff(passage.starts) > 0]
    lengths = stops[np.searchsorted(stops, firsts)] + 1 - firsts
    is_heading = (lengths <= LONGEST_HEADLINE) & (firsts + lengths < passage.starts[passage.doc[firsts] + 1])
    places = ranges(firsts[is_heading], lengths[is_heading])
    with_verb = passage.doc[places[among(kind[places], Kind.VERB, Kind.BE, Kind.HAVE, Kind.MODAL)]]
    places = places[~is_in(passage.doc[places], with_verb) & is_in(places, at)]
    subject = kind[places - 1]
    is_subject = passage.touches[places - 1] & among(subject, Kind.NOUN, Kind.PLURAL, Kind.NAME)
    places = places[
        is_subject & ((subject != Kind.NOUN) | (kind[places] == Kind.PLURAL)) & (kind[places] <= Kind.PLURAL)
    ]
    nouns = passage.with_same_words(places)
    nouns = np.setdiff1d(nouns[kind[nouns] != Kind.VERB], places)
    places = places[~is_in(passage.words_in_docs(places), passage.words_in_docs(nouns))]
    return places[runs(passage.doc[places])[:-1]]
