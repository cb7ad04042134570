"""Which words have a capital because they are part of a name, and which are titles."""

import numpy as np

from bbc_tfidf.annotate.batches import Batch, Words, following, previous
from bbc_tfidf.annotate.grammar import Case, Gap, join_rows
from bbc_tfidf.base.arrays import Flags, Ints, find, ranges, starts_of
from bbc_tfidf.base.hashing import extend, repeats
from bbc_tfidf.languages.classes import Kind, Trait, is_kind, set_phrases

EVERYDAY = 5
"""On the scale of `Classes.uses`."""


def name_words(batch: Batch) -> tuple[Flags, Flags, Ints]:
    """Whether each place is a word of a name, whether it is a title, and the places that open set names."""
    words = batch.words(batch.case != Case.LOWER)
    may_be = (words.kind <= Kind.PAST) | (words.kind == Kind.ADVERB) & words.have(Trait.PROPER)
    may_be &= ~words.have(Trait.NO_NAME)
    # Whether the next word has a capital too.
    adjoins = (following(words.at) == words.at + 1) & words.touches
    tell = _among_nouns if batch.grammar.language.nouns_have_capitals else _own_capitals
    is_name, is_title = np.zeros(len(batch), bool), batch.kind == Kind.TITLE
    is_name[words.at] = found = tell(words, may_be, adjoins)
    is_title[words.at] |= _are_titles(words, adjoins & following(found))
    openers, closers = _set_names(words)
    is_name[openers] = is_name[closers] = True
    is_name &= ~is_title
    is_name[_tails(words[is_name[words.at] & words.touches].moved(1))] = True
    return is_name, is_title, openers


def _set_names(words: Words) -> tuple[Ints, Ints]:
    """The first and last places of set phrases that open with these words and end with a capital."""
    words = words[words.have(Trait.OPENS_SET) & (words.after > Kind.VERB) & words.touches]
    words = words[~words.have(Trait.OFFICE) & words.moved(1).touches]
    is_long = (words.moved(2).case == Case.LOWER) & words.moved(2).touches
    last = words.batch.words(words.at + 2 + is_long)
    some = np.flatnonzero((last.case != Case.LOWER) & ~last.is_unsure & (last.at < len(words.batch)))
    first, sizes = words.at[some], 3 + is_long[some]
    spelt = join_rows(words.batch.words(ranges(first, sizes)).spelt(), starts_of(sizes), " ")
    is_set = find(spelt, set_phrases()) >= 0
    return first[is_set], last.at[some[is_set]]


def _own_capitals(words: Words, may_be: Flags, adjoins: Flags) -> Flags:
    """A capital in mid-sentence is a name's. Elsewhere it takes the document or the table to say so."""
    grammar, common, is_upper = words.batch.grammar, words.have(Trait.COMMON), words.case == Case.UPPER
    is_everyday = grammar.classes.uses[words.token] >= EVERYDAY
    # Capitals throughout an everyday word are for emphasis.
    sure = ~words.is_unsure & ~(is_upper & common & is_everyday)
    # A bare singular that speaks or acts is a name: "Apple said", "Apple unveiled a phone".
    is_subject = (words.kind == Kind.NOUN) & ~words.in_headline
    speaks = is_subject & words.touches & words.moved(1).have(Trait.SPEAKS)
    subjects = np.flatnonzero(is_subject & ~sure & common & words.touches)
    verbs = words[subjects].moved(1)
    has_object = is_kind(verbs.after, Kind.DETERMINER, Kind.VAGUE, Kind.FIGURE, Kind.CLAUSE, Kind.TITLE)
    has_object |= verbs.after <= Kind.ADJECTIVE
    speaks[subjects] |= verbs.are_cues("deeds") & has_object
    seen = sure.copy()
    seen[~sure] = words[~sure].are_among(words[sure & (words.term >= 0) | speaks & ~is_everyday])

    if grammar.language.has_word_classes:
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
    ends = words.are(Kind.FIGURE, Kind.ADVERB) & is_capital
    ends |= (
        words.have(Trait.NO_NAME)
        & (words.kind == Kind.NOUN)
        & previous(is_capital & ~words.have(Trait.NATIVE))
    )
    name |= ends & is_kept & ~words.is_unsure & previous(adjoins & name)
    is_noun = (words.kind == Kind.NOUN) & (words.batch.grammar.classes.verb[words.token] < 0)
    is_surname = may_be & (~words.in_headline | proper | is_noun) | is_kept & words.have(Trait.MONTH)
    name |= is_surname & previous(adjoins & name & given & ~words.have(Trait.PLACE))
    return name | (may_be | is_surname | (words.kind == Kind.ADVERB) & is_kept) & previous(
        adjoins & (words.kind == Kind.TITLE)
    )


def _among_nouns(words: Words, may_be: Flags, adjoins: Flags) -> Flags:
    """Where every noun has a capital, a name is one that is known, follows a title, or takes no article."""
    has_article = is_kind(words.before, Kind.DETERMINER, Kind.VAGUE, Kind.FIGURE)
    has_article |= (words.before <= Kind.PAST) & words.follow(Trait.PREFIXED)
    is_ordinary = words.have(Trait.ORDINARY)
    is_bare = may_be & ~is_ordinary & ~words.are_among(words[has_article])
    is_title = (words.kind == Kind.TITLE) | words.have(Trait.OFFICE) | is_bare & words.have(Trait.GIVEN)
    name = (
        is_bare & words.have(Trait.PROPER | Trait.GIVEN | Trait.PLACE)
        | previous(adjoins & is_title) & ~is_ordinary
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
    letters = words[words.batch.grammar.is_letter[words.token] & (words.kind == Kind.OTHER)]
    letters = letters[~letters.touches | (letters.moved(1).case == Case.LOWER)]
    # A number may be a score or a quantity, unless it is there again or completes a plain noun: "Channel 4".
    numbers = words[words.have(Trait.SERIAL)]
    nouns = numbers.moved(-1)
    completes = (
        (nouns.kind == Kind.NOUN)
        & nouns.have(Trait.COMMON)
        & ~nouns.have(Trait.PROPER | Trait.GIVEN | Trait.ROLE)
    )
    completes &= (numbers.after != Kind.PLURAL) & (nouns.case == Case.CAPITAL)
    completes &= (nouns.moved(-1).case == Case.LOWER) | ~nouns.moved(-1).touches
    numbers = numbers[
        completes & ~nouns.have(Trait.ORDINARY) | (repeats(extend(nouns.keys(), numbers.form)) > 1)
    ]
    adjectives = words[words.have(Trait.POSTFIXED) & (words.kind <= Kind.PAST)]
    adjectives = adjectives[adjectives.follow(Trait.BODY)]
    more = adjectives[adjectives.after <= Kind.PAST].moved(1)
    return np.concatenate([letters.at, numbers.at, adjectives.at, more.at[more.have(Trait.POSTFIXED)]])
