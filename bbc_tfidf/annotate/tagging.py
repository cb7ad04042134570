"""Which words can stand in a noun phrase, told from their classes and their neighbours'."""

from functools import cache
from typing import NamedTuple

import numpy as np

from bbc_tfidf.annotate.batches import Batch, Words, following, previous
from bbc_tfidf.annotate.grammar import Case, Gap
from bbc_tfidf.base.arrays import Flags, Ints, ranges, starts_of
from bbc_tfidf.base.hashing import extend, is_in, repeats
from bbc_tfidf.languages.classes import N_KINDS, NEVER_VERB, Kind, Trait, has, is_kind, listed

LIKELY_VERB, POSSIBLE_VERB = 4, -8
LONGEST_CLAUSE = 12

# Votes that a word is a verb, on the scale of `Classes.verb`. The columns are for a word like
#                  plan, plans, free, planning, planned
BEFORE = {
    Kind.DETERMINER: (-14, -14, -14, -12, -12),
    Kind.VAGUE: (-8, -8, -8, -6, -6),
    Kind.ADJECTIVE: (-8, -8, -6, -6, -4),
    Kind.OF: (-10, -12, -10, -3, -9),
    Kind.PREPOSITION: (-8, -10, -8, 0, -7),
    Kind.FIGURE: (-3, -8, -3, 0, 0),
    Kind.NOUN: (-6, -1, -2, -3, 4),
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
    Kind.NOUN: (0, 3, -1, -1, 0),
    Kind.PLURAL: (0, 4, -1, -1, 0),
    Kind.SUBJECT: (0, 1, 0, 3, 3),
    Kind.CLAUSE: (1, 1, 0, 2, 3),
    Kind.ADVERB: (0, 2, 0, 2, 2),
    Kind.TO: (3, 1, 0, 3, 3),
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
    numbered: Ints = np.zeros(0, np.intp)
    """The places of figures that belong to the word before: "world number one"."""


@cache
def _votes() -> Ints:
    """The votes of both neighbours added up, by the kinds before, of the word, and after."""
    before, after = (
        np.array([votes.get(kind, (0,) * 5) for kind in range(N_KINDS)], np.int8) for votes in (BEFORE, AFTER)
    )
    return (before[:, :, None] + after.T[None]).ravel()


def tag(batch: Batch, in_name: Flags) -> Tags:
    if batch.grammar.language.has_word_classes:
        return _english(batch, in_name)
    is_open = (batch.kind <= Kind.PAST) & ~in_name
    if batch.grammar.language.nouns_have_capitals:
        return _by_capitals(batch, is_open, in_name)
    head = _after_articles(batch, is_open) if "DETERMINER" in listed(batch.grammar.language.code) else is_open
    head = head | in_name
    # A neighbour belongs to a noun by its ending, or by standing there again and taking no object.
    left = batch.words((is_open | in_name) & following(is_open) & (batch.after <= Kind.PAST))
    right, is_prefix = left.moved(1), left.have(Trait.PREFIXED)
    again = (repeats(extend(extend(left.doc, left.term), right.term)) > 1) & (right.after != Kind.DETERMINER)
    joined = np.zeros(len(batch), bool)
    joined[left.at] = np.where(
        is_prefix, head[right.at], head[left.at] & (again | right.have(Trait.POSTFIXED))
    )
    head = (head | previous(joined)) & ~has(batch.traits, Trait.PREFIXED) | in_name
    return Tags(head | joined, head, joined)


def _after_articles(batch: Batch, is_open: Flags) -> Flags:
    """A noun stands after an article somewhere in its document, or after a preposition if no infinitive."""
    words, head = batch.words(is_open), np.zeros(len(batch), bool)
    is_noun = is_kind(words.before, Kind.DETERMINER, Kind.VAGUE, Kind.FIGURE) | words.have(Trait.ORDINARY)
    is_noun |= (words.before <= Kind.PAST) & words.follow(Trait.PREFIXED)
    # Headlines leave articles out.
    is_placed = is_kind(words.before, Kind.OF, Kind.PREPOSITION) | words.is_unsure & (words.after == Kind.OF)
    head[words.at] = words.are_among(words[is_noun | is_placed & ~words.have(Trait.INFINITIVE)])
    return head


def _by_capitals(batch: Batch, is_open: Flags, in_name: Flags) -> Tags:
    """Nouns have capitals, and an inflected word between a small word and a noun is its adjective."""
    words, head = batch.words(is_open & (batch.case != Case.LOWER)), np.zeros(len(batch), bool)
    head[words.at] = words.are_among(words[~words.is_unsure | words.in_headline | words.have(Trait.ORDINARY)])
    joined = is_open & ~head & has(batch.traits, Trait.PREFIXED) & batch.touches & following(head)
    joined &= is_kind(batch.before, Kind.DETERMINER, Kind.PREPOSITION, Kind.VAGUE, Kind.FIGURE)
    return Tags(head | joined | in_name, head | in_name, joined)


def _english(batch: Batch, in_name: Flags) -> Tags:
    kind, touches = _verbs_told_apart(batch, in_name), batch.touches

    def are_described(words: Words) -> Flags:
        return (kind[words.at - 1] <= Kind.ADJECTIVE) & touches[words.at - 1]

    words = batch.words(has(batch.traits, Trait.PRAISE | Trait.EMPTY) & ~in_name)
    # "Key issues" does without its first word, while "private key" ends in a noun.
    is_idle = words.have(Trait.PRAISE) & ~((words.kind == Kind.NOUN) & are_described(words))
    # "Last month prices fell"
    is_idle |= words.have(Trait.EMPTY) & is_kind(words.before, Kind.VAGUE, Kind.FIGURE)
    kind[words.at[is_idle]] = Kind.VAGUE

    words = words[(words.after == Kind.FIGURE) & words.touches]
    words = words[words.are_cues("numbered") & (words.term >= 0) & (words.moved(1).term >= 0)]
    numbered = words.at[~in_name[words.at + 1]] + 1
    kind[numbered - 1] = kind[numbered] = Kind.NOUN

    inside, head = (kind <= Kind.PAST) | in_name, (kind <= Kind.PLURAL) | in_name
    words = batch.words(kind == Kind.ING)
    head[words.at] = words.have(Trait.THING) | are_described(words)
    # "Human rights group", but not "makes services available" or "striker Wayne Rooney".
    joined, next_kind = touches & inside & following(inside), following(kind)
    joined &= ((kind != Kind.PLURAL) | (next_kind <= Kind.PLURAL)) & ~(head & (next_kind == Kind.NAME))
    head &= in_name | (kind == Kind.PLURAL) | ~has(batch.traits, Trait.NATIVE | Trait.SUFFIX)
    return Tags(inside, head, joined, numbered)


def _verbs_told_apart(batch: Batch, in_name: Flags) -> Ints:
    """Each place's kind after two votes: by its neighbours' likely kinds, then by their results."""
    odds = batch.grammar.classes.verb.take(batch.token)
    words = batch.words((odds > NEVER_VERB) & ~in_name)
    at, own, own_odds = words.at, words.kind, odds[words.at]
    kind = np.maximum(batch.kind, in_name * np.uint8(Kind.NAME))
    # Multiplying by flags is several times quicker than `np.where`.
    touches_last, touches_next = batch.touches[at - 1], words.touches
    marks_before, marks_after = words.before * ~touches_last, words.after * ~touches_next
    to_verb, last, next_ = np.uint8(Kind.VERB) - own, at - 1, at + 1
    kind[at] = own + to_verb * (own_odds > LIKELY_VERB)
    margins = []
    for _ in range(2):
        before = kind.take(last) * touches_last + marks_before
        after = kind.take(next_, mode="clip") * touches_next + marks_after
        votes = _votes().take((before * np.int16(Kind.PAST + 1) + own) * np.int16(N_KINDS) + after)
        margins.append(own_odds + votes)
        kind[at] = own + to_verb * (margins[-1] > 0)
    # In "the roof needs repair" two words are verbs by the first vote, so neither is by the second. One is.
    undone = np.flatnonzero((margins[0] > 0) & (margins[1] <= 0))
    left = undone[:-1][(np.diff(at[undone]) == 1) & touches_next[undone[:-1]]]
    left = left[(own[left] == Kind.PLURAL) & (own[left + 1] == Kind.NOUN)]
    is_right = (margins[0][left + 1] > margins[0][left] + LIKELY_VERB) | _are_nouns_again(
        words[left], words, kind
    )
    kind[at[left] + is_right] = Kind.VERB
    nouns = _in_known_pairs(words[(words.after <= Kind.PLURAL) & (margins[1] < 2 * LIKELY_VERB)], kind)
    kind[nouns.at] = nouns.kind
    kind[_missing_verbs(batch, kind, words, own_odds)] = Kind.VERB

    # A participle that follows the same noun again is no verb: "machine learning".
    words = words[(own == Kind.ING) & (words.before == Kind.NOUN)]
    is_again = repeats(extend(words.keys(), words.moved(-1).form)) > 1
    kind[words.at[is_again & ~is_kind(words.after, Kind.DETERMINER, Kind.OBJECT, Kind.TO)]] = Kind.ING
    return kind


def _in_known_pairs(words: Words, kind: Ints) -> Words:
    """The seeming verbs among these that make a noun phrase elsewhere with the same next word."""
    keys, is_verb = extend(words.keys(), words.moved(1).term), kind[words.at] == Kind.VERB
    return words[is_verb][is_in(keys[is_verb], keys[~is_verb])]


def _are_nouns_again(words: Words, doubtful: Words, kind: Ints) -> Flags:
    others = doubtful.like(words)
    return words.are_among(others[(kind[others.at] != Kind.VERB) & ~is_in(others.at, words.at)])


def _missing_verbs(batch: Batch, kind: Ints, doubtful: Words, odds: Ints) -> Ints:
    """A clause needs a verb, though no small word marks it: "Output falls", "The plan risks delay".

    In a short one that has none, it is the likeliest of these words that agrees with the noun before it,
    unless the document has that as a noun again.
    """
    own, subject = kind.take(doubtful.at), kind.take(doubtful.at - 1)
    is_many = is_kind(subject, Kind.PLURAL, Kind.NAME)
    agrees = (own == Kind.NOUN) & is_many | (own == Kind.PLURAL) & is_kind(subject, Kind.NOUN, Kind.NAME)
    some = np.flatnonzero(agrees & (odds > POSSIBLE_VERB) & (doubtful.after != Kind.OF))
    some = some[batch.touches[doubtful.at[some] - 1]]
    words, odds = doubtful[some], odds[some]

    is_stop = batch.gap == Gap.STOP
    ends = np.flatnonzero(is_stop | (kind == Kind.CLAUSE) | has(batch.traits, Trait.SPEAKS))
    clause = np.searchsorted(ends, words.at)
    first, last = np.append(0, ends + 1)[clause], ends[clause]
    # Elsewhere than in a headline, "tax cuts" or "room rates" may be a whole item of a list.
    is_heading = (first == batch.starts[words.doc]) & (last + 1 < batch.starts[words.doc + 1])
    is_sentence = (kind[first] == Kind.DETERMINER) & (odds >= 0) | (odds > 1)
    is_sentence |= words.touches & (words.after != Kind.AND) & (odds > -LIKELY_VERB)
    may_be = (last - first < LONGEST_CLAUSE) & (is_heading & is_stop[last] | is_sentence)
    words, odds, first, last = words[may_be], odds[may_be], first[may_be], last[may_be]
    sizes = last - first + 1
    is_verb = is_kind(kind[ranges(first, sizes)], Kind.VERB, Kind.BE, Kind.HAVE, Kind.MODAL)
    may_be = ~np.logical_or.reduceat(is_verb, starts_of(sizes)[:-1])
    words, odds, first = words[may_be], odds[may_be], first[may_be]

    order = np.lexsort([-(odds + LIKELY_VERB * words.touches), first])
    order = order[~_are_nouns_again(words, doubtful, kind)[order]]
    return words.at[order[np.diff(first[order], prepend=-1) > 0]]
