"""The chart of a table from `frequencies`: lines along what has an order, or bars for groups."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.ticker import MaxNLocator

from bbc_tfidf.base.errors import InputError, choose, notify
from bbc_tfidf.corpus.groups import NO_GROUP
from bbc_tfidf.corpus.periods import period_names
from bbc_tfidf.pictures.axes import RULE, TEXT_SIZE, Labels, height_for, size_to_fit, styled_axes
from bbc_tfidf.pictures.colors import SERIES
from bbc_tfidf.pictures.fonts import Font

MEASURES = {"per_10k": "uses per 10,000 words", "count": "uses", "docs": "documents"}
MARKERS = "osD^vPX*"
MOST_GROUPS, MOST_BARS = 30, 72
MOST_MARKED, MOST_NAMED = 60, 7


def plot_frequencies(
    table: pd.DataFrame,
    measure: str = "per_10k",
    *,
    ax: Axes | None = None,
    title: str | None = None,
    font: Font = None,
) -> Axes:
    """A line for each word if the table is by period, number or ordered category, and otherwise bars.

    `measure` is the column to draw: "per_10k", "count" or "docs".
    """
    labels, unit = Labels(font, title), choose("measure", measure, MEASURES)
    values = _by_word(table, measure)
    if values.shape[1] > len(SERIES):
        notify(f"The chart has room for the {len(SERIES)} most used of the {values.shape[1]:,} words.")
        values = values.loc[:, values.columns.isin(values.sum().nlargest(len(SERIES)).index)]
    if isinstance(values.index, pd.DatetimeIndex):
        values = values[~values.index.isin(pd.to_datetime(table.attrs.get("without_text", [])))]
        ax, marks = _lines(values.sort_index(), unit, ax)
        _mark_dates(ax, values.index.sort_values(), table.attrs.get("every"))
        by = table.attrs.get("every", values.index.name)
    elif (ordered := _in_order(values, table.attrs.get("ordered", False))) is not None:
        is_numbers = ordered.index.dtype.kind in "iuf"
        ax, marks = _lines(ordered if is_numbers else ordered.reset_index(drop=True), unit, ax)
        if is_numbers:
            ax.xaxis.set_major_locator(
                MaxNLocator(steps=[1, 2, 5, 10], integer=ordered.index.dtype.kind != "f")
            )
            ax.ticklabel_format(axis="x", useOffset=False)
        else:
            step = -(-len(ordered) // MOST_NAMED)
            labels.ticks(ax.xaxis, [name if i % step == 0 else "" for i, name in enumerate(ordered.index)])
        by = values.index.name
    else:
        ax, marks = _bars(values, unit, ax, labels)
        by = "document" if values.index.name == "doc" else values.index.name or "group"
    if len(marks) > 1 or title is not None:
        labels.legend(ax, marks, values.columns, loc="upper left", bbox_to_anchor=(1, 1))
    labels.title(ax, "Use of ", values.columns[0] if len(marks) == 1 else "words", ", by ", by)
    labels.warn()
    return ax


def _by_word(table: pd.DataFrame, measure: str) -> pd.DataFrame:
    """A row for each group and a column for each word, both in the table's order."""
    if not isinstance(table, pd.DataFrame) or measure not in table or table.index.names[1:] != ["word"]:
        raise InputError("Give a table from frequencies, indexed by document, group or period and by word.")
    if table.empty:
        raise InputError("The table has no rows, so there is nothing to draw.")
    (row, groups), (column, words) = (table.index.get_level_values(i).factorize() for i in range(2))
    values = np.full((len(groups), len(words)), np.nan)
    values[row, column] = table[measure]
    return pd.DataFrame(values, groups.rename(table.index.names[0]), words)


def _in_order(values: pd.DataFrame, is_ordered: bool) -> pd.DataFrame | None:
    """None if the groups have no order. Documents with no value have no place in one."""
    known = values[values.index != NO_GROUP]
    known = known.set_axis(known.index.infer_objects())
    if is_ordered and len(known):
        return known
    return known.sort_index() if known.index.dtype.kind in "iuf" and known.index.name != "doc" else None


def _lines(values: pd.DataFrame, unit: str, ax: Axes | None) -> tuple[Axes, list[object]]:
    ax = styled_axes(ax, (9, 4.5))
    marks: list[object] = []
    for word, color, marker in zip(values, SERIES, MARKERS, strict=False):
        marker = marker if len(values) <= MOST_MARKED else ""
        marks += ax.plot(
            values.index.to_numpy(), values[word].to_numpy(), color=color, linewidth=2, marker=marker
        )
        ax.lines[-1].set(clip_on=False, markersize=4.5, label=str(word))
    ax.set_ylim(0, 1.06 * values.max(axis=None) or 1)
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=unit != MEASURES["per_10k"]))
    ax.set_ylabel(unit, fontsize=TEXT_SIZE)
    ax.grid(axis="y", color=RULE)
    return ax, marks


def _mark_dates(ax: Axes, starts: pd.Index, every: str | None) -> None:
    if every and len(starts) <= MOST_NAMED and _are_even(starts):
        ax.set_xticks(starts.to_numpy(), period_names(starts, every))
    else:
        ax.xaxis.set_major_locator(locator := AutoDateLocator(minticks=4, maxticks=9))
        ax.xaxis.set_major_formatter(ConciseDateFormatter(locator))


def _are_even(starts: pd.Index) -> bool:
    """Whether no two periods are so near, for the span of all, that their names would collide."""
    return len(starts) < 2 or np.diff(starts).min() * MOST_NAMED >= starts[-1] - starts[0]


def _bars(values: pd.DataFrame, unit: str, ax: Axes | None, labels: Labels) -> tuple[Axes, list[object]]:
    n_words, most = values.shape[1], min(MOST_GROUPS, MOST_BARS // values.shape[1])
    if len(values) > most:
        unit += f" (the {most} highest of {len(values):,})"
        values = values.iloc[np.argsort(-values.sum(axis=1).to_numpy(), kind="stable")[:most]]
    ax = styled_axes(ax, (9, height_for(len(values) * (n_words + 1) // 2)))
    height = 0.75 / n_words
    marks: list[object] = [
        ax.barh(np.arange(len(values)) + (i - (n_words - 1) / 2) * height, values[word], height, color=color)
        for i, (word, color) in enumerate(zip(values, SERIES, strict=False))
    ]
    labels.ticks(ax.yaxis, values.index, fontsize=size_to_fit(ax, len(values)))
    ax.set(xlim=(0, 1.04 * values.max(axis=None) or 1), ylim=(len(values) - 0.4, -0.6))
    ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer="per" not in unit))
    ax.set_xlabel(unit, fontsize=TEXT_SIZE)
    ax.grid(axis="x", color=RULE)
    return ax, marks
