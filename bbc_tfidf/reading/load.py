"""A path to documents."""

import os

import pandas as pd

from bbc_tfidf.errors import InputError
from bbc_tfidf.reading.columns import Columns
from bbc_tfidf.reading.decoding import check_encoding
from bbc_tfidf.reading.source import Source, plan


def load(
    source: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    category_column: str | None = None,
) -> pd.DataFrame:
    """Read a folder or zip of .txt files, one text file, or a CSV, TSV, JSON Lines or Parquet table.

    A row of the result is a document. The index is `doc`, and the columns are `category`, `title` and `text`,
    then a table's other columns. UTF-8, UTF-16, Windows-1252 and latin-1 need no `encoding`, and columns with
    usual names need no options.

    >>> load("data/sample").loc["sport/001", ["category", "title"]].tolist()
    ['sport', 'Harnby Rovers reach cup final']
    """
    return open_source(
        source,
        encoding=encoding,
        text_column=text_column,
        id_column=id_column,
        category_column=category_column,
    ).read()


def open_source(
    source: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    category_column: str | None = None,
) -> Source:
    """Find what `load` would read, with its name, its size and what it would skip, but read no text yet."""
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"The source must be a path, not {type(source).__name__}. Give texts in memory to preprocess()."
        )
    check_encoding(encoding)
    return plan(source, encoding, Columns(text_column, id_column, category_column))
