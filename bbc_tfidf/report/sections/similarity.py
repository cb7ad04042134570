"""How alike the categories' documents are."""

import pandas as pd

from bbc_tfidf.analysis.similarity import GroupVectors
from bbc_tfidf.corpus.groups import NO_GROUP, groups_of
from bbc_tfidf.pictures.charts import draw_similarity, largest_groups
from bbc_tfidf.report.counted import CountedParts
from bbc_tfidf.report.kept import CORPUS, WORDS
from bbc_tfidf.report.presentation import Presentation
from bbc_tfidf.report.workspace import Workspace
from bbc_tfidf.weighting.matrix import unit_vectors_among


def tabulate(counted: CountedParts) -> None:
    group, names = groups_of(pd.DataFrame({"category": list(counted.categories)}), "category")
    collection = counted.totals.words.collection
    # Where every document holds every term, none has a weight, and the map would be blank.
    if len(names) > 1 and (collection.df < collection.n_docs).any():
        largest = names[largest_groups(group, list(counted.categories.values()))]
        means = counted.over_parts(_add_up, GroupVectors.merge, "Comparing", largest).mean_cosines()
        counted.write("index/similarity", pd.DataFrame(means, largest).rename(columns=str))


def _add_up(work: Workspace, largest: pd.Index, number: int) -> GroupVectors:
    corpus = work.kept[CORPUS.of(number)]
    group = largest.get_indexer(corpus.docs["category"].replace("", NO_GROUP))
    return GroupVectors.of(
        unit_vectors_among(corpus.counts, work.kept[WORDS], "standard"), group, len(largest)
    )


def present(shown: Presentation) -> None:
    if "index/similarity" in shown.saved:
        means, n_groups = shown.saved.table("index/similarity"), len(shown.categories)
        shown.chart(
            "similarity.png",
            "The mean cosine between the documents of each pair of categories."
            + f" It shows the {len(means)} largest of {n_groups:,}." * (len(means) < n_groups),
            (8, 6),
            lambda figure: draw_similarity(means, n_groups, figure.add_subplot(), None, shown.settings.font),
        )
