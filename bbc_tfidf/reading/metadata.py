"""Columns from elsewhere: the fields of a document's id, and a side table."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from bbc_tfidf.base.arrays import STR
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.reading.columns import plain
from bbc_tfidf.reading.documents import COLUMNS, as_labels
from bbc_tfidf.reading.formats import split_name
from bbc_tfidf.reading.record import Record, named

FIELD = re.compile(r"\{([^{}]*)\}")
KEY_NAMES = ("doc", "path", "filepath", "filename", "file", "id", "docid", "documentid", "articleid")


def field_names(pattern: str | None) -> list[str]:
    """The columns that `fields=` makes. Empty braces stand for a part that is not wanted.

    >>> field_names("{date}-{}-{speaker}")
    ['date', 'speaker']
    """
    if pattern is None:
        return []
    names = list(filter(None, FIELD.findall(pattern))) if isinstance(pattern, str) else []
    are_distinct = len({*names, "doc", "text"}) == len(names) + 2
    if not names or not are_distinct or re.search("[{}]", FIELD.sub("", pattern)):
        raise InputError(
            f"The fields {pattern!r} need names in braces, each used once and none of them 'doc' or 'text'. "
            "Give a pattern such as '{date}-{speaker}'."
        )
    return names


def with_fields(docs: pd.DataFrame, pattern: str, record: Record) -> pd.DataFrame:
    """The pattern is fitted to the end of each id, from a "/" on. Each field takes as little as it can."""
    expression = ""
    for i, part in enumerate(FIELD.split(split_name(pattern)[0].replace("\\", "/"))):
        # The hyphens of a date do not end it.
        whole_date = r"\d{4}-\d\d-\d\d|\d\d-\d\d-\d{4}|\d{4}-\d\d|" * ("date" in part.lower())
        expression += re.escape(part) if i % 2 == 0 else f"({whole_date}[^/]+?)" if part else "[^/]*?"
    stems = pd.Series([split_name(doc)[0] for doc in docs.index], docs.index, STR)
    found = stems.str.extract(f"(?:^|/){expression}$").set_axis(field_names(pattern), axis=1)
    record.unfit_ids += docs.index[found.iloc[:, 0].isna()].tolist()
    return _with_columns(docs, found)


def keyed(table: pd.DataFrame) -> pd.DataFrame:
    """A side table, indexed by the ids or file names in it."""
    plains = list(map(plain, table))
    place = next((plains.index(name) for name in KEY_NAMES if name in plains), None)
    if place is None and (table.index.name is not None or table.index.dtype.kind != "i"):
        table, place = table.reset_index(allow_duplicates=True), 0
    if table.shape[1] < 2 or not len(table) or not table.columns.is_unique:
        raise InputError(
            "The metadata needs rows, a column of ids or file names, and others with names of their own."
        )
    key = table.columns[place or 0]
    table = table.drop_duplicates() if table[key].duplicated().any() else table
    keys = [path.strip().replace("\\", "/").removeprefix("./") for path in as_labels(table[key]).to_pylist()]
    if repeated := [key for key, n in Counter(filter(None, keys)).items() if n > 1]:
        raise InputError(f"The metadata has several rows for {named(repeated)}. Give one for each document.")
    table = table.drop(columns=key).set_axis(keys).drop("", errors="ignore")
    own = {"category": "category", "title": "title", "text": "text_", "doc": "doc_"}
    return table.rename(columns=lambda name: own.get(plain(name), name))


def with_metadata(docs: pd.DataFrame, table: pd.DataFrame, record: Record) -> pd.DataFrame:
    """A row belongs to the document with its id or path, or else with its file name."""
    rows = {split_name(key)[0]: i for i, key in enumerate(table.index)}
    rows |= {key: i for i, key in enumerate(table.index)}
    places, folders = [], {}  # type: ignore[var-annotated]
    for doc in docs.index:
        folder, _, name = doc.rpartition("/")
        bare = [split_name(doc)[0], split_name(name)[0]]
        keys = [doc, name, *(key for key in bare if key in table.index)]
        key = next((key for key in keys if key in rows), None)
        if key is not None and folders.setdefault(rows[key], folder) != folder:
            raise InputError(
                f"{key!r} in the metadata fits files in several folders. Give paths, such as {doc!r}."
            )
        places.append(-1 if key is None else rows[key])
    record.matched_ids = table.index[sorted(folders)].tolist()
    # With a plain type, one document that has no row would turn a column of integers into floats.
    table = table.astype({name: "Int64" for name in table if table[name].dtype.kind == "i"})
    return _with_columns(docs, table.reset_index(drop=True).reindex(places).set_axis(docs.index))


def _with_columns(docs: pd.DataFrame, added: pd.DataFrame) -> pd.DataFrame:
    """New columns follow the text. Values for a column that exists take the place of those that it had."""
    docs = docs.copy(deep=False)
    for name, values in reversed(list(added.items())):
        if name not in docs:
            docs.insert(len(COLUMNS), name, values.array)
            continue
        spelled, old = STR.__from_arrow__(as_labels(values)), docs[name]
        if name in COLUMNS or values.dtype != old.dtype:
            values, old = pd.Series(spelled, docs.index), old.astype(STR)
        docs[name] = values.where(np.asarray(spelled != ""), old.array).array
    return docs
