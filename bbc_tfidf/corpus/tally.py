"""What some documents add to a corpus's vocabulary. The tallies of its parts merge into the corpus's own."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from bbc_tfidf.base.arrays import Ints, encode, examples, find, runs
from bbc_tfidf.corpus.counts import Counts, Occurrences
from bbc_tfidf.text.lexicon import Lexicon, build_lexicon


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

    def word_numbers(self, lexicon: Lexicon) -> Ints:
        """The same for its words. They keep their order."""
        own = lexicon is self.lexicon
        return (
            np.arange(len(lexicon.words), dtype=np.int32) if own else find(lexicon.words, self.lexicon.words)
        )

    def collection_for(self, lexicon: Lexicon) -> Collection:
        """These totals, with a df for each of another lexicon's terms."""
        df = np.append(self.collection.df, 0)[self.term_numbers(lexicon)]
        return Collection(self.collection.n_docs, self.collection.n_tokens, df)
