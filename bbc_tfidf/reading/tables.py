"""One table, or the parts of one, as documents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd
import pyarrow as pa

from bbc_tfidf.progress import progress
from bbc_tfidf.reading.batches import batches
from bbc_tfidf.reading.columns import Columns
from bbc_tfidf.reading.documents import document_table
from bbc_tfidf.reading.pieces import Piece
from bbc_tfidf.reading.rows import has_ids, rows_as_documents
from bbc_tfidf.reading.strings import STR, as_strings


@dataclass(frozen=True)
class Tables:
    """Pieces of tables, in order, each with its unpacked size."""

    pieces: Sequence[tuple[Piece, int]]
    columns: Columns
    # How many rows come before these. None where the corpus has ids, so that nobody had to count.
    first_row: int | None = 0

    @property
    def n_bytes(self) -> int:
        return sum(size for _, size in self.pieces)

    def read(self) -> pd.DataFrame:
        frames = []
        row = self.first_row
        for table, roles, name in self._tables():
            frames.append(rows_as_documents(table, roles, row, name))
            row = None if row is None or (row == 0 and has_ids(roles)) else row + len(table)
        return pd.concat(frames) if frames else document_table(pd.Index([], dtype=STR), as_strings([]))

    def split(self, max_bytes: int) -> list["Tables"]:
        groups = list(batches(self.pieces, [size for _, size in self.pieces], max_bytes))
        first = next(self._tables(), None)
        if first and has_ids(first[1]):
            return [Tables(group, self.columns, None) for group in groups]
        first_rows = [0]
        for group in progress(groups[:-1], len(groups) - 1, "Counting rows", "part"):
            first_rows.append(first_rows[-1] + sum(piece.count_rows() for piece, _ in group))
        return [Tables(group, self.columns, row) for group, row in zip(groups, first_rows, strict=True)]

    def _tables(self) -> Iterator[tuple[pa.Table, dict[str, int], str]]:
        for piece, _ in progress(self.pieces, len(self.pieces), "Reading"):
            for table, name in piece.tables(self.columns):
                yield table, self.columns.find(table.column_names, name), name
