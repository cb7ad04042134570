"""Read a table of weights back into arrays, however the user has filtered, sorted or joined it."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from bbc_tfidf.arrays import Floats, Ints, runs
from bbc_tfidf.errors import InputError, unknown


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
    index = weights.index
    if index.nlevels == 1 and "term" in weights.columns:
        index = pd.MultiIndex.from_frame(weights[["doc" if "doc" in weights else weights.columns[0], "term"]])
    if index.nlevels == 1:
        term, terms = pd.factorize(index)
        docs, doc = pd.Index([0], name="doc"), np.zeros(len(index), np.int32)
    else:
        (doc, term), (docs, terms) = (index.codes[0], index.codes[-1]), (index.levels[0], index.levels[-1])
        doc_runs = runs(doc)
        run_doc, present = pd.factorize(doc[doc_runs[:-1]])
        docs, doc = docs[present], np.repeat(run_doc.astype(np.int32), np.diff(doc_runs))
    weight = weights[column].to_numpy(float, na_value=np.nan)
    if not np.isfinite(weight).all():
        row = np.flatnonzero(~np.isfinite(weight))[0]
        raise InputError(f"The {column} of {index[row]!r} is {weight[row]}. Drop or fill such rows first.")
    return Entries(docs, doc, terms, term, weight)
