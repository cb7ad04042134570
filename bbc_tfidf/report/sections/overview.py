"""What the collection is mostly about: its themes and names or, for the blog, its highest weights."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from bbc_tfidf.corpus import build_corpus, tokens, vocabulary_table
from bbc_tfidf.pictures.charts import draw_rank_frequency, plot_top_terms
from bbc_tfidf.pictures.cloud import save_cloud
from bbc_tfidf.pictures.heaviest import MAX_WORDS, heaviest_rows
from bbc_tfidf.pictures.overview import draw_overview, overview_size
from bbc_tfidf.reading.documents import as_documents
from bbc_tfidf.report.clouds import COLUMNS
from bbc_tfidf.report.counted import CountedParts
from bbc_tfidf.report.index import main_words, read_tally
from bbc_tfidf.report.presentation import Presentation

CORPUS_CLOUD = "figures/corpus.png"
MOST_NAMES = 5000
NAMES_IN_CLOUD = 10


def tabulate(counted: CountedParts) -> None:
    """`index/names`: the most mentioned names, with the number of documents that mention each."""
    totals = pd.DataFrame({"count": [], "docs": []}, pd.Index([], "str", name="name"), dtype=np.int64)
    for rows in counted.saved().batches("names", ["name", "count"]):
        summed = rows.groupby("name", sort=False)["count"].agg(count="sum", docs="size")
        totals = pd.concat([totals, summed]).groupby("name", sort=False).sum()
    are_few = counted.units.piece_words is not None
    best, recipe = _most_mentioned(totals, are_few), counted.work.settings.recipe
    if recipe.language_rules.inflects_names and len(best):
        # Where names take endings, their forms count under the commonest.
        found = tokens(build_corpus(as_documents(best.index.tolist()), recipe))
        terms = found["term"].groupby("doc").agg(" ".join).reindex(range(len(best)), fill_value="")
        forms = best.reset_index().groupby(terms.to_numpy(), sort=False)
        best = _most_mentioned(
            forms.agg({"name": "first", "count": "sum", "docs": "sum"}).set_index("name"), are_few
        )
    counted.write("index/names", best)


def _most_mentioned(names: pd.DataFrame, are_few: bool) -> pd.DataFrame:
    """One long document about one person says little of the collection, so such names come last.

    Where a few long documents are all that there is, it says much.
    """
    names = names.assign(shared=(names["docs"] > 1) | are_few)
    order = names.sort_values(["shared", "count", "name"], ascending=[False, False, True])
    return order[["count", "docs"]][:MOST_NAMES]


def present(shown: Presentation) -> None:
    themes = shown.saved.table("index/themes").drop(0, errors="ignore")
    if shown.settings.recipe.rules == "blog" or not themes["phrases"].map(len).any():
        _highest_weights(shown)
    else:
        names = shown.saved.table("index/names")
        least = 1 if "parts" in shown.counts else min(2, shown.counts["documents"])
        _themes_and_names(shown, themes, names[names["docs"] >= least])
    words, font = read_tally(shown.saved, shown.counts), shown.settings.font
    vocabulary = vocabulary_table(words.lexicon, words.word_counts, words.collection.df)
    shown.chart(
        "rank-frequency.png",
        "How often each term occurs, against its rank.",
        (8, 5),
        lambda figure: draw_rank_frequency(vocabulary, figure.add_subplot(), None, font),
    )


def _themes_and_names(shown: Presentation, themes: pd.DataFrame, names: pd.DataFrame) -> None:
    def draw(figure: Figure) -> None:
        unit = "parts" if "parts" in shown.counts else "documents"
        draw_overview(figure, themes, unit, names["count"], shown.settings.font)

    phrases = shown.saved.table("index/theme_phrases").join(themes["size"], how="inner")
    weights = (phrases["size"] / phrases["rank"] ** 0.7).set_axis(phrases["word"])
    # Mentions are on another scale than documents, so the first name stands level with the second phrase.
    mentions = names["count"][:NAMES_IN_CLOUD]
    mentions = mentions / mentions.max() * weights.nlargest(2).min()
    # A few themes leave room, which the corpus's main words fill.
    words = main_words(shown.saved, shown.counts, shown.settings.recipe.language, MAX_WORDS)["word"]
    filling = pd.Series(np.linspace(1, 0.5, len(words) + 1)[1:] * weights.min(), words)
    weights = pd.concat([weights, mentions, filling]).sort_values(ascending=False, kind="stable")
    save_cloud(
        weights[~weights.index.str.casefold().duplicated()],
        shown.saved.folder / CORPUS_CLOUD,
        font=shown.settings.font,
    )
    shown.figures.append((CORPUS_CLOUD, "The phrases of the themes, and the most mentioned names."))
    caption = "The largest themes, and the most mentioned names."
    shown.chart("top-words.png", caption, overview_size(len(themes), len(names)), draw)


def _highest_weights(shown: Presentation) -> None:
    font, leading = shown.settings.font, pd.DataFrame()
    for rows in shown.saved.batches("tfidf", COLUMNS):
        leading = heaviest_rows(pd.concat([leading, heaviest_rows(rows, MAX_WORDS)]), MAX_WORDS)
    leading = leading.set_index(["doc", "term"])
    save_cloud(leading, shown.saved.folder / CORPUS_CLOUD, font=font)
    shown.figures.append((CORPUS_CLOUD, "Each word at its highest weight in any document."))
    shown.chart(
        "top-words.png",
        "The highest weights in the corpus, and the documents that hold them.",
        (8, 5),
        lambda figure: plot_top_terms(leading, k=12, ax=figure.add_subplot(), font=font),
    )
