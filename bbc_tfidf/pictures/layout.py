"""Choose each word's size and place.

Words go heaviest first onto a coarse grid. The wordcloud package searches it for free places, within a
frame that grows from the middle only when it must, which keeps the cloud dense and balanced.
"""

from collections.abc import Sequence
from math import ceil, floor, log2, sqrt
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from wordcloud.query_integral_image import query_integral_image
from wordcloud.wordcloud import IntegralOccupancyMap

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.pictures.lettering import Lettering

Floats = NDArray[np.float64]

LIGHTEST = 0.17  # The lightest word's size, as a share of the heaviest's.
LIGHTEST_AT_MOST = 0.4
RUNNER_UP = 0.8  # The most that any lighter word gets.
FILL = 0.71  # The share of the room that the words' boxes, with their gaps, first try to cover.
SHRINK = 0.95
MARGIN = 0.025  # Of the shorter side.
GAP_X, GAP_Y = 0.14, 0.05  # Ems kept clear on each side of a word.
LEAST_GAP = 1.6  # Pixels on each side: after rounding and smoothing, a blank pixel still parts two words.
LEAST_SIZE = 2.0  # Pixels.
SIZES_PER_DOUBLING = 20  # Sizes come from a fixed ladder, so that drawn letters can be used again.
CELLS_PER_WORD, LEAST_CELLS, MOST_CELLS, LEAST_ROWS = 300, 15_000, 400_000, 48
FRAMES = tuple(sqrt(share) for share in (0.15, 0.3, 0.45, 0.6, 0.7, 0.8, 0.9, 1))
DETAILED_ROWS = 9  # A word this tall lets others into the room above and below its short letters.


class Place(NamedTuple):
    """A word's size, and the left end of its baseline, in pixels."""

    size: float
    x: float
    y: int


def lay_out(
    words: Sequence[Lettering],
    weights: Sequence[float],
    width: int,
    height: int,
    seed: int,
    mask: Image.Image | None = None,
) -> list[Place]:
    """A place for every word. The weights are positive, heaviest first; a mask is 255 where words may go."""
    if not words:
        return []
    grid = _Grid(width, height, len(words), mask)
    boxes = np.array([word.box for word in words])
    extents = boxes[:, 2:] - boxes[:, :2]
    shares = _shares(np.array(weights, dtype=float))
    limits = _limits(extents, shares, grid)
    area = (shares**2 * (extents + np.array([2 * GAP_X, 2 * GAP_Y])).prod(axis=1)).sum()
    scale = min(sqrt(FILL * grid.room / area), limits[0] * max(1, LIGHTEST_AT_MOST / shares[-1]))
    chance = _Chance(seed)
    while True:
        # When a long first word can grow no more, the light words grow in its stead.
        sizes = np.interp(shares, (shares[-1], 1), (scale * shares[-1], min(scale, limits[0])))
        sizes = np.maximum(np.minimum(sizes, limits), LEAST_SIZE)
        spans = np.ceil((extents * sizes[:, None] + 2 * _gaps(sizes)) / grid.cell).astype(int)
        corners = grid.place_all(words, sizes.tolist(), spans.tolist(), chance)
        if corners is not None:
            break
        if scale <= LEAST_SIZE:
            where = "in the mask at" if mask else "in"
            raise InputError(
                f"{len(words)} words do not fit {where} {width} x {height} pixels. "
                "Make the picture larger, or ask for fewer words."
            )
        scale *= SHRINK
    starts, ends = corners * grid.cell, (corners + spans) * grid.cell
    low, high = (np.zeros(2), grid.size) if mask else (starts.min(axis=0), ends.max(axis=0))
    zoom = (grid.size / (high - low)).min()
    centres = (starts + ends - low - high) / 2 * zoom + (width / 2, height / 2)
    sizes = np.array([_rung(size) for size in (sizes * zoom).tolist()])
    origins = centres - (boxes[:, :2] + boxes[:, 2:]) / 2 * sizes[:, None]
    return [Place(size, x, round(y)) for size, (x, y) in zip(sizes.tolist(), origins.tolist(), strict=True)]


def _shares(weights: Floats) -> Floats:
    """Each word's size as a share of the heaviest's. The range of weights is stretched over all sizes."""
    if weights[0] == weights[-1]:
        return np.ones(len(weights))
    lightest = max(LIGHTEST, 1 / len(weights))
    stretched = ((weights - weights[-1]) / (weights[0] - weights[-1])) ** 0.8
    return np.where(weights == weights[0], 1, lightest + (RUNNER_UP - lightest) * stretched)


def _limits(extents: Floats, shares: Floats, grid: "_Grid") -> Floats:
    """The largest size at which each word fits the canvas and outgrows no word as heavy."""
    usable = grid.size - 2 * LEAST_GAP - grid.cell
    fits = (usable / (extents + np.array([2 * GAP_X, 2 * GAP_Y]))).min(axis=1)
    last_of_tie = np.searchsorted(-shares, -shares, side="right") - 1
    limits = np.minimum.accumulate(fits)[last_of_tie]
    return np.where(shares == 1, limits, np.minimum(limits, RUNNER_UP * limits[0]))


def _gaps(sizes: Floats) -> Floats:
    return np.maximum(sizes[:, None] * (GAP_X, GAP_Y), LEAST_GAP)


