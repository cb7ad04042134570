"""Read a table of weights back into arrays, however the user has filtered, sorted or joined it."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
import pandas as pd

from bbc_tfidf.base.arrays import Floats, Ints, runs
from bbc_tfidf.base.errors import InputError, unknown

ROUNDING = 1e-6
NOT_GROUPS = {"term", "word", "count", "tf", "df", "idf", "tfidf", "rank", "index", "level_0", None}


class WeightCodes(NamedTuple):
    docs: pd.Index
    """The documents that have rows, in the order of their first rows."""
    doc: Ints
    terms: pd.Index
    term: Ints
    weight: Floats
    known_docs: pd.Index
    """`docs`, and those with no rows that the table's index still remembers."""


def codes_of(weights: pd.DataFrame, column: str = "tfidf", *, or_words: bool = False) -> WeightCodes:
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
    doc, known = _documents(weights, term_key)
    doc_runs = runs(doc)
    run_doc, present = pd.factorize(doc[doc_runs[:-1]])

    weight = weights[column].to_numpy(float, na_value=np.nan)
    if not np.isfinite(weight).all():
        row = np.flatnonzero(~np.isfinite(weight))[0]
        where = weights.index[row]
        raise InputError(f"The {column} of {where!r} is {weight[row]}. Drop or fill such rows first.")
    doc = np.repeat(run_doc.astype(np.int32), np.diff(doc_runs))
    return WeightCodes(known[present], doc, terms, term, weight, known)


def refuse_mixed(weights: pd.DataFrame, entries: WeightCodes) -> None:
    """Stop if several documents or groups stand under one name, as after `pd.concat` of two tables."""
    key = (entries.doc.astype(np.int64) << 32) + entries.term
    if not (key[1:] > key[:-1]).all():
        key.sort()
    mixed = key[1:][key[1:] == key[:-1]] >> 32
    if not len(mixed) and {"count", "tf"} <= set(weights.columns) and weights["tf"].dtype.kind == "f":
        mixed = _with_too_many_words(weights, entries)
    if len(mixed):
        name = f" called {entries.docs[mixed[:1]].tolist()[0]!r}" if len(entries.known_docs) > 1 else ""
        raise InputError(
            f"The table seems to hold more than one document or group{name}. Give each its own name in the "
            "index, as pd.concat(tables, keys=...) does, or weigh all the documents as one corpus."
        )


def _with_too_many_words(weights: pd.DataFrame, entries: WeightCodes) -> Ints:
    """Where tf is a share of the document, the documents whose single words add up to more than all of it."""
    tf, count = weights["tf"].to_numpy(), weights["count"].to_numpy()
    if not (np.bincount(entries.doc, tf) > 1 + ROUNDING).any() or not 0 < tf.min() < 1 or tf.max() > 1:
        return entries.doc[:0]
    is_word = ~np.asarray(entries.terms.astype("str").str.contains(" "))[entries.term]
    are_shares = np.allclose(count / tf, np.round(count / tf), rtol=0, atol=ROUNDING)
    return np.flatnonzero(are_shares & (np.bincount(entries.doc, tf * is_word) > 1 + ROUNDING))


def _documents(weights: pd.DataFrame, term_key: str) -> tuple[Ints, pd.Index]:
    """Each row's document or group, and their names."""
    if (key := _doc_key(weights, term_key)) is None:
        return np.zeros(len(weights), np.int32), pd.Index([0], name="doc")
    doc, known = _coded(weights, key)
    index = weights.index
    if key in index.names[1:] and term_key not in index.names[: (depth := index.names.index(key) + 1)]:
        # Levels in front, such as the keys of `pd.concat`, are part of the name if they tell documents apart.
        whole, names = index.droplevel(list(range(depth, index.nlevels))).factorize()
        if len(names) > len(np.unique(doc)):
            return whole, names.set_names(index.names[:depth])
    return doc, known


def _doc_key(weights: pd.DataFrame, term_key: str) -> Hashable:
    """`doc`, or else the level or the one column that says whose rows they are, as with `by=`."""
    levels, columns = list(weights.index.names), list(weights.columns)
    if "doc" in levels + columns:
        return "doc"
    # Whatever it is called, a group stands just before the term, and `reset_index` leaves it there.
    if term_key in levels[1:] and (before := levels[levels.index(term_key) - 1]) is not None:
        return before
    if named := [name for name in levels if name not in NOT_GROUPS]:
        return named[0]
    if "term" in levels:
        return None
    if term_key in columns[1:] and (before := columns[columns.index(term_key) - 1]) in ("rank", "index"):
        return None if weights[before].is_unique else before
    labels = [name for name in columns if name not in NOT_GROUPS and weights[name].dtype.kind != "f"]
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
