"""Where names stand in a passage, and which mentions are of one name."""

from typing import NamedTuple

import numpy as np

from bbc_tfidf.arrays import Flags, Ints, examples
from bbc_tfidf.units.capitals import name_words
from bbc_tfidf.units.classes import Kind, Trait, among, has
from bbc_tfidf.units.grammar import Case, Gap
from bbc_tfidf.units.keys import extend, index_in, keys_of, number, repeats
from bbc_tfidf.units.passages import Passage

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


def find_mentions(passage: Passage) -> Mentions:
    is_name, is_title = name_words(passage)
    at = np.flatnonzero(is_name)
    joined, linked = _joins(passage, at)
    start = np.flatnonzero(~np.roll(joined, 1))
    end = np.flatnonzero(~joined) + 1
    # "Corp" and "Jr" add nothing to a name.
    end -= (end - start > 1) & has(passage.traits(at[end - 1]), Trait.SUFFIX) & ~linked[end - 2]
    titled = (is_title & passage.touches)[at[start] - 1]
    kept = _are_names(passage, at[start], at[end - 1], is_title, titled)
    start, end, titled = start[kept], end[kept], titled[kept]
    n_links = np.append(0, np.cumsum(linked))
    full, is_person = _full_names(passage, at, start, end, titled, n_links[end - 1] > n_links[start])
    return Mentions(at[start], at[end - 1], full, is_person, _keep_endings(passage, at[end - 1], full))


def _keep_endings(passage: Passage, last: Ints, full: Ints) -> Flags:
    """The ending belongs to a name that always has it, at least once where it owns nothing."""
    has_ending = passage.grammar.wording.is_possessive(passage.token[last])
    following = passage.kind.take(last + 1, mode="wrap")
    is_bare = among(following, Kind.VERB, Kind.BE, Kind.HAVE, Kind.MODAL, Kind.PREPOSITION, Kind.TO)
    is_bare |= (passage.gap[last] == Gap.COMMA) | (passage.gap[last] == Gap.STOP)
    n = len(full)
    return ((np.bincount(full, ~has_ending, n) == 0) & (np.bincount(full, is_bare, n) > 0))[full]


def _joins(passage: Passage, at: Ints) -> tuple[Flags, Flags]:
    """For each word of a name: whether the next is of the same name, and whether "of" or the like links them."""
    traits, gap, step = passage.traits(at), passage.gap[at], np.roll(at, -1) - at
    common, body, given = (has(traits, trait) for trait in (Trait.COMMON, Trait.BODY, Trait.GIVEN))
    elided = np.roll(passage.elided[at], -1)
    joined = (step == 1) & (gap == Gap.SPACE) & (elided == 0)
    joined &= passage.case[at] != Case.LOWER
    # "St John's Hospital", "People's Bank"
    is_owner = has(passage.traits(at - 1), Trait.NOBLE) | common & ~has(traits, Trait.PROPER) & ~np.roll(
        joined, 1
    )
    is_owner &= passage.before[at] != Kind.TITLE
    joined |= (step == 1) & (gap == Gap.POSSESSIVE) & is_owner & np.roll(common & ~given, -1)
    linked = (step == 1) & (gap == Gap.SPACE) & (elided == Kind.OF) & body

    # Words with one or two small ones between them.
    left = np.flatnonzero((step > 1) & (step <= 3) & (gap == Gap.SPACE))
    one, other = at[left] + 1, at[left + 1] - 1
    unbroken = passage.touches[one] & passage.touches[other]
    left, one, other = left[unbroken], one[unbroken], other[unbroken]
    kind, single, right = passage.kind[one], one == other, left + 1

    def is_inner(places: Ints) -> Flags:
        is_initial = passage.grammar.is_letter[passage.token[places]] & (passage.kind[places] == Kind.OTHER)
        return has(passage.traits(places), Trait.PARTICLE) | is_initial

    # "Bank of England", but not "Mike Smith of Leeds".
    is_surname = np.roll(joined & (~common | given) & ~has(traits, Trait.NATIVE | Trait.PLACE), 1)
    is_surname |= passage.before[at] == Kind.TITLE
    takes_of = (
        body
        | has(traits, Trait.NOBLE) & ~is_surname
        | common & has(traits, Trait.THING) & ~is_surname & (passage.grammar.language == "en")
    )
    then_the = (passage.kind[other] == Kind.DETERMINER) & (common[right] | body[left])
    linked[left] = (kind == Kind.OF) & (single | then_the) & takes_of[left]
    is_for = single & (kind == Kind.PREPOSITION) & has(passage.traits(one), Trait.LINK)
    linked[left] |= is_for & body[left] & has(traits[right], Trait.COMMON | Trait.NATIVE) & ~given[right]
    # "Department of Trade and Industry", "Food and Drug Administration"
    plain = common & ~body & ~has(traits, Trait.PLACE)
    heads_body = joined & np.roll(body, -1)
    heads_body = np.roll(heads_body | joined & np.roll(heads_body, -1), -1)
    # "Ministry of Economy, Trade and Industry"
    is_and = np.zeros(len(at), bool)
    is_and[left] = single & (kind == Kind.AND) & plain[left] & plain[right]
    linked |= (step == 1) & (gap == Gap.COMMA) & plain & np.roll(linked, 1) & np.roll(is_and, -1)
    linked |= is_and & (np.roll(linked, 1) | heads_body)
    # "Marks and Spencer" and "Meet the Fockers", if the first word comes again and never otherwise.
    word = passage.words_in_docs(at)
    together = repeats(extend(extend(word[left], passage.form(one)), word[right]))
    is_fixed = (together > 1) & (together == repeats(word)[left]) & single & plain[left]
    linked[left] |= (
        is_fixed & among(kind, Kind.AND, Kind.DETERMINER, Kind.PREPOSITION) & ~np.roll(joined, 1)[left]
    )
    joined[left] = is_inner(one) & is_inner(other) | single & (kind == Kind.OF) & given[left] & ~common[
        left
    ] & (passage.grammar.language != "en")
    return joined | linked, linked


