"""What all charts share: a plain frame, and text that is shown as typed."""

from collections.abc import Iterable, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.text import Text

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.pictures.colors import GREY
from bbc_tfidf.pictures.fonts import (
    REGULAR,
    Font,
    find_font,
    fonts_for,
    installed_fonts,
    label,
    letters_of,
    note_no_font,
)

NO_FONT = "(no font)"
TEXT_SIZE, TITLE_SIZE = 12, 15
RULE = "#dddddd"


def styled_axes(ax: Axes | None, size: tuple[float, float] = (8, 4.5)) -> Axes:
    """The axes given, or new ones of that size in inches, with no box around them."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(figsize=size, layout="constrained")[1]
    if not isinstance(ax, Axes):
        raise InputError(f"ax must be one matplotlib Axes, not {type(ax).__name__}.")
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    ax.tick_params(labelsize=TEXT_SIZE - 1)
    ax.set_axisbelow(True)
    return ax


def height_for(n_bars: int) -> float:
    """In inches, of a chart with so many bars one above another."""
    return min(max(4.5, 1.2 + 0.24 * n_bars), 40)


def size_to_fit(ax: Axes, n_rows: int) -> float:
    """The text size at which so many lines fit one above another."""
    points = ax.bbox.height / ax.figure.dpi * 72
    return max(3, min(TEXT_SIZE, 0.8 * points / max(n_rows, 1)))


class Labels:
    """Writes users' text on a chart: never as mathematics, and never as boxes for missing letters."""

    def __init__(self, font: Font, own_title: str | None) -> None:
        self.own_title = own_title
        self.font = None if font is None else find_font(font)
        self.left_out: list[str] = []

    def write(self, text: Text, value: Any, before: str = "") -> None:
        text.set_text(before + self._prepare(text, value))

    def title(self, ax: Axes, start: str, name: Any = "", link: str = "", other: Any = "") -> None:
        if self.own_title is not None:
            start, name, link = "", self.own_title, ""
        text = ax.set_title("", loc="left", fontsize=TITLE_SIZE, pad=10)
        self.write(text, name, before=start)
        if link:
            self.write(text, other, before=text.get_text() + link)

    def legend(self, ax: Axes, marks: Sequence[Any], values: Iterable[Any], **place: Any) -> None:
        legend = ax.legend(marks, ["?"] * len(marks), frameon=False, fontsize=TEXT_SIZE - 1, **place)
        for text, value in zip(legend.get_texts(), values, strict=True):
            self.write(text, value)

    def ticks(self, axis: Any, values: Iterable[Any], **style: Any) -> None:
        values = list(values)
        axis.set_ticks(range(len(values)), [""] * len(values), **style)
        texts = zip(axis.get_majorticklabels(), values, strict=True)
        axis.set_ticklabels([self._prepare(text, value) for text, value in texts])
        axis.set_tick_params(length=0)

    def warn(self) -> None:
        note_no_font(list(dict.fromkeys(self.left_out)))

    def _prepare(self, text: Text, value: Any) -> str:
        """Give the text fonts for the value's letters, and return what it should say."""
        shown = label(value)
        text.set(parse_math=False, usetex=False)
        style = text.get_fontproperties().copy()
        if self.font and set(shown) <= letters_of(self.font):
            style.set_file(self.font)
        elif not _add_fallbacks(style, shown):
            self.left_out.append(shown)
            return NO_FONT
        text.set_fontproperties(style)
        return shown


def _add_fallbacks(style: FontProperties, text: str) -> bool:
    """Add families for the letters that the style's own font lacks, if there are any."""
    own = findfont(style)
    fonts = fonts_for(text, own, REGULAR)
    if fonts is None:
        return False
    families = [installed_fonts(REGULAR)[font] for font in fonts if font != own]
    style.set_family([*style.get_family(), *families])
    # A family's name may lead to another of its files than the one that had the letters.
    lacking = {letter for letter in text if any(letter in letters_of(font) for font in fonts)} - letters_of(
        own
    )
    for family in families:
        alone = style.copy()
        alone.set_family(family)
        lacking -= letters_of(findfont(alone))
    return not lacking
