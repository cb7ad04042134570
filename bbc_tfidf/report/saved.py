"""A report's tables, read whole or a block at a time."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.base.parallel import on_threads
from bbc_tfidf.report.tables import TABLES

R = TypeVar("R")
ROWS_AT_ONCE = 1 << 19


def first_rows(batches: Iterable[pd.DataFrame], n_rows: int) -> pd.DataFrame:
    read: list[pd.DataFrame] = []
    for batch in batches:
        read.append(batch)
        if sum(map(len, read)) >= n_rows:
            break
    return pd.concat(read, ignore_index=True)[:n_rows]


class TableFiles:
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

    def batches(self, name: str, columns: list[str] | None = None) -> Iterator[pd.DataFrame]:
        """A table with a `doc` column, some whole documents at a time, with no index."""
        held = None
        with self._opening(name) as files:
            for path in files:
                with pq.ParquetFile(path) as file:
                    for batch in file.iter_batches(
                        ROWS_AT_ONCE, columns=None if columns is None else ["doc", *columns]
                    ):
                        rows = pa.Table.from_batches([batch]).replace_schema_metadata()
                        rows = rows if held is None else pa.concat_tables([held, rows])
                        last = pc.index(rows["doc"], rows["doc"][-1]).as_py()
                        held = rows[last:]
                        if last:
                            yield rows[:last].to_pandas()
        if held is not None:
            yield held.to_pandas()

    def map_blocks(self, name: str, work: Callable[[pa.Table], R]) -> Iterator[R]:
        """`work` for each row group of a table of `index/`, on all cores. A group holds whole documents."""

        def on_block(place: tuple[str, int]) -> R:
            with pq.ParquetFile(place[0]) as file:
                return work(file.read_row_group(place[1], use_threads=False))

        with self._opening(name) as files:
            places = [(path, i) for path in files for i in range(pq.read_metadata(path).num_row_groups)]
            yield from on_threads(on_block, places)

    @contextmanager
    def _opening(self, name: str) -> Iterator[list[str]]:
        path = self.folder / f"{name}.parquet"
        try:
            yield self._files.get(name, [str(path.absolute())])
        except MemoryError:
            raise
        except (OSError, KeyError, pa.ArrowException):
            raise InputError(f"{str(path)!r} is missing or damaged. Make the report again.") from None
