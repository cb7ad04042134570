"""The table of documents, and how a table's rows or texts in memory become one."""

import html
import os
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import STR, column, join
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.base.parallel import on_threads
from bbc_tfidf.reading import limits
from bbc_tfidf.reading.answers import ANSWER, as_answers
from bbc_tfidf.reading.columns import NUMBER, USUAL_NAMES, Columns, doubt, opens_with, place_of, plain
from bbc_tfidf.reading.prose import prose_columns
from bbc_tfidf.reading.record import named

COLUMNS = ("category", "title", "text")
LONGEST_TITLE = 120
BLOCK = 2048
SAMPLED_ROWS = 1000
SURROGATE = re.compile("[\ud800-\udfff]")
ENTITY = r"&#?\w+;"


def as_documents(docs: pd.DataFrame | pd.Series | Mapping | Iterable[str | None]) -> pd.DataFrame:
    r"""Texts in memory as a table like the one that `load` returns.

    >>> as_documents({"a": "Rain\n\nIt rained.", "b": None}).title.to_dict()
    {'a': 'Rain', 'b': ''}
    """
    frame = docs if isinstance(docs, pd.DataFrame) else _as_series(docs).to_frame("text")
    if not len(frame):
        raise InputError("There are no documents. Give at least one text; an iterator can be read only once.")
    if not frame.columns.is_unique:
        raise InputError(f"Some columns share a name: {frame.columns.tolist()}. Rename or drop them.")
    names = list(map(str, frame))
    texts = [] if "text" in names else prose_columns(names, lambda i: _sample(frame.iloc[:, i]))[0]
    places = Columns().find(names, "", lambda i: _is_numbers(frame.iloc[:, i]), lenient=True, texts=texts)
    roles = {role: frame.iloc[:, place] for role, place in places.items()}
    labels: dict[str, Any] = {role: as_labels(roles[role]) for role in ("category", "title") if role in roles}
    ids = frame.index
    if "id" in roles and plain(roles["id"].name) == "doc":
        ids = pd.Index(roles["id"])
    elif ids.name is None and ids.dtype.kind == "i" and roles.keys() & {"id", "filename"}:
        own = pd.Index(roles["id"]) if "id" in roles else _file_ids(as_labels(roles["filename"]), labels)
        ids = own if own.is_unique and not own.hasnans else ids
    if isinstance(ids, pd.MultiIndex):
        raise InputError("The index has several levels. Give each document one id, as reset_index() does.")
    if ids.hasnans:
        raise InputError(f"The document at position {ids.isna().argmax()} has no id. Give it one.")
    refuse_repeats(ids)
    # A column such as "label" also stays under its own name, which its owner may go on to use.
    used = [c.name for role, c in roles.items() if role == "text" or plain(c.name) in ("doc", *COLUMNS)]
    others = {name: frame[name] for i, name in enumerate(frame) if name not in used and i not in texts}
    others |= _answers([(names[i], frame.iloc[:, i]) for i in texts])
    table = document_table(ids, _as_texts(roles["text"].set_axis(ids)), others, labels.get("category"))
    if "title" in labels:
        return as_answers(table.assign(title=column(labels["title"])))
    return with_first_lines(as_answers(table))


