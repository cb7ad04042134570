"""Word clouds."""

import os
from pathlib import Path
from typing import Any

from PIL import Image

from bbc_tfidf.base.errors import whole_number
from bbc_tfidf.pictures.design import Design
from bbc_tfidf.pictures.drawing import Drawing
from bbc_tfidf.pictures.fonts import Font, note_no_font
from bbc_tfidf.pictures.heaviest import heaviest


def word_cloud(
    weights: Any,
    *,
    max_words: int = 50,
    width: int = 800,
    height: int = 400,
    seed: int = 0,
    mask: Any = None,
    colors: Any = None,
    font: Font = None,
) -> Image.Image:
    """An RGB picture of the heaviest words, in which a heavier word is never smaller than a lighter.

    `weights` is rows of `tfidf` or `keyness`, or a Series or dict of word to weight. A term in several
    documents is shown at its highest weight; words whose weight is zero or less are left out.

    - `seed`: another number gives another arrangement.
    - `mask`: an image, file or array. Words fill what is neither white nor transparent (or what is True).
    - `colors`: a colour, a list of colours that words take in turn, or a matplotlib colormap.
    - `font`: a font file, or the name of an installed family.

    >>> word_cloud({"cup": 3, "final": 2, "goal": 1}, width=300, height=200).size
    (300, 200)
    """
    design = Design(width, height, seed, mask, colors, font)
    return _compose(weights, max_words, design).image().convert("RGB")


def save_cloud(
    weights: Any,
    path: str | os.PathLike[str],
    *,
    max_words: int = 50,
    width: int = 800,
    height: int = 400,
    seed: int = 0,
    mask: Any = None,
    colors: Any = None,
    font: Font = None,
) -> None:
    """Write what `word_cloud` would draw to a .png, .svg or .pdf file, making its folder if need be."""
    design = Design(width, height, seed, mask, colors, font)
    _compose(weights, max_words, design).save(Path(path))


def _compose(weights: Any, max_words: int, design: Design) -> Drawing:
    best, _ = heaviest(weights, whole_number("max_words", max_words))
    drawing = design.compose(best["word"].tolist(), best["weight"].tolist())
    note_no_font(drawing.left_out)
    return drawing
