"""Textbook figures come out of the public functions."""

import json
from pathlib import Path

import numpy as np
import pytest

import bbc_tfidf as bt

GIVEN = json.loads((Path(__file__).parents[1] / "data" / "worked_examples.json").read_text(encoding="utf-8"))
ONE, FOUR, PMI = GIVEN["one_document"], GIVEN["four_documents"], GIVEN["pmi"]
CORPUS = bt.preprocess(FOUR["docs"], "plain")


def shown(figures):
    return pytest.approx(figures, abs=5e-5)


@pytest.mark.parametrize("row", ONE["rows"], ids=lambda row: row["term"])
def test_one_document(row):
    assert row["count"] / ONE["length"] * bt.idf(ONE["n_docs"], row["df"], base=10) == shown(row["tfidf"])


def test_idf_and_norms():
    weights = bt.tfidf(CORPUS, "textbook")
    assert weights.groupby("term")["idf"].first().round(3).to_dict() == FOUR["idf"]
    matrix, docs, _ = bt.to_matrix(weights)
    assert dict(zip(docs, np.linalg.norm(matrix.toarray(), axis=1), strict=True)) == shown(FOUR["norms"])


@pytest.mark.parametrize(("scheme", "name"), [("count", "cosine_of_counts"), ("textbook", "cosine_of_tfidf")])
def test_cosines(scheme, name):
    square = bt.cosine(bt.tfidf(CORPUS, scheme))
    assert {pair: square.loc[*pair.split()] for pair in FOUR[name]} == shown(FOUR[name])


@pytest.mark.parametrize("query", ["the moon", "moon orbits"])
@pytest.mark.parametrize(
    ("scheme", "name"), [("count", "query_scores_by_count"), ("textbook", "query_scores_by_tfidf")]
)
def test_query_scores(scheme, name, query):
    hits = bt.search(CORPUS, query, scheme=scheme).set_index("doc")["score"]
    assert hits.to_dict() == shown({doc: score for doc, score in FOUR[name][query].items() if score})


@pytest.mark.parametrize("row", PMI["rows"], ids=lambda row: row["pair"])
def test_pmi(row):
    counts = row["joint"], row["first"], row["second"], PMI["n_tokens"]
    assert (round(bt.pmi(*counts), 2), round(bt.ppmi(*counts), 2)) == (row["pmi"], row["ppmi"])
    assert row["joint"] / 2 ** bt.pmi(*counts) == pytest.approx(row["expected"])


def test_formulas_take_arrays_and_do_not_overflow():
    assert bt.idf(8, [1, 2, 8], base=2).tolist() == [3, 2, 0]
    big = np.array([2**30], np.int32)
    assert bt.pmi(big, big, big, 2**32).tolist() == [2]
    assert bt.ppmi([0], [5], [5], 100).tolist() == [0]
