"""What is learnt from the sample, and how it places any document."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from bbc_tfidf.annotate.kept import candidates_of
from bbc_tfidf.base.arrays import Flags, Floats, Ints
from bbc_tfidf.base.errors import whole_number
from bbc_tfidf.base.parallel import meanwhile
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.themes.grouping import Table, centres_of, group_documents, one_thread
from bbc_tfidf.themes.map import ThemeMap, fit_map
from bbc_tfidf.themes.phrases import theme_phrases
from bbc_tfidf.themes.vectors import Sample, Space, read_sample

LEAST_FIT, LEAST_FIT_OF_COPY = 0.2, 0.5
"""A document fits nowhere if its cosine with its group is under this share of the group's median.

One of many copies must do better, or a page of "Not found" would swamp whichever theme it is least unlike.
"""


@dataclass(frozen=True)
class ThemeModel:
    """Its *groups* are the themes before they are numbered by size. They count from 1, and 0 is for none."""

    space: Space
    weights: Table
    centres: Table
    """These two have a row for each of the space's columns, and a column for each group."""
    usual_fit: Floats
    map: ThemeMap | None = None

    def assign(self, corpus: Corpus) -> pd.DataFrame:
        """A row for each document, with its `group` and `fit`, and `x` and `y` if the model has a map."""

        def assign_block(_: slice, vectors: csr_matrix, is_copy: Flags) -> pd.DataFrame:
            group, fit = self.choose(vectors, is_copy)
            table = {"group": group, "fit": fit}
            return pd.DataFrame(table | (self.map.place(vectors, group) if self.map else {}))

        return pd.concat(self.space.over_blocks(corpus, assign_block)).set_axis(corpus.ids)

    def choose(self, vectors: csr_matrix, is_copy: Flags) -> tuple[Ints, Floats]:
        best = (vectors @ self.weights).argmax(axis=1)
        fit = np.minimum((vectors @ self.centres)[np.arange(len(best)), best].astype(float), 1)
        fits = fit > self.usual_fit[best] * np.where(is_copy, LEAST_FIT_OF_COPY, LEAST_FIT)
        return (best + 1) * fits, fit * fits

    def sizes(self, assigned: pd.DataFrame) -> Ints:
        """The number of these documents in each group, from 0. The sizes of parts add up."""
        return np.bincount(assigned["group"], minlength=len(self.usual_fit) + 1)


def fit_themes(
    sample: Corpus, n: int | None = None, *, seed: int = 0, with_map: bool = True
) -> tuple[ThemeModel, pd.DataFrame]:
    """The model of a sample's themes, and its groups' phrases, for `describe_themes`."""
    n, seed = None if n is None else whole_number("n", n), whole_number("seed", seed, least=0)
    with meanwhile(candidates_of, sample) as counting:
        read = read_sample(sample)
        with one_thread():
            model, is_used = _learn(read, n, seed)
            group, _ = model.choose(read.vectors, read.is_copy)
            model = replace(model, map=fit_map(read.vectors, group) if with_map else None)
    return model, theme_phrases(counting.result(), read, group * is_used)


def _learn(read: Sample, n: int | None, seed: int) -> tuple[ThemeModel, Flags]:
    """The model, and which documents it was learnt from."""
    used, group, weights = group_documents(read.vectors[read.rows], n, seed)
    vectors, n_groups = read.vectors[read.rows[used]], weights.shape[1]
    centres = centres_of(vectors, group, n_groups)
    fits = pd.Series((vectors @ centres)[np.arange(len(used)), group]).groupby(group).median()
    usual_fit = fits.reindex(range(n_groups), fill_value=0).to_numpy(float)
    is_used = np.isin(np.arange(read.vectors.shape[0]), read.rows[used])
    return ThemeModel(read.space, np.ascontiguousarray(weights), centres, usual_fit), is_used
