"""The documents' clouds, drawn from a report's tables: by `rank`, or again later."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow.compute as pc

from bbc_tfidf.analysis.cloud_rows import cloud_rows
from bbc_tfidf.base.arrays import strings
from bbc_tfidf.base.errors import unknown
from bbc_tfidf.pictures.heaviest import MAX_WORDS, heaviest
from bbc_tfidf.pictures.many import Cloud, drawing
from bbc_tfidf.reading.documents import without_surrogates
from bbc_tfidf.report.archive import recipe_in
from bbc_tfidf.report.output.folder import Draft, replacing
from bbc_tfidf.report.output.manifest import read_manifest
from bbc_tfidf.report.output.names import cloud_names
from bbc_tfidf.report.saved import TableFiles
from bbc_tfidf.text.recipe import Recipe
from bbc_tfidf.weighting.top import note_by_count

COLUMNS = ["term", "word", "count", "tfidf"]
MOST_LOOKED_UP = 200
"""For more documents than this, the table is read from its start."""


@contextmanager
def drawing_documents(
    saved: TableFiles,
    paths: Mapping[str, Path],
    recipe: Recipe | None,
    max_words: int = MAX_WORDS,
    **design: Any,
) -> Iterator[None]:
    """Write each document's cloud at its path, while the block does other work.

    Given the recipe, a report that has names shows them whole, and leaves out empty words.
    """
    by_count, wanted = set(), pd.Index(list(paths), "str")

    def clouds(tables: Iterable[pd.DataFrame]) -> Iterator[Cloud]:
        waiting = dict(paths)
        for table in tables:
            table = table[table["doc"].isin(wanted)]
            if recipe and recipe.rules != "blog" and "names" in saved and len(table):
                table = _as_people_read(table, saved, recipe)
            best, _ = heaviest(table, max_words, per_doc=True)
            words, weights = best["word"].tolist(), best["weight"].tolist()
            by_count.update(best["doc"][best["by_count"]])
            for doc, rows in best.groupby("doc", sort=False).indices.items():
                yield Cloud(waiting.pop(doc), [words[i] for i in rows], [weights[i] for i in rows])
            if not waiting:
                break
        yield from (Cloud(path, [], []) for path in waiting.values())

    tables: Iterable[pd.DataFrame] = saved.batches("tfidf", COLUMNS)
    if len(paths) <= MOST_LOOKED_UP:
        tables = [saved.table("tfidf", COLUMNS, pc.field("doc").isin(strings(list(paths)))).reset_index()]
    with drawing(clouds(tables), len(paths), **design):
        yield
    note_by_count(len(by_count))


def _as_people_read(weights: pd.DataFrame, saved: TableFiles, recipe: Recipe) -> pd.DataFrame:
    names = saved.table("names", where=pc.field("doc").isin(strings(weights["doc"]).unique()))
    rows = cloud_rows(weights.set_index(["doc", "term"]), names, recipe).reset_index()
    # A document that has nothing but empty words is shown by them.
    return pd.concat([rows, weights[~weights["doc"].isin(rows["doc"].unique())]], ignore_index=True)


def redraw(
    report: Path,
    docs: Sequence[str],
    suffix: str,
    link: Callable[[Path, Draft, dict[str, str]], None],
    **options: Any,
) -> list[Path]:
    """Draw the clouds of these documents, or of all, and `link` them from the page. Returns their paths."""
    docs = [str(without_surrogates(doc)) for doc in docs]
    read_manifest(report)  # A folder with no report must be told so before it is judged as an output.
    with replacing(report, keep=True) as draft:
        saved = TableFiles(report, draft.manifest["files"])
        names = _names(saved, docs, suffix)
        draft.check(names.values())
        paths = {doc: draft.path / name for doc, name in names.items()}
        with drawing_documents(saved, paths, recipe_in(draft.manifest), **options):
            link(report, draft, names)
    return [report / name for name in names.values()]


def _names(saved: TableFiles, docs: Sequence[str], suffix: str) -> dict[str, str]:
    """Names made afresh from the ids, since a saved table could name any path at all."""

    def folded(ids: Any) -> Any:
        return pc.utf8_lower(pc.utf8_normalize(ids, "NFKC"))

    # A name depends on the ids that differ only in case. In a report too large to list, those alone are read.
    alike = folded(pc.field("doc").cast("large_string")).isin(folded(strings(docs)))
    ids = saved.table(
        "documents", [], alike if docs and (saved.folder / "documents.parquet").is_dir() else None
    ).index
    for doc in docs:
        if doc not in ids:
            raise unknown("document", doc, saved.table("documents", []).index)
    names = dict(zip(ids, cloud_names(ids, suffix), strict=True))
    return {doc: names[doc] for doc in docs} or names
