"""A table's rows as documents, whichever format they came in."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.arrays import join
from bbc_tfidf.errors import InputError
from bbc_tfidf.reading.documents import COLUMNS, document_table
from bbc_tfidf.reading.strings import STR, as_labels, as_texts, composed, scalar
from bbc_tfidf.reading.titles import opens_with, titles_of


def rows_as_documents(
    table: pa.Table, roles: dict[str, int], first_row: int | None, name: str
) -> pd.DataFrame:
    """The documents of a table, whose rows are numbered from `first_row` if they have no ids."""
    labels = {
        role: pc.utf8_trim_whitespace(as_labels(_as_series(table.column(place))))
        for role, place in roles.items()
        if role != "text"
    }
    if "category" in labels:
        labels["category"] = composed(labels["category"])
    ids = _ids(labels, len(table), first_row, name)
    try:
        text = _with_plain_line_ends(as_texts(_as_series(table.column(roles["text"])).set_axis(ids)))
    except InputError as error:
        raise InputError(f"In column {table.column_names[roles['text']]!r} of {name!r}: {error}") from None
    title = None
    if "title" in labels:
        text, title = _with_headlines(text, _with_plain_line_ends(labels["title"]))
    return document_table(
        ids, text, category=labels.get("category"), title=title, others=_others(table, roles)
    )


def has_ids(roles: dict[str, int]) -> bool:
    return "id" in roles or "filename" in roles


def _as_series(column: pa.ChunkedArray) -> pd.Series:
    # As floats, long integers would lose their last digits.
    return column.to_pandas(integer_object_nulls=True)


def _ids(labels: dict[str, pa.ChunkedArray], n_rows: int, first_row: int | None, name: str) -> pd.Index:
    ids = labels.get("id", labels.get("filename"))
    if ids is None:
        if first_row is None:
            raise InputError(f"Rows of {name!r} have no id, though earlier rows do. Give every row one.")
        return pd.Index(STR.__from_arrow__(pa.array(pd.RangeIndex(first_row, first_row + n_rows))))
    if (gap := pc.index(ids, "").as_py()) >= 0:
        raise InputError(
            f"Row {gap + 1:,} of {name!r} has no id. Fill it in, or choose another column with --id-column."
        )
    if "id" not in labels:
        # File names repeat across categories, so the id is what it would be in a tree of those files.
        ids = pc.replace_substring_regex(ids, r"(.)\.[A-Za-z]{1,4}$", r"\1")
        if "category" in labels:
            ids = pc.if_else(pc.equal(labels["category"], ""), ids, join([labels["category"], ids], "/"))
    return pd.Index(STR.__from_arrow__(ids))


def _with_plain_line_ends(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    if not pc.any(pc.match_substring_regex(texts, "\r")).as_py():
        return texts
    return pc.replace_substring_regex(texts, "\r\n?", "\n")


def _with_headlines(bodies: pa.ChunkedArray, headlines: pa.ChunkedArray) -> tuple[pa.ChunkedArray, ...]:
    """Each whole text, headline first so that it weighs as it would in a file, and each title."""
    titles = titles_of(headlines)
    added = pc.if_else(opens_with(bodies, titles), scalar(""), join([headlines, "\n\n"], ""))
    texts = join([added, bodies], "")
    return texts, pc.if_else(pc.equal(titles, ""), titles_of(texts), titles)


def _others(table: pa.Table, roles: dict[str, int]) -> pd.DataFrame:
    """The remaining columns, each under a name of its own."""
    others: dict[str, pd.Series] = {}
    for place, name in enumerate(table.column_names):
        if place not in roles.values():
            name = name or f"column_{place + 1}"
            while name in others or name in ("doc", *COLUMNS):
                name += "_"
            others[name] = _as_series(table.column(place))
    return pd.DataFrame(others)
