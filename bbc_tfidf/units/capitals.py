"""Which words have a capital because they are part of a name, and which are titles."""

import numpy as np

from bbc_tfidf.arrays import Flags, Ints
from bbc_tfidf.units.classes import Kind, Trait, among
from bbc_tfidf.units.grammar import Case, Gap
from bbc_tfidf.units.keys import extend, repeats
from bbc_tfidf.units.passages import Passage, Words, following, previous

NOUNS_HAVE_CAPITALS = {"de"}
EVERYDAY = 5
"""On the scale of `Classes.uses`."""


def name_words(passage: Passage) -> tuple[Flags, Flags]:
    """For each place, whether it is a word of a name, and whether it is a title."""
    words = passage.words(passage.case != Case.LOWER)
    may_be = (words.kind <= Kind.PAST) | (words.kind == Kind.ADVERB) & words.have(Trait.PROPER)
    may_be &= ~words.have(Trait.NO_NAME)
    # Whether the next word has a capital too.
    adjoins = (following(words.at) == words.at + 1) & words.touches
    find = _among_nouns if passage.grammar.language in NOUNS_HAVE_CAPITALS else _own_capitals
    is_name, is_title = np.zeros(len(passage), bool), passage.kind == Kind.TITLE
    is_name[words.at] = found = find(words, may_be, adjoins)
    is_title[words.at] |= _are_titles(words, adjoins & following(found))
    is_name &= ~is_title
    is_name[_tails(words[is_name[words.at] & words.touches].moved(1))] = True
    return is_name, is_title


def _own_capitals(words: Words, may_be: Flags, adjoins: Flags) -> Flags:
    """A capital in mid-sentence is a name's. Elsewhere it takes the document or the table to say so."""
    grammar, common, is_upper = words.passage.grammar, words.have(Trait.COMMON), words.case == Case.UPPER
    is_everyday = grammar.classes.uses[words.token] >= EVERYDAY
    # Capitals throughout an everyday word are for emphasis.
    sure = ~words.is_unsure & ~(is_upper & common & is_everyday)
    # A bare singular that speaks is a name: "Apple said".
    is_subject = (words.kind == Kind.NOUN) & ~words.in_headline
    speaks = is_subject & words.touches & words.moved(1).have(Trait.SPEAKS)
    seen = sure.copy()
    seen[~sure] = words[~sure].are_among(words[sure & (words.term >= 0) | speaks & ~is_everyday])

    if grammar.language == "en":
        is_plural = (words.kind == Kind.PLURAL) & words.moved(1).have(Trait.PLURAL_VERB) & words.touches
        is_odd = ~common & ((words.kind <= Kind.PLURAL) & ~is_plural | words.have(Trait.PROPER | Trait.GIVEN))
    else:
        is_odd = words.have(Trait.PROPER) | adjoins & following(may_be & sure) | is_upper & ~words.in_headline
    name = may_be & (seen | is_odd | (words.case == Case.MIXED))
    # The same word in lower case tells against a doubtful capital, but not in "Pound said" or "Pound's".
    is_plain = ~(is_upper & ~common & ~words.in_headline) & ~(
        speaks | is_subject & (words.gap == Gap.POSSESSIVE)
    )
    doubtful = name & ~sure & is_plain
    others = words[doubtful].everywhere()
    name[doubtful] = ~words[doubtful].are_among(others[others.case == Case.LOWER])
    return _with_neighbours(words, name, may_be, adjoins, seen)


