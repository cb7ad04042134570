"""Columns of Python or pandas values as Arrow strings."""

import re
import unicodedata

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.errors import InputError

STR = pd.StringDtype("pyarrow", na_value=np.nan)
SURROGATE = re.compile("[\ud800-\udfff]")


def scalar(text: str) -> pa.Scalar:
    """A string of the type that pandas holds, whose 64-bit offsets let a column pass 2 GB."""
    return pa.scalar(text, pa.large_string())


def without_surrogates(value: object) -> object:
    """A string as UTF-8 can hold it, with U+FFFD for half a character. Other values are unchanged."""
    return SURROGATE.sub("\ufffd", value) if isinstance(value, str) else value


def as_strings(values: pd.Series | list[str]) -> pa.ChunkedArray:
    """Strings in Arrow, not copied if they are there already. A missing one is empty."""
    try:
        strings = pa.array(values, pa.large_string(), from_pandas=True)
    except UnicodeEncodeError:
        strings = pa.array(map(without_surrogates, values), pa.large_string(), from_pandas=True)
    strings = strings.fill_null("") if strings.null_count else strings
    return strings if isinstance(strings, pa.ChunkedArray) else pa.chunked_array([strings])


def as_texts(column: pd.Series) -> pa.ChunkedArray:
    """A column of documents, indexed by their ids. Anything but a string or a gap is refused."""
    if pd.api.types.infer_dtype(column, skipna=True) != "string":
        column = column.astype(object).where(column.notna(), "")
        for doc, value in column.items():
            if not isinstance(value, str):
                raise InputError(
                    f"Document {doc!r} is of type {type(value).__name__}, not a string. "
                    "Give one string for each document."
                )
    return as_strings(column)


def as_labels(column: pd.Series) -> pa.ChunkedArray:
    """A column of ids, categories or titles of any type, spelled out.

    >>> as_labels(pd.Series([7, None, 1.5])).to_pylist()
    ['7', '', '1.5']
    """
    if pd.api.types.infer_dtype(column, skipna=True) == "string":
        return as_strings(column)
    return as_strings([_spell(value) for value in column.astype(object).where(column.notna(), "").tolist()])


def composed(labels: pa.ChunkedArray) -> pa.ChunkedArray:
    """Labels with each accent written one way, so that two which look the same are the same."""
    distinct = pc.unique(labels)
    spelled = as_strings([unicodedata.normalize("NFC", label) for label in distinct.to_pylist()])
    return spelled.take(pc.index_in(labels, distinct))


def _spell(value: object) -> str:
    # One gap makes pandas hold a whole column of integers as floats.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
