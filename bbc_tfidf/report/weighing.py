"""The second pass: weigh a part by the totals of the whole, and write its rows of the four tables."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from bbc_tfidf.base.arrays import blocks, column, strings
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.base.parallel import meanwhile, on_threads
from bbc_tfidf.base.progress import progress
from bbc_tfidf.corpus import vocabulary_table
from bbc_tfidf.corpus.tally import Tally
from bbc_tfidf.report.index import write_word_counts
from bbc_tfidf.report.kept import COUNTS, EXTRA_COLUMNS, HAS_HEADLINES, REFERENCE_TERMS, TITLES
from bbc_tfidf.report.tables import part_writer, to_arrow, write_table
from bbc_tfidf.report.workspace import Workspace
from bbc_tfidf.weighting.table import tabulate
from bbc_tfidf.weighting.top import best_rows, count_flat
from bbc_tfidf.weighting.weights import weigh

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
        categories: Counter[str] = Counter()
        for part in parts:
            categories.update(part.categories)
        best = best_rows(pd.concat([part.best for part in parts]), N_BEST, per_doc=False)
        n_weights, n_empty, n_flat = np.sum([(p.n_weights, p.n_empty, p.n_flat) for p in parts], 0).tolist()
        return Summary(dict(sorted(categories.items())), n_weights, n_empty, n_flat, best)


def write_vocabulary(work: Workspace, terms: Tally) -> int:
    """Write the terms that pruning keeps, and return how many they are."""
    settings, collection = work.settings, work.kept[REFERENCE_TERMS].collection_for(terms.lexicon)
    settings.pruning.check(collection)
    if not len(terms.lexicon.terms):
        raise InputError(
            "No terms are left: no document holds a phrase that long. Choose a smaller --ngrams."
        )
    table = vocabulary_table(terms.lexicon, terms.word_counts, collection.df)
    table["idf"] = settings.scheme.idf_rule.apply(collection.n_docs, collection.df)
    table = table[settings.pruning.keeps(collection)]
    write_table(work.folder / "vocabulary.parquet", table)
    return len(table)


def weigh_part(work: Workspace, part: tuple[int, int, list[str]]) -> Summary:
    """A part is given by its number, that of its first document, and the paths of its clouds."""
    (number, first_doc, clouds), settings = part, work.settings
    counts, by_word, docs = work.kept[COUNTS.of(number)]
    collection = work.kept[REFERENCE_TERMS].collection_for(counts.lexicon)
    weights = weigh(counts, settings.scheme, collection, settings.pruning)
    starts, no_clouds = weights.counts.starts, pa.nulls(len(docs) - len(clouds), pa.large_string())
    documents = docs[["category"]].assign(
        title=column(work.kept[TITLES.of(number)].in_tables(work.kept[HAS_HEADLINES])),
        length=counts.lengths,
        n_terms=np.diff(starts),
        cloud=column(pa.chunked_array([strings(clouds), no_clouds])),
    )
    documents = pd.concat([documents, work.kept[EXTRA_COLUMNS].columns(docs)], axis=1)

    def tables_of(rows: slice) -> tuple[list[pa.Table], Summary]:
        table, described = tabulate(weights.block(rows)), documents.iloc[rows]
        top = best_rows(table, max(settings.top, N_BEST))
        owners = described.iloc[top.index.codes[0]]
        top = top.assign(category=owners["category"].array, title=owners["title"].array)
        summary = Summary(
            categories=described["category"].value_counts().to_dict(),
            n_weights=len(table),
            n_empty=int((described["n_terms"] == 0).sum()),
            n_flat=count_flat(top),
            # Made afresh, so that a few rows do not hold on to the index levels of the whole corpus.
            best=best_rows(top, N_BEST, per_doc=False).reset_index().set_index(["doc", "term"]),
        )
        return [to_arrow(table), to_arrow(top[top["rank"] <= settings.top]), to_arrow(described)], summary

    # A small corpus is cut finer, so that writing one block overlaps with making the next.
    groups, summaries = blocks(starts, min(max(starts[-1] // 4, ROW_GROUP // 4), ROW_GROUP)), []
    with ExitStack() as stack:
        stack.enter_context(meanwhile(write_word_counts, work, number, first_doc, by_word))
        writers = [
            stack.enter_context(part_writer(work, name, number))
            for name in ("tfidf", "top_terms", "documents")
        ]
        for tables, summary in progress(on_threads(tables_of, groups), len(groups), "Writing"):
            for write, table in zip(writers, tables, strict=True):
                write(table)
            summaries.append(summary)
    return Summary.merge(summaries)
