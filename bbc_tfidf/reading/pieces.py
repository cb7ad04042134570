"""Table files, cut into pieces that can be read apart.

The cuts depend on the file alone, so a corpus reads the same however its pieces are shared out.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

import pyarrow as pa

from bbc_tfidf.reading import json_lines, limits
from bbc_tfidf.reading.batches import batches
from bbc_tfidf.reading.columns import Columns
from bbc_tfidf.reading.decoding import decode
from bbc_tfidf.reading.kinds import kind_of
from bbc_tfidf.reading.listing import File, unreadable
from bbc_tfidf.reading.unpacking import unpacked, unpacked_size

if TYPE_CHECKING:
    from pyarrow.parquet import ParquetFile

# A whole row group read as one array needs several times its size while the array grows.
PARQUET_BATCH_ROWS = 2048
PARTITION = re.compile(r"([^/=]+)=([^/]*)/")
NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"


@dataclass(frozen=True)
class Piece:
    """A table file, or a span of its row groups (Parquet) or bytes (JSON Lines)."""

    file: File
    archive: Path | None
    encoding: str | None
    span: range | None = None

    @property
    def name(self) -> str:
        """What messages call it. Their line and row numbers count from the start of the span."""
        if not (self.span and self.span.start):
            return self.file.name
        unit = "row group" if self._is_parquet else "byte"
        return f"{self.file.name}, from {unit} {self.span.start}"

    @property
    def _is_parquet(self) -> bool:
        return kind_of(self.file.name) == "parquet"

    def cut(self) -> list[tuple["Piece", int]]:
        """The whole file's pieces, each with its unpacked size. An empty file has none."""
        with unpacked(self.file, self.archive) as stream:
            head = stream.read(json_lines.HEAD_BYTES)
            if len(head) < json_lines.HEAD_BYTES and not head.strip():
                return []
            if stream.seekable() and kind_of(self.file.name) in ("jsonl", "json"):
                stream.seek(0)
                spans = json_lines.spans(stream, self.file.n_bytes)
                return [(replace(self, span=span), len(span)) for span in spans]
            if not (stream.seekable() and self._is_parquet):
                return [(self, self.file.n_bytes if self.archive else unpacked_size(self.file))]
        with self._parquet() as parquet:
            groups = [parquet.metadata.row_group(i) for i in range(parquet.num_row_groups)]
        sizes = {i: group.total_byte_size for i, group in enumerate(groups) if group.num_rows}
        return [
            (replace(self, span=range(run[0], run[-1] + 1)), sum(sizes[i] for i in run))
            for run in batches(sizes, sizes.values(), limits.BLOCK_BYTES)
        ]

    def tables(self, columns: Columns) -> Iterator[tuple[pa.Table, str]]:
        """Its rows, in tables that are not empty, each with its name for messages."""
        for table, name in self._tables(columns):
            # Writers that partition by a column keep it in the folders' names, as in "category=sport/".
            for key, value in PARTITION.findall(self.file.name):
                if len(table) and key not in table.column_names:
                    table = table.append_column(
                        key, pa.repeat(unquote(value.replace(NO_PARTITION, "")), len(table))
                    )
            if len(table):
                yield table, name

    def count_rows(self) -> int:
        """How many rows a piece of Parquet or JSON Lines has, without building them."""
        if not self._is_parquet:
            return sum(json_lines.count_records(text, name) for text, name in self._json_texts())
        with self._parquet() as parquet:
            return sum(parquet.metadata.row_group(i).num_rows for i in self._row_groups(parquet))

    def _tables(self, columns: Columns) -> Iterator[tuple[pa.Table, str]]:
        if self._is_parquet:
            with self._parquet() as parquet:
                rows = parquet.iter_batches(PARQUET_BATCH_ROWS, self._row_groups(parquet))
                table = pa.Table.from_batches(rows, parquet.schema_arrow)
                # The reader takes on trust that strings are UTF-8.
                table.validate(full=True)
            yield table, self.name
        elif kind_of(self.file.name) in ("jsonl", "json"):
            for text, name in self._json_texts():
                yield json_lines.read_records(text, name), name
        else:
            yield self._delimited(columns), self.name

    def _delimited(self, columns: Columns) -> pa.Table:
        from bbc_tfidf.reading.delimited import read_delimited

        with unpacked(self.file, self.archive) as stream:
            data = decode(stream.read(), self.encoding, self.name).encode(errors="replace")
        try:
            return read_delimited(data, columns, self.name)
        except pa.ArrowInvalid as error:
            # The rows are known to be well formed, which leaves one that is longer than the parser's block.
            limits.check_document(f"in {self.name}", len(data))
            raise unreadable(self.file.location, error) from None

    def _json_texts(self) -> Iterator[tuple[str, str]]:
        with unpacked(self.file, self.archive) as stream:
            if self.span:
                stream.seek(self.span.start)
                yield decode(stream.read(len(self.span)), self.encoding, self.name), self.name
                return
            start = 0
            for block in json_lines.blocks(stream):
                name = replace(self, span=range(start, start + 1)).name
                yield decode(block, self.encoding, name), name
                start += len(block)

    @contextmanager
    def _parquet(self) -> Iterator["ParquetFile"]:
        from pyarrow.parquet import ParquetFile

        with unpacked(self.file, self.archive) as stream:
            try:
                yield ParquetFile(self.file.location if stream.seekable() else pa.BufferReader(stream.read()))
            except pa.ArrowMemoryError:
                raise
            except pa.ArrowException as error:
                raise unreadable(self.file.location, error) from None

    def _row_groups(self, parquet: "ParquetFile") -> range:
        return self.span or range(parquet.num_row_groups)
