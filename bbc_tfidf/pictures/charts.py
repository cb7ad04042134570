"""Charts. Each draws on `ax`, or on a new figure, and returns the axes."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from bbc_tfidf.analysis.similarity import GroupVectors
from bbc_tfidf.base.arrays import Ints
from bbc_tfidf.base.errors import InputError, unknown, whole_number
from bbc_tfidf.corpus import Corpus, checked
from bbc_tfidf.corpus.groups import By, groups_of
from bbc_tfidf.pictures.axes import RULE, TEXT_SIZE, Labels, height_for, size_to_fit, styled_axes
from bbc_tfidf.pictures.colors import BLUE, GREY, RUST
from bbc_tfidf.pictures.fonts import Font
from bbc_tfidf.pictures.heaviest import heaviest
from bbc_tfidf.weighting.matrix import unit_vectors
from bbc_tfidf.weighting.schemes import Scheme

MEASURE_NAMES = {"tfidf": "tf-idf", "g2": "keyness (G²)"}
SLANTED = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
MOST_GROUPS = 30
MOST_GROUPS_WITH_NUMBERS = 8


def plot_top_terms(
    weights: pd.DataFrame,
    doc: Any = None,
    k: int = 10,
    *,
    ax: Axes | None = None,
    title: str | None = None,
    font: Font = None,
) -> Axes:
    """Bars for the k best words, key phrases or names of a document or group.

    Without `doc`, the best of the whole table: each word at its highest weight, and where it has it.
    """
    labels = Labels(font, title)
    title, measures = _kind_of(weights)
    best, measure = heaviest(rows_of(weights, doc), whole_number("k", k), measures)
    if isinstance(weights, pd.Series) and weights.name is not None:
        measure = str(weights.name)
    ax = _bars(best, measure, title, doc, BLUE, ax, labels)
    labels.warn()
    return ax


def _kind_of(weights: Any) -> tuple[str, tuple[str, ...]]:
    """The title for a table's bars, and the column to draw."""
    if isinstance(weights, pd.DataFrame) and "tfidf" not in weights:
        if "score" in weights:
            return "Key phrases", ("score",)
        if "name" in [*weights.index.names, *weights.columns]:
            return "Names", ("count",)
    return "Top words", ("tfidf",)


def plot_keyness(
    keyness: pd.DataFrame,
    group: Any = None,
    k: int = 10,
    *,
    ax: Axes | None = None,
    title: str | None = None,
    font: Font = None,
) -> Axes:
    """Bars for the k words that most set a group apart, by G².

    Without `group`, the strongest of all groups, each with its group's name. Two groups, or one and the group
    that it was compared against, have k bars each, on opposite sides.
    """
    labels, k, rows = Labels(font, title), whole_number("k", k), rows_of(keyness, group)
    if sides := _two_sides(rows):
        ax = _opposed_bars([(name, heaviest(own, k, ("g2",))[0]) for name, own in sides], ax, labels)
    else:
        ax = _bars(*heaviest(rows, k, ("g2",)), "Key words", group, RUST, ax, labels)
    labels.warn()
    return ax


def _two_sides(rows: Any) -> list[tuple[Any, pd.DataFrame]]:
    """The name and the key words of each, if these rows compare just two groups."""
    if not isinstance(rows, pd.DataFrame) or "g2" not in rows or rows.index.nlevels < 2:
        return []
    names, g2, against = rows.index.unique(0).tolist(), rows["g2"], rows.attrs.get("against")
    if len(names) == 1 and against is not None:
        sides = [(names[0], rows), (against, rows.assign(g2=-g2))]
    elif len(names) == 2:
        sides = [(name, rows_of(rows, name)) for name in names]
        # Two of several groups were each compared with the rest, and so do not mirror each other.
        sums = g2.groupby(level=1).sum(min_count=2).dropna()
        sides = sides if len(sums) and np.allclose(sums, 0, atol=1e-6) else []
    else:
        sides = []
    return sides if all((own["g2"] > 0).any() for _, own in sides) else []


