"""Which mentions in a document are of one name."""

import numpy as np

from bbc_tfidf.arrays import Flags, Ints
from bbc_tfidf.units.classes import Kind, Trait, among
from bbc_tfidf.units.grammar import Case
from bbc_tfidf.units.keys import index_in, keys_of, number
from bbc_tfidf.units.passages import Words


class _Names:
    """Mentions, each the `words` from a `start` to an `end`. Those that are alike are one name."""

    def __init__(self, words: Words, start: Ints, end: Ints) -> None:
        self.start, self.end, self.doc, self.forms = start, end, words.doc[start], words.form
        if words.passage.grammar.language != "en":
            # Names are inflected too: Parlament, Parlaments.
            self.forms = np.where(words.term >= 0, ~words.term, words.form)
        keys = keys_of(self.doc, self.forms, start, end - start)
        self.name, self.n_names = number(keys)
        # Each name is written as at its first mention that is not in the capitals of a headline or dateline.
        order = np.argsort(((words.case == Case.UPPER) & words.is_unsure)[start], kind="stable")
        self.example = order[index_in(np.arange(self.n_names), self.name[order])]
        self.keys, self.long = keys[self.example], self.example[(end - start)[self.example] > 1]

    def count(self, marked: Flags) -> Ints:
        """For each mention, how many of its name's are marked."""
        return np.bincount(self.name, marked, self.n_names)[self.name]

    def holders(self, firsts: Ints, n_words: int = 1) -> tuple[Ints, Ints]:
        """Pairs of a longer name's mention, and the name that its words from `firsts` make alone."""
        long = self.long[(self.end - self.start)[self.long] > n_words]
        short = index_in(
            keys_of(self.doc[long], self.forms, firsts[long], np.full(len(long), n_words)), self.keys
        )
        return long[short >= 0], short[short >= 0]

    def only(self, holders: tuple[Ints, Ints], fits: Flags, rivals: Flags | None = None) -> Ints:
        """For each mention, the holder of its name that fits, or -1 unless it is the only one."""
        long, short = holders
        match = np.full(self.n_names, -1)
        match[short[fits[long]]] = long[fits[long]]
        match[np.bincount(short, (fits if rivals is None else fits | rivals)[long], self.n_names) > 1] = -1
        return match[self.name]


def full_names(words: Words, start: Ints, end: Ints, titled: Flags, is_linked: Flags) -> tuple[Ints, Flags]:
    """For each mention, the one that gives its name in full, and whether that seems to be a person's.

    A mention is the `words` from its `start` to its `end`. It may follow a title, or hold "of" or the like.
    """
    names, first, last = _Names(words, start, end), words[start], words[end - 1]
    has_title, is_unknown = names.count(titled) > 0, ~first.have(Trait.COMMON | Trait.NATIVE | Trait.PLACE)
    given = first.have(Trait.GIVEN) & ~first.have(Trait.PLACE) & ~is_linked
    # "South Africa" is no one's name, and "Pierce Brosnan" may be.
    is_possible = (
        ~is_linked
        & ~last.have(Trait.BODY)
        & (first.have(Trait.GIVEN) | ~first.have(Trait.NATIVE | Trait.PLACE))
    )
    is_likely = is_possible & (given | first.have(Trait.NOBLE) | is_unknown) | has_title & ~is_linked
    # Two names side by side make no third: "Is Blair Labour's best?", "In Las Vegas Microsoft spoke".
    is_second = first.are_among(last[names.long]) & ~given & ~has_title
    is_second[names.holders(start, 2)[0]] = True
    is_possible, is_likely = is_possible & ~is_second, is_likely & ~is_second
    is_place = first.have(Trait.PLACE) & ~has_title
    is_thing = (first.before == Kind.DETERMINER) & first.have(Trait.COMMON)
    is_where = names.count(among(first.before, Kind.PREPOSITION, Kind.TO, Kind.OF)) > 0

    at_end, at_start = names.holders(end - 1), names.holders(start)
    by_surname, by_first_name = names.only(at_end, is_likely, is_possible), names.only(at_start, is_likely)
    # "Kim" is Kim Clijsters where "Clijsters" is as common. "Sony" is not Sony Ericsson.
    n_by_surname = np.bincount(by_surname[by_surname >= 0], minlength=len(start))
    is_familiar = n_by_surname[by_first_name] >= np.bincount(names.name)[names.name]
    is_familiar &= (last.case == Case.CAPITAL)[by_first_name] & ~is_place
    by_head = np.maximum(names.only(at_end, ~is_linked), names.only(at_start, is_linked))
    # The first rule that applies and finds a match wins.
    rules = [
        (~is_place, by_surname),  # Brown
        (has_title | is_unknown, names.only(at_end, is_possible, is_likely)),  # Mr Brown, Brosnan
        (~is_where, names.only(at_end, given, is_likely)),  # Jordan, but not "in Jordan"
        (~is_place & (has_title | ~given), names.only(names.holders(end - 2, 2), is_likely)),  # Duncan Smith
        (is_thing & (by_head < names.example[names.name]), by_head),  # the Bank, once it has been named
        (titled | given | is_familiar, by_first_name),  # Sir Alex
    ]
    own = full = names.example[names.name]
    for applies, match in reversed(rules):
        full = np.where(applies & (match >= 0), match, full)
    full = _without_spouses(first, own, full[full])
    return full, (is_likely & (end - start > 1) & (first.case == Case.CAPITAL) | has_title)[full]


def _without_spouses(first: Words, own: Ints, full: Ints) -> Ints:
    """Mr Blair and Mrs Blair are two people. The rarer of them keeps just the surname."""
    is_man, is_woman = first.follow(Trait.MALE), first.follow(Trait.FEMALE)
    n_men, n_women = (np.bincount(full, marked, len(full))[full] for marked in (is_man, is_woman))
    is_other = np.where(n_women > n_men, is_man, is_woman) & (n_men > 0) & (n_women > 0)
    return np.where(is_other, own, full)
