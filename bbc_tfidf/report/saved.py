"""Open a saved report."""

import os
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from bbc_tfidf.errors import InputError
from bbc_tfidf.report.manifest import read_manifest
from bbc_tfidf.report.tables import ALL_TABLES, TABLES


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
    folder = Path(folder).expanduser()
    run = read_manifest(folder)
    names = [name for name in ALL_TABLES if name in TABLES or f"{name}.parquet" in run["files"]]
    report = Report({name: read_table(folder, name) for name in names})
    report.run = run
    return report


def read_table(
    folder: Path, name: str, columns: list[str] | None = None, where: pc.Expression | None = None
) -> pd.DataFrame:
    """One table, or some of its columns and rows. Only the files that the run wrote are read."""
    table = f"{name}.parquet"
    files = [folder / file for file in read_manifest(folder)["files"] if file.split("/")[0] == table]
    try:
        read = read_parquet(files or [folder / table], columns, where)
        if name not in TABLES or {"doc", "term"} & set(read.index.names):
            return read
    except MemoryError:
        raise
    except (OSError, pa.ArrowException):
        pass
    raise InputError(f"{str(folder / table)!r} is missing or damaged. Make the report again.")


def read_parquet(
    files: list[Path], columns: list[str] | None = None, where: pc.Expression | None = None
) -> pd.DataFrame:
    dataset = pq.ParquetDataset([str(file.absolute()) for file in files], filters=where, partitioning=None)
    return dataset.read(columns, use_pandas_metadata=True).to_pandas()
