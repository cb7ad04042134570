"""Documents grouped by a column, by a Series, or one to a group."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from bbc_tfidf.base.arrays import Ints
from bbc_tfidf.base.errors import InputError, unknown

NO_GROUP = "(none)"
By: TypeAlias = "str | pd.Series"
"""A column's name, "doc", or a Series indexed by `doc`."""


def is_by_doc(by: object) -> bool:
    return isinstance(by, str) and by == "doc"


def values_of(docs: pd.DataFrame, by: By) -> pd.Series:
    """What `by` says of each document, under the name that results give it."""
    if is_by_doc(by):
        return docs.index.to_series(name="doc")
    if isinstance(by, pd.Series):
        values = _for_each(docs.index, by)
    elif not isinstance(by, str) and pd.api.types.is_list_like(by):
        raise InputError(
            f"by takes a column's name, 'doc', or a Series indexed by doc, not a {type(by).__name__}."
        )
    elif isinstance(by, str) and by in docs.columns:
        values = docs[by]
    else:
        raise unknown("column", by, docs.columns)
    if values.name == "term":
        raise InputError("'term' names the terms in every result. Rename that column to group by it.")
    if values.dtype == object and not values.map(pd.api.types.is_hashable).all():
        raise InputError(
            f"The column {values.name!r} holds lists or the like. Group by one with a single value a row."
        )
    return values


def _for_each(ids: pd.Index, values: pd.Series) -> pd.Series:
    if values.index.nlevels > 1 or not values.index.is_unique:
        raise InputError("The Series given as by has several rows for a document. Give one value for each.")
    if not values.index.equals(ids) and (ids.get_indexer(values.index) < 0).all():
        raise InputError(
            f"The Series given as by has none of the documents, such as {ids[:1].tolist()[0]!r}. "
            "Index it by doc, as corpus.docs is."
        )
    return values.reindex(ids).rename("group" if values.name is None else str(values.name))


def groups_of(docs: pd.DataFrame, by: By) -> tuple[Ints, pd.Index]:
    """Each document's group, and the groups' names in order. Those with no value form one group.

    >>> groups_of(pd.DataFrame({"month": [10, None, 2]}), "month")[1].tolist()
    [2, 10, '(none)']
    """
    if is_by_doc(by):
        return np.arange(len(docs)), docs.index.rename("doc")
    values = values_of(docs, by)
    missing = values.isna() | values.eq("")
    if missing.any() and pd.api.types.infer_dtype(values[~missing]) == "string":
        values = values.astype("str").mask(missing, NO_GROUP)
    elif missing.any():
        values = values.mask(missing | values.eq(NO_GROUP))
    group, names = pd.factorize(values, sort=True)
    names = pd.Index(np.asarray(names) if names.dtype == "category" else names, name=values.name)
    if group.min() < 0:
        # One gap makes pandas hold a whole column of integers as floats.
        are_whole = names.dtype.kind == "f" and all(float(name).is_integer() for name in names)
        group = np.where(group < 0, len(names), group)
        names = pd.Index([*(map(int, names) if are_whole else names.tolist()), NO_GROUP], name=values.name)
    return group, names


def group_number(names: pd.Index, name: Any) -> int:
    """A group's row. A command line can only give a number as text, so that matches too."""
    for labels, label in [(names, name), (names.astype(str), str(name))]:
        if pd.api.types.is_hashable(label) and label in labels:
            return int(labels.get_indexer([label])[0])
    raise unknown(str(names.name), name, names)
