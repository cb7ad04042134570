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


@pytest.mark.parametrize("name", ["rank", "count", "word", "index", "tf", "level_0"])
def test_groups_stay_apart_whatever_their_column_is_called(name):
    weights = bt.tfidf(bt.preprocess(DOCS.assign(**{name: [1, 1, 2]})), by=name)
    for table in [weights, *([weights.reset_index()] if name in ("rank", "index") else [])]:
        assert bt.top_terms(table, 1)["word"].tolist() == ["moon", "comet"]
        assert bt.to_matrix(table)[1].tolist() == bt.cosine(table).index.tolist() == [1, 2]


@pytest.mark.parametrize("texts", [["moon river", "sun"], ["otter river", "heron"]])
@pytest.mark.parametrize("ask", [bt.top_terms, bt.to_matrix, bt.cosine])
def test_joined_tables_are_kept_apart_or_refused(ask, texts):
    other = bt.tfidf(bt.preprocess(texts))
    for joined in [pd.concat([WEIGHTS, other]), pd.concat([WEIGHTS, other]).sort_index().reset_index()]:
        with pytest.raises(bt.InputError, match="more than one document or group called 0"):
            ask(joined)
    keyed = pd.concat([WEIGHTS, other], keys=["old", "new"])
    assert bt.cosine(keyed).index.tolist() == [("old", 0), ("old", 1), ("old", 2), ("new", 0), ("new", 1)]
    assert len(bt.top_terms(keyed, 1)) == 5


@pytest.mark.parametrize("scheme", bt.SCHEMES)
def test_one_corpuss_words_and_pairs_may_be_joined(scheme):
    joined = pd.concat([bt.tfidf(CORPUS, scheme), bt.tfidf(CORPUS, scheme, ngrams=2)])
    assert bt.to_matrix(joined)[1].tolist() == [0, 1, 2]
