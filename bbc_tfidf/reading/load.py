"""A path to documents."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from bbc_tfidf.reading.answers import as_answers, check_columns
from bbc_tfidf.reading.decoding import decode
from bbc_tfidf.reading.documents import with_first_lines
from bbc_tfidf.reading.files import document_bytes, naming
from bbc_tfidf.reading.record import announce
from bbc_tfidf.reading.source import Source, open_source


def load(
    source: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    text_column: str | Sequence[str] | None = None,
    id_column: str | None = None,
    category_column: str | None = None,
    date_column: str | None = None,
    date_order: str | None = None,
    ocr: bool = False,
    fields: str | None = None,
    metadata: pd.DataFrame | str | os.PathLike[str] | None = None,
) -> pd.DataFrame:
    """Read a folder, zip or tar of documents (text, PDF, Word, HTML, mail and more), one, or tables.

    A row of the result is a document. The index is `doc`, and the columns are `category`, `title` and `text`,
    then any others. `fields`, such as "{date}-{speaker}", reads columns from the ids, and `metadata` is a
    table to join by id or file name. `date_order` is "dmy", "mdy" or "ymd". A `Notice` says which files were
    left out. Several columns of text give a document for each answer, with its `row` and `question`. `ocr`
    reads scans with Tesseract.

    >>> load("data/sample").loc["sport/001", ["category", "title"]].tolist()
    ['sport', 'Harnby Rovers reach cup final']
    """
    columns: dict[str, Any] = {
        "text_column": text_column,
        "id_column": id_column,
        "category_column": category_column,
    }
    columns |= {"date_column": date_column, "date_order": date_order}
    return documents_of(
        open_source(source, encoding=encoding, ocr=ocr, fields=fields, metadata=metadata, **columns)
    )


def documents_of(source: Source, is_split: bool = False) -> pd.DataFrame:
    """Read them all, and give the notices."""
    docs, record = source.read(first_lines=False)
    announce(record, is_split)
    check_columns(record)
    return with_first_lines(as_answers(docs))


def read_text(path: str | os.PathLike[str]) -> str:
    """A small file that the user names, such as a list of words, whatever its suffix. It may be a pipe."""
    with naming(path), Path(os.path.expanduser(path)).open("rb") as file:  # noqa: PTH111
        return decode(document_bytes(file), os.fspath(path))[0]
