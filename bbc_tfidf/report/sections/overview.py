"""The corpus at a glance."""

import pandas as pd

from bbc_tfidf.corpus import vocabulary_table
from bbc_tfidf.pictures.charts import draw_rank_frequency, plot_top_terms
from bbc_tfidf.pictures.cloud import save_cloud
from bbc_tfidf.pictures.heaviest import MAX_WORDS, heaviest_rows
from bbc_tfidf.report.clouds import COLUMNS
from bbc_tfidf.report.index import read_tally
from bbc_tfidf.report.page import Page
from bbc_tfidf.report.run import Run

CORPUS_CLOUD = "figures/corpus.png"


def tabulate(run: Run) -> None:
    """It needs only the tables that every report has."""


def present(page: Page) -> None:
    words = read_tally(page.saved, page.counts)
    vocabulary = vocabulary_table(words.lexicon, words.word_counts, words.collection.df)
    font, leading = page.settings.font, pd.DataFrame()
    for rows in page.saved.batches("tfidf", COLUMNS):
        leading = heaviest_rows(pd.concat([leading, heaviest_rows(rows, MAX_WORDS)]), MAX_WORDS)
    leading = leading.set_index(["doc", "term"])
    save_cloud(leading, page.saved.folder / CORPUS_CLOUD, font=font)
    page.figures.append((CORPUS_CLOUD, "Each word at its highest weight in any document."))
    page.chart(
        "top-words.png",
        "The highest weights in the corpus, and the documents that hold them.",
        (8, 5),
        lambda figure: plot_top_terms(leading, k=12, ax=figure.add_subplot(), font=font),
    )
    page.chart(
        "rank-frequency.png",
        "How often each term occurs, against its rank.",
        (8, 5),
        lambda figure: draw_rank_frequency(vocabulary, figure.add_subplot(), None, font),
    )
