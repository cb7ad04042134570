"""Which mentions in a document are of one name."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.annotate.batches import Words
from bbc_tfidf.annotate.grammar import Case, Gap, join_rows
from bbc_tfidf.base.arrays import Flags, Ints, encode, ranges, starts_of
from bbc_tfidf.base.hashing import extend, index_in, is_in, keys_of, least, number
from bbc_tfidf.languages.classes import Kind, Trait, is_kind


class _Names:
    """Mentions, each the `words` from a `start` to an `end`. Those that are alike are one name."""

    def __init__(self, words: Words, start: Ints, end: Ints) -> None:
        self.start, self.end, self.doc, self.forms = start, end, words.doc[start], words.form
        if words.batch.grammar.language.inflects_names:
            self.forms = np.where(words.term >= 0, ~words.term, words.form)
        self.in_heading = _in_first_sentence(words[start])
        keys = keys_of(self.doc, self.forms, start, end - start)
        self.name, self.n_names = number(keys)
        # Each name is written as at its first mention that is not in the capitals of a headline or dateline.
        order = np.argsort(((words.case == Case.UPPER) & words.is_unsure)[start], kind="stable")
        self.example = order[least(np.arange(len(order)), self.name[order], self.n_names)]
        self.keys, self.long = keys[self.example], self.example[(end - start)[self.example] > 1]

    def count(self, marked: Flags) -> Ints:
        """For each mention, how many of its name's are marked."""
        return np.bincount(self.name[marked], minlength=self.n_names).take(self.name)

    def come_after(self, match: Ints) -> Flags:
        """Whether each name comes only after its match, or in the heading, which may use a short form."""
        return self.count((np.arange(len(match)) < match) & ~self.in_heading) == 0

    def longer_names(self, firsts: Ints, n_words: int = 1) -> tuple[Ints, Ints]:
        """Pairs of a longer name's mention, and the name that its words from `firsts` make alone."""
        long = self.long[(self.end - self.start)[self.long] > n_words]
        short = index_in(
            keys_of(self.doc[long], self.forms, firsts[long], np.full(len(long), n_words)), self.keys
        )
        return long[short >= 0], short[short >= 0]

    def contractions(self, words: Words, may_be: Flags) -> Iterator[tuple[Ints, Ints]]:
        """As `longer_names`, for the name that is its words run together, and then for its initials."""
        sizes, (initial, length) = (
            self.end - self.start,
            words.batch.grammar.letters.take(words.form, axis=1),
        )
        short = self.example[(may_be & (sizes == 1))[self.example]]
        opening, n_letters = (
            (self.doc.astype(np.int64) << 32) + (initial[self.start] << 12),
            starts_of(length),
        )
        n_letters = n_letters[self.end] - n_letters[self.start]
        for each, wanted in [(None, n_letters), (1, sizes)]:
            # Only those with the right first letter and length are spelt out.
            long = self.long[is_in((opening + wanted)[self.long], (opening + n_letters)[short])]
            some = short[is_in((opening + n_letters)[short], (opening + wanted)[long])]
            parts = pc.utf8_slice_codeunits(words[ranges(self.start[long], sizes[long])].spelt(), 0, each)
            joined = join_rows(parts, starts_of(sizes[long]), "")
            code, _ = encode(pa.concat_arrays([joined, words[self.start[some]].spelt()]))
            found = index_in(*np.split(extend(self.doc[np.append(long, some)], code), [len(long)]))
            yield long[found >= 0], self.name[some[found[found >= 0]]]

    def only(self, longer_names: tuple[Ints, Ints], fits: Flags, rivals: Flags | None = None) -> Ints:
        """For each mention, the holder of its name that fits, or -1 unless it is the only one."""
        long, short = longer_names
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
    given = first.have(Trait.GIVEN) & ~first.have(Trait.PLACE | Trait.RANK) & ~is_linked
    # "South Africa" is no one's name, and "Pierce Brosnan" may be.
    is_possible = (
        ~is_linked
        & ~last.have(Trait.BODY)
        & ~(last.have(Trait.ORDINARY) & first.have(Trait.COMMON))
        & (first.have(Trait.GIVEN) | ~first.have(Trait.NATIVE | Trait.PLACE))
    )
    is_likely = is_possible & (given | first.have(Trait.NOBLE) | is_unknown) | has_title & ~is_linked
    # Two names side by side make no third: "Is Blair Labour's best?", "In Las Vegas Microsoft spoke".
    is_second = first.are_among(last[names.long]) & ~given & ~has_title
    is_second[names.longer_names(start, 2)[0]] = True
    is_possible, is_likely = is_possible & ~is_second, is_likely & ~is_second
    is_place = first.have(Trait.PLACE) & ~has_title
    is_thing = (first.before == Kind.DETERMINER) & first.have(Trait.COMMON | Trait.BODY)
    is_thing &= ~first.have(Trait.ORDINARY)
    is_within = is_kind(first.before, Kind.PREPOSITION, Kind.TO, Kind.OF) & (end - start == 1)
    if "within" in words.batch.grammar.cues:  # "In Jordan" is a place, but "for Jordan" may be anyone.
        is_within[is_within] = first[is_within].moved(-1).are_cues("within")
    is_where = names.count(is_within) > 0
    speaks = (names.count(last.moved(1).have(Trait.SPEAKS) & last.touches) > 0) & ~first.have(Trait.COMMON)

    at_end, at_start = names.longer_names(end - 1), names.longer_names(start)
    by_surname, by_first_name = names.only(at_end, is_likely, is_possible), names.only(at_start, is_likely)
    # "Kim" is Kim Clijsters where "Clijsters" is as common. "Sony" is not Sony Ericsson.
    n_by_surname = np.bincount(by_surname[by_surname >= 0], minlength=len(start))
    is_familiar = n_by_surname[by_first_name] >= np.bincount(names.name)[names.name]
    is_familiar &= (last.case == Case.CAPITAL)[by_first_name] & ~is_place
    is_head_first = is_linked | last.have(Trait.POSTFIXED)  # Parlement européen
    by_head = np.maximum(names.only(at_end, ~is_head_first), names.only(at_start, is_head_first))
    by_start = _firms(names, at_start, first, last, ~is_linked & ~is_second)
    run_together, initials = names.contractions(words, ~first.have(Trait.COMMON) | (first.case == Case.UPPER))
    by_initials = names.only(initials, ~(is_likely & (end - start == 2)) & ~has_title)
    # Two initials may fit by chance.
    is_acronym = (first.case >= Case.MIXED) & ((end - start > 2)[by_initials] | names.come_after(by_initials))
    has_particle = first.have(Trait.PARTICLE) & (end - start == 2)
    whole = names.long[(last.follow(Trait.PARTICLE) & ~has_particle & is_likely)[names.long]]
    by_particle = np.full(len(start), -1)
    by_particle[has_particle] = np.append(whole, -1)[index_in(last[has_particle].keys(), last[whole].keys())]
    # The first rule that applies and finds a match wins.
    rules = [
        (~is_place, by_surname),  # Brown
        (has_title | is_unknown, names.only(at_end, is_possible, is_likely)),  # Mr Brown, Brosnan
        (~is_where, names.only(at_end, given, is_likely)),  # Jordan, but not "in Jordan"
        (speaks & ~is_place, names.only(at_end, ~is_linked, is_likely)),  # Healey said
        (
            ~is_place & (has_title | ~given),
            names.only(names.longer_names(end - 2, 2), is_likely),
        ),  # Duncan Smith
        (has_particle, by_particle),  # Van Nistelrooy
        (is_thing & (by_head < names.example[names.name]), by_head),  # the Bank, once it has been named
        (titled | given | is_familiar, by_first_name),  # Sir Alex
        (is_unknown & ~is_where & ~has_title, by_start),  # Merrill
        (~has_title, names.only(run_together, ~is_linked)),  # TimeWarner
        (is_acronym, by_initials),  # IMF
    ]
    own = full = names.example[names.name]
    for applies, match in reversed(rules):
        full = np.where(applies & (match >= 0), match, full)
    full = _without_spouses(first, own, full[full])
    return full, (is_likely & (end - start > 1) & (first.case == Case.CAPITAL) | has_title)[full]


