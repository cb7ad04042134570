"""Where the names of a batch start and end."""

from typing import NamedTuple

import numpy as np

from bbc_tfidf.annotate.aliases import full_names
from bbc_tfidf.annotate.batches import Batch, Words, following, previous
from bbc_tfidf.annotate.capitals import name_words
from bbc_tfidf.annotate.grammar import Case, Gap
from bbc_tfidf.base.arrays import Flags, Ints, starts_of
from bbc_tfidf.base.hashing import extend, is_in, repeats
from bbc_tfidf.corpus.spans import Spans
from bbc_tfidf.languages.classes import Kind, Trait, is_kind

LONGEST_NAME = 8
"""In tokens. A longer run of capitals is a heading or a list."""


class Mentions(NamedTuple):
    """An element for each mention, in the order of the text."""

    first: Ints
    last: Ints
    """The places of its first and last words."""
    full: Ints
    """The mention that gives its name in full, which may be itself."""
    is_person: Flags
    keeps_ending: Flags
    """A possessive ending is part of the name: McDonald's."""

    @property
    def spans(self) -> Spans:
        return Spans(self.first, self.last + 1)


def find_mentions(batch: Batch) -> Mentions:
    is_name, is_title, openers = name_words(batch)
    words = batch.words(is_name)
    joined = _side_by_side(words)
    is_label = _labels(words, joined)
    joined &= ~is_label
    joined[_before_subjects(words, joined)] = False
    linked = _linked(words, joined, openers)
    joined |= linked
    start, end = np.flatnonzero(~previous(joined)), np.flatnonzero(~joined) + 1
    # "Corp" and "Jr" add nothing to a name.
    end -= (end - start > 1) & words.have(Trait.SUFFIX)[end - 1] & ~linked[end - 2]
    titled = (is_title & batch.touches)[words.at[start] - 1]
    kept = _are_names(words[start], words[end - 1], is_title, titled) & ~is_label[end - 1]
    n_terms = starts_of(words.term >= 0)
    kept &= n_terms[end] > n_terms[start]
    start, end, n_links = start[kept], end[kept], starts_of(linked)
    full, is_person = full_names(words, start, end, titled[kept], n_links[end - 1] > n_links[start])
    kept = ~_are_ordinary(words[start], (end - start == 1) & ~is_person, full)
    first, last, full = words[start[kept]], words[end[kept] - 1], starts_of(kept)[full[kept]]
    return Mentions(first.at, last.at, full, is_person[kept], _keep_endings(last, full))


def _side_by_side(words: Words) -> Flags:
    """Whether each word is of one name with the next, with at most initials or "van der" between."""
    step, common, given = following(words.at) - words.at, words.have(Trait.COMMON), words.have(Trait.GIVEN)
    joined = (step == 1) & words.touches & following(words.elided == 0) & (words.case != Case.LOWER)
    # "St John's Hospital", "People's Bank", "Professional Footballers' Association"
    is_owner = words.follow(Trait.NOBLE) | common & ~words.have(Trait.PROPER) & ~previous(joined)
    is_owner |= (words.kind == Kind.PLURAL) & common & following(words.have(Trait.BODY))
    is_owner &= (words.gap == Gap.POSSESSIVE) & (words.before != Kind.TITLE)
    joined |= (step == 1) & is_owner & following(common & ~given)

    def is_inner(small: Words) -> Flags:
        is_initial = words.batch.grammar.is_letter[small.token] & (small.kind == Kind.OTHER)
        return small.have(Trait.PARTICLE) | is_initial

    left, one, other = _bridged(words)
    joined[left] = is_inner(one) & is_inner(other)
    if words.batch.grammar.language.has_of_in_names:
        is_first_name = given & ~words.have(Trait.PLACE) | (words.before == Kind.TITLE)
        joined[left] |= (one.kind == Kind.OF) & (one.at == other.at) & is_first_name[left]
    return joined