def _opposed_bars(sides: list[tuple[Any, pd.DataFrame]], ax: Axes | None, labels: Labels) -> Axes:
    (first, right), (second, left) = sides
    n_bars = len(right) + len(left)
    ax = styled_axes(ax, (8, height_for(n_bars)))
    size = size_to_fit(ax, n_bars + 2)
    bars = [
        ax.barh(range(len(right)), right["weight"], height=0.7, color=RUST),
        ax.barh(range(len(right), n_bars), -left["weight"][::-1], height=0.7, color=BLUE),
    ]
    labels.ticks(ax.yaxis, [*right["word"], *left["word"][::-1]], fontsize=size)
    ax.set_ylim(n_bars - 0.4, -0.6)
    ax.axvline(0, color=GREY, linewidth=0.8)
    ax.set_xlabel(MEASURE_NAMES["g2"], fontsize=TEXT_SIZE)
    ax.locator_params(axis="x", nbins=6)
    ax.xaxis.set_major_formatter(lambda value, _: f"{abs(value):,g}")
    ax.grid(axis="x", color=RULE)
    labels.legend(ax, bars, [first, second], loc="lower right")
    labels.title(ax, "Key words: ", first, " against ", second)
    return ax


def rows_of(table: Any, name: Any) -> Any:
    """The rows of one document or group, or all of them if `name` is None."""
    if name is None:
        return table
    if not isinstance(table, pd.DataFrame) or table.index.nlevels < 2:
        raise InputError(
            f"To choose {name!r}, give the whole table, indexed by document or group and by term."
        )
    index = table.index
    number = index.levels[0].get_indexer([name])[0] if pd.api.types.is_hashable(name) else -1
    rows = table[index.codes[0] == number]
    if rows.empty:
        what = "document" if index.names[0] == "doc" else index.names[0] or "group"
        raise unknown(str(what), name, index.unique(0))
    return rows


def _bars(
    best: pd.DataFrame, measure: str, title: str, name: Any, color: str, ax: Axes | None, labels: Labels
) -> Axes:
    ax = styled_axes(ax, (8, height_for(len(best))))
    size = size_to_fit(ax, len(best))
    bars = ax.barh(range(len(best)), best["weight"], height=0.7, color=color)
    labels.ticks(ax.yaxis, best["word"], fontsize=size)
    ax.set_ylim(max(len(best), 1) - 0.4, -0.6)
    owners = best.index.get_level_values(0).tolist() if best.index.nlevels > 1 else []
    if name is None and owners:
        # Room on the right for the names, which the axis does not know of.
        ax.set_xlim(0, 1.3 * best["weight"].max())
        for text, owner in zip(
            ax.bar_label(bars, padding=5, fontsize=0.85 * size, color=GREY), owners, strict=True
        ):
            labels.write(text, owner)
    labels.write(ax.set_xlabel("", fontsize=TEXT_SIZE), MEASURE_NAMES.get(measure, measure))
    ax.locator_params(axis="x", nbins=5)
    ax.grid(axis="x", color=RULE)
    if name is None:
        labels.title(ax, title)
    else:
        labels.title(ax, f"{title}: ", name)
    return ax


def plot_similarity(
    corpus: Corpus,
    by: By = "category",
    *,
    scheme: str | Scheme = "standard",
    ax: Axes | None = None,
    title: str | None = None,
    font: Font = None,
) -> Axes:
    """A heat map of the mean cosine between the documents of each pair of groups, up to the 30 largest.

    No document is compared with itself, so a group of one has a blank on the diagonal.
    """
    group, names = groups_of(checked(corpus).docs, by)
    shown = largest_groups(group)
    vectors = GroupVectors.of(unit_vectors(corpus, scheme), pd.Index(shown).get_indexer(group), len(shown))
    return draw_similarity(pd.DataFrame(vectors.mean_cosines(), names[shown]), len(names), ax, title, font)


def largest_groups(group: Ints, sizes: list[int] | None = None) -> Ints:
    """Those that a heat map has room for, in order. Each member counts once, or as its size."""
    return np.sort(np.argsort(-np.bincount(group, sizes), kind="stable")[:MOST_GROUPS])


