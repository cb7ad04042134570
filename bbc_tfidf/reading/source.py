"""What a path holds, worked out from names and sizes before any text is read."""

import os
import re
import stat
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Protocol

import pandas as pd

from bbc_tfidf.errors import InputError, whole_number
from bbc_tfidf.reading import limits
from bbc_tfidf.reading.columns import Columns
from bbc_tfidf.reading.documents import refuse_repeats
from bbc_tfidf.reading.kinds import TABLE_KINDS, kind_of, without_suffix
from bbc_tfidf.reading.listing import File, Skipped, list_folder, list_zip, printable, reading, skip
from bbc_tfidf.reading.pieces import Piece
from bbc_tfidf.reading.tables import Tables
from bbc_tfidf.reading.text_files import TextFiles, check_files

LONE_TEXT_SUFFIXES = ("", ".txt", ".text", ".md", ".rst", ".log")
REASONS = {
    "text": "not a .txt file",
    "parquet": "not a Parquet file",
    "jsonl": "not a JSON Lines file",
    "json": "not a JSON file",
    "delimited": "not a CSV or TSV file",
}


class Part(Protocol):
    """A run of a source's documents. It pickles small, and reads the same in any process."""

    def read(self) -> pd.DataFrame: ...


@dataclass(frozen=True)
class Source:
    """A corpus that has been found but not read."""

    path: str
    name: str
    skipped: Skipped
    contents: TextFiles | Tables
    has_parts: bool

    @property
    def n_bytes(self) -> int:
        """An estimate of the text's size, unpacked."""
        return self.contents.n_bytes

    def read(self) -> pd.DataFrame:
        """All the documents."""
        docs = self.contents.read()
        if not len(docs):
            raise _no_rows(self.path)
        refuse_repeats(docs.index)
        return docs

    def parts(self, max_bytes: int) -> list[Part]:
        """Parts of about `max_bytes` that together equal `read()`. None checks its ids for repeats."""
        if not self.has_parts:
            raise InputError(
                "--cluster works on a folder of .txt files, or a folder of Parquet or JSON Lines parts, and "
                f"{self.path!r} is neither. Unpack or convert it into such a folder, or leave the option out."
            )
        return list(self.contents.split(whole_number("max_bytes", max_bytes)))


def plan(source: str | os.PathLike[str], encoding: str | None, columns: Columns) -> Source:
    """Find the documents of a folder, a zip or a single file."""
    shown = os.fspath(source)
    path = Path(os.path.expanduser(shown)).absolute()  # noqa: PTH111 (Path's raises on "~$a.txt")
    if not shown or not os.path.exists(path):  # noqa: PTH110 (Path's raises on a name too long)
        raise InputError(
            f"No file or folder {shown!r}. Give a folder, a zip or a table, or run 'bbc-tfidf fetch'."
        )
    with reading(shown):
        status = path.stat()
    name = printable(path.resolve().name if path.name == ".." else path.name)
    is_folder = stat.S_ISDIR(status.st_mode)
    if not is_folder and not stat.S_ISREG(status.st_mode):
        raise InputError(f"{shown!r} is a pipe or a device. Save its contents to a file, and give that.")
    archive = path if not is_folder and kind_of(name) == "zip" else None

    if is_folder or archive:
        files, skipped = list_folder(path) if is_folder else list_zip(path)
        found: dict[str | None, list[File]] = {}
        for file in files:
            found.setdefault(kind_of(file.name), []).append(file)
        kind = _kind_of_corpus(found, columns, shown)
        files = found.pop(kind)
        others = chain.from_iterable(found.values())
        skipped += [skip(file.location if archive else file.name, REASONS[kind]) for file in others]
    else:
        files, skipped = [File(name, str(path), status.st_size)], []
        kind = _kind_of_file(path, columns, shown)
    if archive:
        limits.check_unpacked(shown, sum(file.n_bytes for file in files), status.st_size)

    contents: TextFiles | Tables
    if kind == "text":
        check_files(files, shown)
        contents = TextFiles(files, encoding, archive)
    else:
        pieces = [
            cut for file in sorted(files, key=_by_number) for cut in Piece(file, archive, encoding).cut()
        ]
        if not pieces:
            raise _no_rows(shown)
        contents = Tables(pieces, columns)
    return Source(
        path=shown,
        name=(name if is_folder else without_suffix(name)).strip(". ") or "corpus",
        skipped=sorted(skipped, key=lambda entry: entry["path"]),
        contents=contents,
        has_parts=is_folder and kind != "delimited",
    )


def _kind_of_file(path: Path, columns: Columns, shown: str) -> str:
    if (kind := kind_of(path.name)) in TABLE_KINDS:
        return str(kind)
    if path.suffix.lower() not in LONE_TEXT_SUFFIXES:
        raise InputError(
            f"{shown!r} is not a kind of file that can be read. "
            "Give a folder or zip of .txt files, or save it as .txt, .csv, .tsv, .jsonl or .parquet."
        )
    # Spreadsheets save tab-separated tables as .txt.
    return "delimited" if columns.given() else "text"


def _kind_of_corpus(found: dict[str | None, list[File]], columns: Columns, shown: str) -> str:
    """Which kind of file holds the documents of a folder or zip."""
    # A note among a table's parts is not the corpus.
    n_parts = sum("/" not in file.name for kind in ("parquet", "jsonl") for file in found.get(kind, []))
    if "text" in found and len(found["text"]) >= n_parts and not columns.given():
        return "text"
    kinds = [kind for kind in TABLE_KINDS if kind in found]
    if not kinds and "text" in found:
        raise InputError(f"{shown!r} holds text files, which have no columns. Leave out the column options.")
    if not kinds:
        beside = f", only others such as {next(iter(found.values()))[0].name!r}" if found else ""
        raise InputError(
            f"No .txt files under {shown!r}{beside}. Give a folder of articles, or run 'bbc-tfidf fetch'."
        )
    rivals = [found[kind][0] for kind in kinds if kind != "json"]
    if kinds[0] == "delimited":
        rivals = found["delimited"]
    if len(rivals) > 1:
        raise InputError(
            f"{shown!r} holds several tables, such as {rivals[0].name!r} and {rivals[1].name!r}. "
            "Give one of them, or a folder of only Parquet or only JSON Lines parts."
        )
    return kinds[0]


def _by_number(file: File) -> list[str | int]:
    """An order with "part.2" before "part.10"."""
    return [int(run) if i % 2 else run for i, run in enumerate(re.split(r"([0-9]+)", file.name))]


def _no_rows(name: str) -> InputError:
    return InputError(f"{name!r} has no rows. Give a table with a row for each document.")
