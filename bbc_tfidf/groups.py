"""Documents grouped by a column."""

from typing import Any

import numpy as np
import pandas as pd

from bbc_tfidf.arrays import Ints
from bbc_tfidf.errors import InputError, unknown

NO_GROUP = "(none)"


def groups_of(docs: pd.DataFrame, by: str) -> tuple[Ints, pd.Index]:
    """Each document's group, and the groups' names in order. Those with no value form one group.

    >>> groups_of(pd.DataFrame({"month": [10, None, 2]}), "month")[1].tolist()
    [2, 10, '(none)']
    """
    if not isinstance(by, str) or by not in docs.columns:
        raise unknown("column", by, docs.columns)
    values = docs[by]
    if by == "term":
        raise InputError("'term' names the terms in every result. Rename that column to group by it.")
    if values.dtype == object and not values.map(pd.api.types.is_hashable).all():
        raise InputError(
            f"The column {by!r} holds lists or the like. Group by one with a single value a row."
        )
    missing = values.isna() | values.eq("")
    if missing.any() and pd.api.types.infer_dtype(values[~missing]) == "string":
        values = values.astype("str").mask(missing, NO_GROUP)
    elif missing.any():
        values = values.mask(missing | values.eq(NO_GROUP))
    group, names = pd.factorize(values, sort=True)
    names = pd.Index(np.asarray(names) if names.dtype == "category" else names, name=by)
    if group.min() < 0:
        # One gap makes pandas hold a whole column of integers as floats.
        are_whole = names.dtype.kind == "f" and all(float(name).is_integer() for name in names)
        group = np.where(group < 0, len(names), group)
        names = pd.Index([*(map(int, names) if are_whole else names.tolist()), NO_GROUP], name=by)
    return group, names


def group_number(names: pd.Index, name: Any) -> int:
    """A group's row. A command line can only give a number as text, so that matches too."""
    for labels, label in [(names, name), (names.astype(str), str(name))]:
        if pd.api.types.is_hashable(label) and label in labels:
            return int(labels.get_indexer([label])[0])
    raise unknown(str(names.name), name, names)
