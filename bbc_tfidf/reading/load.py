"""A path to documents."""

from pathlib import Path

import pandas as pd

from bbc_tfidf.errors import InputError
from bbc_tfidf.reading.decoding import check_encoding
from bbc_tfidf.reading.listing import list_folder
from bbc_tfidf.reading.text_files import TextFiles, check_files


def load(source: str | Path, *, encoding: str | None = None) -> pd.DataFrame:
    """The documents of a folder, indexed by `doc`, with columns `category`, `title` and `text`."""
    check_encoding(encoding)
    files = [file for file in list_folder(Path(source).absolute())[0] if file.name.lower().endswith(".txt")]
    if not files:
        raise InputError(f"No .txt files under {str(source)!r}.")
    check_files(files, str(source))
    return TextFiles(files, encoding).read()
