"""How alike the categories' documents are."""

import pandas as pd

from bbc_tfidf.analysis.similarity import GroupVectors
from bbc_tfidf.corpus.groups import NO_GROUP, groups_of
from bbc_tfidf.pictures.charts import draw_similarity, largest_groups
from bbc_tfidf.report.workspace import Job
from bbc_tfidf.page import Page
from bbc_tfidf.report.counted import Run
from bbc_tfidf.weighting.matrix import unit_vectors_among


def tabulate(run: Run) -> None:
    group, names = groups_of(pd.DataFrame({"category": list(run.categories)}), "category")
    collection = run.totals.words.collection
    # Where every document holds every term, none has a weight, and the map would be blank.
    if len(names) > 1 and (collection.df < collection.n_docs).any():
        shown = names[largest_groups(group, list(run.categories.values()))]
        means = run.over_parts(_add_up, GroupVectors.merge, "Comparing", shown).mean_cosines()
        run.write("index/similarity", pd.DataFrame(means, shown).rename(columns=str))


def _add_up(job: Job, shown: pd.Index, number: int) -> GroupVectors:
    corpus = job.kept[f"corpus {number}"]
    group = shown.get_indexer(corpus.docs["category"].replace("", NO_GROUP))
    return GroupVectors.of(
        unit_vectors_among(corpus.counts, job.kept["words"], "standard"), group, len(shown)
    )


def present(page: Page) -> None:
    if "index/similarity" in page.saved:
        means, n_groups = page.saved.table("index/similarity"), len(page.categories)
        page.chart(
            "similarity.png",
            "The mean cosine between the documents of each pair of categories."
            + f" It shows the {len(means)} largest of {n_groups:,}." * (len(means) < n_groups),
            (8, 6),
            lambda figure: draw_similarity(means, n_groups, figure.add_subplot(), None, page.settings.font),
        )