def _labels(words: Words, joined: Flags) -> Flags:
    """Whether each word only describes the person who follows: "GM Lou Gorman", "Judges Simon Cowell"."""
    starts_person = words.have(Trait.GIVEN) & ~words.have(Trait.PLACE | Trait.NOBLE) & joined
    is_label = (words.kind == Kind.PLURAL) & words.have(Trait.COMMON | Trait.NATIVE) | words.have(Trait.ROLE)
    is_label |= (words.case == Case.UPPER) & following(words.case == Case.CAPITAL)
    is_label &= joined & ~words.have(Trait.GIVEN | Trait.NOBLE)
    return is_label & following(starts_person & following(~joined & ~words.have(Trait.BODY)))


def _before_subjects(words: Words, joined: Flags) -> Ints:
    """The words that end a place, since the verb needs a subject: "In Las Vegas Microsoft spoke"."""
    start, last = np.flatnonzero(~previous(joined)), np.flatnonzero(~joined)
    fronted = (last > start) & (words.before[start] == Kind.PREPOSITION)
    fronted &= words.batch.is_unsure[words.at[start] - 1] & ~words.in_headline[start]
    start, last = start[fronted], last[fronted]
    has_verb = is_kind(words.after[last], Kind.PAST, Kind.VERB, Kind.BE, Kind.HAVE, Kind.MODAL)
    subject = last - (words[last - 1].have(Trait.GIVEN) & ~words[last - 1].have(Trait.PLACE))
    return subject[has_verb & (subject > start) & words[start].moved(-1).are_cues("located")] - 1


def _bridged(words: Words) -> tuple[Ints, Words, Words]:
    """The words that only one or two others part from the next, and the first and last of those."""
    step = following(words.at) - words.at
    left = np.flatnonzero((step > 1) & (step <= 3) & words.touches)
    one, other = words[left].moved(1), words[left + 1].moved(-1)
    unbroken = one.touches & other.touches
    return left[unbroken], one[unbroken], other[unbroken]


def _linked(words: Words, joined: Flags, openers: Ints) -> Flags:
    """Whether "of", "and" or the like makes one name of each word and the next."""
    common, body, given = (words.have(trait) for trait in (Trait.COMMON, Trait.BODY, Trait.GIVEN))
    is_next = following(words.at) == words.at + 1
    linked = is_next & words.touches & body & following(words.elided == Kind.OF)
    left, one, other = _bridged(words)
    right, single = left + 1, one.at == other.at

    # "Bank of England" and "Lord of the Rings", but not "Mike Smith of Leeds".
    is_surname = previous(joined & (~common | given) & ~words.have(Trait.NATIVE | Trait.PLACE))
    is_surname |= words.before == Kind.TITLE
    takes_of = body | (words.have(Trait.NOBLE) | common & words.have(Trait.THING)) & ~is_surname
    then_the = other.have(Trait.ARTICLE) & (common[right] | (body | (words.kind == Kind.PLURAL))[left])
    linked[left] = (one.kind == Kind.OF) & (single | then_the) & takes_of[left]
    # "Centre for Policy Studies"
    is_for = single & (one.kind == Kind.PREPOSITION) & one.have(Trait.LINK) & body[left]
    linked[left] |= is_for & (words.have(Trait.COMMON | Trait.NATIVE) & ~given)[right]

    # "Ministry of Economy, Trade and Industry", "Food and Drug Administration"
    plain, is_and = common & ~body & ~words.have(Trait.PLACE), np.zeros(len(words), bool)
    is_and[left] = single & (one.kind == Kind.AND) & plain[left] & plain[right]
    linked |= is_next & (words.gap == Gap.COMMA) & plain & previous(linked) & following(is_and)
    leads_body = joined & following(body)
    linked |= is_and & (previous(linked) | following(leads_body | joined & following(leads_body)))

    # "War and Peace" and "Meet the Fockers", if they come again and the first word never comes otherwise.
    keys = words.keys()
    together = repeats(extend(extend(keys[left], one.form), keys[right]))
    is_fixed = (together > 1) & (together == repeats(keys)[left]) & single & (plain & ~previous(joined))[left]
    linked[left] |= is_fixed & one.are(Kind.AND, Kind.DETERMINER, Kind.PREPOSITION)
    linked[left] |= is_in(words.at[left], openers)
    return linked


