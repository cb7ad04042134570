"""Turn a word into outlines, which the layout measures and both PNG and SVG draw.

Lengths are in ems, with x to the right of the word's origin and y down from its baseline.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.font_manager import FontPath, get_font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from bbc_tfidf.pictures.fonts import fonts_for, label

EM = 1000
NO_LIGATURES: Any = ("-liga", "-clig")
# Latin, Greek and Cyrillic letters keep their shape whatever stands next to them, so a few outlines serve
# all words. Other scripts join or reorder their letters, and there the whole word is one glyph.
SEPARATE_LETTERS = re.compile("[ -\xac\xae-\u024f\u0370-\u0482\u1e00-\u1fff\u2010-\u2027\u20a0-\u20bf]+")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True, eq=False)
class Glyph:
    """The outline of a letter, or of letters that cannot be drawn apart."""

    path: Path
    box: Box


class Lettering(NamedTuple):
    """A word's glyphs, each with its x, and the box around them all."""

    glyphs: tuple[tuple[Glyph, float], ...]
    box: Box


@lru_cache(maxsize=20_000)
def letter(word: str, font: FontPath) -> Lettering | None:
    """The word's outlines, or None if no font can show it."""
    text = label(word)
    fonts = fonts_for(text, font)
    if fonts is None:
        return None
    typeface = _typeface(fonts)
    glyphs, x, previous = [], 0.0, ""
    for part in text if SEPARATE_LETTERS.fullmatch(text) else [text]:
        if previous:
            x += _advance(previous + part, typeface)
        if glyph := _glyph(part, typeface):
            glyphs.append((glyph, x))
        previous = part
    if not glyphs:
        return None
    left, top, right, bottom = zip(*[glyph.box for glyph, _ in glyphs], strict=True)
    xs = [x for _, x in glyphs]
    box = Box(min(map(float.__add__, xs, left)), min(top), max(map(float.__add__, xs, right)), max(bottom))
    return Lettering(tuple(glyphs), box)


@dataclass(frozen=True, eq=False)
class _Typeface:
    """Fonts in order of fallback. It hashes by identity, which is far quicker than a FontPath does."""

    fonts: tuple[FontPath, ...]

    def shape(self, text: str) -> list[tuple[float, Path]]:
        """Each glyph's x, and its outline in place."""
        font = get_font(self.fonts)
        font.set_size(EM, 72)
        glyphs, outlines, _ = text_to_path.get_glyphs_with_font(font, text, features=NO_LIGATURES)
        return [
            (x / EM, Path((outlines[name][0] + (x, y)) / (EM, -EM), outlines[name][1]))
            for name, x, y, _ in glyphs
        ]


_typeface = lru_cache(maxsize=1_000)(_Typeface)


@lru_cache(maxsize=20_000)
def _advance(pair: str, typeface: _Typeface) -> float:
    """How far the second letter stands from the first, kerning included."""
    return typeface.shape(pair)[-1][0]


@lru_cache(maxsize=5_000)
def _glyph(text: str, typeface: _Typeface) -> Glyph | None:
    paths = [path for _, path in typeface.shape(text) if len(path)]
    if not paths:
        return None
    path = Path.make_compound_path(*paths)
    # A curve stays within its control points, so their box is safe.
    points = np.asarray(path.vertices)[path.codes != Path.CLOSEPOLY]
    return Glyph(path, Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist()))
