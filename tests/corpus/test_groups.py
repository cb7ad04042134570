"""`by` is a column, "doc" or a Series, in every function that takes it."""

import pandas as pd
import pytest
from matplotlib.figure import Figure

import bbc_tfidf as bt
from bbc_tfidf.analysis.frequencies import frequencies
from tests.data.subjects import subject_docs

CORPUS = bt.preprocess(subject_docs((4, 3, 2)))
QUESTIONS = {
    "tfidf": lambda by: bt.tfidf(CORPUS, by=by),
    "keyness": lambda by: bt.keyness(CORPUS, by),
    "key_phrases": lambda by: bt.key_phrases(CORPUS, by=by),
    "frequencies": lambda by: frequencies(CORPUS, "moon", by=by),
    "plot_similarity": lambda by: pd.DataFrame(
        bt.plot_similarity(CORPUS, by, ax=Figure().add_subplot()).images[0].get_array()
    ),
}


@pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS)
def test_a_series_in_any_order_is_like_a_column(ask):
    pd.testing.assert_frame_equal(ask(CORPUS.docs["category"][::-1]), ask("category"))


@pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS)
def test_doc_makes_each_document_a_group(ask):
    assert len(ask("doc").index.unique(0)) == len(CORPUS)


def test_weights_by_doc_are_the_plain_ones():
    pd.testing.assert_frame_equal(bt.tfidf(CORPUS, by="doc"), bt.tfidf(CORPUS))


def test_documents_that_a_series_lacks_form_one_group():
    groups = bt.tfidf(CORPUS, by=pd.Series({"d1": 2, "d0": 10, "other": 3})).index.unique("group")
    assert groups.tolist() == [2, 10, "(none)"]


@pytest.mark.parametrize(
    ("by", "message"),
    [
        (pd.Series(["a", "b"]), "none of the documents, such as 'd0'"),
        (pd.Series(["a", "b"], ["d0", "d0"]), "several rows for a document"),
        (["a"] * 9, "not a list"),
    ],
)
def test_what_cannot_be_matched_to_documents_is_refused(by, message):
    with pytest.raises(bt.InputError, match=message):
        bt.keyness(CORPUS, by)
