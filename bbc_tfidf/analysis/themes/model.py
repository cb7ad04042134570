"""What is learnt from the sample, and how it places any document."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from bbc_tfidf.analysis.themes.grouping import Table, centres_of, group_documents
from bbc_tfidf.analysis.themes.phrases import theme_phrases
from bbc_tfidf.analysis.themes.map import ThemeMap, fit_map
from bbc_tfidf.analysis.themes.vectors import Space, read_sample
from bbc_tfidf.arrays import Floats, Ints
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.errors import whole_number

LEAST_FIT = 0.2
"""A document fits nowhere if its cosine with its group is under this share of the group's median."""


@dataclass(frozen=True)
class ThemeModel:
    """Its *groups* are the themes before they are numbered by size. They count from 1, and 0 is for none."""

    space: Space
    weights: Table
    centres: Table
    """These two have a row for each of the space's columns, and a column for each group."""
    least_fit: Floats
    map: ThemeMap | None = None

    def assign(self, corpus: Corpus) -> pd.DataFrame:
        """A row for each document, with its `group` and `fit`, and `x` and `y` if the model has a map."""

        def assign_block(_: slice, vectors: csr_matrix) -> pd.DataFrame:
            group, fit = self.choose(vectors)
            table = {"group": group, "fit": fit}
            return pd.DataFrame(table | (self.map.place(vectors, group) if self.map else {}))

        return pd.concat(self.space.over_blocks(corpus, assign_block)).set_axis(corpus.ids)

    def choose(self, vectors: csr_matrix) -> tuple[Ints, Floats]:
        best = (vectors @ self.weights).argmax(axis=1)
        fit = np.minimum((vectors @ self.centres)[np.arange(len(best)), best].astype(float), 1)
        fits = fit > self.least_fit[best]
        return (best + 1) * fits, fit * fits

    def sizes(self, assigned: pd.DataFrame) -> Ints:
        """The number of these documents in each group, from 0. The sizes of parts add up."""
        return np.bincount(assigned["group"], minlength=len(self.least_fit) + 1)


def fit_themes(
    sample: Corpus, n: int | None = None, *, seed: int = 0, with_map: bool = True
) -> tuple[ThemeModel, pd.DataFrame]:
    """The model of a sample's themes, and its groups' key phrases, for `describe_themes`."""
    n, seed = None if n is None else whole_number("n", n), whole_number("seed", seed, least=0)
    read = read_sample(sample)
    used, group, weights = group_documents(read.vectors[read.rows], n, seed)
    rows, n_groups = read.rows[used], weights.shape[1]
    centres = centres_of(vectors := read.vectors[rows], group, n_groups)
    fits = pd.Series((vectors @ centres)[np.arange(len(rows)), group]).groupby(group).median()
    least_fit = LEAST_FIT * fits.reindex(range(n_groups), fill_value=0).to_numpy(float)
    model = ThemeModel(read.space, np.ascontiguousarray(weights), centres, least_fit)

    group, _ = model.choose(read.vectors)
    phrases = theme_phrases(sample, read.counts, group * np.isin(np.arange(len(group)), rows))
    return replace(model, map=fit_map(read.vectors, group) if with_map else None), phrases
