"""Phrases and pruning, against plain loops and scikit-learn."""

from collections import Counter

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer

import bbc_tfidf as bt
from tests.data.stories import corpus_of, dense, phrase_terms, phrases_of, stories, terms_of

DOCS = stories()
CORPUS = corpus_of(DOCS)


@pytest.mark.parametrize(("min_df", "max_df_share"), [(1, 1.0), (2, 1.0), (1, 0.1), (2, 0.5)])
@pytest.mark.parametrize("ngrams", [(1, 1), (2, 2), (3, 3), (1, 2), (2, 3), (1, 3)], ids=str)
def test_counts_equal_count_vectorizer(ngrams, min_df, max_df_share):
    docs = stories(n_docs=90, longest=20) if ngrams == (1, 1) else DOCS
    corpus = corpus_of(docs)
    phrases = [phrase_terms(tokens, range(ngrams[0], ngrams[1] + 1)) for tokens in docs.values()]
    theirs = CountVectorizer(analyzer=list, min_df=min_df, max_df=max_df_share)
    expected = theirs.fit_transform(phrases).toarray()
    weights = bt.tfidf(
        corpus, bt.Scheme("share", "none"), ngrams=ngrams, min_df=min_df, max_df_share=max_df_share
    )
    shares = dense(weights, corpus)
    assert shares.columns.tolist() == theirs.get_feature_names_out().tolist()
    np.testing.assert_allclose(shares.mul(list(map(len, phrases)), axis=0), expected)


def test_a_phrase_reads_as_it_was_most_often_written():
    for (doc, term), word in bt.tfidf(CORPUS, ngrams=2)["word"].items():
        runs = [run for run in phrases_of(DOCS[doc], 2) if terms_of(run) == term.split()]
        spellings = Counter(f"{first.word} {second.word}" for first, second in runs)
        assert spellings[word] == max(spellings.values())


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("Prime Ministers", ["Prime Ministers"]),
        ("prime\nminister", ["prime minister"]),
        ("prime \r\n minister", ["prime minister"]),
        ("prime&nbsp;minister", ["prime minister"]),
        ("prime \u00a0 minister", ["prime minister"]),
        ("prime &nbsp; minister", ["prime minister"]),
        ("U.S. economy", ["U.S. economy"]),
        ("1.5m people", ["1.5m people"]),
        ("the U.S. Economy", ["U.S. Economy"]),
        ("the U.S. Microsoft", []),
        ("Headline\nStory", []),
        ("headline\n \nstory", []),
        ("headline\u2029story", []),
        ("bank of England", []),
        ("plan B option", []),
        *[
            (f"rise{mark}fall", [])
            for mark in [". ", ", ", " - ", "—", " (", '" ', "。", "/", " &amp; ", " . "]
        ],
    ],
)
def test_what_a_phrase_bridges(text, phrases):
    assert bt.tfidf(bt.preprocess(["moon", text, "sun"]), ngrams=2)["word"].tolist() == phrases


@pytest.mark.parametrize("recipe", bt.RECIPES)
@pytest.mark.parametrize("text", ["moon. sun", 'moon." sun', "moon\n\nsun", "moon ... sun", "moon, sun"])
def test_no_recipe_bridges_punctuation(recipe, text):
    assert bt.tfidf(bt.preprocess([text], recipe), ngrams=2)["word"].tolist() == []


def test_a_share_of_one_is_a_share_and_not_a_count():
    assert bt.tfidf(CORPUS, max_df_share=1).equals(bt.tfidf(CORPUS))
