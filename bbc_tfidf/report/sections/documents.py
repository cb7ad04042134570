"""Each document's cloud and nearest others."""

import numpy as np

from bbc_tfidf.analysis.similarity import roughly_similar, similar
from bbc_tfidf.report.clouds import draw_documents
from bbc_tfidf.report.page import Page
from bbc_tfidf.report.run import TOO_LARGE, Run
from bbc_tfidf.report.saved import first_rows
from bbc_tfidf.report.settings import MOST_CLOUDS_UNASKED
from bbc_tfidf.weighting.top import note_by_count

N_NEIGHBOURS = 5
MOST_MULTIPLICATIONS = 2e9
"""For exact neighbours, which cost the square of the corpus: a few seconds' worth."""


def tabulate(run: Run) -> None:
    if (corpus := run.whole) is not None:
        is_small = np.square(corpus.counts.df, dtype=float).sum() <= MOST_MULTIPLICATIONS
        neighbours = similar(corpus, k=N_NEIGHBOURS) if is_small else roughly_similar(corpus, N_NEIGHBOURS)
        run.write("index/neighbours", neighbours.assign(exact=is_small))


def present(page: Page) -> None:
    _draw_clouds(page)
    if "index/neighbours" not in page.saved:
        page.tell(f"Nearest articles were not looked for: {TOO_LARGE}.")
    elif not page.saved.table("index/neighbours", ["exact"])["exact"].all():
        page.notes.append(
            "Nearest articles are found through shared key words, so a closer one may be missed."
        )


def _draw_clouds(page: Page) -> None:
    if n_clouds := page.settings.n_clouds(page.counts["documents"]):
        named = first_rows(page.saved.batches("documents", ["cloud"]), n_clouds)
        paths = {doc: page.saved.folder / path for doc, path in named.to_numpy().tolist()}
        note_by_count(draw_documents(page.saved, paths, page.settings.recipe, font=page.settings.font))
    elif page.settings.clouds is None:
        page.tell(
            f"There are over {MOST_CLOUDS_UNASKED:,} documents, so they have no clouds of their own. "
            "'--clouds all' draws them, and 'bbc-tfidf clouds' draws any that you name."
        )
