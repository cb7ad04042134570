"""The best rows, against a pandas sort, however the table has been handled."""

import io

import numpy as np
import pandas as pd
import pytest

import bbc_tfidf as bt
from tests.data.stories import corpus_of, stories

CORPUS = corpus_of(stories())
HANDLINGS = {
    "as made": lambda table: table,
    "filtered": lambda table: table.query("df < 15"),
    "shuffled": lambda table: table.sample(frac=1, random_state=0),
    "joined": lambda table: table.join(CORPUS.docs["category"]),
    "saved": lambda table: pd.read_parquet(io.BytesIO(table.iloc[::-1].to_parquet())),
    "flat": lambda table: table.reset_index(),
    "empty": lambda table: table.iloc[:0],
    "nearly tied": lambda table: table.assign(tfidf=1 + 1e-13 * (np.arange(len(table)) % 7)),
    "negative": lambda table: table.assign(tfidf=-table["tfidf"] - 1),
    "huge": lambda table: table.assign(tfidf=table["tfidf"] * 1e300),
    "small counts": lambda table: table.astype({"count": "uint8"}),
}


def in_order(table, keys=("term", "doc")):
    flat = table.reset_index()
    return flat.sort_values(["tfidf", "count", *keys], ascending=[False, False] + [True] * len(keys))


def rows(table, columns):
    return table.reset_index()[columns].to_numpy().tolist()


@pytest.mark.parametrize("handle", HANDLINGS.values(), ids=HANDLINGS)
@pytest.mark.parametrize(("scheme", "k"), [("standard", 1), ("count", 4), ("blog", 10**12)])
def test_equal_to_a_pandas_sort(handle, scheme, k):
    table = handle(bt.tfidf(CORPUS, scheme))
    ordered, columns = in_order(table), ["doc", "rank", "term", "word", "tfidf"]
    each = ordered.assign(rank=ordered.groupby("doc").cumcount() + 1).query("rank <= @k")
    assert sorted(rows(bt.top_terms(table, k), columns)) == sorted(rows(each, columns))
    whole = ordered.assign(rank=range(1, len(ordered) + 1)).head(k)
    assert rows(bt.top_terms(table, k, per_doc=False), columns) == rows(whole, columns)


def test_documents_keep_their_order_and_other_columns():
    top = bt.top_terms(bt.tfidf(CORPUS).assign(note="x"), 2).reset_index()
    assert rows(top, ["doc", "rank", "note"]) == [[doc, rank, "x"] for doc in stories() for rank in (1, 2)]


@pytest.mark.parametrize("flatten", [False, True])
def test_one_documents_rows(flatten):
    table = bt.tfidf(CORPUS, "count").loc["d007"]
    top = bt.top_terms(table.reset_index() if flatten else table, 3)
    assert rows(top, ["term"]) == rows(in_order(table, ["term"]).head(3), ["term"])


def test_a_corpus_of_one_goes_by_count_and_says_so():
    with pytest.warns(bt.Notice, match="go by count"):
        top = bt.top_terms(bt.tfidf(bt.preprocess(["sun star moon star"])))
    assert top["word"].tolist() == ["star", "moon", "sun"]


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_weight_that_is_no_number_is_refused_by_name(value):
    table = bt.tfidf(bt.preprocess({"a": "moon", "b": "sun"})).assign(tfidf=[1, value])
    with pytest.raises(bt.InputError, match=r"'b', 'sun'"):
        bt.top_terms(table)
