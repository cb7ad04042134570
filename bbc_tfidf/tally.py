"""What some documents add to a corpus's vocabulary. The tallies of its parts merge into the corpus's own."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow as pa

from bbc_tfidf.arrays import Ints, encode, examples, find, first_maxima, row_numbers, runs
from bbc_tfidf.counts import Counts, Occurrences, count
from bbc_tfidf.text.lexicon import Lexicon, build_lexicon

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Collection:
    """All that weighting needs to know of the documents as a whole."""

    n_docs: int
    n_tokens: int
    df: Ints
    """For each term of the counts that are being weighed."""

    @property
    def mean_length(self) -> float:
        return max(self.n_tokens, 1) / self.n_docs

    @staticmethod
    def of(counts: Counts) -> "Collection":
        return Collection(len(counts.rows), int(counts.lengths.sum()), counts.df)


@dataclass(frozen=True)
class Tally:
    lexicon: Lexicon
    word_counts: Ints
    collection: Collection

    @staticmethod
    def of(counts: Counts, found: Occurrences) -> "Tally":
        return Tally(found.lexicon, found.word_counts(), Collection.of(counts))

    @staticmethod
    def merge(tallies: "list[Tally]") -> "Tally":
        lexicons = [tally.lexicon for tally in tallies]
        spelling, words = encode(pa.concat_arrays([lexicon.words for lexicon in lexicons]))
        terms = pa.concat_arrays([lexicon.terms.take(lexicon.term_of) for lexicon in lexicons])
        merged, number = build_lexicon(words, terms.take(examples(spelling, len(words))))

        word_counts, df = np.zeros(len(merged.words), np.int64), np.zeros(len(merged.terms), np.int64)
        ends = np.cumsum([len(lexicon.words) for lexicon in lexicons])
        for tally, word in zip(tallies, np.split(number[spelling], ends[:-1]), strict=True):
            word_counts[word] += tally.word_counts
            df[merged.term_of[word[runs(tally.lexicon.term_of)[:-1]]]] += tally.collection.df
        n_docs = sum(tally.collection.n_docs for tally in tallies)
        n_tokens = sum(tally.collection.n_tokens for tally in tallies)
        return Tally(merged, word_counts, Collection(n_docs, n_tokens, df))

    def term_numbers(self, lexicon: Lexicon) -> Ints:
        """The number here of each of another lexicon's terms, or -1."""
        own = lexicon is self.lexicon
        return np.arange(len(lexicon.terms)) if own else find(lexicon.terms, self.lexicon.terms)

    def collection_for(self, lexicon: Lexicon) -> Collection:
        """These totals, with a df for each of another lexicon's terms."""
        df = np.append(self.collection.df, 0)[self.term_numbers(lexicon)]
        return Collection(self.collection.n_docs, self.collection.n_tokens, df)


@dataclass(frozen=True)
class GroupWords:
    """How often each group of documents uses each spelling. Those of a corpus's parts add up."""

    matrix: "csr_array"

    @staticmethod
    def of(found: Occurrences, group: Ints, n_groups: int, whole: Lexicon) -> "GroupWords":
        """Given each document's group, and the lexicon of the whole corpus."""
        from scipy.sparse import csr_array

        own = found.lexicon.words
        # With each spelling as a term of its own, counting keeps them apart.
        apart = replace(found, lexicon=Lexicon(own, own, np.arange(len(own), dtype=np.int32)))
        counts = count(apart, (group, pd.RangeIndex(n_groups)))
        entries = counts.count.astype(np.int64), find(own, whole.words)[counts.word], counts.starts
        return GroupWords(csr_array(entries, shape=(n_groups, len(whole.words)), copy=True))

    @staticmethod
    def merge(parts: "list[GroupWords]") -> "GroupWords":
        return GroupWords(sum((part.matrix for part in parts[1:]), parts[0].matrix))

    def by_term(self, names: pd.Index, lexicon: Lexicon) -> Counts:
        self.matrix.sort_indices()
        word, n, starts = self.matrix.indices, self.matrix.data, self.matrix.indptr
        term_runs = runs(row_numbers(starts), lexicon.term_of[word])
        best, totals = word[first_maxima(n, term_runs)], np.add.reduceat(n, term_runs[:-1])
        term_starts = np.searchsorted(term_runs, starts)
        return Counts(
            names, lexicon, self.matrix.sum(axis=1), term_starts, lexicon.term_of[best], best, totals
        )
