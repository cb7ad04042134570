"""Which words have a capital because they are part of a name, and which are titles."""

import numpy as np

from bbc_tfidf.arrays import Flags, Ints
from bbc_tfidf.units.classes import Kind, Trait, among, has
from bbc_tfidf.units.grammar import Case
from bbc_tfidf.units.keys import extend, is_in, repeats
from bbc_tfidf.units.passages import Passage

NOUNS_HAVE_CAPITALS = {"de"}


def name_words(passage: Passage) -> tuple[Flags, Flags]:
    """For each place, whether it is a word of a name, and whether it is a title."""
    at = np.flatnonzero(passage.case)
    is_name = np.zeros(len(passage), bool)
    is_name[at] = _own_capitals(passage, at)
    is_title = passage.kind == Kind.TITLE
    is_title[at] |= _are_titles(passage, at, is_name)
    is_name &= ~is_title
    is_name[_tails(passage, np.flatnonzero(is_name & passage.touches) + 1)] = True
    return is_name, is_title


def _own_capitals(passage: Passage, at: Ints) -> Flags:
    """A capital in mid-sentence is a name's. Elsewhere it takes the document or the table to say so."""
    grammar, kind, traits = passage.grammar, passage.kind[at], passage.traits(at)
    common, given, proper = (has(traits, trait) for trait in (Trait.COMMON, Trait.GIVEN, Trait.PROPER))
    is_upper, in_headline, is_kept = (
        passage.case[at] == Case.UPPER,
        passage.in_headline[at],
        passage.term[at] >= 0,
    )
    may_be = (kind <= Kind.PAST) | (kind == Kind.ADVERB) & (proper | ~common)
    may_be &= is_kept & ~has(traits, Trait.NO_NAME)
    touches_next = (np.roll(at, -1) == at + 1) & passage.touches[at]
    touches_last = np.roll(touches_next, 1)
    is_plain = passage.case[at] == Case.CAPITAL
    # Capitals throughout an everyday word are for emphasis.
    sure = ~passage.is_unsure[at] & ~(is_upper & common & (grammar.classes.uses[passage.token[at]] > 3))
    word = passage.words_in_docs(at)
    if grammar.language in NOUNS_HAVE_CAPITALS:
        return _among_nouns(passage, at, may_be, touches_next)

    seen = np.zeros(len(at), bool)
    seen[~sure] = is_in(word[~sure], word[is_kept & sure])
    if grammar.language == "en":
        looks_proper = ~common & ((kind <= Kind.PLURAL) | proper | given)
    else:
        looks_proper = proper & ~common | touches_next & np.roll(may_be & sure, -1) | is_upper & ~in_headline
    looks_proper |= passage.case[at] == Case.MIXED
    name = may_be & (sure | seen | looks_proper)
    doubtful = np.flatnonzero(name & ~sure)
    name[doubtful] = (
        ~_seen_in_lower_case(passage, at[doubtful]) | (is_upper & ~in_headline & ~common)[doubtful]
    )

    # A doubtful word goes with the name beside it: "Bill Gates", "New York", "Theresa May", "the Sunday Times".
    describes = ~in_headline & (proper | np.roll(common & ~given, -1) & ~has(traits, Trait.ROLE))
    leads = given | has(traits, Trait.NOBLE | Trait.BODY) | (kind <= Kind.ADJECTIVE) & (seen | describes)
    leads = may_be & leads | is_kept & (sure | seen) & (
        among(kind, Kind.VAGUE, Kind.FIGURE) & is_plain | given & (kind != Kind.DATE)
    )
    leads |= is_kept & (kind == Kind.DATE) & (passage.before[at] == Kind.DETERMINER)
    name |= leads & touches_next & np.roll(name, -1)
    # "Formula One", "Mersey TV"
    is_end = (kind == Kind.FIGURE) & is_plain | has(traits, Trait.NO_NAME) & (kind == Kind.NOUN) & ~np.roll(
        is_upper | has(traits, Trait.NATIVE), 1
    )
    name |= is_end & is_kept & sure & touches_last & np.roll(name, 1)
    then_capital = passage.case.take(at + 2, mode="wrap") != Case.LOWER
    name |= may_be & has(traits, Trait.BODY) & (passage.after[at] == Kind.OF) & then_capital
    name |= (
        may_be & (passage.after[at] == Kind.AND) & has(passage.traits(at + 1), Trait.PARTICLE) & then_capital
    )
    follows = touches_last & np.roll(name & given & ~has(traits, Trait.PLACE) | (kind == Kind.TITLE), 1)
    is_surname = may_be & (
        ~in_headline
        | proper
        | np.roll(kind == Kind.TITLE, 1)
        | (kind == Kind.NOUN) & (grammar.classes.verb[passage.token[at]] < 0)
    )
    return name | follows & (is_surname | is_kept & has(traits, Trait.MONTH))