def draw_similarity(
    table: pd.DataFrame, n_groups: int, ax: Axes | None, title: str | None, font: Font
) -> Axes:
    """A square table of mean cosines, for some of `n_groups`."""
    labels, shown, means = Labels(font, title), table.index, table.to_numpy()
    ax = styled_axes(ax, (7.5, 6) if len(shown) <= 15 else (10, 8.5))
    size = size_to_fit(ax, 2 * len(shown) if len(shown) <= 8 else len(shown) + 8)
    known = means[~np.isnan(means)]
    most = known.max(initial=0) or 1
    image = ax.imshow(means, cmap="Blues", vmin=known.min(initial=0), vmax=most)
    bar = ax.figure.colorbar(image, ax=ax, shrink=0.85)
    bar.set_label("mean cosine", fontsize=TEXT_SIZE)
    bar.ax.spines[:].set_visible(False)
    labels.ticks(ax.yaxis, shown, fontsize=size)
    crowded = len(shown) * max(len(str(name)) for name in shown) > 36
    labels.ticks(ax.xaxis, shown, fontsize=size, **(SLANTED if crowded else {}))
    ax.spines[:].set_visible(False)
    ax.grid(False)
    if len(shown) <= MOST_GROUPS_WITH_NUMBERS:
        for (row, column), mean in np.ndenumerate(means):
            text, color = "–" if np.isnan(mean) else f"{mean:.3f}", "white" if mean > 0.68 * most else "black"
            ax.text(column, row, text, ha="center", va="center", color=color, fontsize=size - len(shown) // 3)
    if len(shown) < n_groups:
        ax.set_xlabel(f"The {len(shown)} largest of {n_groups:,} groups", fontsize=TEXT_SIZE)
    labels.title(ax, "Similarity of documents, by ", shown.name)
    labels.warn()
    return ax


def plot_rank_frequency(
    corpus: Corpus, *, ax: Axes | None = None, title: str | None = None, font: Font = None
) -> Axes:
    """Each term's count against its rank, on logarithmic axes, beside the line of Zipf's law."""
    return draw_rank_frequency(checked(corpus).vocabulary, ax, title, font)


def draw_rank_frequency(vocabulary: pd.DataFrame, ax: Axes | None, title: str | None, font: Font) -> Axes:
    labels = Labels(font, title)
    order = np.argsort(-vocabulary["count"].to_numpy(), kind="stable")
    counts = vocabulary["count"].to_numpy()[order]
    # The two ends of each run of equal counts draw the same line as all of its points.
    steps = np.flatnonzero(np.diff(counts))
    ends = np.unique(np.concatenate([[0], steps, steps + 1, [len(counts) - 1]]))
    ax = styled_axes(ax)
    ax.loglog(ends + 1, counts[ends], color=BLUE, linewidth=2, label="this corpus")
    middle = int(np.sqrt(len(counts)))
    ranks = np.array([1, len(counts)])
    zipf = counts[middle - 1] * middle / ranks
    ax.loglog(ranks, zipf, color=GREY, linewidth=1, linestyle="--", label="Zipf’s law (1 / rank)")
    for rank in 10 ** np.arange(len(str(len(counts)))):
        point = rank, counts[rank - 1]
        ax.plot(*point, "o", color=RUST, markersize=5)
        text = ax.annotate("", point, (5, 6), textcoords="offset points", color=RUST, fontsize=TEXT_SIZE)
        text.set_bbox({"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 0})
        labels.write(text, vocabulary["word"].iloc[order[rank - 1]])
    ax.set(xlim=(0.8, 2 * len(counts)), ylim=(0.7, 3 * counts[0]))
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_locator(LogLocator())
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axis.set_minor_formatter(NullFormatter())
    ax.set_xlabel("rank of term", fontsize=TEXT_SIZE)
    ax.set_ylabel("count", fontsize=TEXT_SIZE)
    ax.grid(color=RULE)
    ax.legend(frameon=False, fontsize=TEXT_SIZE - 1, loc="lower left")
    labels.title(ax, "Rank and frequency")
    labels.warn()
    return ax