def rows_as_documents(table: pa.Table, columns: Columns, name: str) -> tuple[pd.DataFrame, dict[str, str]]:
    """The documents of a table file, and the name of the column that was used for each role.

    If it has no ids, their index is a range that the caller replaces.
    """
    names, cells = table.column_names, [cells.to_pandas(integer_object_nulls=True) for cells in table.columns]
    notes = table.schema.metadata or {}
    wording = [(field.metadata or {}).get(b"question", b"").decode() or field.name for field in table.schema]
    texts = list(dict.fromkeys(place_of(wanted, "text", names, name, wording) for wanted in columns.texts))
    slight: list[int] = []
    if not texts and notes.get(b"header") == b"none":
        roles = _roles_by_shape(cells, names, columns, name)
    else:
        if not texts and b"aside" not in notes:
            taken = [place_of(wanted, role, names, name) for role, wanted in columns.given()]
            texts, slight = prose_columns(wording, lambda i: [] if i in taken else _sample(cells[i]))
        roles = columns.find(names, name, lambda place: _is_numbers(cells[place]), texts=texts)
    labels = {
        role: pc.utf8_trim_whitespace(as_labels(cells[i])) for role, i in roles.items() if role != "text"
    }
    if "category" in labels:
        labels["category"] = _each(labels["category"], "[^ -~]", partial(unicodedata.normalize, "NFC"))
    ids: pd.Index = pd.RangeIndex(len(table))
    if (given := labels.get("id", labels.get("filename"))) is not None:
        if (gap := pc.index(given, "").as_py()) >= 0:
            raise InputError(
                f"Row {gap + 1:,} of {name!r} has no id. Fill it in, or name another with --id-column."
            )
        ids = pd.Index(STR.__from_arrow__(given)) if "id" in labels else _file_ids(given, labels)
    bodies = cells[roles["text"]]
    answers = _answers(
        [
            (wording[i] if wording.count(wording[i]) == 1 else f"{wording[i]} ({names[i]})", cells[i])
            for i in texts
        ]
    )
    if answers:
        # Rows are compared by their text, to find those that repeat.
        bodies = pd.Series(column(join(list(map(as_strings, answers.values())), "\n")))
    # Records that were gathered from several places may call their text by different names.
    for i in range(len(names)) if not texts and bodies.hasnans else []:
        if plain(names[i]) in set().union(*USUAL_NAMES["text"][:2]) and not _is_numbers(cells[i]):
            bodies = bodies.astype(object).fillna(cells[i])
    try:
        text, title = _plain_line_ends(_as_texts(bodies.set_axis(ids))), labels.get("title")
    except InputError as error:
        raise InputError(f"In column {names[roles['text']]!r} of {name!r}: {error}") from None
    if title is not None:
        # The headline goes first, so that it weighs as it would in a file.
        title = _plain_line_ends(title)
        heads = pc.utf8_slice_codeunits(
            pc.utf8_ltrim_whitespace(text), 0, pc.max(pc.utf8_length(title)).as_py() + 1
        )
        there = pa.array(map(opens_with, heads.to_pylist(), title.to_pylist()), pa.bool_())
        there = pc.or_(there, pc.equal(title, first_lines(text)))
        text = pc.if_else(there, text, join([title, text], "\n\n"))
    others: dict[str, pd.Series] = {}
    for place, other in enumerate(names):
        if place not in (*roles.values(), *texts):
            while other in others or other in ("doc", *COLUMNS):
                other += "_"
            others[other] = cells[place]
    used = {role.replace("filename", "id"): names[place] for role, place in roles.items()}
    if texts:
        used["text"] = ", ".join(names[i] for i in texts)
    if texts and not columns.texts:
        used |= {"prose": used["text"]} | ({"slight": ", ".join(names[i] for i in slight)} if slight else {})
    return document_table(ids, text, others | answers, labels.get("category"), title), used


