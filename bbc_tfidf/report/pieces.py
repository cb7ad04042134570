"""What themes and trends are found in: the documents or, where a few long ones are too few, their pieces."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from bbc_tfidf.base.arrays import Ints, runs
from bbc_tfidf.corpus import Corpus, build_corpus
from bbc_tfidf.corpus.pieces import pieces_of
from bbc_tfidf.corpus.tally import Tally
from bbc_tfidf.report.counting import Totals
from bbc_tfidf.report.kept import CORPUS, Key
from bbc_tfidf.report.workspace import StepRunner, Workspace

PIECES = Key[Corpus]("pieces")
LONG = 1000
"""Words in a long document."""
SIZES, ENOUGH = (1000, 500, 200, 100), 100
"""Pieces have the most of these words that makes enough of them."""
STRETCHES = 20
"""The page's charts follow a document from start to end in so many steps."""


@dataclass(frozen=True)
class Units:
    key: Key[Corpus]
    words: Tally
    sizes: list[int]
    """How many each part of the corpus has."""
    longest: int = 0
    """The most pieces that a document has, if there are few enough documents to follow each through."""
    piece_words: int | None = None
    """Only where the report split the documents unasked."""

    @staticmethod
    def merge(parts: "list[Units]") -> "Units":
        words, sizes = Tally.merge([part.words for part in parts]), [n for part in parts for n in part.sizes]
        return Units(parts[0].key, words, sizes, max(part.longest for part in parts), parts[0].piece_words)


def find_units(work: Workspace, runner: StepRunner, totals: Totals) -> Units:
    from bbc_tfidf.themes.grouping import FEWEST_DOCS  # It needs SciPy, which --tables-only does not.

    settings, n_docs, n_words = work.settings, totals.amounts["unsplit"], totals.amounts["all_words"]
    numbers = range(len(totals.sizes))
    if settings.split is not None and n_docs < FEWEST_DOCS:
        longest = runner.reduce(partial(_longest, work), numbers, _largest, "Parts")
        return Units(CORPUS, totals.words, totals.sizes, longest)
    n_docs, n_needed = sum(totals.sizes), 2 * settings.themes if settings.themes else FEWEST_DOCS
    if settings.split is not None or n_docs >= min(n_needed, FEWEST_DOCS) or n_words < LONG * n_docs:
        return Units(CORPUS, totals.words, totals.sizes)
    size = next((size for size in SIZES if n_words >= ENOUGH * size), SIZES[-1])
    return runner.reduce(partial(_split, work, size), numbers, Units.merge, "Parts")


def _largest(numbers: list[int]) -> int:
    return max(numbers)


def _longest(work: Workspace, number: int) -> int:
    return int(work.kept[CORPUS.of(number)].docs["part"].to_numpy().max(initial=0))


def _split(work: Workspace, size: int, number: int) -> Units:
    recipe = work.settings.recipe
    pieces = pieces_of(work.kept[CORPUS.of(number)], size, recipe)
    work.kept[PIECES.of(number)] = corpus = build_corpus(pieces, recipe)
    words = Tally.of(corpus.counts, corpus.occurrences())
    return Units(PIECES, words, [len(pieces)], int(pieces["part"].to_numpy().max(initial=0)), size)


def steps_of(corpus: Corpus, n_steps: int) -> Ints:
    """How far through its document each piece lies, from 0, so that short and long ones end together."""
    part, edges = corpus.docs["part"].to_numpy(), runs(corpus.docs["parent"].factorize()[0])
    return (2 * part - 1) * n_steps // (2 * part[edges[1:] - 1].repeat(np.diff(edges)))
