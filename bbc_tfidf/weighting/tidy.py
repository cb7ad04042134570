"""Read a table of weights back into arrays, however the user has filtered, sorted or joined it."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from bbc_tfidf.arrays import Floats, Ints, runs
from bbc_tfidf.errors import InputError, unknown

OWN_COLUMNS = ("word", "count", "tf", "df", "idf", "tfidf", "rank")


class Entries(NamedTuple):
    docs: pd.Index
    """The documents that have rows, in the order of their first rows."""
    doc: Ints
    terms: pd.Index
    term: Ints
    weight: Floats


def entries_of(weights: pd.DataFrame, column: str = "tfidf") -> Entries:
    """A table indexed by (doc, term), or one document's rows indexed by term."""
    if not isinstance(weights, pd.DataFrame):
        raise InputError(f"Expected a table of weights, not a {type(weights).__name__}. Use tfidf(corpus).")
    if column not in weights.columns:
        raise unknown("column", column, weights.columns)
    index = _keys(weights)
    if index.nlevels == 1:
        term, terms = pd.factorize(index)
        docs, doc = pd.Index([0], name="doc"), np.zeros(len(index), np.int32)
    else:
        names = list(index.names)
        inner = names.index("term") if "term" in names else len(names) - 1
        outer = names.index("doc") if "doc" in names else int(inner == 0)
        doc, docs, term, terms = (
            index.codes[outer],
            index.levels[outer],
            index.codes[inner],
            index.levels[inner],
        )
        doc_runs = runs(doc)
        run_doc, present = pd.factorize(doc[doc_runs[:-1]])
        docs, doc = docs[present], np.repeat(run_doc.astype(np.int32), np.diff(doc_runs))
    weight = weights[column].to_numpy(float, na_value=np.nan)
    if not np.isfinite(weight).all():
        row = np.flatnonzero(~np.isfinite(weight))[0]
        raise InputError(f"The {column} of {index[row]!r} is {weight[row]}. Drop or fill such rows first.")
    return Entries(docs, doc, terms, term, weight)


def _keys(weights: pd.DataFrame) -> pd.Index:
    """The index, with any levels that `reset_index` has made columns put back."""
    columns = list(weights.columns)
    moved = columns[: columns.index("term") + 1][-2:] if "term" in columns else []
    if "doc" in columns:
        moved = ["doc", *moved[-1:]]
    moved = [name for name in moved if name not in OWN_COLUMNS]
    if not moved:
        return weights.index
    return weights[moved].set_index(moved, append=any(weights.index.names)).index
