"""The table of weights: its spellings, groups and reference corpus."""

from collections import Counter
from math import log

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

import bbc_tfidf as bt
from tests.data.stories import corpus_of, phrase_terms, stories, table_of

ARCHIVE = ["moon sun", "moon star", "moon sun comet", "the"]


def test_the_word_is_the_commonest_spelling_in_that_document():
    docs = stories()
    weights = bt.tfidf(corpus_of(docs))
    assert weights.index.names == ["doc", "term"]
    assert weights.columns.tolist() == ["word", "count", "tf", "df", "idf", "tfidf"]
    for (doc, term), word in weights["word"].items():
        spellings = Counter(token.word for token in docs[doc] if token.term == term)
        votes = Counter(spelling.lower() for spelling in spellings.elements())
        assert votes[word.lower()] == max(votes.values())
        assert spellings[word] == max(n for other, n in spellings.items() if other.lower() == word.lower())


@pytest.mark.parametrize(
    ("text", "word"), [("Moon moon", "moon"), ("moons moon", "moon"), ("Moons Moons, moon", "Moons")]
)
def test_a_tie_of_spellings_goes_to_lower_case_then_the_shorter(text, word):
    assert bt.tfidf(bt.preprocess([text, "MOON " * 9]))["word"].tolist() == [word, "MOON"]


@pytest.mark.parametrize("ngrams", [1, (1, 2)])
@pytest.mark.parametrize("scheme", sorted(set(bt.SCHEMES) - {"lead"}))
def test_a_group_weighs_as_its_documents_joined(scheme, ngrams):
    docs = table_of(stories())
    joined = bt.preprocess(docs.groupby("category")["text"].agg("\n\n".join))
    expected = bt.tfidf(joined, scheme, ngrams=ngrams).rename_axis(["category", "term"])
    pd.testing.assert_frame_equal(
        bt.tfidf(bt.preprocess(docs), scheme, ngrams=ngrams, by="category"), expected
    )


@pytest.mark.parametrize(
    ("values", "groups"),
    [
        ([2005, 2004, 2005], [2004, 2005]),
        ([True, False, True], [False, True]),
        (["b", None, ""], ["(none)", "b"]),
        (pd.Categorical(["b", "a", "b"], ["a", "b", "unused"]), ["a", "b"]),
        (pd.to_datetime(["2005", "2004", "2005"]), list(pd.to_datetime(["2004", "2005"]))),
        (pd.array([2005, None, 2005], "Int64"), [2005, "(none)"]),
        ([10, None, 2], [2, 10, "(none)"]),
        ([1.5, None, 0.25], [0.25, 1.5, "(none)"]),
        (pd.to_datetime(["2005", None, "2004"]), [*pd.to_datetime(["2004", "2005"]), "(none)"]),
    ],
)
def test_groups_of_any_type(values, groups):
    weights = bt.tfidf(bt.preprocess(pd.DataFrame({"text": ["moon"] * 3, "key": values})), by="key")
    assert weights.index.get_level_values("key").tolist() == groups
    assert weights["count"].sum() == 3


@pytest.mark.parametrize("scheme", bt.SCHEMES)
def test_documents_weigh_the_same_against_the_corpus_that_holds_them(scheme):
    corpus, options = corpus_of(stories()), {"ngrams": (1, 2), "min_df": 2}
    some = corpus.docs.iloc[:4]
    weights = bt.tfidf(bt.preprocess(some), scheme, reference=corpus, **options)
    pd.testing.assert_frame_equal(weights, bt.tfidf(corpus, scheme, **options).loc[some.index])


@pytest.mark.parametrize("scheme", sorted(set(bt.SCHEMES) - {"count"}))
def test_a_word_that_the_reference_lacks_has_the_top_idf(scheme):
    rows = bt.tfidf(bt.preprocess(["moon comet quasar"]), scheme, reference=bt.preprocess(ARCHIVE)).loc[0]
    assert rows["df"].to_dict() == {"comet": 1, "moon": 3, "quasar": 0}
    assert np.inf > rows.loc["quasar", "idf"] > rows.loc["comet", "idf"] > rows.loc["moon", "idf"]


def test_the_reference_sets_the_recipe():
    weights = bt.tfidf(bt.preprocess(["The moons"]), reference=bt.preprocess(ARCHIVE, "plain")).loc[0]
    assert weights["idf"].to_dict() == pytest.approx({"moons": log(8), "the": log(4)})


def test_a_reference_may_be_plain_texts():
    assert bt.tfidf(bt.preprocess(["sun"]), reference=ARCHIVE)["tfidf"].tolist() == pytest.approx([log(2)])


def test_training_and_test_sets_equal_scikit_learns():
    train, test = stories(0), stories(1, n_docs=8) | {"empty": []}
    theirs = TfidfVectorizer(analyzer=lambda doc: phrase_terms(doc, [1, 2]), sublinear_tf=True, min_df=3)
    options = {"scheme": "sublinear", "ngrams": (1, 2), "min_df": 3}
    x_train, _, terms = bt.to_matrix(bt.tfidf(corpus_of(train), **options), docs=train)
    unseen = bt.tfidf(corpus_of(test), reference=corpus_of(train), **options)
    x_test, _, _ = bt.to_matrix(unseen, terms=terms, docs=test)
    np.testing.assert_allclose(x_train.toarray(), theirs.fit_transform(train.values()).toarray(), atol=1e-14)
    np.testing.assert_allclose(x_test.toarray(), theirs.transform(test.values()).toarray(), atol=1e-14)
