"""What sets each category apart: `keyness.parquet`, its clouds and its chart."""

import shutil
import warnings
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from scipy.sparse import csr_matrix

from bbc_tfidf.analysis.keyness import compare_groups, no_keyness
from bbc_tfidf.analysis.sums import docs_in_groups
from bbc_tfidf.corpus.counts import WordCounts, count_words
from bbc_tfidf.corpus.groups import NO_GROUP, groups_of
from bbc_tfidf.pictures.charts import plot_keyness
from bbc_tfidf.pictures.heaviest import MAX_WORDS, heaviest
from bbc_tfidf.pictures.many import Cloud, draw_clouds
from bbc_tfidf.report.workspace import Job
from bbc_tfidf.report.output.names import flat_names
from bbc_tfidf.page import Page
from bbc_tfidf.report.counted import Run
from bbc_tfidf.report.sections.overview import CORPUS_CLOUD
from bbc_tfidf.languages.empty import is_empty
from bbc_tfidf.weighting.matrix import sparse
from bbc_tfidf.weighting.top import ByCount

MOST_CLOUDS = 500
MOST_PANELS = 6
MOST_ENTRIES = 20_000_000
"""Pairs of a category and a spelling that a cluster will gather in one place."""


def tabulate(run: Run) -> None:
    _, names = groups_of(pd.DataFrame({"category": list(run.categories)}), "category")
    if len(names) < 2:
        run.write("keyness", no_keyness())
    elif sums := run.over_parts(_count, _merge, "Key words", names):
        words, (matrix, docs) = run.totals.words, sums
        counts = WordCounts(names, words.lexicon, matrix.indptr, matrix.indices, matrix.data).by_term()
        run.write("keyness", compare_groups(counts, words.word_counts, docs=docs))


def _count(job: Job, names: pd.Index, number: int) -> list[csr_matrix]:
    """How often each category uses each spelling of the whole corpus, and in how many documents each term."""
    corpus, whole = job.kept[f"corpus {number}"], job.kept["words"]
    group = names.get_indexer(corpus.docs["category"].replace("", NO_GROUP))
    counts = count_words(corpus.occurrences(), (group, names))
    word = whole.word_numbers(counts.lexicon).take(counts.word)
    matrix = sparse(counts.count.astype("int64"), word, counts.starts, len(whole.lexicon.words))
    return [matrix, docs_in_groups(corpus.counts, group, len(names), whole)]


def _merge(parts: list[list[csr_matrix]]) -> list[csr_matrix]:
    """Nothing, once they have grown too large."""
    sums = [sum(matrices[1:], matrices[0]) for matrices in zip(*parts, strict=False)]
    return sums if sums and sums[0].nnz <= MOST_ENTRIES else []


def present(page: Page) -> None:
    keyness = page.saved.table("keyness") if "keyness" in page.saved else no_keyness()
    if "keyness" not in page.saved:
        page.tell(
            "There are no key words: the categories have too many between them for a cluster to gather."
        )
    # G² is signed, and a word that a category avoids is no key word of it.
    best = keyness[keyness["g2"] >= 0]
    if page.settings.recipe.rules != "blog":
        best = _telling(best, page)
    best = best.groupby(level=0, sort=False).head(MAX_WORDS)
    page.key_words = best[best["g2"] > 0]
    by_name = dict.fromkeys(page.categories, best[:0]) | dict(list(best.groupby(level=0)))
    largest = sorted(page.categories, key=lambda name: -page.categories[name])
    if "keyness" in page.saved:
        page.category_clouds = _draw_clouds(page, [name for name in largest if name], by_name)
    key_words = {name: rows[rows["g2"] > 0] for name, rows in by_name.items() if len(rows)}
    _chart(
        page, page.key_words, sorted([name for name in largest if len(key_words.get(name, []))][:MOST_PANELS])
    )


def _telling(keyness: pd.DataFrame, page: Page) -> pd.DataFrame:
    """Without empty words, or those of a single document in a category that has more."""
    is_shared = keyness["docs"] > 1
    keyness = keyness[is_shared | ~(is_shared & (keyness["g2"] > 0)).groupby(level=0).transform("any")]
    best = keyness.groupby(level=0, sort=False).head(4 * MAX_WORDS)
    return best[~is_empty(best["word"], page.settings.recipe.language)] if len(best) else best


def _draw_clouds(page: Page, names: list[str], key_words: dict[Any, pd.DataFrame]) -> dict[str, str]:
    if len(names) > MOST_CLOUDS:
        page.tell(f"Only the {MOST_CLOUDS} largest of {len(names):,} categories have a cloud.")
    names, folder = names[:MOST_CLOUDS], page.saved.folder
    paths = dict(
        zip(names, (f"figures/{file}" for file in flat_names(f"category-{n}" for n in names)), strict=True)
    )
    if len(page.categories) == len(names) == 1:
        # A lone category has no keyness, and is the whole corpus.
        shutil.copy(folder / CORPUS_CLOUD, folder / paths[names[0]])
        return paths
    # A category may use no word more than the others do.
    with warnings.catch_warnings(action="ignore", category=ByCount):
        tables = {folder / path: heaviest(key_words[name], MAX_WORDS)[0] for name, path in paths.items()}
    clouds = [Cloud(path, best["word"].tolist(), best["weight"].tolist()) for path, best in tables.items()]
    draw_clouds(clouds, len(clouds), font=page.settings.font)
    return paths


def _chart(page: Page, keyness: pd.DataFrame, panels: list[str]) -> None:
    def draw(figure: Figure) -> None:
        for i, group in enumerate(panels):
            plot_keyness(
                keyness, group, ax=figure.add_subplot(n_rows, n_columns, i + 1), font=page.settings.font
            )

    if panels:
        n_columns = 2 if len(panels) in (2, 4) else min(len(panels), 3)
        n_rows = -(-len(panels) // n_columns)
        caption = "The words that set categories apart."
        if len(panels) < len(page.categories):
            caption += f" It shows {len(panels)} of the {len(page.categories):,}, and leaves out the smaller."
        page.chart("keyness.png", caption, (4.4 * n_columns, 4 * n_rows), draw)
