"""Documents as themes see them: tf-idf without empty words or boilerplate, by what a sample knows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_matrix

from bbc_tfidf.base.arrays import Flags, Floats, Ints, Strings, blocks, count_codes, find, row_numbers
from bbc_tfidf.base.hashing import is_in, repeats, scramble
from bbc_tfidf.base.parallel import on_threads
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.languages.empty import is_empty
from bbc_tfidf.themes.boilerplate import count_boilerplate, find_boilerplate, many_of
from bbc_tfidf.weighting.matrix import sparse
from bbc_tfidf.weighting.products import first_alike
from bbc_tfidf.weighting.weights import normalise

T = TypeVar("T")
BLOCK = 1 << 18
"""Entries in a unit of work."""
PLENTY = 30
LITTLE, LITTLE_SHARE = 5, 0.2
"""A document that has less than both outside boilerplate, in kept words, is a copy with a few changes."""


@dataclass(frozen=True)
class Space:
    terms: Strings
    """All those of the sample. The next two arrays end with an element for any other term."""
    idf: Floats
    column: Ints
    """Only a term that two documents share has one. The others have -1."""
    boilerplate: Ints
    copied: Ints
    """The keys of the texts that the sample has many copies of."""

    @property
    def n_columns(self) -> int:
        return int(self.column.max()) + 1

    def vectors(self, counts: csr_matrix, known_as: Ints) -> csr_matrix:
        """Rows that had length 1 before they lost the terms with no column."""
        term = known_as.take(counts.indices)
        weight = normalise((1 + np.log(counts.data)) * self.idf.take(term), counts.indptr, "l2")
        column = self.column.take(term)
        kept = np.flatnonzero(column >= 0)
        starts = np.searchsorted(kept, counts.indptr)
        return sparse(weight.take(kept).astype(np.float32), column.take(kept), starts, self.n_columns)

    def over_blocks(self, corpus: Corpus, work: Callable[[slice, csr_matrix, Flags], T]) -> list[T]:
        """`work(rows, their vectors, which are among many copies)` for each run of a corpus's rows."""
        known_as = find(corpus.lexicon.terms, self.terms)

        def on_block(rows: slice) -> T:
            counts, is_copy = own_counts(corpus, rows, known_as, self.boilerplate)
            vectors = self.vectors(counts, known_as)
            return work(rows, vectors, is_copy | is_in(_keys(vectors), self.copied))

        return list(on_threads(on_block, blocks(corpus.counts.starts, BLOCK)))


@dataclass(frozen=True)
class Sample:
    space: Space
    counts: csr_matrix
    """Of each term in each document, outside boilerplate."""
    vectors: csr_matrix
    is_copy: Flags
    """It is one of many."""
    rows: Ints
    """The documents to learn from: one of each set of copies, and none of a much copied text."""


def own_counts(corpus: Corpus, rows: slice, known_as: Ints, boilerplate: Ints) -> tuple[csr_matrix, Flags]:
    """The counts outside boilerplate, and which documents have so little else that they keep it."""
    block = corpus.counts.block(rows)
    counts = sparse(block.count.astype(np.float32), block.term, block.starts, len(known_as))
    if not len(boilerplate):
        return counts, np.zeros(len(block.rows), bool)
    inside = count_boilerplate(corpus, rows, known_as, boilerplate)
    is_copy = block.lengths - inside.sum(axis=1).A1 < np.minimum(LITTLE, LITTLE_SHARE * block.lengths)
    inside.data[is_copy[row_numbers(inside.indptr)]] = 0
    return counts - inside, is_copy


def _keys(vectors: csr_matrix) -> Ints:
    """A number that is the same for rows with the same terms."""
    sums = np.append(np.uint64(0), np.cumsum(scramble(vectors.indices)))
    return np.diff(sums.take(vectors.indptr))


def read_sample(corpus: Corpus) -> Sample:
    lexicon, everything = corpus.lexicon, slice(0, len(corpus))
    own = np.arange(len(lexicon.terms))
    counts, is_copy = own_counts(corpus, everything, own, np.zeros(0, np.uint64))
    n_copies = np.bincount(first_alike(counts), minlength=len(corpus))
    used = (n_copies > 0) & (corpus.counts.lengths > 0)
    used = narrowed(used, n_copies < many_of(int(used.sum())))

    boilerplate = find_boilerplate(corpus, used)
    stripped, has_little = own_counts(corpus, everything, own, boilerplate)
    if leaves_enough(used, ~has_little):
        counts, is_copy, used = stripped, has_little, used & ~has_little
    else:
        boilerplate = boilerplate[:0]

    df, n_docs = count_codes(counts[used].indices, len(own)), used.sum()
    idf = np.log((n_docs + 1) / np.maximum(np.append(df, 0), 1))
    shared = np.flatnonzero(df > 1)
    if len(shared):
        words = lexicon.words.take(lexicon.commonest(corpus.word_counts())[shared])
        idf[shared[is_empty(words, corpus.recipe.language)]] = 0
    has_column = np.append(df > 1, False) & (idf > 0)
    column = np.where(has_column, np.cumsum(has_column) - 1, -1)
    space = Space(lexicon.terms, idf, column, boilerplate, copied=boilerplate[:0])
    vectors = space.vectors(counts, own)
    keys = _keys(vectors)
    is_many = repeats(keys) >= many_of(int(n_docs))
    rows = np.flatnonzero(used & (np.diff(vectors.indptr) > 0))
    return Sample(replace(space, copied=np.unique(keys[is_many])), counts, vectors, is_copy | is_many, rows)


def leaves_enough(used: Flags, kept: Flags) -> bool:
    """Where nearly all the documents are copies or boilerplate, those are what the collection is about."""
    return bool((used & kept).sum() > min(PLENTY, used.sum() / 2))


def narrowed(used: Flags, kept: Flags) -> Flags:
    return used & kept if leaves_enough(used, kept) else used
