"""The colours of clouds and charts."""

from collections.abc import Iterable
from typing import Any

from bbc_tfidf.base.errors import InputError

RGB = tuple[int, int, int]

# Each has a contrast of 4.5:1 or more on white, and they stay apart in the common kinds of colour blindness.
NAVY, RUST, BLUE, GREY = "#0b2a55", "#b84a00", "#0072b2", "#595959"
PALETTE = (NAVY, RUST, BLUE, GREY)
SERIES = (BLUE, RUST, "#00805c", "#a23b8f", NAVY, "#c29200", "#4fa8d8", GREY)
"""For lines, bars and dots, which are named too, and so do not rest on colour alone."""
COLORMAP_SAMPLES = 8


def read_colors(colors: Any) -> tuple[RGB, ...]:
    """The colours that words take in turn, from one colour, several, or a matplotlib colormap.

    >>> read_colors(["red", "#0000ff", (0, 128, 0)])
    ((255, 0, 0), (0, 0, 255), (0, 128, 0))
    """
    from matplotlib import colormaps
    from matplotlib.colors import Colormap, is_color_like

    if colors is None:
        colors = PALETTE
    if isinstance(colors, str) and not is_color_like(colors) and colors in colormaps:
        colors = colormaps[colors]
    if isinstance(colors, Colormap):
        samples = colors.N if colors.N <= 20 else COLORMAP_SAMPLES
        colors = [colors(i / max(samples - 1, 1)) for i in range(samples)]
        # Many colormaps fade into the paper at one end.
        colors = [color for color in colors if _luminance(_rgb(color)) < 0.5] or colors
    one = isinstance(colors, str) or not isinstance(colors, Iterable) or _is_channels(colors)
    read = tuple(map(_rgb, [colors] if one else colors))
    if not read:
        raise InputError("colors is empty. Give a colour, a list of colours or a colormap's name.")
    return read


def _is_channels(color: Any) -> bool:
    numbers = isinstance(color, tuple | list) and all(isinstance(part, int | float) for part in color)
    return numbers and len(color) in (3, 4)


def _rgb(color: Any) -> RGB:
    from matplotlib.colors import to_rgb

    try:
        in_bytes = _is_channels(color) and max(color) > 1
        red, green, blue = to_rgb(tuple(part / 255 for part in color) if in_bytes else color)
    except (ValueError, TypeError):
        raise InputError(
            f"Unknown colour {color!r}. Give names such as 'navy', codes such as '#0072b2', "
            "or a colormap's name such as 'viridis'."
        ) from None
    return round(red * 255), round(green * 255), round(blue * 255)


def _luminance(color: RGB) -> float:
    return sum(share * (part / 255) ** 2.2 for share, part in zip((0.21, 0.72, 0.07), color, strict=True))
