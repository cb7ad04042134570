"""Keyness, against SciPy."""

from math import log2

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency

import bbc_tfidf as bt
from bbc_tfidf.analysis.sums import docs_in_groups
from bbc_tfidf.corpus.tally import Tally
from tests.data.stories import TERM_OF, corpus_of, stories, term_counts

DOCS = stories(n_docs=9)
CORPUS = corpus_of(DOCS)
GROUPS = {
    name: term_counts(DOCS[doc] for doc in docs)
    for name, docs in CORPUS.docs.groupby("category").groups.items()
}


def grouped(texts, groups):
    return bt.preprocess(pd.DataFrame({"text": texts, "desk": groups}))


@pytest.mark.parametrize(
    ("options", "groups"),
    [
        ({}, ["arts", "sport", "tech"]),
        ({"group": "tech"}, ["tech"]),
        ({"against": "sport"}, ["arts", "tech"]),
        ({"group": "tech", "against": "arts"}, ["tech"]),
    ],
)
def test_equal_to_scipy(options, groups):
    table = bt.keyness(CORPUS, **options)
    assert table.index.unique("category").tolist() == groups
    for group in groups:
        here, rows = GROUPS[group], table.loc[group]
        rest = GROUPS.get(options.get("against")) or term_counts(DOCS.values()) - here
        assert sorted(rows.index) == sorted(here | rest)
        assert rows["word"].map(TERM_OF).tolist() == rows.index.tolist()
        assert rows["g2"].is_monotonic_decreasing
        for term, (a, b, *figures) in rows.drop(columns=["word", "docs"]).iterrows():
            assert (a, b) == (here[term], rest[term])
            cells = [[a, here.total() - a], [b, rest.total() - b]]
            test = chi2_contingency(cells, correction=False, lambda_="log-likelihood")
            sign = np.sign(a / here.total() - b / rest.total())
            ratio = log2(max(a, 0.5) / here.total() / (max(b, 0.5) / rest.total()))
            assert figures == pytest.approx([sign * test.statistic, test.pvalue, ratio], abs=1e-9)


def test_the_word_is_the_groups_own_spelling():
    table = bt.keyness(grouped(["Moons Moons moon", "moon moon sun"], ["a", "b"]), "desk")
    assert table["word"].xs("moon", level="term").to_dict() == {"a": "Moons", "b": "moon"}


@pytest.mark.parametrize("group", [2005, "2005"])
def test_a_group_may_be_a_number(group):
    table = bt.keyness(grouped(["moon", "sun"], [2004, 2005]), "desk", group=group)
    assert table.index.tolist() == [(2005, "sun"), (2005, "moon")]


@pytest.mark.parametrize("texts", [["moon sun", "the"], ["moon", "moon"]])
def test_nothing_to_tell_apart_gives_zero_and_no_nan(texts):
    table = bt.keyness(grouped(texts, ["a", "b"]), "desk")
    assert (set(table["g2"]), set(table["p"])) == ({0}, {1})
    assert np.isfinite(table["log_ratio"]).all()


@pytest.mark.parametrize("options", [{}, {"group": "tech"}, {"against": "sport"}])
def test_docs_is_the_number_of_the_groups_documents_that_hold_the_term(options):
    category = CORPUS.docs["category"]
    for (group, term), n_docs in bt.keyness(CORPUS, **options)["docs"].items():
        assert n_docs == sum(term in term_counts([DOCS[doc]]) for doc in category.index[category == group])


def test_the_documents_of_parts_add_up():
    whole, group = Tally.of(CORPUS.counts, CORPUS.occurrences()), np.arange(9) % 2
    parts = [
        docs_in_groups(bt.preprocess(CORPUS.docs[rows]).counts, group[rows], 2, whole)
        for rows in (slice(0, 1), slice(1, 9))
    ]
    assert (sum(parts) != docs_in_groups(CORPUS.counts, group, 2)).nnz == 0


def test_two_documents_are_compared_by_doc():
    corpus = bt.preprocess({"z": "moon moon sun", "a": "sun sun star", "m": "moon comet"})
    table = bt.keyness(corpus, "doc", group="z", against="a")
    assert table.index.names == ["doc", "term"]
    assert table.loc["z", ["word", "count", "count_elsewhere", "docs"]].to_numpy().tolist() == [
        ["moon", 2, 0, 1],
        ["sun", 1, 2, 1],
        ["star", 0, 1, 0],
    ]


def test_phrases_are_compared_whole():
    texts = [
        "The Bank of England held interest rates. It may cut interest rates.",
        "Lenders fear higher costs, and watch interest rates.",
        "The Bank of England sold the gold reserves.",
    ]
    table = bt.keyness(grouped(texts, ["a", "a", "b"]), "desk", phrases=True).loc["a"].set_index("word")
    assert table.index[0] == "interest rates"
    columns = ["count", "count_elsewhere", "docs"]
    assert table.loc[["interest rates", "Bank of England"], columns].to_numpy().tolist() == [
        [3, 0, 2],
        [1, 1, 1],
    ]


def test_phrases_need_some():
    with pytest.raises(bt.InputError, match="no noun phrases"):
        bt.keyness(grouped(["12 45", "77 31"], ["a", "b"]), "desk", phrases=True)
