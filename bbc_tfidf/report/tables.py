"""The four tables of a report, written for a whole corpus or for one part of it."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from bbc_tfidf.arrays import Ints, blocks, column, strings
from bbc_tfidf.corpus import vocabulary_table
from bbc_tfidf.errors import InputError
from bbc_tfidf.parallel import on_threads
from bbc_tfidf.progress import progress
from bbc_tfidf.report.settings import Settings
from bbc_tfidf.text.lexicon import Lexicon
from bbc_tfidf.weighting.table import tabulate
from bbc_tfidf.weighting.top import best_rows, count_flat
from bbc_tfidf.weighting.weights import Collection, Weights

DOCUMENT_TABLES = ("tfidf", "top_terms", "documents")
TABLES = (*DOCUMENT_TABLES, "vocabulary")
ALL_TABLES = (*TABLES, "keyness", "collocations")
ROW_GROUP = 1 << 19
N_BEST = 10


@dataclass(frozen=True)
class Summary:
    """What is told of a corpus, or of a part of it, once its tables are written."""

    categories: dict[str, int]
    n_weights: int
    n_empty: int
    n_flat: int
    best: pd.DataFrame
    """The best (document, word) rows."""

    @staticmethod
    def merge(parts: "list[Summary]") -> "Summary":
        categories: dict[str, int] = {}
        for part in parts:
            for name, size in part.categories.items():
                categories[name] = categories.get(name, 0) + size
        best = best_rows(pd.concat([part.best for part in parts]), N_BEST, per_doc=False)
        totals = (sum(getattr(part, name) for part in parts) for name in ("n_weights", "n_empty", "n_flat"))
        n_weights, n_empty, n_flat = totals
        return Summary(dict(sorted(categories.items())), n_weights, n_empty, n_flat, best)


def row_groups(weights: Weights) -> list[slice]:
    """Runs of documents whose weights are few enough to hold as a table."""
    # A small corpus is cut finer, so that writing one run overlaps with making the next.
    return blocks(weights.counts.starts, min(max(len(weights.counts.term) // 4, ROW_GROUP // 4), ROW_GROUP))


def write_document_tables(
    paths: dict[str, Path],
    weights: Weights,
    docs: pd.DataFrame,
    k: int,
    clouds: list[str],
    indexed: bool = True,
) -> Summary:
    """Write `DOCUMENT_TABLES` a block at a time. `clouds` are the paths of the first documents' clouds.

    Unless `indexed`, the files do not tell pandas which columns are the index.
    """
    counts = weights.counts
    documents = docs[["category", "title"]].assign(
        length=counts.lengths,
        n_terms=np.diff(counts.starts),
        cloud=column(
            pa.chunked_array([strings(clouds), pa.nulls(len(docs) - len(clouds), pa.large_string())])
        ),
    )

    def tables_of(rows: slice) -> tuple[list[pa.Table], Summary]:
        table, described = tabulate(weights.block(rows)), documents.iloc[rows]
        top = best_rows(table, max(k, N_BEST))
        owners = described.iloc[top.index.codes[0]]
        top = top.assign(category=owners["category"].array, title=owners["title"].array)
        summary = Summary(
            categories=described["category"].value_counts().to_dict(),
            n_weights=len(table),
            n_empty=int((described["n_terms"] == 0).sum()),
            n_flat=count_flat(top),
            best=_compact(best_rows(top, N_BEST, per_doc=False)),
        )
        return [to_arrow(table), to_arrow(top[top["rank"] <= k]), to_arrow(described)], summary

    summaries, groups = [], row_groups(weights)
    with ExitStack() as stack:
        writers: dict[str, pq.ParquetWriter] = {}
        for tables, summary in progress(on_threads(tables_of, groups), len(groups), "Writing"):
            for name, table in zip(DOCUMENT_TABLES, tables, strict=True):
                if name not in writers:
                    schema = table.schema if indexed else table.schema.remove_metadata()
                    writers[name] = stack.enter_context(_writer(paths[name], schema))
                if len(table):
                    writers[name].write_table(table)
            summaries.append(summary)
    return Summary.merge(summaries)


def _compact(rows: pd.DataFrame) -> pd.DataFrame:
    """A few rows, free of the index levels of the whole corpus."""
    return rows.reset_index().set_index(rows.index.names)


def write_vocabulary(
    path: Path, lexicon: Lexicon, word_counts: Ints, collection: Collection, settings: Settings
) -> int:
    """Write the terms that pruning keeps, and return how many they are."""
    if not len(lexicon.terms):
        raise InputError(
            "No terms are left: no document holds a phrase that long. Choose a smaller --ngrams."
        )
    table = vocabulary_table(lexicon, word_counts, collection.df)
    table["idf"] = settings.scheme.idf_rule.apply(collection.n_docs, collection.df)
    table = table[settings.pruning.keeps(collection)]
    write_table(path, table)
    return len(table)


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
    # The range of `doc` in each row group lets a reader fetch one document and skip the rest.
    ranges = [name for name in schema.names if name == "doc"]
    repetitive = [name for name in schema.names if name not in ("tf", "tfidf", "title", "cloud")]
    return pq.ParquetWriter(path, schema, write_statistics=ranges, use_dictionary=repetitive)
