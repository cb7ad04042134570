"""A corpus is read a batch at a time: a few whole documents, with an array element for each place."""

from dataclasses import dataclass

import numpy as np

from bbc_tfidf.annotate.grammar import Case, Gap, Grammar, grammar_of
from bbc_tfidf.base.arrays import Flags, Ints, Strings, blocks, row_numbers
from bbc_tfidf.base.hashing import is_in
from bbc_tfidf.base.parallel import cores
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.languages.classes import Kind, Trait, has, is_kind
from bbc_tfidf.text.headlines import in_headlines

TOKENS = 1 << 18
"""In a batch: few enough for its arrays to stay in cache."""


@dataclass(frozen=True)
class Batch:
    """Each document ends in a stop, so nothing joins it to the next, nor the last place to the first."""

    grammar: Grammar
    rows: slice
    """The documents' numbers in the corpus."""
    origin: int
    """The place in the corpus from which its own places count."""
    starts: Ints
    token: Ints
    doc: Ints
    """From 0 for the batch's first."""
    kind: Ints
    case: Ints
    traits: Ints
    form: Ints
    term: Ints
    elided: Ints
    gap: Ints
    """What follows the word."""
    touches: Flags
    """That is only space."""
    before: Ints
    after: Ints
    """The kinds of its neighbours, or of the punctuation where there is any."""
    in_headline: Flags
    is_unsure: Flags
    """Any word would have a capital here: it opens a sentence or a quotation, or is in a headline."""

    def __len__(self) -> int:
        return len(self.token)

    def words(self, which: Flags | Ints) -> "Words":
        return Words(self, np.flatnonzero(which) if which.dtype == bool else which)


class Words:
    """Some places of a batch. Each of its arrays, such as `kind`, is here cut down to them on first use."""

    def __init__(self, batch: Batch, at: Ints) -> None:
        self.batch, self.at = batch, at

    def __getattr__(self, name: str) -> Ints:
        vars(self)[name] = getattr(self.batch, name).take(self.at, mode="wrap")
        return vars(self)[name]

    def __len__(self) -> int:
        return len(self.at)

    def __getitem__(self, which: Flags | Ints) -> "Words":
        return Words(self.batch, self.at.compress(which) if which.dtype == bool else self.at.take(which))

    def have(self, any_of: Trait) -> Flags:
        return has(self.traits, any_of)

    def are(self, *kinds: int) -> Flags:
        return is_kind(self.kind, *kinds)

    def spelt(self) -> Strings:
        return self.batch.grammar.forms.take(self.form)

    def are_cues(self, name: str) -> Flags:
        """Whether each is in that list of `cues`."""
        return self._marking(self.batch.grammar.cues.get(name, [])).take(self.form)

    def follow(self, any_of: Trait) -> Flags:
        """Whether the word just before has one of the traits, with only space between."""
        last = self.batch.words(self.at - 1)
        return last.have(any_of) & last.touches

    def moved(self, step: int) -> "Words":
        """The places so far on. It is for the caller to see that no stop lies between."""
        return Words(self.batch, (self.at + step) % max(len(self.batch), 1))

    def keys(self) -> Ints:
        """A number that is the same for the same word in the same document, whatever its case."""
        return (self.doc.astype(np.int64) << 32) + self.form

    def are_among(self, others: "Words") -> Flags:
        """Whether each word is also one of the others in its document."""
        return is_in(self.keys(), others.keys())

    def everywhere(self) -> "Words":
        """All the places of the batch that hold any of these words."""
        return self.batch.words(self._marking(self.form).take(self.batch.form))

    def like(self, others: "Words") -> "Words":
        """Those of these words that are spelt as any of the others."""
        return self[self._marking(others.form).take(self.form)]

    def _marking(self, forms: Ints | list[int]) -> Flags:
        marked = np.zeros(len(self.batch.grammar.forms), bool)
        marked[forms] = True
        return marked


def previous(values: Ints) -> Ints:
    """Each element's neighbour on the left, wrapping round."""
    return np.concatenate([values[-1:], values[:-1]])


def following(values: Ints) -> Ints:
    return np.concatenate([values[1:], values[:1]])


def rows_of_batches(corpus: Corpus) -> list[slice]:
    """There is always at least one."""
    starts = corpus.doc_starts()
    n_batches = cores() * -(-int(starts[-1] + 1) // (cores() * TOKENS))
    return blocks(starts, max(int(starts[-1]) // n_batches + 1, TOKENS // 2))


def batch_of(corpus: Corpus, rows: slice) -> Batch:
    grammar, starts = corpus.index(grammar_of), corpus.doc_starts()[rows.start : rows.stop + 1]
    places = slice(starts[0], starts[-1])
    token = corpus.tokens_at()[places].astype(np.intp)
    starts = starts - starts[0]
    doc, kind, case = row_numbers(starts), grammar.classes.kind.take(token), grammar.case.take(token)
    gap = np.maximum(grammar.gap_after.take(token), following(grammar.gap_before.take(token)))
    gap[corpus.sentence_ends[places]] = Gap.STOP

    elided, parted = grammar.elided.take(token), np.flatnonzero(gap != Gap.SPACE)
    marks = np.array([0, Kind.DETERMINER, Kind.COMMA, Kind.COMMA, Kind.STOP], np.uint8).take(gap[parted])
    is_plain = elided == 0
    before, after = kind.copy(), following(kind * is_plain + elided)
    # A possessive is an article to the next word, and marks its own as a noun, as "of" would.
    before[parted], after[parted] = marks, np.where(marks == Kind.DETERMINER, Kind.OF, marks)
    in_headline = in_headlines(
        gap == Gap.STOP, gap == Gap.COMMA, kind, case == Case.LOWER, case == Case.UPPER
    )
    return Batch(
        grammar,
        rows,
        int(places.start),
        starts,
        token,
        doc,
        kind,
        case,
        traits=grammar.classes.traits.take(token),
        form=grammar.form.take(token),
        term=grammar.term.take(token),
        elided=elided,
        gap=gap,
        touches=gap == Gap.SPACE,
        before=previous(before) * is_plain + elided,
        after=after,
        in_headline=in_headline,
        is_unsure=in_headline | previous(gap >= Gap.OPENING) & is_plain,
    )
