"""Each document's nearest others."""

import numpy as np

from bbc_tfidf.analysis.similarity import roughly_similar, similar
from bbc_tfidf.report.counted import TOO_LARGE, CountedParts
from bbc_tfidf.report.presentation import Presentation

N_NEIGHBOURS = 5
MOST_MULTIPLICATIONS = 2e9
"""For exact neighbours, which cost the square of the corpus: a few seconds' worth."""


def tabulate(counted: CountedParts) -> None:
    if (corpus := counted.whole) is not None:
        is_small = np.square(corpus.counts.df, dtype=float).sum() <= MOST_MULTIPLICATIONS
        neighbours = similar(corpus, k=N_NEIGHBOURS) if is_small else roughly_similar(corpus, N_NEIGHBOURS)
        counted.write("index/neighbours", neighbours.assign(exact=is_small))


def present(shown: Presentation) -> None:
    if "index/neighbours" not in shown.saved:
        shown.tell(f"Nearest articles were not looked for: {TOO_LARGE}.")
    elif not shown.saved.table("index/neighbours", ["exact"])["exact"].all():
        shown.notes.append(
            "Nearest articles are found through shared key words, so a closer one may be missed."
        )