def _firms(names: _Names, longer_names: tuple[Ints, Ints], first: Words, last: Words, may_be: Flags) -> Ints:
    """For each mention, that of the firm or club whose first word it is, or -1.

    "Merrill Lynch" and "Harnby Rovers" have short forms, but not "the Sony PlayStation" or "Google Chrome".
    """
    is_tail = (last.kind == Kind.PLURAL) | last.have(Trait.BODY)
    is_tail[names.long] |= last[names.long].are_cues("tails")
    is_thing = last.have(Trait.COMMON) & last.have(Trait.THING) | (
        names.count(first.before == Kind.DETERMINER) > 0
    )
    is_firm = may_be & (is_tail | ~is_thing) & (last.case == Case.CAPITAL)
    match = names.only(longer_names, is_firm, ~is_firm)
    is_short = names.come_after(match) & (first.case == Case.CAPITAL)
    return np.where(is_short & (is_tail[match] | (np.bincount(names.name)[names.name] > 1)), match, -1)


def _in_first_sentence(words: Words) -> Flags:
    batch = words.batch
    stops = np.flatnonzero(batch.gap == Gap.STOP)
    return words.at <= np.append(stops, 0)[np.searchsorted(stops, batch.starts)][words.doc]


def _without_spouses(first: Words, own: Ints, full: Ints) -> Ints:
    """Mr Blair and Mrs Blair are two people. The rarer of them keeps just the surname."""
    is_man, is_woman = first.follow(Trait.MALE), first.follow(Trait.FEMALE)
    n_men, n_women = (np.bincount(full, marked, len(full))[full] for marked in (is_man, is_woman))
    is_other = np.where(n_women > n_men, is_man, is_woman) & (n_men > 0) & (n_women > 0)
    return np.where(is_other, own, full)
