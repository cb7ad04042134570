"""The table of documents, and how texts in memory become one."""

import os
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.errors import InputError
from bbc_tfidf.reading.limits import check_document
from bbc_tfidf.reading.strings import STR, as_labels, as_texts, without_surrogates
from bbc_tfidf.reading.titles import titles_of

COLUMNS = ("category", "title", "text")
MOST_NAMED = 3


def as_documents(docs: pd.DataFrame | pd.Series | Mapping | Iterable[str | None]) -> pd.DataFrame:
    r"""Texts in memory as a table like the one that `load` returns.

    >>> as_documents({"a": "Rain\n\nIt rained.", "b": None}).title.to_dict()
    {'a': 'Rain', 'b': ''}
    """
    frame = _with_own_names(docs) if isinstance(docs, pd.DataFrame) else _as_series(docs).to_frame("text")
    if "doc" in frame.columns:
        frame = frame.set_index("doc")
    if not len(frame):
        raise InputError("There are no documents. Give at least one text; an iterator can be read only once.")
    if isinstance(frame.index, pd.MultiIndex):
        raise InputError("The index has several levels. Give each document one id, as reset_index() does.")
    if frame.index.hasnans:
        raise InputError(f"The document at position {frame.index.isna().argmax()} has no id. Give it one.")
    refuse_repeats(frame.index)
    labels = {name: as_labels(frame[name]) for name in ("category", "title") if name in frame.columns}
    others = frame.drop(columns=["text", *labels]) if frame.shape[1] > len(labels) + 1 else None
    return document_table(frame.index, as_texts(frame["text"]), **labels, others=others)


def document_table(
    ids: pd.Index,
    text: pa.ChunkedArray,
    *,
    category: pa.ChunkedArray | None = None,
    title: pa.ChunkedArray | None = None,
    others: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """The table that every source ends as. It shares nothing changeable with its arguments."""
    if len(ids):
        sizes = pc.binary_length(text).to_numpy()
        largest = sizes.argmax()
        check_document(ids[largest : largest + 1].item(), sizes[largest])
    category = pa.repeat("", len(ids)) if category is None else category
    title = titles_of(text) if title is None else title
    columns = {
        name: STR.__from_arrow__(values)
        for name, values in zip(COLUMNS, (category, title, text), strict=True)
    }
    if others is not None:
        columns |= {name: column.reset_index(drop=True) for name, column in others.items()}
    return pd.DataFrame(columns, copy=True).set_axis(ids.copy(name="doc", deep=True))


def refuse_repeats(ids: pd.Index | pd.Series | pa.Array | pa.ChunkedArray | list) -> None:
    """Stop, and name them, if any ids occur twice.

    >>> refuse_repeats(["a", "b"])
    """
    index = pd.Index(ids.to_pandas() if isinstance(ids, pa.Array | pa.ChunkedArray) else ids)
    # Hashing in Arrow spares the Python string for each id that `is_unique` would make.
    if len(index.array.unique()) == len(index) if index.dtype == STR else index.is_unique:
        return
    repeated = index[index.duplicated()].unique()
    named = ", ".join(map(repr, repeated[:MOST_NAMED].tolist()))
    more = f" and {len(repeated) - MOST_NAMED:,} more" if len(repeated) > MOST_NAMED else ""
    raise InputError(
        f"Document ids are repeated: {named}{more}. Give each document its own, or choose another id column."
    )


def _with_own_names(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame with `Text`, `CATEGORY` and the like under the names that this package uses."""
    names = frame.columns.tolist()
    if not frame.columns.is_unique:
        raise InputError(f"Some columns share a name: {names}. Rename or drop them.")
    for own in ("doc", *COLUMNS):
        alike = [name for name in names if str(name).strip().lower() == own]
        if own not in names and len(alike) == 1:
            frame = frame.rename(columns={alike[0]: own})
    if "text" not in frame.columns:
        raise InputError(f"No column is called 'text' among {names}. Rename one, or pass that column alone.")
    return frame


def _as_series(docs: object) -> pd.Series:
    if isinstance(docs, pd.Series):
        return docs
    if isinstance(docs, str | bytes | os.PathLike):
        raise InputError(
            f"Expected many documents, but got one {type(docs).__name__}. "
            "Use load(path) to read a file or folder, or [text] for a single text."
        )
    if isinstance(docs, pa.Array | pa.ChunkedArray):
        return docs.to_pandas()
    if isinstance(docs, Mapping):
        return pd.Series(np.fromiter(docs.values(), object), _keys(docs), dtype=object)
    if not isinstance(docs, Iterable):
        raise InputError(f"Expected a DataFrame, Series, dict or list of strings, not {type(docs).__name__}.")
    # A set's order changes from run to run, and the order gives the ids.
    ordered = sorted(docs, key=str) if isinstance(docs, set | frozenset) else docs
    return pd.Series(np.fromiter(ordered, object), dtype=object)


def _keys(docs: Mapping) -> pd.Index:
    try:
        return pd.Index(list(docs), tupleize_cols=False)
    except UnicodeEncodeError:
        return pd.Index(list(map(without_surrogates, docs)), tupleize_cols=False)
