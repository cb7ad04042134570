"""A report's `figures/`: clouds for the corpus and its categories, and charts."""

import warnings
from collections.abc import Callable, Hashable
from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bbc_tfidf.corpus import Corpus
from bbc_tfidf.errors import Notice, notify
from bbc_tfidf.pictures.charts import plot_keyness, plot_rank_frequency, plot_similarity, plot_top_terms
from bbc_tfidf.pictures.heaviest import heaviest
from bbc_tfidf.report.clouds import Cloud
from bbc_tfidf.report.document_clouds import MAX_WORDS
from bbc_tfidf.report.names import flat_names

CORPUS_CLOUD = "figures/corpus.png"
MOST_CATEGORY_CLOUDS = 500
MOST_KEYNESS_PANELS = 6
DPI = 130


def overview_clouds(
    folder: Path, leading: pd.DataFrame, keyness: pd.DataFrame, sizes: pd.Series
) -> tuple[list[Cloud], dict[Hashable, str]]:
    """Jobs for the corpus's cloud and the categories', and each category's path. `sizes` is largest first."""
    if len(sizes) > MOST_CATEGORY_CLOUDS:
        notify(f"Only the {MOST_CATEGORY_CLOUDS} largest of {len(sizes):,} categories have a cloud.")
    categories = sizes.index[:MOST_CATEGORY_CLOUDS].tolist()
    names = flat_names([f"category-{category}" for category in categories])
    paths: dict[Hashable, str] = {
        category: f"figures/{name}" for category, name in zip(categories, names, strict=True)
    }
    by_category = dict(list(keyness.groupby(level=0).head(MAX_WORDS).groupby(level=0)))
    tables = {CORPUS_CLOUD: leading}
    for category, path in paths.items():
        # A lone category has no keyness, and is the whole corpus.
        tables[path] = by_category.get(category, keyness[:0]) if len(keyness) else leading
    jobs = []
    for path, table in tables.items():
        # A category may use no word more than the others do.
        with warnings.catch_warnings(action="ignore", category=Notice):
            best = heaviest(table[table["g2"] >= 0] if "g2" in table else table, MAX_WORDS)[0]
        jobs.append(Cloud(folder / path, best["word"].tolist(), best["weight"].tolist()))
    return jobs, paths


def write_charts(
    folder: Path,
    corpus: Corpus,
    leading: pd.DataFrame,
    keyness: pd.DataFrame,
    sizes: pd.Series,
    font: str | None,
) -> list[tuple[str, str]]:
    """Write the charts, and return each one's path and caption."""
    written = []

    def chart(name: str, caption: str, size: tuple[float, float], draw: Callable[[Figure], object]) -> None:
        figure = Figure(figsize=size, layout="constrained")
        draw(figure)
        figure.savefig(folder / "figures" / name, dpi=DPI)
        written.append((f"figures/{name}", caption))

    def key_words(figure: Figure) -> None:
        for i, group in enumerate(panels):
            ax: Axes = figure.add_subplot(n_rows, n_columns, i + 1)
            plot_keyness(keyness, group, ax=ax, font=font)

    (folder / "figures").mkdir(exist_ok=True)
    chart(
        "top-words.png",
        "The highest weights in the corpus, and the documents that hold them.",
        (8, 5),
        lambda figure: plot_top_terms(leading, k=12, ax=figure.add_subplot(), font=font),
    )
    chart(
        "rank-frequency.png",
        "How often each term occurs, against its rank.",
        (8, 5),
        lambda figure: plot_rank_frequency(corpus, ax=figure.add_subplot(), font=font),
    )
    if len(keyness):
        has_key_words = set(keyness.index.get_level_values(0)[keyness["g2"] > 0].unique())
        panels = sorted([name for name in sizes.index if name in has_key_words][:MOST_KEYNESS_PANELS])
        n_columns = 2 if len(panels) in (2, 4) else min(len(panels), 3)
        if panels:
            n_rows = -(-len(panels) // n_columns)
            chart(
                "keyness.png",
                "The words that set categories apart.",
                (4.4 * n_columns, 4 * n_rows),
                key_words,
            )
    # Where every document holds every term, none has a weight, and the map would be blank.
    if len(keyness) and (corpus.counts.df < len(corpus)).any():
        chart(
            "similarity.png",
            "The mean cosine between the documents of each pair of categories.",
            (8, 6),
            lambda figure: plot_similarity(corpus, ax=figure.add_subplot(), font=font),
        )
    return written
