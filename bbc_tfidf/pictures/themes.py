"""The map of a collection: a dot for each document, and a label on each theme."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.corpus import Corpus, checked
from bbc_tfidf.pictures.axes import TEXT_SIZE, Labels, styled_axes
from bbc_tfidf.pictures.colors import GREY, SERIES
from bbc_tfidf.pictures.fonts import Font
from bbc_tfidf.themes.map import map_of

SIZE = (12, 8)
MOST_DOTS = 20_000
MOST_LABELLED = 60
LINES, LEADING = 3, 1.25


def plot_themes(
    corpus: Corpus,
    themes: pd.DataFrame,
    *,
    ax: Axes | None = None,
    title: str | None = None,
    font: Font = None,
) -> Axes:
    """A map of the documents in a table from `themes`. Its labels may be changed, and rows left out."""
    ids = checked(corpus).ids
    if not isinstance(themes, pd.DataFrame) or not {"theme", "label"} <= set(themes):
        raise InputError(
            "themes must be a table with the columns 'theme' and 'label', as themes(corpus) gives."
        )
    if not themes.index.is_unique or (ids.get_indexer(themes.index) < 0).any():
        raise InputError("The themes are not of this corpus's documents. Make them with themes(corpus).")
    if not pd.api.types.is_integer_dtype(themes["theme"]):
        raise InputError("The column 'theme' must hold whole numbers. Put any names of your own in 'label'.")
    points = map_of(corpus, themes["theme"].reindex(ids, fill_value=0).to_numpy(int))
    return draw_themes(themes[["theme", "label"]].join(points), ax, title, font)


def draw_themes(
    table: pd.DataFrame, ax: Axes | None, title: str | None, font: Font, sizes: pd.Series | None = None
) -> Axes:
    """Draw rows with `theme, label, x, y`. If they are only some of all, give the themes' `sizes`."""
    labels, sizes = Labels(font, title), table["theme"].value_counts() if sizes is None else sizes
    table = table.reindex(columns=["theme", "label", "x", "y"]).dropna(subset="x")
    ax = styled_axes(ax, SIZE)
    ax.set_axis_off()
    ax.set_aspect("equal", adjustable="datalim")
    ax.margins(0.05, 0.03)
    islands = table.groupby("theme").agg(x=("x", "median"), y=("y", "median"), label=("label", "first"))
    islands["size"] = sizes
    # A label would hide an island that is smaller than most, and goes above it.
    tops = table.groupby("theme")["y"].quantile(0.95)
    islands["top"] = tops.where(islands["size"] <= islands["size"].mean())
    islands = islands.sort_values("size", ascending=False, kind="stable")
    islands["color"] = _colors(islands[["x", "y"]].to_numpy())

    dots = table.sample(MOST_DOTS, random_state=0) if len(table) > MOST_DOTS else table
    scale = min(ax.bbox.width / SIZE[0], ax.bbox.height / SIZE[1]) / ax.figure.dpi / 0.77
    area = np.clip(45_000 / max(len(dots), 1), 3, 110) * scale**2
    colors = np.array([to_rgb(color) for color in islands["color"]])[islands.index.get_indexer(dots["theme"])]
    ax.scatter(dots["x"], dots["y"], area, colors if len(dots) else None, alpha=0.5, linewidths=0)

    if len(dots):
        ax.update_datalim([(dots["x"].mean(), dots["y"].max() + 0.5 / np.sqrt(len(islands)))])

    n_themes, n_nowhere = int((sizes.index != 0).sum()), int(sizes.get(0, 0))
    labels.title(ax, f"{n_themes:,} theme{'s' * (n_themes != 1)} in {_documents(int(sizes.sum()))}")
    note = "Each dot is a document" + f", for {len(dots):,} of them" * (
        len(dots) < int(sizes.sum()) - n_nowhere
    )
    note += ". Themes that are alike lie near each other." + f" In no theme: {n_nowhere:,}." * (n_nowhere > 0)
    below = {
        "textcoords": "offset points",
        "va": "top",
        "color": GREY,
        "fontsize": (TEXT_SIZE - 2) * scale**0.5,
    }
    ax.annotate(note, (0, 0), (0, -4), xycoords="axes fraction", **below)
    _write_labels(ax, islands[:MOST_LABELLED], min(scale, 1.5), labels)
    labels.warn()
    return ax


def _documents(n: int) -> str:
    return f"{n:,} document{'s' * (n != 1)}"


def _colors(middles: np.ndarray) -> list[str]:
    """Each island takes the colour whose nearest use is furthest off."""
    distance, chosen = np.full((len(middles), len(SERIES)), np.inf), []
    for i, middle in enumerate(middles):
        best = int(distance[i].argmax())
        distance[:, best] = np.minimum(distance[:, best], np.hypot(*(middles - middle).T))
        chosen.append(SERIES[best])
    return chosen


def _write_labels(ax: Axes, islands: pd.DataFrame, scale: float, labels: Labels) -> None:
    """A phrase to a line, largest theme first. A label that would touch another shrinks, or loses lines."""
    ax.figure.figure.draw_without_rendering()  # The axes may be in a subfigure.
    taken: list[Bbox] = []
    usual = scale * np.clip(39 / np.sqrt(max(len(islands), 1)), 7, 15)
    for x, y, label, size, top, _ in islands.itertuples(index=False):
        lines, is_above = [*str(label).split(", ", LINES - 1), _documents(size)], not np.isnan(top)
        texts = [_line(ax, (x, top if is_above else y), line, labels) for line in lines]
        texts[-1].set_color("#404040")
        tries = [
            (len(lines), 1),
            (len(lines), 0.85),
            *((n, 0.8) for n in range(len(lines) - 1, 0, -1)),
            (1, 0.6),
        ]
        for n_lines, shrink in tries:
            boxes = _stack(texts[:n_lines], usual * shrink, is_above)
            if not any(box.count_overlaps(taken) for box in boxes):
                taken += boxes
                break
        else:
            n_lines = 0
        for text in texts[n_lines:]:
            text.remove()


def _line(ax: Axes, point: tuple[float, float], line: str, labels: Labels) -> Text:
    text = ax.annotate("", point, (0, 0), textcoords="offset points", ha="center", va="center", color="black")
    text.set(path_effects=[withStroke(linewidth=3.5, foreground="white", alpha=0.92)], in_layout=False)
    labels.write(text, line)
    return text


def _stack(texts: list[Text], size: float, is_above: bool) -> list[Bbox]:
    """Set the lines one under another, the first the largest, and return the room that each takes."""
    sizes = size * np.array([1.2, *[0.92] * (len(texts) - 1)])
    heights = LEADING * (
        (sizes.sum() + size / 4 if is_above else sizes.sum() / 2) - np.cumsum(sizes) + sizes / 2
    )
    for text, own, height in zip(texts, sizes, heights, strict=True):
        text.set(fontsize=own, position=(0, height))
    return [text.get_window_extent().padded(2) for text in texts]
