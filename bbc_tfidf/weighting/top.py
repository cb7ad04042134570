"""The best rows of a table of weights."""

import numpy as np
import pandas as pd

from bbc_tfidf.base.arrays import Floats, Ints, label_ranks, places, starts_of
from bbc_tfidf.base.errors import Notice, notify, whole_number
from bbc_tfidf.base.parallel import on_threads
from bbc_tfidf.weighting.tidy import Entries, entries_of, refuse_mixed

BLOCK = 1 << 16


def top_terms(weights: pd.DataFrame, k: int = 10, *, per_doc: bool = True) -> pd.DataFrame:
    """Each document's `k` best rows, or the whole table's, with a `rank` from 1.

    The order is by weight, then count, then term, then document.
    """
    entries = entries_of(weights, or_words=True)
    if per_doc:
        refuse_mixed(weights, entries)
    top = best_rows(weights, whole_number("k", k), per_doc=per_doc, entries=entries)
    note_by_count(count_flat(top))
    return top


def best_rows(
    weights: pd.DataFrame, k: int, *, per_doc: bool = True, entries: Entries | None = None
) -> pd.DataFrame:
    """`top_terms` without its checks and notice, for tables that this package has just made."""
    docs, doc, terms, term, weight, _ = entries or entries_of(weights, or_words=True)
    group = doc if per_doc else np.zeros(len(doc), np.int32)
    rows = contenders(group, weight, k)

    count = weights["count"].to_numpy()[rows] if "count" in weights else np.zeros(len(rows))
    keys = [label_ranks(terms)[term[rows]], -count, -weight[rows], group[rows]]
    rows = rows[np.lexsort(keys if per_doc else [label_ranks(docs)[doc[rows]], *keys])]
    rank = places(group[rows])
    return weights.take(rows[rank <= k]).assign(rank=rank[rank <= k])


def count_flat(top: pd.DataFrame) -> int:
    """How many rankings have a best weight of zero."""
    return int(np.count_nonzero((top["rank"].to_numpy() == 1) & (top["tfidf"].to_numpy() == 0)))


class ByCount(Notice):
    """Words had to be ranked by count."""


def note_by_count(n_docs: int | None = None) -> None:
    """Of so many documents, or of a whole table."""
    if n_docs != 0:
        where = "" if n_docs is None else " in one document" if n_docs == 1 else f" in {n_docs:,} documents"
        notify(
            ByCount(f"No weight is above zero{where}, as in a corpus of one, so the words there go by count.")
        )


def contenders(group: Ints, weight: Floats, k: int) -> Ints:
    """The rows that could be among their group's best `k`: those that are so within their own block."""

    def in_block(first: int) -> Ints:
        rows = slice(first, first + BLOCK)
        return first + _best_by_rounded_weight(group[rows] - group[rows].min(), weight[rows], k)

    return np.concatenate([np.zeros(0, np.int64), *on_threads(in_block, range(0, len(group), BLOCK))])


def _best_by_rounded_weight(group: Ints, weight: Floats, k: int) -> Ints:
    """Each group's best `k` rows and their ties, found by one sort of plain integers.

    A key is the group, then the weight rounded to 32 bits and turned so that heavier is smaller.
    Rounding can only add ties, which the caller settles exactly.
    """
    with np.errstate(over="ignore"):
        bits = (np.float32(0) - weight.astype(np.float32)).view(np.int32)
    key = group.astype(np.int64)
    key <<= 32
    key += bits ^ ((bits >> 31) & 0x7FFFFFFF)
    starts = starts_of(np.bincount(group))
    worst_in = np.sort(key)[np.minimum(starts[:-1] + min(k, len(key)), starts[1:]) - 1]
    return np.flatnonzero(key <= worst_in.take(group))
