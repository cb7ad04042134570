"""Each document's cloud, top words and nearest others."""

from typing import Any

import numpy as np
import pandas as pd

from bbc_tfidf.analysis.similarity import roughly_similar, similar
from bbc_tfidf.arrays import Ints, places
from bbc_tfidf.report.clouds import draw_documents
from bbc_tfidf.report.page import Page, packed
from bbc_tfidf.report.run import TOO_LARGE, Run
from bbc_tfidf.report.saved import first_rows
from bbc_tfidf.report.settings import MOST_CLOUDS_UNASKED
from bbc_tfidf.weighting.top import note_by_count

N_NEIGHBOURS = 5
MOST_MULTIPLICATIONS = 2e9
"""For exact neighbours, which cost the square of the corpus: a few seconds' worth."""
MOST_LISTED = 250_000
MOST_WORDS = 50
# A text with no headline has its first paragraph for a title, and the page must hold no bodies.
LONGEST_TITLE = 160


def tabulate(run: Run) -> None:
    if (corpus := run.whole) is not None:
        is_small = np.square(corpus.counts.df, dtype=float).sum() <= MOST_MULTIPLICATIONS
        neighbours = similar(corpus, k=N_NEIGHBOURS) if is_small else roughly_similar(corpus, N_NEIGHBOURS)
        run.write("index/neighbours", neighbours.assign(exact=is_small))


def present(page: Page) -> None:
    _draw_clouds(page)
    saved, n_docs = page.saved, page.counts["documents"]
    if n_docs > MOST_LISTED:
        page.tell(
            f"The page lists the first {MOST_LISTED:,} of {n_docs:,} documents. The tables have them all."
        )
    documents = first_rows(
        saved.batches("documents", ["category", "title", "length", "n_terms", "cloud"]), MOST_LISTED
    )
    n_top = documents["n_terms"].clip(upper=page.settings.top).sum()
    top = first_rows(saved.batches("top_terms", ["word", "count", "tfidf"]), n_top)
    neighbours = pd.DataFrame(columns=["doc", "other", "cosine", "exact"])
    if "index/neighbours" in saved:
        neighbours = saved.table("index/neighbours")
    else:
        page.tell(f"Nearest articles were not looked for: {TOO_LARGE}.")
    if not neighbours["exact"].all():
        page.notes.append(
            "Nearest articles are found through shared key words, so a closer one may be missed."
        )
    ids = pd.Index(documents["doc"])
    page.data["documents"] = _described(documents, pd.Index(list(page.categories)))
    page.data["top"] = _top_words(top, ids)
    page.data["nearest"] = _nearest(neighbours, ids)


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


def _described(documents: pd.DataFrame, categories: pd.Index) -> dict[str, Any]:
    titles, clouds = documents["title"], documents["cloud"].fillna("")
    usual = clouds == "clouds/" + documents["doc"] + ".png"
    return {
        "id": documents["doc"].tolist(),
        "title": titles.mask(
            titles.str.len() > LONGEST_TITLE, titles.str[: LONGEST_TITLE - 1] + "…"
        ).tolist(),
        "category": packed(categories.get_indexer(documents["category"])),
        "length": packed(documents["length"].to_numpy(np.int64)),
        "usualCloud": packed(usual.to_numpy(np.uint8)),
        "otherClouds": clouds[~usual & (clouds != "")].to_dict(),
    }


def _by_document(owners: Ints, n_docs: int) -> tuple[Ints, dict[str, str]]:
    """The rows to show, and where each document's start among them. An owner of -1 is not on the page."""
    rows = np.flatnonzero(owners >= 0)
    rows = rows[places(owners[rows]) <= MOST_WORDS]
    return rows, packed(np.searchsorted(owners[rows], np.arange(n_docs + 1)))


def _top_words(top: pd.DataFrame, ids: pd.Index) -> dict[str, Any]:
    rows, starts = _by_document(ids.get_indexer(top["doc"]), len(ids))
    codes, words = pd.factorize(top["word"].iloc[rows])
    return {
        "starts": starts,
        "words": words.tolist(),
        "word": packed(codes),
        "count": packed(top["count"].to_numpy(np.int64)[rows]),
        "weight": packed(top["tfidf"].to_numpy(np.float64)[rows]),
    }


def _nearest(neighbours: pd.DataFrame, ids: pd.Index) -> dict[str, Any]:
    others = ids.get_indexer(neighbours["other"])
    rows, starts = _by_document(np.where(others < 0, -1, ids.get_indexer(neighbours["doc"])), len(ids))
    cosines = neighbours["cosine"].to_numpy(np.float64)[rows]
    return {"starts": starts, "other": packed(others[rows]), "cosine": packed(cosines)}
