"""A reshaped table is read as its user means it, or refused."""

import io

import pandas as pd
import pytest

import bbc_tfidf as bt

DOCS = pd.DataFrame({"category": list("xxy"), "text": ["moon moon nan", "sun sun star", "comet comet star"]})
CORPUS = bt.preprocess(DOCS)
WEIGHTS = bt.tfidf(CORPUS)
FLAT = WEIGHTS.join(CORPUS.docs["category"]).reset_index()


@pytest.mark.parametrize(
    ("table", "best"),
    [
        (FLAT[["doc", "word", "tfidf"]], ["moon", "sun", "comet"]),
        (WEIGHTS.droplevel("term"), ["moon", "sun", "comet"]),
        (WEIGHTS.swaplevel(), ["moon", "sun", "comet"]),
        (FLAT[["term", "word", "category", "tfidf"]], ["moon", "comet"]),
        (WEIGHTS.loc[1].reset_index().reset_index(), ["sun"]),
    ],
)
def test_top_terms_finds_the_documents(table, best):
    assert bt.top_terms(table, 1)["word"].tolist() == best


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("no 'term'", lambda: bt.cosine(WEIGHTS.xs("star", level="term"))),
        ("keep_default_na", lambda: bt.to_matrix(pd.read_csv(io.StringIO(WEIGHTS.to_csv())))),
        ("Unknown column 'word'", lambda: bt.to_matrix(WEIGHTS, column="word")),
        ("could name the documents", lambda: bt.top_terms(FLAT.rename(columns={"doc": "story"}))),
        ("Unknown document '0'", lambda: bt.to_matrix(WEIGHTS, docs=["0", "1"])),
    ],
)
def test_what_cannot_be_read_is_refused(message, call):
    with pytest.raises(bt.InputError, match=message):
        call()


def test_one_unknown_document_is_reported():
    with pytest.warns(bt.Notice, match="Unknown document 7"):
        assert bt.cosine(WEIGHTS, docs=[0, 7]).loc[7].tolist() == [0, 0]
