"""What a cloud looks like apart from its words."""

from collections.abc import Sequence
from math import isfinite
from typing import Any

import numpy as np

from bbc_tfidf.base.errors import InputError, whole_number
from bbc_tfidf.pictures.colors import GREY, RGB, read_colors
from bbc_tfidf.pictures.drawing import Drawing, Word
from bbc_tfidf.pictures.fonts import DEFAULT_FONT, Font, find_font
from bbc_tfidf.pictures.layout import Place, lay_out
from bbc_tfidf.pictures.lettering import Lettering, letter
from bbc_tfidf.pictures.mask import read_mask

LEAST_SIDE = 16
MOST_SIDE = 30_000
MOST_PIXELS = 150_000_000


def not_finite(word: object, weight: object) -> InputError:
    return InputError(f"The weight of {word!r} is {weight}. Weights must be finite numbers.")


class Design:
    """Checked options, with which any number of clouds can be composed."""

    def __init__(
        self,
        width: int = 800,
        height: int = 400,
        seed: int = 0,
        mask: Any = None,
        colors: Any = None,
        font: Font = None,
    ) -> None:
        self.width = whole_number("width", width, LEAST_SIDE)
        self.height = whole_number("height", height, LEAST_SIDE)
        if self.width * self.height > MOST_PIXELS or max(self.width, self.height) > MOST_SIDE:
            raise InputError(
                f"{width} x {height} is over the limit of {MOST_PIXELS:,} pixels, or {MOST_SIDE:,} a side. "
                "Save a smaller cloud as SVG, which prints at any size."
            )
        self.seed = whole_number("seed", seed, 0)
        self.mask = None if mask is None else read_mask(mask, self.width, self.height)
        self.colors = read_colors(colors)
        self.font = find_font(font)

    def compose(self, words: Sequence[str], weights: Sequence[float]) -> Drawing:
        """Lay out words, heaviest first, and equals in the order given. Only positive weights count."""
        shown, letterings, kept_weights, left_out = [], [], [], []
        for word, weight in sorted(zip(words, weights, strict=True), key=lambda pair: -pair[1]):
            if not isfinite(weight):
                raise not_finite(word, weight)
            if weight <= 0:
                continue
            if lettering := letter(word, self.font):
                shown.append(word)
                letterings.append(lettering)
                kept_weights.append(weight)
            elif word.strip():
                left_out.append(word)
        places = lay_out(letterings, kept_weights, self.width, self.height, self.seed, self.mask)
        placed = list(map(Word, shown, letterings, places, _take_turns(self.colors, letterings, places)))
        notice = "no font for these words" if left_out else "no words"
        return Drawing(self.width, self.height, placed or self._notice(notice), left_out)

    def _notice(self, text: str) -> list[Word]:
        """A quiet line in the middle, so that an empty picture does not look like a broken one."""
        lettering = letter(text, DEFAULT_FONT)
        assert lettering
        size = min(self.height / 14, self.width / 20)
        place = Place(
            size, (self.width - lettering.box.right * size) / 2, round((self.height + size / 2) / 2)
        )
        return [Word(text, lettering, place, read_colors(GREY)[0])]


def _take_turns(colors: Sequence[RGB], letterings: list[Lettering], places: list[Place]) -> list[RGB]:
    """The colours in turn, but not the same for two words side by side, which would read as a phrase."""
    if not places:
        return []
    size, x, y = np.array(places).T
    left, top, right, bottom = np.array([word.box for word in letterings]).T * size + (x, y, x, y)
    chosen: list[RGB] = []
    for i in range(len(places)):
        near = (left[:i] < right[i] + size[i]) & (right[:i] > left[i] - size[i])
        level = (top[:i] < bottom[i]) & (bottom[:i] > top[i])
        taken = {chosen[j] for j in (near & level).nonzero()[0]}
        turn = i % len(colors)
        chosen.append(next((c for c in (*colors[turn:], *colors[:turn]) if c not in taken), colors[turn]))
    return chosen