def _are_names(passage: Passage, first: Ints, last: Ints, is_title: Flags, titled: Flags) -> Flags:
    """Leave out "British" and "Lord" alone, and the rest of "Prime Minister" and "Secretary of State"."""
    traits, alone = passage.traits(first), first == last
    says_nothing = has(traits, Trait.NATIVE | Trait.NOBLE | Trait.RANK | Trait.SUFFIX | Trait.EMPTY)
    says_nothing |= passage.kind[first] > Kind.ADVERB
    of_title = is_title.take(last + 1, mode="wrap") & passage.touches[last]
    of_title &= has(passage.traits(last), Trait.COMMON | Trait.NATIVE) & has(
        traits, Trait.COMMON | Trait.NATIVE
    )
    after_title = (passage.before[first] == Kind.OF) & is_title.take(first - 2, mode="wrap")
    of_title |= alone & after_title & has(traits, Trait.COMMON)
    is_name = ~(alone & says_nothing) | titled & ~has(traits, Trait.RANK)
    return is_name & ~of_title & (last - first < LONGEST_NAME)


def _full_names(
    passage: Passage, at: Ints, start: Ints, end: Ints, titled: Flags, is_linked: Flags
) -> tuple[Ints, Flags]:
    """For each mention, the one that gives its name in full: "Gordon Brown" for "Brown", if no other fits.

    A mention's words are those of `at` from `start` to `end`. The flags say which seem to be people's.
    """
    first, last, forms, size = at[start], at[end - 1], passage.form(at), end - start
    if passage.grammar.language != "en":
        # Names are inflected too: Parlament, Parlaments.
        forms = np.where(passage.term[at] >= 0, ~passage.term[at], forms)
    doc, traits, before = passage.doc[first], passage.traits(first), passage.before[first]
    key = keys_of(doc, forms, start, size)
    name, n_names = number(key)
    # Each name is written as at its first mention that is not all capitals.
    order = np.argsort(passage.case[last] == Case.UPPER, kind="stable")[::-1]
    example = order[examples(name[order], n_names)]
    has_title = (np.bincount(name, titled, n_names) > 0)[name]
    is_long = np.zeros(len(name), bool)
    is_long[example] = size[example] > 1

    def only_match(fits: Flags, firsts: Ints, n_words: int = 1) -> Ints:
        """For each mention, the one long name that fits and has it as the words from `firsts`, or -1."""
        long = np.flatnonzero(fits & is_long)
        short = index_in(keys_of(doc[long], forms, firsts[long], np.full(len(long), n_words)), key[example])
        long, short = long[short >= 0], short[short >= 0]
        match = np.full(n_names, -1)
        match[short] = long
        match[np.bincount(short, minlength=n_names) > 1] = -1
        return match[name]

    given = has(traits, Trait.GIVEN) & ~has(traits, Trait.PLACE) & ~is_linked
    is_unknown = ~has(traits, Trait.COMMON | Trait.NATIVE | Trait.PLACE)
    personal = ~is_linked & (given | has(traits, Trait.NOBLE) | is_unknown | has_title)
    personal &= ~has(passage.traits(last), Trait.BODY)
    is_place = has(traits, Trait.PLACE) & ~has_title
    is_qualified = has(traits, Trait.NATIVE | Trait.PLACE) & ~has(traits, Trait.GIVEN)
    is_thing = (before == Kind.DETERMINER) & has(traits, Trait.COMMON)
    is_where = (np.bincount(name, among(before, Kind.PREPOSITION, Kind.TO, Kind.OF), n_names) > 0)[name]
    by_surname, by_first_name = only_match(personal, end - 1), only_match(personal, start)
    # "Kim" is Kim Clijsters where "Clijsters" is commoner. "Sony" is not Sony Ericsson.
    n_by_surname = np.bincount(by_surname[by_surname >= 0], minlength=len(name))
    is_familiar = n_by_surname[by_first_name] >= np.bincount(name)[name]
    is_familiar &= (passage.case[last] == Case.CAPITAL)[by_first_name] & ~is_place
    # The first that applies and finds a match wins.
    rules = [
        (~is_place, by_surname),  # Brown
        (has_title | is_unknown, only_match(~is_linked & ~is_qualified, end - 1)),  # Mr Brown, Brosnan
        (~is_where, only_match(given, end - 1)),  # Jordan, not "in Jordan"
        (~is_place, only_match(personal & (size > 2), end - 2, 2)),  # Duncan Smith
        (is_thing, only_match(~is_linked, end - 1)),  # the Commission
        (is_thing, only_match(is_linked, start)),  # the Bank
        (titled | given | is_familiar, by_first_name),  # Sir Alex
    ]
    full = example[name]
    for applies, match in reversed(rules):
        full = np.where(applies & (match >= 0), match, full)
    full = full[full]
    is_person = personal & (size > 1) & (passage.case[first] == Case.CAPITAL) | has_title
    return full, is_person[full]