def _with_neighbours(words: Words, name: Flags, may_be: Flags, adjoins: Flags, seen: Flags) -> Flags:
    """A doubtful word goes with the name beside it. Those `seen` have a capital in mid-sentence."""
    common, given, proper = (words.have(trait) for trait in (Trait.COMMON, Trait.GIVEN, Trait.PROPER))
    is_kept, is_capital = words.term >= 0, words.case == Case.CAPITAL
    # "New York", "Deutsche Bank", "Bill Gates", "Will Smith", "Six Nations", "the Sunday Times"
    describes = ~words.in_headline & (proper | following(common & ~given) & ~words.have(Trait.ROLE))
    leads = may_be & (
        given | words.have(Trait.NOBLE | Trait.BODY) | (words.kind <= Kind.ADJECTIVE) & (seen | describes)
    )
    leads |= given & is_capital & ~words.is_unsure & (words.kind == Kind.MODAL)
    leads |= is_kept & seen & is_capital & words.are(Kind.VAGUE, Kind.FIGURE)
    leads |= is_kept & (words.kind == Kind.DATE) & (words.before == Kind.DETERMINER)
    name = name | leads & adjoins & following(name)

    # "Bank of England", "Marks & Spencer"
    link = words.moved(1)
    is_linked = words.have(Trait.BODY) & (link.kind == Kind.OF) | (link.kind == Kind.AND) & link.have(
        Trait.PARTICLE
    )
    name |= may_be & is_linked & words.touches & link.touches & (words.moved(2).case != Case.LOWER)

    # "Formula One", "Mersey TV", "Theresa May", "Mr Brown"
    ends = (words.kind == Kind.FIGURE) & is_capital
    ends |= (
        words.have(Trait.NO_NAME)
        & (words.kind == Kind.NOUN)
        & previous(is_capital & ~words.have(Trait.NATIVE))
    )
    name |= ends & is_kept & ~words.is_unsure & previous(adjoins & name)
    is_noun = (words.kind == Kind.NOUN) & (words.passage.grammar.classes.verb[words.token] < 0)
    is_surname = may_be & (~words.in_headline | proper | is_noun) | is_kept & words.have(Trait.MONTH)
    name |= is_surname & previous(adjoins & name & given & ~words.have(Trait.PLACE))
    return name | (may_be | is_surname) & previous(adjoins & (words.kind == Kind.TITLE))


def _among_nouns(words: Words, may_be: Flags, adjoins: Flags) -> Flags:
    """Where every noun has a capital, a name is one that is known, follows a title, or takes no article."""
    has_article = among(words.before, Kind.DETERMINER, Kind.VAGUE, Kind.FIGURE)
    has_article |= (words.before <= Kind.PAST) & words.follow(Trait.PREFIXED)
    is_derived = words.have(Trait.DERIVED)
    is_bare = may_be & ~is_derived & ~words.are_among(words[has_article])
    is_title = (words.kind == Kind.TITLE) | words.have(Trait.OFFICE) | is_bare & words.have(Trait.GIVEN)
    name = (
        is_bare & words.have(Trait.PROPER | Trait.GIVEN | Trait.PLACE)
        | previous(adjoins & is_title) & ~is_derived
    )
    name |= (words.case >= Case.MIXED) & ~words.in_headline
    # "Olaf Scholz", and "Europäische Union", whose adjective would have no capital outside a name.
    pair = adjoins & ~words.is_unsure & may_be & following(may_be)
    person, body = pair & is_bare & following(is_bare), pair & words.have(Trait.NATIVE)
    return may_be & words.are_among(words[name | person | previous(person)]) | body | previous(body)


def _are_titles(words: Words, leads: Flags) -> Flags:
    """President always is. General and Frenchman are where a person's name follows. `leads`: a name does."""
    two_follow = leads & following(leads)
    given = following(words.have(Trait.GIVEN) & ~words.have(Trait.PLACE))
    personal = following(~words.have(Trait.COMMON | Trait.PLACE | Trait.NATIVE)) | given & two_follow
    in_full = two_follow & personal & (given | following(following(~words.have(Trait.COMMON))))
    describes = words.have(Trait.NATIVE | Trait.ROLE) & ~words.have(Trait.GIVEN | Trait.NOBLE)
    return words.have(Trait.OFFICE) | words.have(Trait.RANK) & leads & personal | describes & in_full


def _tails(words: Words) -> Ints:
    """Of these words just after a name, those that end it: "Malcolm X", "Falcon 9", "Union européenne"."""
    letters = words[words.passage.grammar.is_letter[words.token] & (words.kind == Kind.OTHER)]
    letters = letters[~letters.touches | (letters.moved(1).case == Case.LOWER)]
    # A number must be there again, or it may be a score or a quantity.
    numbers = words[words.have(Trait.SERIAL)]
    numbers = numbers[repeats(extend(numbers.moved(-1).keys(), numbers.form)) > 1]
    adjectives = words[words.have(Trait.POSTFIXED) & (words.kind <= Kind.PAST)]
    adjectives = adjectives[adjectives.follow(Trait.BODY)]
    more = adjectives[adjectives.after <= Kind.PAST].moved(1)
    return np.concatenate([letters.at, numbers.at, adjectives.at, more.at[more.have(Trait.POSTFIXED)]])
