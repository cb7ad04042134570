"""All of a report beyond its four tables: keyness, collocations, pictures and the page."""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd

from bbc_tfidf.analysis.collocations import collocations
from bbc_tfidf.analysis.keyness import keyness, no_keyness
from bbc_tfidf.analysis.similarity import roughly_similar, similar
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.errors import notify
from bbc_tfidf.groups import groups_of
from bbc_tfidf.report.clouds import Cloud
from bbc_tfidf.report.document_clouds import MAX_WORDS, cloud_jobs, draw, note_by_count
from bbc_tfidf.report.figures import CORPUS_CLOUD, overview_clouds, write_charts
from bbc_tfidf.report.outcome import Outcome
from bbc_tfidf.report.page import write_page
from bbc_tfidf.report.saved import read_parquet
from bbc_tfidf.report.settings import MOST_CLOUDS_UNASKED, Settings
from bbc_tfidf.report.tables import row_groups, write_table
from bbc_tfidf.weighting.table import tabulate
from bbc_tfidf.weighting.weights import Weights

N_NEIGHBOURS = 5
MOST_MULTIPLICATIONS = 2e9
"""For exact neighbours, which cost the square of the corpus: a few seconds' worth."""


def write_gallery(
    folder: Path,
    name: str,
    corpus: Corpus,
    weights: Weights,
    clouds: list[str],
    outcome: Outcome,
    settings: Settings,
) -> None:
    notes = []
    if settings.clouds is None and not clouds:
        notes.append(
            f"There are over {MOST_CLOUDS_UNASKED:,} documents, so they have no clouds of their own. "
            "'--clouds all' draws them, and 'bbc-tfidf clouds' draws any that you name."
        )
        notify(notes[-1])
    top = read_parquet([folder / "top_terms.parquet"], ["word", "count", "tfidf", "rank"])
    # The blog's idf can put all of a document's weights below zero. Its table keeps their order.
    n_negative = int((top["tfidf"][top["rank"] == 1] < 0).sum())
    note_by_count(n_negative)
    if outcome.summary.n_flat or n_negative:
        notes.append("Where no weight in a document is above zero, its cloud goes by count.")

    sizes = pd.Series(outcome.summary.categories).sort_values(ascending=False, kind="stable")
    _, groups = groups_of(corpus.docs, "category")
    key_words, phrases = keyness(corpus) if len(groups) > 1 else no_keyness(), collocations(corpus)
    write_table(folder / "keyness.parquet", key_words)
    write_table(folder / "collocations.parquet", phrases)

    leading = _leading_rows(weights)
    jobs, category_clouds = overview_clouds(folder, leading, key_words, sizes.drop("", errors="ignore"))
    left_out = draw(jobs + _document_jobs(folder, weights, clouds), font=settings.font)
    with warnings.catch_warnings():
        # The charts would repeat what has been said of the clouds.
        warnings.filterwarnings("ignore", "No word has a weight" + "|Left out" * bool(left_out))
        charts = write_charts(folder, corpus, leading, key_words, sizes, settings.font)

    if np.square(corpus.counts.df, dtype=float).sum() <= MOST_MULTIPLICATIONS:
        neighbours = similar(corpus, k=N_NEIGHBOURS)
    else:
        neighbours = roughly_similar(corpus, N_NEIGHBOURS)
        notes.append("Nearest articles are found through shared key words, so a closer one may be missed.")
    write_page(
        folder / "index.html",
        name=name,
        counts=outcome.counts,
        documents=read_parquet([folder / "documents.parquet"]),
        top=top,
        neighbours=neighbours,
        keyness=key_words,
        collocations=phrases,
        figures=[(CORPUS_CLOUD, "Each word at its highest weight in any document."), *charts],
        category_clouds=category_clouds,
        notes=notes,
    )


def _leading_rows(weights: Weights) -> pd.DataFrame:
    """The rows that a picture of the whole corpus could show, found without holding all the weights."""
    highest = np.full(len(weights.idf), -np.inf)
    for rows in row_groups(weights):
        block = weights.block(rows)
        np.maximum.at(highest, block.counts.term, block.values()[-1])
    best = np.sort(highest[highest > 0])[-MAX_WORDS:]
    floor = best[0] if len(best) else -np.inf  # With no weight above zero, the picture goes by count.
    tables = []
    for rows in row_groups(weights):
        block = weights.block(rows)
        if (wanted := block.values()[-1] >= floor).any():
            tables.append(tabulate(block)[wanted].reset_index())
    return pd.concat(tables).set_index(["doc", "term"])


def _document_jobs(folder: Path, weights: Weights, clouds: list[str]) -> list[Cloud]:
    drawn = weights.block(slice(0, len(clouds)))
    jobs = []
    for rows in row_groups(drawn):
        paths = {doc: folder / path for doc, path in zip(drawn.counts.rows[rows], clouds[rows], strict=True)}
        jobs += cloud_jobs(tabulate(drawn.block(rows)), paths)
    return jobs
