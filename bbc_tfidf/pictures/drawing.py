"""A cloud that has been laid out, drawn as pixels, or as SVG or PDF."""

import pathlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from io import BytesIO
from math import ceil, floor
from typing import NamedTuple
from zlib import Z_RLE

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray
from PIL import Image

from bbc_tfidf.base.errors import choose
from bbc_tfidf.pictures.colors import RGB
from bbc_tfidf.pictures.fonts import label
from bbc_tfidf.pictures.layout import Place
from bbc_tfidf.pictures.lettering import EM, Glyph, Lettering

SHADES = 16  # Steps from the white paper to full ink, which smooth the letters' edges.
LARGEST_KEPT = 10_000  # Pixels in a drawn glyph. With KEPT, it bounds the cache's memory.
KEPT = 8_000
SVG_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}


class Word(NamedTuple):
    text: str
    lettering: Lettering
    place: Place
    color: RGB

    def glyphs(self) -> Iterator[tuple[Glyph, float]]:
        """Each glyph and its x in pixels."""
        size, x, _ = self.place
        return ((glyph, x + start * size) for glyph, start in self.lettering.glyphs)


@dataclass(frozen=True)
class Drawing:
    """The words in their places, heaviest first, and those that no font could show."""

    width: int
    height: int
    words: list[Word]
    left_out: list[str]

    def image(self) -> Image.Image:
        """The picture, with a palette if its colours are few enough: that is much quicker to save."""
        colors = list(dict.fromkeys(word.color for word in self.words)) or [(0, 0, 0)]
        shades = np.zeros((self.height, self.width), dtype=np.uint8)
        # Each pixel's row in the palette: its colour's first row, to which its shade is then added.
        index = np.zeros_like(shades, dtype=np.min_scalar_type(len(colors) * SHADES - 1))
        for word in self.words:
            index[_stamp(word, shades)] = colors.index(word.color) * SHADES
        index += shades
        index *= shades > 0
        ink = np.linspace(0, 1, SHADES)[:, None]
        palette = (255 + (np.array(colors)[:, None] - 255) * ink).round().astype(np.uint8).reshape(-1, 3)
        if index.dtype != np.uint8:
            return Image.fromarray(palette[index])
        image = Image.fromarray(index)
        image.putpalette(palette.tobytes())
        return image

    def save(self, path: pathlib.Path) -> None:
        """Write the format that the path's suffix names."""
        kinds = {".png": self.png, ".svg": self.svg, ".pdf": self.pdf}
        encode = choose("kind of picture", path.suffix.lower(), kinds)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encode())

    def png(self) -> bytes:
        file = BytesIO()
        # Runs of one value are nearly all that there is to find, and the quickest thing to look for.
        self.image().save(file, "PNG", compress_type=Z_RLE)
        return file.getvalue()

    def svg(self) -> bytes:
        """The picture as outlines, so that it needs no font. Each word's text is its title."""
        size = f'width="{self.width}" height="{self.height}"'
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {self.width} {self.height}">',
            f'<rect {size} fill="#ffffff"/>',
        ]
        for text, lettering, (em, x, y), color in self.words:
            outline = "".join(_path_data(glyph, start) for glyph, start in lettering.glyphs)
            lines.append(
                f'<path fill="#{bytes(color).hex()}" transform="translate({x:.2f} {y}) scale({em / EM:.6f})" '
                f'd="{outline}"><title>{escape(label(text))}</title></path>'
            )
        return "\n".join([*lines, "</svg>\n"]).encode()

    def pdf(self) -> bytes:
        """Outlines again, with a point for each pixel."""
        from matplotlib.figure import Figure
        from matplotlib.patches import PathPatch

        figure, file = Figure((self.width / 72, self.height / 72), 72), BytesIO()
        for word in self.words:
            size, _, y = word.place
            for glyph, x in word.glyphs():
                place = Affine2D.from_values(size, 0, 0, -size, x, self.height - y)
                color = f"#{bytes(word.color).hex()}"
                figure.add_artist(PathPatch(glyph.path, transform=place, facecolor=color, linewidth=0))
        figure.savefig(file, format="pdf", metadata={"CreationDate": None})
        return file.getvalue()


def _stamp(word: Word, shades: NDArray[np.uint8]) -> tuple[slice, slice]:
    """Draw a word, and return the rows and columns around it, which hold no ink of an earlier word."""
    size, x, y = word.place
    # Small letters look unevenly spaced unless they can stand at fractions of a pixel.
    parts = 4 if size < 16 else 2 if size < 40 else 1
    for glyph, start in word.glyphs():
        column, part = divmod(round(start * parts), parts)
        small = (glyph.box.right - glyph.box.left) * size * size < LARGEST_KEPT
        ink, left, top = (_kept_ink if small else _ink)(glyph, size, part / parts)
        rows, columns = ink.shape
        paper = shades[y + top : y + top + rows, column + left : column + left + columns]
        np.maximum(paper, ink, out=paper)
    x0, y0, x1, y1 = (edge * size for edge in word.lettering.box)
    return slice(y + floor(y0), y + ceil(y1)), slice(floor(x + x0 - 0.5), ceil(x + x1 + 0.5))


def _ink(glyph: Glyph, size: float, shift: float) -> tuple[NDArray[np.uint8], int, int]:
    """A glyph's shades, and where their first column and row lie from its origin."""
    left, top = floor(glyph.box.left * size + shift), floor(glyph.box.top * size)
    columns = max(1, ceil(glyph.box.right * size + shift) - left)
    rows = max(1, ceil(glyph.box.bottom * size) - top)
    renderer = RendererAgg(columns, rows, 72)
    pen = renderer.new_gc()
    pen.set_linewidth(0)
    pen.set_snap(False)
    into_place = Affine2D.from_values(size, 0, 0, -size, shift - left, rows + top)
    renderer.draw_path(pen, glyph.path, into_place, (0, 0, 0, 1))
    return np.asarray(renderer.buffer_rgba())[..., 3] // (256 // SHADES), left, top


_kept_ink = lru_cache(maxsize=KEPT)(_ink)


def _path_data(glyph: Glyph, start: float) -> str:
    move = Affine2D().translate(start, 0).scale(EM)
    return "".join(
        SVG_COMMANDS[code] + " ".join(str(round(n)) for n in points) if code in SVG_COMMANDS else "Z"
        for points, code in glyph.path.iter_segments(move, simplify=False)
    )
