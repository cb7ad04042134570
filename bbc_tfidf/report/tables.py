"""A report's tables as Parquet: one file each or, from a cluster, a folder with a file for each part."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from bbc_tfidf.base.arrays import blocks, runs
from bbc_tfidf.report.workspace import Workspace

TABLES = ("tfidf", "top_terms", "documents", "vocabulary")
"""Those that every report has."""
ALL_TABLES = (*TABLES, "keyness", "collocations", "key_phrases", "names", "themes", "trends")
INDEX_TABLES = ("index/spellings", "index/word_counts")
BY_DOCUMENT = ("tfidf", "top_terms", "documents", "key_phrases", "names", "themes", "index/word_counts")
ROW_GROUP = 1 << 17
SCHEMA_FILE = "_common_metadata"
"""Only this names the index. pandas looks here, and Dask, which has no two-level index, does not."""


def table_files(name: str, n_parts: int | None) -> list[str]:
    """The files of a table, within the report. One process has no parts."""
    if n_parts is None or name not in BY_DOCUMENT:
        return [f"{name}.parquet"]
    return [f"{name}.parquet/{file}" for file in (SCHEMA_FILE, *map(_part_name, range(n_parts)))]


def _part_name(number: int) -> str:
    return f"part.{number:07}.parquet"


@contextmanager
def part_writer(work: Workspace, name: str, number: int) -> Iterator[Callable[[pa.Table], None]]:
    """A function, to be called at least once, that adds some whole documents' rows to a part of a table."""
    path = work.folder / f"{name}.parquet"
    with ExitStack() as stack:
        writers: list[pq.ParquetWriter] = []

        def open_at(file: Path, schema: pa.Schema) -> pq.ParquetWriter:
            unfinished = stack.enter_context(work.writing(file))
            return stack.enter_context(_writer(unfinished, schema))

        def write(rows: pa.Table) -> None:
            if not writers and work.in_parts:
                if number == 0:
                    open_at(path / SCHEMA_FILE, rows.schema)
                writers.append(open_at(path / _part_name(number), rows.schema.remove_metadata()))
            elif not writers:
                writers.append(open_at(path, rows.schema))
            if len(rows):
                writers[0].write_table(rows, len(rows))

        if work.in_parts:
            # By way of the scratch folder, so that a task which outlives its run leaves nothing behind.
            (work.scratch / ".." / f"{name}.parquet").mkdir(exist_ok=True)
        yield write


def write_part(work: Workspace, name: str, number: int, table: pd.DataFrame) -> None:
    """A part's rows, all at once. Those of a document stand together."""
    rows = to_arrow(table)
    starts = runs(table.index.codes[0]) if table.index.nlevels > 1 else np.arange(len(table) + 1)
    with part_writer(work, name, number) as write:
        for block in blocks(starts, ROW_GROUP):
            write(rows[starts[block.start] : starts[block.stop]])


def to_arrow(table: pd.DataFrame) -> pa.Table:
    """The index becomes the first columns, which pandas will make an index again."""
    names = [name for name in table.index.names if name is not None]
    converted = pa.Table.from_pandas(table, preserve_index=bool(names), nthreads=1)
    return converted.select([*names, *table.columns])


def write_table(path: Path, table: pd.DataFrame) -> None:
    converted = to_arrow(table)
    with _writer(path, converted.schema) as writer:
        writer.write_table(converted)


def _writer(path: Path, schema: pa.Schema) -> pq.ParquetWriter:
    if "doc" in schema.names and pa.types.is_integer(schema.field("doc").type):
        # Runs of rising numbers pack best, and quickest, by their differences.
        return pq.ParquetWriter(path, schema, use_dictionary=False, column_encoding="DELTA_BINARY_PACKED")
    # The range of `doc` in each row group lets a reader fetch one document and skip the rest.
    ranges = [name for name in schema.names if name == "doc"]
    repetitive = [name for name in schema.names if name not in ("tf", "tfidf", "title", "cloud")]
    return pq.ParquetWriter(path, schema, write_statistics=ranges, use_dictionary=repetitive)