def _rung(size: float) -> float:
    return 2 ** (floor(log2(size) * SIZES_PER_DOUBLING + 1e-9) / SIZES_PER_DOUBLING)


class _Chance(Random):
    def randint(self, a: int, b: int) -> int:
        """The search numbers its b free places from 1 but draws from 0, and takes a 0 to mean no room."""
        return 1 + int(self.random() * b)


class _Grid:
    """The canvas within its margin, in square cells.

    `taken[r, c]` counts what is in use above row r and left of column c, as wordcloud's search expects.
    """

    def __init__(self, width: int, height: int, n_words: int, mask: Image.Image | None) -> None:
        margin = max(1, MARGIN * min(width, height))
        inner_width, inner_height = width - 2 * margin, height - 2 * margin
        cells = min(max(CELLS_PER_WORD * n_words, LEAST_CELLS) * (4 if mask else 1), MOST_CELLS)
        self.cell = min(sqrt(inner_width * inner_height / cells), min(inner_width, inner_height) / LEAST_ROWS)
        self.columns, self.rows = int(inner_width / self.cell), int(inner_height / self.cell)
        self.size = np.array([self.columns, self.rows]) * self.cell
        blocked = np.zeros((self.rows + 1, self.columns + 1), dtype=bool)
        self.middle = self.rows / 2, self.columns / 2
        if mask:
            blocked[1:, 1:] = self._outside(mask)
            if blocked[1:, 1:].all():
                raise InputError("The mask's shape is too thin to hold words. Give a bolder shape.")
            self.middle = tuple(np.argwhere(~blocked[1:, 1:]).mean(axis=0).tolist())
        self.room = (self.rows * self.columns - int(blocked.sum())) * self.cell**2
        self.empty = IntegralOccupancyMap(*blocked.shape, blocked if mask else None).integral
        self.taken = self.empty
        self.steps = np.arange(1, max(blocked.shape), dtype=np.uint32)

    def _outside(self, mask: Image.Image) -> NDArray[np.bool_]:
        """The cells that reach out of the mask's shape."""
        left, top = (np.array(mask.size) - self.size) / 2
        within = (left, top, left + self.size[0], top + self.size[1])
        return np.asarray(mask.resize((self.columns, self.rows), Image.Resampling.BOX, within)) < 255

    def place_all(
        self, words: Sequence[Lettering], sizes: list[float], spans: list[list[int]], chance: Random
    ) -> NDArray[np.int_] | None:
        """The first column and row of each word, which spans so many of each; None if one has no room."""
        self.taken = self.empty.copy()
        corners: list[tuple[int, int]] = []
        styled_axes = 0
        for word, size, (columns, rows) in zip(words, sizes, spans, strict=True):
            corner = None if corners else self._search(columns, rows, 0, chance)
            styled_axes = max(styled_axes - 1, 0)
            while corner is None:
                if styled_axes == len(FRAMES):
                    return None
                corner = self._search(columns, rows, FRAMES[styled_axes], chance)
                styled_axes += corner is None
            self._occupy(word, size, *corner, columns, rows)
            corners.append(corner)
        return np.array(corners)

    def _search(self, columns: int, rows: int, styled_axes: float, chance: Random) -> tuple[int, int] | None:
        """A free place within that share of the way from the middle to each edge."""
        row, column = self.middle
        top = max(0, int(row - max(styled_axes * row, rows / 2 + 1)))
        left = max(0, int(column - max(styled_axes * column, columns / 2 + 1)))
        bottom = ceil(row + max(styled_axes * (self.rows - row), rows / 2 + 1))
        right = ceil(column + max(styled_axes * (self.columns - column), columns / 2 + 1))
        found = query_integral_image(self.taken[top : bottom + 1, left : right + 1], rows, columns, chance)
        return found and (left + found[1], top + found[0])

    def _occupy(self, word: Lettering, size: float, column: int, row: int, columns: int, rows: int) -> None:
        if rows < DETAILED_ROWS:
            self._take(column, row, column + columns, row + rows)
            return
        em = size / self.cell
        x = column + (columns - (word.box.left + word.box.right) * em) / 2
        y = row + (rows - (word.box.top + word.box.bottom) * em) / 2
        gap_x, gap_y = max(GAP_X * size, LEAST_GAP) / self.cell, max(GAP_Y * size, LEAST_GAP) / self.cell
        runs: list[list[int]] = []  # Neighbouring letters of one height, as left, top, right, bottom.
        for glyph, start in word.glyphs:
            left, top, right, bottom = glyph.box
            cells = [
                max(column, floor(x + (start + left) * em - gap_x)),
                max(row, floor(y + top * em - gap_y)),
                min(column + columns, ceil(x + (start + right) * em + gap_x)),
                min(row + rows, ceil(y + bottom * em + gap_y)),
            ]
            if runs and runs[-1][1::2] == cells[1::2]:
                runs[-1][::2] = min(runs[-1][0], cells[0]), max(runs[-1][2], cells[2])
            else:
                runs.append(cells)
        for run in runs:
            self._take(*run)

    def _take(self, left: int, top: int, right: int, bottom: int) -> None:
        """Add a rectangle to the counts, which is far quicker than summing the grid afresh."""
        down = np.minimum(self.steps[: self.rows - top], bottom - top)
        across = np.minimum(self.steps[: self.columns - left], right - left)
        self.taken[top + 1 :, left + 1 :] += down[:, None] * across