def _are_names(first: Words, last: Words, is_title: Flags, titled: Flags) -> Flags:
    """Leave out "British" and "Lord" alone, and the rest of "Prime Minister" and "Secretary of State"."""
    alone, plain = first.at == last.at, Trait.COMMON | Trait.NATIVE
    says_nothing = first.have(Trait.NATIVE | Trait.NOBLE | Trait.SUFFIX | Trait.EMPTY) | (
        first.kind > Kind.ADVERB
    )
    # "Federal authority"
    describes = (first.kind == Kind.ADJECTIVE) & first.have(Trait.COMMON) & ~first.have(Trait.PROPER)
    says_nothing |= describes & (first.after <= Kind.PLURAL)
    # "South African"
    is_native = last.have(Trait.NATIVE) & (last.at - first.at == 1) & (last.after <= Kind.PLURAL)
    is_native &= first.have(Trait.PLACE | Trait.NATIVE) | ~first.have(Trait.COMMON | Trait.GIVEN)
    in_title = is_title[last.moved(1).at] & last.touches & first.have(plain) & last.have(plain)
    after_title = (is_title & first.batch.touches)[first.moved(-2).at] & (first.before == Kind.OF)
    in_title |= alone & after_title & first.have(Trait.COMMON)
    # "Finance Manager"
    is_post = first.have(Trait.RANK) | first.have(Trait.COMMON) & ~first.have(
        Trait.GIVEN | Trait.NOBLE
    ) & last.have(Trait.ROLE)
    in_title |= is_post & last.have(Trait.RANK) & (last.at - first.at < 2)
    return (titled | ~(alone & says_nothing | is_native)) & ~in_title & (last.at - first.at < LONGEST_NAME)


def _are_ordinary(first: Words, is_lone: Flags, full: Ints) -> Flags:
    """Whether each mention is a common noun with a capital, and short for no name: "the Government"."""
    lone = np.flatnonzero((is_lone & first.have(Trait.COMMON) & (first.case == Case.CAPITAL))[full])
    words, is_ordinary = first[lone], np.zeros(len(first), bool)
    is_ordinary[full[lone[words.have(Trait.ORDINARY | Trait.BODY)]]] = True
    # "This Deed", and "the Works" beside "the works"
    heads = (words.after > Kind.ING) & (words.before == Kind.DETERMINER) & ~words.have(Trait.PROPER)
    heads &= words.batch.touches[words.at - 1]
    lone, words = lone[heads], words[heads]
    others = words.everywhere()
    is_plain = words.follow(Trait.POINTER) | words.are_among(others[others.case == Case.LOWER])
    is_ordinary[full[lone[is_plain]]] = True
    return is_ordinary[full]


def _keep_endings(last: Words, full: Ints) -> Flags:
    """The ending belongs to a name that always has it, at least once where it owns nothing."""
    has_ending = last.batch.grammar.wording.is_possessive(last.token)

    def of_name(marked: Flags) -> Ints:
        return np.bincount(full, marked, len(full))[full]

    is_subject = (last.gap == Gap.POSSESSIVE) & last.moved(1).are(Kind.VERB, Kind.BE, Kind.HAVE, Kind.MODAL)
    is_last = (last.gap == Gap.COMMA) | (last.gap == Gap.STOP)
    return (of_name(~has_ending) == 0) & (of_name(is_subject | is_last & (of_name(has_ending) > 1)) > 0)