def _sample(cells: pd.Series) -> list[str]:
    """Values from all along a column. Only strings may be prose."""
    values = cells.iloc[:: len(cells) // SAMPLED_ROWS + 1].tolist()
    return [value.strip() if isinstance(value, str) else "" for value in values]


def _answers(questions: list[tuple[str, pd.Series]]) -> dict[str, pd.Series]:
    """The columns that `as_answers` makes documents of. One question needs none."""
    return {
        f"{ANSWER}{n} {question}": pd.Series(column(_plain_line_ends(as_labels(cells))))
        for n, (question, cells) in enumerate(questions if len(questions) > 1 else [], 1)
    }


def _roles_by_shape(cells: list[pd.Series], names: list[str], columns: Columns, table: str) -> dict[str, int]:
    """With no header to say so, the text is the column whose values are by far the longest."""
    lengths = [as_labels(column[:BLOCK]).to_pandas().str.len().mean() for column in cells]
    if max(lengths) < 15 or sum(length > max(lengths) / 1.5 for length in lengths) > 1:
        raise doubt("has no header, and no column that is plainly the text", "text", names, table)
    roles = replace(columns, text=names[np.argmax(lengths)]).find(names, table, lambda place: False)
    # Sets for training classifiers, such as AG News, have a class, perhaps a headline, and then the text.
    if roles == {"text": len(cells) - 1} and len(cells) in (2, 3) and cells[0].nunique() <= len(cells[0]) / 2:
        roles["category"] = 0
        if len(cells) == 3 and cells[1][:BLOCK].str.count(" [A-Za-z]").mean() >= 2:
            roles["title"] = 1
    return roles


def document_table(
    ids: pd.Index,
    text: pa.ChunkedArray,
    others: Mapping[Any, pd.Series],
    category: pa.ChunkedArray | None = None,
    title: pa.ChunkedArray | None = None,
) -> pd.DataFrame:
    """The table that every source ends as. It shares nothing changeable with its arguments."""
    sizes = pc.binary_length(text).to_numpy()
    if len(ids) and sizes.max() > limits.DOCUMENT_BYTES:
        raise InputError(
            f"Document {ids.tolist()[sizes.argmax()]!r} is over the limit of "
            f"{limits.DOCUMENT_BYTES // limits.MB:,} MB for one document. Split it into smaller ones."
        )
    if title is not None:
        title = _each(_each(title, "\n", lambda lines: " ".join(lines.split())), ENTITY, _unescape)
    own = [pa.repeat("", len(ids)) if values is None else values for values in (category, title, text)]
    columns = {name: STR.__from_arrow__(values) for name, values in zip(COLUMNS, own, strict=True)}
    columns |= {name: column.reset_index(drop=True) for name, column in others.items()}
    return pd.DataFrame(columns, copy=True).set_axis(ids.copy(name="doc", deep=True))


def with_first_lines(docs: pd.DataFrame) -> pd.DataFrame:
    """A document with no title goes by how it starts. That is for its owner's eyes, and not for a report."""
    titles = as_strings(docs["title"])
    lines = pc.if_else(pc.equal(titles, ""), first_lines(as_strings(docs["text"])), titles)
    return docs.assign(title=column(lines))


def first_lines(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    r"""The first line of each text that is not blank. A long one is cut and ends in '…'.

    >>> first_lines(as_strings(["\n Rain &amp; wind \nMore.", ""])).to_pylist()
    ['Rain & wind', '']
    """

    def titles(block: pa.ChunkedArray) -> list[pa.Array]:
        if pc.any(pc.utf8_is_space(pc.utf8_slice_codeunits(block, 0, 1))).as_py():
            block = pc.utf8_ltrim_whitespace(block)
        lines = pc.utf8_slice_codeunits(block, 0, LONGEST_TITLE + 40)
        for line_end in "\n\r":
            lines = pc.list_element(pc.split_pattern(lines, line_end, max_splits=1), 0)
        lines = _each(pc.utf8_rtrim_whitespace(lines), ENTITY, _unescape)
        if pc.any(too_long := pc.greater(pc.utf8_length(lines), LONGEST_TITLE)).as_py():
            cut = pc.utf8_rtrim_whitespace(pc.utf8_slice_codeunits(lines, 0, LONGEST_TITLE - 1))
            lines = pc.if_else(too_long, join([cut, "…"], ""), lines)
        return lines.chunks

    blocks = on_threads(
        titles, [texts[first : first + 4 * BLOCK] for first in range(0, len(texts), 4 * BLOCK)]
    )
    return pa.chunked_array([chunk for block in blocks for chunk in block], texts.type)


def refuse_repeats(ids: pd.Index | pd.Series) -> None:
    """Stop, and name them, if any ids occur twice."""
    if has_repeats(index := pd.Index(ids)):
        raise InputError(
            f"Document ids are repeated: {named(index[index.duplicated()].unique().tolist())}. "
            "Give each document its own, or choose another id column."
        )


def has_repeats(index: pd.Index) -> bool:
    # Hashing in Arrow spares the Python string for each id that `is_unique` would make.
    return len(index.array.unique()) < len(index) if index.dtype == STR else not index.is_unique


def without_surrogates(value: Any) -> Any:
    """A string as UTF-8 can hold it, with U+FFFD for half a character. Other values are unchanged."""
    return SURROGATE.sub("\ufffd", value) if isinstance(value, str) else value


def as_strings(values: pd.Series | list[Any]) -> pa.ChunkedArray:
    """Strings in Arrow, not copied if they are there already. A missing one is empty."""
    try:
        strings = pa.array(values, pa.large_string(), from_pandas=True)
    except UnicodeEncodeError:
        strings = pa.array(map(without_surrogates, values), pa.large_string(), from_pandas=True)
    strings = strings.fill_null("") if strings.null_count else strings
    return strings if isinstance(strings, pa.ChunkedArray) else pa.chunked_array([strings])


def as_labels(column: pd.Series) -> pa.ChunkedArray:
    """A column of ids, categories or titles of any type, spelled out."""
    if pd.api.types.infer_dtype(column, skipna=True) == "string":
        return as_strings(column)
    return as_strings([as_text(value) for value in column.astype(object).where(column.notna(), "").tolist()])


def as_text(value: object) -> str:
    # Spreadsheets hold integers as floats, and so does pandas in a column with a gap.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _as_texts(column: pd.Series) -> pa.ChunkedArray:
    """A column of documents, indexed by their ids. Anything but a string or a gap is refused."""
    if pd.api.types.infer_dtype(column, skipna=True) != "string":
        column = column.astype(object).where(column.notna(), "")
        for doc, value in column.items():
            if not isinstance(value, str):
                raise InputError(
                    f"Document {doc!r} is of type {type(value).__name__}, not a string. "
                    "Give one string for each document."
                )
    if column.dtype != object:
        return as_strings(column)
    texts = column.where(column.notna(), "").tolist()
    return pa.chunked_array(
        [_encoded(texts[first : first + BLOCK]) for first in range(0, len(texts) or 1, BLOCK)]
    )


def _encoded(texts: list[str]) -> pa.Array:
    """By way of bytes, or Python would keep a UTF-8 copy beside each of the user's strings."""
    try:
        return pa.array(list(map(str.encode, texts)), pa.large_binary()).view(pa.large_string())
    except UnicodeEncodeError:
        return _encoded(list(map(without_surrogates, texts)))


def _is_numbers(column: pd.Series) -> bool:
    values = list(filter(None, as_labels(column[:100]).to_pylist()))
    return bool(values) and all(map(NUMBER.fullmatch, values))


def _file_ids(names: pa.ChunkedArray, labels: dict[str, pa.ChunkedArray]) -> pd.Index:
    """File names repeat across categories, so the id is what it would be in a tree of those files."""
    ids = pc.replace_substring_regex(names, r"(.)\.[A-Za-z]{1,4}$", r"\1")
    if "category" in labels:
        ids = pc.if_else(pc.equal(labels["category"], ""), ids, join([labels["category"], ids], "/"))
    return pd.Index(STR.__from_arrow__(ids))


def _each(strings: pa.ChunkedArray, pattern: str, change: Any) -> pa.ChunkedArray:
    """The strings, with a Python function applied to the few that hold the pattern."""
    if not pc.any(found := pc.match_substring_regex(strings, pattern)).as_py():
        return strings
    changed = as_strings(list(map(change, strings.filter(found).to_pylist())))
    return pc.replace_with_mask(strings, found.combine_chunks(), changed.combine_chunks())


def _unescape(title: str) -> str:
    return re.sub(ENTITY, lambda entity: html.unescape(entity[0]), title)


def _plain_line_ends(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    if not pc.any(pc.match_substring_regex(texts, "\r")).as_py():
        return texts
    return pc.replace_substring_regex(texts, "\r\n?", "\n")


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
        keys = pd.Index(list(map(without_surrogates, docs)), tupleize_cols=False)
        return pd.Series(np.fromiter(docs.values(), object), keys, dtype=object)
    if not isinstance(docs, Iterable):
        raise InputError(f"Expected a DataFrame, Series, dict or list of strings, not {type(docs).__name__}.")
    # A set's order changes from run to run, and the order gives the ids.
    ordered = sorted(docs, key=str) if isinstance(docs, set | frozenset) else docs
    return pd.Series(np.fromiter(ordered, object), dtype=object)
