"""Open a saved report."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from bbc_tfidf.errors import InputError
from bbc_tfidf.report.output.manifest import read_manifest
from bbc_tfidf.report.tables import ALL_TABLES, TABLES

ROWS_AT_ONCE = 1 << 19


class Report(dict[str, pd.DataFrame]):
    """A report's tables by name, as `report["tfidf"]` or `report.tfidf`. `report.run` is its `run.json`."""

    run: dict[str, Any]

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name not in self:
            raise AttributeError(f"This report has no table {name!r}. It has: {', '.join(self)}.")
        return self[name]

    def __repr__(self) -> str:
        return f"Report: {', '.join(f'{name} ({len(table):,} rows)' for name, table in self.items())}"


def read_report(folder: str | os.PathLike[str]) -> Report:
    """The tables that `bbc-tfidf rank` saved, as the library gave them."""
    run = read_manifest(folder := Path(folder).expanduser())
    saved = Saved(folder, run["files"])
    report = Report({name: saved.table(name) for name in ALL_TABLES if name in TABLES or name in saved})
    report.run = run
    return report


class Saved:
    """The tables in a folder, read as they are needed. Only the listed files are ever opened."""

    def __init__(self, folder: Path, files: Iterable[str]) -> None:
        self.folder = folder
        self._files: dict[str, list[str]] = {}
        for file in sorted(files):
            self._files.setdefault(file.partition(".parquet")[0], []).append(str((folder / file).absolute()))

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def table(
        self, name: str, columns: list[str] | None = None, where: pc.Expression | None = None
    ) -> pd.DataFrame:
        """One table with its index, or some of its columns and rows."""
        with self._opening(name) as files:
            dataset = pq.ParquetDataset(files, filters=where, partitioning=None)
            table = dataset.read(columns, use_pandas_metadata=True).to_pandas()
            if name in TABLES and not {"doc", "term"} & set(table.index.names):
                raise pa.ArrowInvalid
            return table

    def batches(self, name: str, columns: list[str]) -> Iterator[pd.DataFrame]:
        """A table with a `doc` column, some whole documents at a time, with no index."""
        held = None
        with self._opening(name) as files:
            for path in files:
                with pq.ParquetFile(path) as file:
                    for batch in file.iter_batches(ROWS_AT_ONCE, columns=["doc", *columns]):
                        rows = pa.Table.from_batches([batch]).replace_schema_metadata()
                        rows = rows if held is None else pa.concat_tables([held, rows])
                        last = pc.index(rows["doc"], rows["doc"][-1]).as_py()
                        held = rows[last:]
                        if last:
                            yield rows[:last].to_pandas()
        if held is not None:
            yield held.to_pandas()

    @contextmanager
    def _opening(self, name: str) -> Iterator[list[str]]:
        path = self.folder / f"{name}.parquet"
        try:
            yield self._files.get(name, [str(path.absolute())])
        except MemoryError:
            raise
        except (OSError, KeyError, pa.ArrowException):
            raise InputError(f"{str(path)!r} is missing or damaged. Make the report again.") from None
