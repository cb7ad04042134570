"""Which words each document's cloud shows, for a new report or from a saved one."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from bbc_tfidf.arrays import runs, strings
from bbc_tfidf.errors import notify, unknown
from bbc_tfidf.pictures.fonts import no_font_message
from bbc_tfidf.reading.strings import without_surrogates
from bbc_tfidf.report.clouds import Cloud, draw_clouds
from bbc_tfidf.report.folder import read_manifest, replacing
from bbc_tfidf.report.names import file_names
from bbc_tfidf.report.saved import read_table
from bbc_tfidf.weighting.tidy import entries_of
from bbc_tfidf.weighting.top import best_rows

MAX_WORDS = 50


def cloud_jobs(weights: pd.DataFrame, paths: Mapping[Any, Path], max_words: int = MAX_WORDS) -> list[Cloud]:
    """A job for each path. A document with no weight above zero goes by count."""
    entries = entries_of(weights)
    has_weight = np.bincount(entries.doc, entries.weight > 0)[entries.doc] > 0
    sizes = np.where(has_weight, entries.weight, weights["count"])
    top = best_rows(weights[["word", "count"]].assign(tfidf=sizes)[sizes > 0], max_words)
    words, values, docs = top["word"].tolist(), top["tfidf"].tolist(), top.index.get_level_values(0).tolist()
    rows = {docs[first]: slice(first, end) for first, end in pairwise(runs(top.index.codes[0]))}
    return [Cloud(path, words[part := rows.get(doc, slice(0))], values[part]) for doc, path in paths.items()]


def note_by_count(n_docs: int) -> None:
    if n_docs:
        where = "one document" if n_docs == 1 else f"{n_docs:,} documents"
        notify(f"No weight is above zero in {where}, so clouds there go by count.")


def draw(jobs: list[Cloud], **design: Any) -> list[str]:
    """Write the clouds, and name and return the words that no font could show."""
    if left_out := draw_clouds(jobs, **design):
        notify(no_font_message(left_out))
    return left_out


def redraw(
    report: Path, docs: Sequence[str] = (), *, max_words: int = MAX_WORDS, suffix: str = ".png", **design: Any
) -> list[Path]:
    """Draw the clouds of these documents, or of all, from a report's tables. Returns their paths."""
    docs = [str(without_surrogates(doc)) for doc in docs]
    read_manifest(report)  # A folder with no report must be told so before it is judged as an output.
    with replacing(report, keep=True) as draft:
        names = _cloud_names(report, docs, suffix)
        draft.check(names.values())
        chosen = pc.field("doc").isin(strings(docs)) if docs else None
        weights = read_table(report, "tfidf", ["word", "count", "tfidf"], chosen)
        note_by_count(int((weights["tfidf"].groupby("doc").max() <= 0).sum()))
        draw(
            cloud_jobs(weights, {doc: draft.path / name for doc, name in names.items()}, max_words), **design
        )
    return [report / name for name in names.values()]


def _cloud_names(report: Path, docs: Sequence[str], suffix: str) -> dict[str, str]:
    """Names made afresh from the ids, since a saved table could name any path at all."""

    def folded(ids: Any) -> Any:
        return pc.utf8_lower(pc.utf8_normalize(ids, "NFKC"))

    # A name depends on the ids that differ only in case. In a report too large to list, those alone are read.
    alike = folded(pc.field("doc").cast("large_string")).isin(folded(strings(docs)))
    only = alike if docs and (report / "documents.parquet").is_dir() else None
    ids = read_table(report, "documents", columns=[], where=only).index
    for doc in docs:
        if doc not in ids:
            raise unknown("document", doc, read_table(report, "documents", []).index)
    names = {doc: f"clouds/{name}" for doc, name in zip(ids, file_names(ids, suffix), strict=True)}
    return {doc: names[doc] for doc in docs} or names
