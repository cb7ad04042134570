"""The documents that the page lists. Everywhere in its data, a document is its number among these."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from bbc_tfidf.base.arrays import Ints, Strings, find, places, strings
from bbc_tfidf.report.saved import TableFiles, first_rows
from bbc_tfidf.search.filters import Filters

MOST_LISTED = 250_000
MOST_ENTRIES = 40_000_000
"""Pairs of a document and a spelling. They bound the size of the search index."""


@dataclass(frozen=True)
class Listed:
    saved: TableFiles
    ids: Strings
    lengths: Ints
    """The single words kept in each."""

    @staticmethod
    def of(saved: TableFiles, n_docs: int) -> "Listed":
        lengths, entries = np.zeros((2, min(n_docs, MOST_LISTED)), np.int64)
        for rows in numbered_rows(saved, "index/word_counts", ["count"], len(lengths)):
            lengths += np.bincount(rows["doc"], rows["count"], len(lengths)).astype(np.int64)
            entries += np.bincount(rows["doc"], minlength=len(lengths))
        n_listed = max(int(entries.cumsum().searchsorted(MOST_ENTRIES, "right")), 1)
        ids = first_rows(saved.batches("documents", []), n_listed)["doc"]
        return Listed(saved, strings(ids), lengths[:n_listed])

    def __len__(self) -> int:
        return len(self.ids)

    def numbers(self, ids: pd.Series) -> Ints:
        """-1 for a document that is not listed."""
        return find(strings(ids), self.ids)

    def rows(self, name: str, columns: list[str], most: int | None = None) -> Iterator[pd.DataFrame]:
        """Their rows of a table that is in their order, with numbers in `doc`: at most so many of each."""
        for batch in self.saved.batches(name, columns) if name in self.saved else ():
            doc = self.numbers(batch["doc"])
            yield batch.assign(doc=doc)[(doc >= 0) & (places(doc) <= (most or len(doc)))]
            if doc[-1] < 0:
                return

    def column(self, name: str, column: str, absent: float) -> Ints:
        """A number for each, from a table with a row for each."""
        values = np.full(len(self), absent)
        for rows in self.rows(name, [column]):
            values[rows["doc"]] = rows[column].fillna(absent)
        return values


def filter_columns(documents: pd.DataFrame) -> Filters:
    """Those of a report's table that came with the documents."""
    return Filters(documents.drop(columns=["length", "n_terms", "cloud"], errors="ignore"))


def numbered_rows(saved: TableFiles, name: str, columns: list[str], n_docs: int) -> Iterator[pd.DataFrame]:
    """The rows of the first documents, in a table that gives documents by number."""
    for batch in saved.batches(name, columns):
        if batch["doc"].iloc[-1] >= n_docs:
            yield batch[batch["doc"] < n_docs]
            return
        yield batch
