"""The best rows of a table of weights."""

import numpy as np
import pandas as pd

from bbc_tfidf.base.arrays import Ints, label_ranks
from bbc_tfidf.base.best import best
from bbc_tfidf.base.errors import Notice, notify, whole_number
from bbc_tfidf.weighting.tidy import WeightCodes, codes_of, refuse_mixed


def top_terms(weights: pd.DataFrame, k: int = 10, *, per_doc: bool = True) -> pd.DataFrame:
    """Each document's `k` best rows, or the whole table's, with a `rank` from 1.

    The order is by weight, then count, then term, then document.
    """
    entries = codes_of(weights, or_words=True)
    if per_doc:
        refuse_mixed(weights, entries)
    top = best_rows(weights, whole_number("k", k), per_doc=per_doc, entries=entries)
    note_by_count(count_flat(top))
    return top


def best_rows(
    weights: pd.DataFrame, k: int, *, per_doc: bool = True, entries: WeightCodes | None = None
) -> pd.DataFrame:
    """`top_terms` without its checks and notice, for tables that this package has just made."""
    docs, doc, terms, term, weight, _ = entries or codes_of(weights, or_words=True)

    def ties(rows: Ints) -> list[Ints]:
        count = weights["count"].to_numpy()[rows] if "count" in weights else np.zeros(len(rows))
        return [-count, label_ranks(terms)[term[rows]], *([] if per_doc else [label_ranks(docs)[doc[rows]]])]

    rows, rank = best(weight, k, doc if per_doc else np.zeros(len(doc), np.int32), ties)
    return weights.take(rows).assign(rank=rank)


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
