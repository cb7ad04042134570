"""Where each document stands on a map of the themes.

Each theme is an island, with an area in step with its size, near the themes that it is most like. A document
stands nearer the middle the better it fits, on the side that its wording gives it, and is drawn towards any
other theme that it fits nearly as well. It needs no other document for that, so a corpus is placed in parts.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from bbc_tfidf.base.arrays import Floats, Ints
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.themes.grouping import Table, centres_of, one_thread
from bbc_tfidf.themes.sample import sample_of
from bbc_tfidf.themes.vectors import read_sample

SHARES = np.linspace(0, 1, 33)
WIDE = np.array([1.6, 1.0])
"""The shape of a page."""
STEPS = 300
PULL = 6
"""Another theme draws a document by this power of its cosine, as a share of that with the document's own."""


@dataclass(frozen=True)
class ThemeMap:
    """Its tables have a row or a column for each island."""

    groups: Ints
    centres: Table
    sides: Table
    """Two columns for each island: the directions in which its documents differ most."""
    fits: Table
    angles: Table
    """These two hold quantiles, by which an island's documents are spread evenly over it."""
    middles: Table
    radii: Floats

    def place(self, vectors: csr_matrix, group: Ints) -> dict[str, Floats]:
        """Each document's `x` and `y`, which are missing for one in no group."""
        points = np.full((len(group), 2), np.nan)
        for i, number in enumerate(self.groups):
            own = vectors[rows := np.flatnonzero(group == number)]
            cosines = (own @ self.centres).astype(float)
            pull = np.minimum(cosines / np.maximum(cosines[:, [i]], 1e-9), 1) ** PULL
            pull[:, i] = 0
            rival = pull.argmax(axis=1)
            share = pull.max(axis=1, keepdims=True) * 0.4
            out = self.radii[i] * np.sqrt(1 - 0.98 * np.interp(cosines[:, i], self.fits[i], SHARES))
            turn = (
                2 * np.pi * np.interp(_angles(own, self.sides[:, 2 * i : 2 * i + 2]), self.angles[i], SHARES)
            )
            offset = out[:, None] * np.column_stack([np.cos(turn), np.sin(turn)])
            way = self.middles[rival] - self.middles[i]
            # It goes no further than the shore, so as not to land on an island in between.
            way *= 2.5 * self.radii[i] / np.maximum(np.hypot(*way.T), 1e-9)[:, None]
            points[rows] = self.middles[i] + (1 - share) * offset + share * way
        return {"x": points[:, 0], "y": points[:, 1]}


def fit_map(vectors: csr_matrix, group: Ints) -> ThemeMap | None:
    """The map of a sample's documents in these groups, whatever their numbers. None if all are in group 0."""
    groups = pd.unique(group[group > 0])
    if not len(groups):
        return None
    island = pd.Index(groups).get_indexer(group)
    centres = centres_of(vectors, island, len(groups))
    sides, fits, angles = [], [], []
    for i in range(len(groups)):
        own = vectors[island == i]
        sides.append(_sides(own))
        fits.append(np.quantile(own @ centres[:, i], SHARES))
        angles.append(np.quantile(_angles(own, sides[-1]), SHARES))
    radii = np.sqrt(np.bincount(island[island >= 0]) / (island >= 0).sum())
    middles = _lay_out((centres.T @ centres).astype(float), radii)
    return ThemeMap(groups, centres, np.hstack(sides), np.array(fits), np.array(angles), middles, radii)


def map_of(corpus: Corpus, theme: Ints) -> pd.DataFrame:
    """Each document's `x` and `y`, given its theme, for a corpus that is in one part."""
    sample = sample_of(corpus)
    read = read_sample(sample)
    with one_thread():
        chart = fit_map(read.vectors, theme[corpus.ids.get_indexer(sample.ids)])
    if chart is None:
        return pd.DataFrame({"x": np.nan, "y": np.nan}, index=corpus.ids)
    parts = read.space.over_blocks(
        corpus, lambda rows, vectors, _: pd.DataFrame(chart.place(vectors, theme[rows]))
    )
    return pd.concat(parts).set_axis(corpus.ids)


def _sides(vectors: csr_matrix) -> Table:
    """The second and third main directions. The first is what the documents have in common."""
    from sklearn.utils.extmath import randomized_svd

    sides, used = np.zeros((vectors.shape[1], 2), np.float32), np.unique(vectors.indices)
    if len(used):
        found = randomized_svd(vectors[:, used], 3, n_oversamples=3, n_iter=1, random_state=0)[2][1:]
        sides[used, : len(found)] = found.T
    return sides


def _angles(vectors: csr_matrix, sides: Table) -> Floats:
    return np.arctan2(*(vectors @ sides).astype(float).T)


def _lay_out(cosines: Table, radii: Floats) -> Table:
    """The islands' middles. They start where classical scaling puts them, and close up until they touch."""
    n = len(radii)
    # A small island needs room above it for its label, and so lies low in its place.
    room = 1.1 * np.where(radii**2 > 1 / n, radii, (radii + 1.5 * np.sqrt(1 / n)) / 2)
    centred = cosines - cosines.mean(axis=0) - cosines.mean(axis=1, keepdims=True) + cosines.mean()
    axes = np.linalg.eigh(centred)[1][:, ::-1][:, np.arange(2) % n]
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]])
    middles = 2 * np.sqrt(n) * axes * WIDE + np.random.default_rng(0).normal(0, 0.01, (n, 2))
    for step in range(STEPS):
        if step < 0.8 * STEPS:
            middles -= 0.03 * (middles - middles.mean(axis=0)) / WIDE**1.5
        apart = middles[:, None] - middles
        distance = np.hypot(apart[..., 0], apart[..., 1]) + np.eye(n)
        overlap = np.maximum(room[:, None] + room - distance, 0)
        middles += 0.45 * (apart * (overlap / distance)[..., None]).sum(axis=1)
    return middles - np.outer(room - 1.1 * radii, [0, 1])
