"""Counts, and what is known of the whole collection, become weights."""

from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np

from bbc_tfidf.base.arrays import Flags, Floats, Ints
from bbc_tfidf.base.errors import InputError, whole_number
from bbc_tfidf.corpus import Corpus, checked, preprocess
from bbc_tfidf.corpus.counts import Counts, Occurrences, count
from bbc_tfidf.corpus.groups import groups_of
from bbc_tfidf.corpus.ngrams import openings, phrase_sizes, phrases
from bbc_tfidf.corpus.tally import Collection, Tally
from bbc_tfidf.weighting.schemes import Scheme, as_scheme


@dataclass(frozen=True)
class Pruning:
    """Which terms to keep, by the number of documents that hold them."""

    min_df: int = 1
    max_df_share: float = 1.0

    def __post_init__(self) -> None:
        whole_number("min_df", self.min_df)
        if not isinstance(self.max_df_share, Real) or not 0 < self.max_df_share <= 1:
            raise InputError(f"max_df_share must be above 0 and at most 1, not {self.max_df_share!r}.")

    def keeps(self, collection: Collection) -> Flags:
        # The default keeps a term that a reference lacks, though its df is 0.
        often_enough = np.maximum(collection.df, 1) >= self.min_df
        return often_enough & (collection.df / collection.n_docs <= self.max_df_share)

    def check(self, collection: Collection) -> None:
        """Refuse to keep nothing."""
        if self != Pruning() and not self.keeps(collection).any():
            raise InputError(
                f"No terms are left after pruning with min_df={self.min_df} and max_df_share="
                f"{self.max_df_share}, on {collection.n_docs:,} documents. Lower the one or raise the other."
            )


@dataclass(frozen=True)
class Weights:
    """Counts with all that is needed to weigh them, a block of rows at a time."""

    counts: Counts
    scheme: Scheme
    collection: Collection
    idf: Floats
    """For each term."""

    def block(self, rows: slice) -> "Weights":
        return replace(self, counts=self.counts.block(rows))

    def values(self) -> tuple[Floats, Floats, Floats]:
        """Each entry's tf, idf and weight."""
        tf = self.scheme.tf_rule.apply(self.counts, self.scheme, self.collection.mean_length)
        idf = self.idf.take(self.counts.term)
        weight = tf * idf
        return tf, idf, normalise(weight, self.counts.starts, self.scheme.norm)


def weigh(counts: Counts, scheme: Scheme, collection: Collection, pruning: Pruning) -> Weights:
    idf = scheme.idf_rule.apply(collection.n_docs, collection.df)
    return Weights(counts.only(pruning.keeps(collection)), scheme, collection, idf)


def row_norms(values: Floats, starts: Ints, norm: str) -> Floats:
    """The "l1" or "l2" length of each row of a ragged array."""
    filled = np.flatnonzero(np.diff(starts))
    sums = np.zeros(len(starts) - 1)
    sums[filled] = np.add.reduceat(np.square(values) if norm == "l2" else np.abs(values), starts[filled])
    return np.sqrt(sums) if norm == "l2" else sums


def normalise(values: Floats, starts: Ints, norm: str | None) -> Floats:
    """Rows scaled to length 1. A row of zeros stays as it is."""
    if norm is None:
        return values
    norms = row_norms(values, starts, norm)
    return values / np.repeat(np.where(norms > 0, norms, 1.0), np.diff(starts))


def count_terms(
    corpus: Corpus, sizes: range, by: str | None = None, with_first: bool = False, min_count: int = 1
) -> tuple[Counts, Occurrences]:
    """Words or phrases counted by document or group, and the occurrences that were counted."""
    groups = None if by is None else groups_of(corpus.docs, by)
    found, lengths = phrases(corpus, sizes, min_count)
    if lengths is None and groups is None and not with_first:
        return corpus.counts, found
    counts = count(found, groups, with_first)
    if lengths is not None:
        lengths = lengths if groups is None else np.bincount(groups[0], lengths).astype(np.int64)
        counts = replace(counts, lengths=lengths)
    if with_first:
        ends = openings(corpus)
        counts = replace(counts, openings=ends if groups is None else _largest_in_group(ends, groups[0]))
    return counts, found


def _largest_in_group(values: Ints, group: Ints) -> Ints:
    largest = np.zeros(group.max() + 1, values.dtype)
    np.maximum.at(largest, group, values)
    return largest


def weights_of(
    corpus: Corpus,
    scheme: str | Scheme = "standard",
    *,
    ngrams: int | tuple[int, int] = 1,
    min_df: int = 1,
    max_df_share: float = 1.0,
    by: str | None = None,
    reference: Any = None,
) -> tuple[Weights, Occurrences]:
    """What `tfidf` tabulates, and the occurrences behind it."""
    scheme, sizes, pruning = as_scheme(scheme), phrase_sizes(ngrams), Pruning(min_df, max_df_share)
    if reference is None:
        counts, found = count_terms(checked(corpus), sizes, by, scheme.tf_rule.needs_positions, min_df)
        collection = Collection.of(counts)
    else:
        corpus, known = beside_reference(corpus, reference, sizes)
        counts, found = count_terms(corpus, sizes, by, scheme.tf_rule.needs_positions)
        collection = known.collection_for(counts.lexicon)
    pruning.check(collection)
    return weigh(counts, scheme, collection, pruning), found


def beside_reference(new: Any, reference: Any, sizes: range) -> tuple[Corpus, Tally]:
    """New documents cleaned as the reference was, and its totals. It may be texts, a corpus or a report."""
    if hasattr(type(reference), "as_reference"):
        archive = reference.as_reference()
        return by_recipe_of(archive, new), archive.tally(sizes)
    if not isinstance(reference, Corpus):
        reference = preprocess(reference, checked(new).recipe)
    return by_recipe_of(reference, new), Tally.of(*count_terms(reference, sizes))


def by_recipe_of(reference: Corpus, new: Any) -> Corpus:
    """New documents, or a corpus of them, cleaned as the reference was."""
    if not isinstance(new, Corpus):
        return preprocess(new, reference.recipe)
    return new if new.recipe == reference.recipe else preprocess(new.docs, reference.recipe)
