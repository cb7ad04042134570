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
from bbc_tfidf.languages.empty import is_empty
from bbc_tfidf.pictures.charts import plot_keyness
from bbc_tfidf.pictures.heaviest import MAX_WORDS, heaviest
from bbc_tfidf.pictures.many import Cloud, draw_clouds
from bbc_tfidf.report.counted import CountedParts
from bbc_tfidf.report.kept import CORPUS, WORDS
from bbc_tfidf.report.output.names import flat_names
from bbc_tfidf.report.presentation import Presentation
from bbc_tfidf.report.sections.overview import CORPUS_CLOUD
from bbc_tfidf.report.workspace import Workspace
from bbc_tfidf.weighting.matrix import sparse
from bbc_tfidf.weighting.top import ByCount

MOST_CLOUDS = 500
MOST_PANELS = 6
MOST_ENTRIES = 20_000_000
"""Pairs of a category and a spelling that a cluster will gather in one place."""


def tabulate(counted: CountedParts) -> None:
    _, names = groups_of(pd.DataFrame({"category": list(counted.categories)}), "category")
    if len(names) < 2:
        counted.write("keyness", no_keyness())
    elif sums := counted.over_parts(_count, _merge, "Key words", names):
        words, (matrix, docs) = counted.totals.words, sums
        counts = WordCounts(names, words.lexicon, matrix.indptr, matrix.indices, matrix.data).by_term()
        counted.write("keyness", compare_groups(counts, words.word_counts, docs=docs))


def _count(work: Workspace, names: pd.Index, number: int) -> list[csr_matrix]:
    """How often each category uses each spelling of the whole corpus, and in how many documents each term."""
    corpus, whole = work.kept[CORPUS.of(number)], work.kept[WORDS]
    group = names.get_indexer(corpus.docs["category"].replace("", NO_GROUP))
    counts = count_words(corpus.occurrences(), (group, names))
    word = whole.word_numbers(counts.lexicon).take(counts.word)
    matrix = sparse(counts.count.astype("int64"), word, counts.starts, len(whole.lexicon.words))
    return [matrix, docs_in_groups(corpus.counts, group, len(names), whole)]


def _merge(parts: list[list[csr_matrix]]) -> list[csr_matrix]:
    """Nothing, once they have grown too large."""
    sums = [sum(matrices[1:], matrices[0]) for matrices in zip(*parts, strict=False)]
    return sums if sums and sums[0].nnz <= MOST_ENTRIES else []


def present(shown: Presentation) -> None:
    keyness = shown.saved.table("keyness") if "keyness" in shown.saved else no_keyness()
    if "keyness" not in shown.saved:
        shown.tell(
            "There are no key words: the categories have too many between them for a cluster to gather."
        )
    # G² is signed, and a word that a category avoids is no key word of it.
    best = keyness[keyness["g2"] >= 0]
    if shown.settings.recipe.rules != "blog":
        best = _telling(best, shown)
    best = best.groupby(level=0, sort=False).head(MAX_WORDS)
    shown.key_words = best[best["g2"] > 0]
    by_name = dict.fromkeys(shown.categories, best[:0]) | dict(list(best.groupby(level=0)))
    largest = sorted(shown.categories, key=lambda name: -shown.categories[name])
    if "keyness" in shown.saved:
        shown.category_clouds = _draw_clouds(shown, [name for name in largest if name], by_name)
    key_words = {name: rows[rows["g2"] > 0] for name, rows in by_name.items() if len(rows)}
    _chart(
        shown,
        shown.key_words,
        sorted([name for name in largest if len(key_words.get(name, []))][:MOST_PANELS]),
    )


def _telling(keyness: pd.DataFrame, shown: Presentation) -> pd.DataFrame:
    """Without empty words, or those of a single document in a category that has more."""
    is_shared = keyness["docs"] > 1
    keyness = keyness[is_shared | ~(is_shared & (keyness["g2"] > 0)).groupby(level=0).transform("any")]
    best = keyness.groupby(level=0, sort=False).head(4 * MAX_WORDS)
    return best[~is_empty(best["word"], shown.settings.recipe.language)] if len(best) else best


def _draw_clouds(shown: Presentation, names: list[str], key_words: dict[Any, pd.DataFrame]) -> dict[str, str]:
    if len(names) > MOST_CLOUDS:
        shown.tell(f"Only the {MOST_CLOUDS} largest of {len(names):,} categories have a cloud.")
    names, folder = names[:MOST_CLOUDS], shown.saved.folder
    paths = dict(
        zip(names, (f"figures/{file}" for file in flat_names(f"category-{n}" for n in names)), strict=True)
    )
    if len(shown.categories) == len(names) == 1:
        # A lone category has no keyness, and is the whole corpus.
        shutil.copy(folder / CORPUS_CLOUD, folder / paths[names[0]])
        return paths
    # A category may use no word more than the others do.
    with warnings.catch_warnings(action="ignore", category=ByCount):
        tables = {folder / path: heaviest(key_words[name], MAX_WORDS)[0] for name, path in paths.items()}
    clouds = [Cloud(path, best["word"].tolist(), best["weight"].tolist()) for path, best in tables.items()]
    draw_clouds(clouds, len(clouds), font=shown.settings.font)
    return paths


def _chart(shown: Presentation, keyness: pd.DataFrame, panels: list[str]) -> None:
    def draw(figure: Figure) -> None:
        for i, group in enumerate(panels):
            plot_keyness(
                keyness, group, ax=figure.add_subplot(n_rows, n_columns, i + 1), font=shown.settings.font
            )

    if panels:
        n_columns = 2 if len(panels) in (2, 4) else min(len(panels), 3)
        n_rows = -(-len(panels) // n_columns)
        caption = "The words that set categories apart."
        if len(panels) < len(shown.categories):
            caption += (
                f" It shows {len(panels)} of the {len(shown.categories):,}, and leaves out the smaller."
            )
        shown.chart("keyness.png", caption, (4.4 * n_columns, 4 * n_rows), draw)