def _among_nouns(passage: Passage, at: Ints, may_be: Flags, touches_next: Flags) -> Flags:
    """Where every noun has a capital, a name is one that is known, follows a title, or takes no article."""
    traits, word, before = passage.traits(at), passage.words_in_docs(at), passage.before[at]
    inflected = (before <= Kind.PAST) & has(passage.traits(at - 1), Trait.PREFIXED)
    has_article = among(before, Kind.DETERMINER, Kind.VAGUE, Kind.FIGURE) | inflected
    plain = may_be & ~has(traits, Trait.DERIVED) & ~is_in(word, word[has_article])
    known = has(traits, Trait.PROPER | Trait.GIVEN | Trait.PLACE) & ~has(traits, Trait.COMMON)
    is_acronym = (passage.case[at] >= Case.MIXED) & ~passage.in_headline[at]
    sure = ~passage.is_unsure[at]
    given = plain & has(traits, Trait.GIVEN)
    titled = np.roll(touches_next & ((passage.kind[at] == Kind.TITLE) | has(traits, Trait.OFFICE) | given), 1)
    # "Olaf Scholz", and "Europäische Union", whose adjective would have no capital outside a name.
    pair = touches_next & sure & np.roll(may_be, -1) & (plain & np.roll(plain, -1))
    pair |= touches_next & sure & may_be & has(traits, Trait.NATIVE) & np.roll(may_be, -1)
    name = may_be & (plain & known | is_acronym | titled & ~has(traits, Trait.DERIVED))
    name |= pair & plain | np.roll(pair & plain, 1)
    return may_be & is_in(word, word[name]) | pair | np.roll(pair, 1)


def _seen_in_lower_case(passage: Passage, places: Ints) -> Flags:
    """Whether each place's document also has its word with no capital."""
    lower = passage.with_same_words(places)
    lower = lower[passage.case[lower] == Case.LOWER]
    return is_in(passage.words_in_docs(places), passage.words_in_docs(lower))


def _are_titles(passage: Passage, at: Ints, is_name: Flags) -> Flags:
    """President always is. General and Frenchman are where a person's name follows."""
    traits, second, third = (passage.traits(at + i) for i in range(3))
    leads = passage.touches[at] & is_name.take(at + 1, mode="wrap")
    two_follow = leads & passage.touches.take(at + 1, mode="wrap") & is_name.take(at + 2, mode="wrap")
    given = has(second, Trait.GIVEN) & ~has(second, Trait.PLACE)
    personal = ~has(second, Trait.COMMON | Trait.PLACE | Trait.NATIVE) | given & two_follow
    in_full = two_follow & personal & (given | ~has(third, Trait.COMMON))
    describes = has(traits, Trait.NATIVE | Trait.ROLE) & ~has(traits, Trait.GIVEN | Trait.NOBLE)
    return has(traits, Trait.OFFICE) | has(traits, Trait.RANK) & leads & personal | describes & in_full


def _tails(passage: Passage, at: Ints) -> Ints:
    """Of these places just after a name, those that end it: "Falcon 9", "Malcolm X", "Union européenne"."""
    kind = passage.kind[at]
    is_letter = passage.grammar.is_letter[passage.token[at]] & (kind == Kind.OTHER)
    is_letter &= ~passage.touches[at] | (passage.case.take(at + 1, mode="wrap") == Case.LOWER)
    is_adjective = has(passage.traits(at), Trait.POSTFIXED) & has(passage.traits(at - 1), Trait.BODY)
    # A number must be there each time, or it is a score or a quantity.
    numbers = at[(kind == Kind.FIGURE) & has(passage.traits(at), Trait.SERIAL)]
    n_pairs = repeats(extend(passage.words_in_docs(numbers - 1), passage.form(numbers)))
    adjectives = at[is_adjective & (kind <= Kind.PAST)]
    more = (
        adjectives[
            (passage.after[adjectives] <= Kind.PAST) & has(passage.traits(adjectives + 1), Trait.POSTFIXED)
        ]
        + 1
    )
    return np.concatenate([at[is_letter], adjectives, more, numbers[n_pairs > 1]])
