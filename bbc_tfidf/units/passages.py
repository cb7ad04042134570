"""A corpus is read a passage at a time: a few whole documents, with an array element for each place."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from bbc_tfidf.arrays import Flags, Ints, blocks, ranges, row_numbers, starts_of
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.parallel import on_threads
from bbc_tfidf.units.classes import Kind, Trait, has
from bbc_tfidf.units.grammar import Case, Gap, Grammar, Quotes

T = TypeVar("T")
TOKENS = 1 << 18
"""In a passage: few enough for its arrays to stay in cache."""
SHORTEST_HEADLINE = 3


@dataclass(frozen=True)
class Passage:
    """Its last gap is a stop, so looking past either end, which wraps round, joins nothing."""

    grammar: Grammar
    rows: slice
    """The documents' numbers in the corpus."""
    starts: Ints
    token: Ints
    doc: Ints
    """From 0 for the passage's first."""
    kind: Ints
    case: Ints
    gap: Ints
    """What follows the word."""

    def __len__(self) -> int:
        return len(self.token)

    def traits(self, places: Ints) -> Ints:
        return self.all_traits.take(places, mode="wrap")

    def form(self, places: Ints) -> Ints:
        return self.all_forms.take(places, mode="wrap")

    def quotes(self, first: Ints, last: Ints, keeps_ending: Flags) -> Quotes:
        lengths = last - first + 1
        return Quotes(self.token[ranges(first, lengths)].astype(np.int32), starts_of(lengths), keeps_ending)

    def having(self, any_of: Trait) -> Flags:
        return has(self.all_traits, any_of)

    def words_in_docs(self, places: Ints) -> Ints:
        """One number for each pair of a place's document and its word, whatever the case."""
        return (self.doc.take(places).astype(np.int64) << 32) + self.form(places)

    def with_same_words(self, places: Ints) -> Ints:
        """All the places that hold any of these places' words."""
        wanted = np.zeros(len(self.grammar.forms), bool)
        wanted[self.form(places)] = True
        return np.flatnonzero(wanted.take(self.all_forms))

    @cached_property
    def all_forms(self) -> Ints:
        return self.grammar.form.take(self.token)

    @cached_property
    def all_traits(self) -> Ints:
        return self.grammar.classes.traits.take(self.token)

    @cached_property
    def term(self) -> Ints:
        return self.grammar.term.take(self.token)

    @cached_property
    def touches(self) -> Flags:
        """Nothing but space parts the word from the next."""
        return self.gap == Gap.SPACE

    @cached_property
    def elided(self) -> Ints:
        elided = self.grammar.elided
        return elided.take(self.token) if self.grammar.has_elisions else np.zeros(len(self), np.uint8)

    @cached_property
    def before(self) -> Ints:
        """The kind of the word before each place, or of the punctuation if there is any."""
        before = np.roll(self._across_gaps(self.kind, Kind.DETERMINER), 1)
        return np.where(self.elided > 0, self.elided, before) if self.grammar.has_elisions else before

    @cached_property
    def after(self) -> Ints:
        kind = np.where(self.elided > 0, self.elided, self.kind) if self.grammar.has_elisions else self.kind
        return self._across_gaps(np.roll(kind, -1), Kind.OF)

    def _across_gaps(self, kind: Ints, possessive: Kind) -> Ints:
        seen, parted = kind.copy(), np.flatnonzero(self.gap)
        seen[parted] = np.array([0, 0, possessive, Kind.COMMA, Kind.COMMA, Kind.STOP]).take(self.gap[parted])
        return seen

    @cached_property
    def in_headline(self) -> Flags:
        """The place is in a sentence that gives a capital to nearly every word that can have one."""
        ends = np.flatnonzero(self.gap == Gap.STOP) + 1
        firsts = np.append(0, ends)[:-1]

        def in_sentence(marked: Flags) -> Ints:
            return np.add.reduceat(marked, firsts, dtype=np.int32)

        is_open, is_lower = self.kind <= Kind.VERB, self.case == Case.LOWER
        n_open, n_lower = in_sentence(is_open), in_sentence(is_open & is_lower)
        # "She is Mary Brown of Leeds" is no headline, and nor is a list of names.
        is_prose = in_sentence(is_lower & (self.kind >= Kind.MODAL) & (self.kind <= Kind.CLAUSE)) > 0
        is_list = in_sentence(self.gap == Gap.COMMA) * 3 >= n_open
        is_title = (n_open >= SHORTEST_HEADLINE) & (n_lower * 6 < n_open) & ~is_prose & ~is_list
        is_shouted = (ends - firsts > 1) & (in_sentence(self.case == Case.UPPER) > 1)
        is_shouted &= (
            in_sentence(
                (self.case != Case.UPPER)
                & (self.kind <= Kind.PREPOSITION)
                & ~self.grammar.is_letter.take(self.token)
            )
            == 0
        )
        return np.repeat(is_title | is_shouted, ends - firsts)

    @cached_property
    def is_unsure(self) -> Flags:
        """Any word would have a capital here: it opens a sentence or a quotation, or is in a headline."""
        return self.in_headline | np.roll(self.gap >= Gap.OPENING, 1) & (self.elided == 0)


def read_passages(corpus: Corpus, grammar: Grammar, read: Callable[[Passage], T]) -> Iterator[T]:
    """What `read` makes of each passage, in order. There is always at least one."""
    parts = blocks(corpus.doc_starts(), TOKENS)
    return on_threads(lambda rows: read(passage_of(corpus, grammar, rows)), parts)


def passage_of(corpus: Corpus, grammar: Grammar, rows: slice) -> Passage:
    starts = corpus.doc_starts()[rows.start : rows.stop + 1]
    token = corpus.tokens_at()[starts[0] : starts[-1]].astype(np.intp)
    starts = starts - starts[0]
    doc, kind, case = row_numbers(starts), grammar.classes.kind.take(token), grammar.case.take(token)
    gap = np.maximum(grammar.gap_after.take(token), np.roll(grammar.gap_before.take(token), -1))
    gap[starts[starts > 0] - 1] = Gap.STOP

    # A line end is a space in wrapped text, where most lines go on in lower case, and otherwise a stop.
    ends = np.flatnonzero(gap == Gap.LINE)
    goes_on = (case[ends + 1] == Case.LOWER) & (kind[ends + 1] != Kind.FIGURE)
    is_wrapped = np.bincount(doc[ends], 2.0 * goes_on - 1, len(starts)) > 0
    gap[ends] = np.where(is_wrapped[doc[ends]] | goes_on, Gap.SPACE, Gap.STOP)
    return Passage(grammar, rows, starts, token, doc, kind, case, gap)
