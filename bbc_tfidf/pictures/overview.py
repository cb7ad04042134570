"""A collection's themes beside its names, as bars with their labels above them."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bbc_tfidf.pictures.axes import TEXT_SIZE, Labels, styled_axes
from bbc_tfidf.pictures.colors import BLUE, GREY, RUST
from bbc_tfidf.pictures.fonts import Font

MOST_THEMES, FEWEST_NAMES = 20, 8


def _n_rows(n_themes: int, n_names: int) -> int:
    return max(min(n_themes, MOST_THEMES), min(n_names, FEWEST_NAMES))


def overview_size(n_themes: int, n_names: int) -> tuple[float, float]:
    """In inches."""
    return 11 if n_names else 8, 0.9 + 0.46 * _n_rows(n_themes, n_names)


def draw_overview(figure: Figure, themes: pd.DataFrame, unit: str, names: pd.Series, font: Font) -> None:
    """Each theme's `size` under its `heading`, and the names' mentions, each largest first."""
    labels, n_rows = Labels(font, None), _n_rows(len(themes), len(names))
    left, *right = figure.subplots(
        1, 1 + bool(len(names)), width_ratios=[2, 1][: 1 + bool(len(names))], squeeze=False
    )[0]
    some = f"The {n_rows} largest of {len(themes):,} themes" if len(themes) > n_rows else "Themes"
    sizes = themes["size"].set_axis(pd.Index(map(tuple, themes["heading"]), tupleize_cols=False))
    _bars(left, sizes[:n_rows], n_rows, BLUE, f"{some}, by {unit}", labels)
    for ax in right:
        _bars(ax, names[:n_rows], n_rows, RUST, "Names, by mentions", labels)
    labels.warn()


def _bars(ax: Axes, sizes: pd.Series, n_rows: int, color: str, title: str, labels: Labels) -> None:
    bars = styled_axes(ax).barh(range(len(sizes)), sizes, height=0.3, color=color)
    ax.bar_label(bars, [f"{size:,}" for size in sizes], padding=5, fontsize=TEXT_SIZE - 2, color=GREY)
    for row, name in enumerate(sizes.index):
        text = ax.text(0, row - 0.2, "", va="bottom", fontsize=TEXT_SIZE)
        # A whole label may be longer than a chart allows, so each phrase is written apart.
        for i, phrase in enumerate(name if isinstance(name, tuple) else [name]):
            labels.write(text, phrase, before=text.get_text() + ", " * (i > 0))
    ax.set(xlim=(0, 1.15 * sizes.max()), ylim=(n_rows - 0.6, -0.75))
    ax.set_axis_off()
    labels.title(ax, title)
