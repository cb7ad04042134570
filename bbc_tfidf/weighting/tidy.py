"""Read a table of weights back into arrays, however the user has filtered, sorted or joined it."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
import pandas as pd

from bbc_tfidf.arrays import Floats, Ints, runs
from bbc_tfidf.errors import InputError, unknown

NOT_GROUPS = {"term", "word", "count", "tf", "df", "idf", "tfidf", "rank", "index", "level_0", None}


class Entries(NamedTuple):
    docs: pd.Index
    """The documents that have rows, in the order of their first rows."""
    doc: Ints
    terms: pd.Index
    term: Ints
    weight: Floats
    known_docs: pd.Index
    """`docs`, and those with no rows that the table's index still remembers."""


def entries_of(weights: pd.DataFrame, column: str = "tfidf", *, or_words: bool = False) -> Entries:
    """A table with `doc` and `term` in its index or columns, or one document's rows with `term` alone.

    With `or_words`, spellings will do where the terms have been dropped.
    """
    if not isinstance(weights, pd.DataFrame):
        raise InputError(f"Expected a table of weights, not a {type(weights).__name__}. Use tfidf(corpus).")
    if column not in weights.columns or not pd.api.types.is_numeric_dtype(weights[column]):
        raise unknown("column", column, weights.select_dtypes("number").columns)
    names = [*weights.index.names, *weights.columns]
    term_key = "word" if or_words and "term" not in names else "term"
    if term_key not in names:
        raise InputError("The table has no 'term' in its index or columns. Keep it, as tfidf(corpus) has it.")
    term, terms = _coded(weights, term_key)
    if (doc_key := _doc_key(weights)) is None:
        doc, known = np.zeros(len(weights), np.int32), pd.Index([0], name="doc")
    else:
        doc, known = _coded(weights, doc_key)
    doc_runs = runs(doc)
    run_doc, present = pd.factorize(doc[doc_runs[:-1]])

    weight = weights[column].to_numpy(float, na_value=np.nan)
    if not np.isfinite(weight).all():
        row = np.flatnonzero(~np.isfinite(weight))[0]
        where = weights.index[row]
        raise InputError(f"The {column} of {where!r} is {weight[row]}. Drop or fill such rows first.")
    doc = np.repeat(run_doc.astype(np.int32), np.diff(doc_runs))
    return Entries(known[present], doc, terms, term, weight, known)


def _doc_key(weights: pd.DataFrame) -> Hashable:
    """`doc`, or else the level or the one column that says whose rows they are, as with `by=`."""
    if "doc" in weights.index.names or "doc" in weights.columns:
        return "doc"
    if levels := [name for name in weights.index.names if name not in NOT_GROUPS]:
        return levels[0]
    if "term" in weights.index.names:
        return None
    labels = [name for name in weights.columns if name not in NOT_GROUPS and weights[name].dtype.kind != "f"]
    labels = [name for name in labels if weights[name].nunique() > 1]
    if len(labels) > 1:
        raise InputError(f"Any of {labels} could name the documents. Put one in the index, beside 'term'.")
    return labels[0] if labels else None


def _coded(weights: pd.DataFrame, key: Hashable) -> tuple[Ints, pd.Index]:
    """Each row's code for an index level or column, and the labels that the codes stand for."""
    index = weights.index
    if key in index.names and index.nlevels > 1:
        codes, labels = index.codes[index.names.index(key)], index.levels[index.names.index(key)]
    else:
        codes, labels = pd.factorize(index if key in index.names else weights[key])
        labels = labels.rename(key)
    if codes.min(initial=0) < 0:
        raise InputError(f"A {key} is missing. From a CSV, read words like 'nan' with keep_default_na=False.")
    return codes, labels
