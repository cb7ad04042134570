"""Each scheme against the library that it names, or against fractions worked by hand."""

from itertools import product
from math import log, log2, log10, sqrt

import numpy as np
import pytest
from gensim.matutils import Dense2Corpus, corpus2dense
from gensim.models import TfidfModel
from sklearn.feature_extraction.text import TfidfTransformer

import bbc_tfidf as bt
from tests.data.stories import corpus_of, dense, stories

CORPUS = corpus_of(stories() | {"empty": []})
COUNTS = dense(bt.tfidf(CORPUS, "count"), CORPUS).to_numpy()

# Four documents, one of them empty, of mean length 2. Document a has moon (df 1) twice and sun (df 3) once.
SMALL = bt.preprocess({"a": "moon sun moon", "b": "sun star", "c": "sun star comet", "d": "the"})
TFS = {
    "share": [2 / 3, 1 / 3],
    "count": [2, 1],
    "log": [1 + log(2), 1],
    "bm25": [2 / (2 + 1.65), 1 / (1 + 1.65)],
}
IDFS = {
    "ln": [log(4), log(4 / 3)],
    "log10": [log10(4), log10(4 / 3)],
    "log2": [2, log2(4 / 3)],
    "blog": [log(2), 0],
    "smooth": [log(5 / 2) + 1, log(5 / 4) + 1],
    "bm25": [log(1 + 3.5 / 1.5), log(1 + 1.5 / 3.5)],
    "none": [1, 1],
}


@pytest.mark.parametrize(("tf", "idf", "norm"), list(product(TFS, IDFS, [None, "l1", "l2"])))
def test_any_mix_by_hand(tf, idf, norm):
    rows = bt.tfidf(SMALL, bt.Scheme(tf, idf, norm)).loc["a"]
    raw = np.multiply(TFS[tf], IDFS[idf])
    size = {None: 1, "l1": raw.sum(), "l2": sqrt(raw @ raw)}[norm]
    expected = np.array([[2, 1], TFS[tf], [1, 3], IDFS[idf], raw / size]).T
    np.testing.assert_allclose(rows[["count", "tf", "df", "idf", "tfidf"]], expected, rtol=1e-13)


@pytest.mark.parametrize(
    ("scheme", "moon"),
    [
        ("standard", 2 / 3 * log(4)),
        ("blog", 2 / 3 * log(2)),
        ("textbook", 2 * log10(4)),
        ("count", 2),
        ("bm25", 2 / 3.65 * log(10 / 3)),
        (bt.Scheme("bm25", "none", k1=2, b=0), 2 / 4),
        (bt.Scheme("bm25", "none", k1=1, b=1), 2 / 3.5),
    ],
    ids=str,
)
def test_named_schemes_by_hand(scheme, moon):
    assert bt.tfidf(SMALL, scheme).loc[("a", "moon"), "tfidf"] == pytest.approx(moon, rel=1e-13)


@pytest.mark.parametrize(
    ("scheme", "options"),
    [
        ("sklearn", {}),
        ("sublinear", {"sublinear_tf": True}),
        (bt.Scheme("count", "smooth", "l1"), {"norm": "l1"}),
        (bt.Scheme("log", "none"), {"sublinear_tf": True, "use_idf": False, "norm": None}),
    ],
    ids=str,
)
def test_equal_to_scikit_learn(scheme, options):
    expected = TfidfTransformer(**options).fit_transform(COUNTS).toarray()
    np.testing.assert_allclose(dense(bt.tfidf(CORPUS, scheme), CORPUS), expected, atol=1e-14)


def test_equal_to_gensim():
    bags = list(Dense2Corpus(COUNTS, documents_columns=False))
    expected = corpus2dense(TfidfModel(bags)[bags], COUNTS.shape[1], dtype=float).T
    np.testing.assert_allclose(dense(bt.tfidf(CORPUS, "gensim"), CORPUS), expected, atol=1e-14)


def test_the_blog_scheme_goes_negative_for_a_term_in_every_document():
    weights = bt.tfidf(bt.preprocess(["moon", "moon"]), "blog")
    assert weights["tfidf"].tolist() == pytest.approx([log(2 / 3)] * 2)


def test_a_zero_vector_stays_zero_under_a_norm():
    assert bt.tfidf(bt.preprocess(["moon", "moon sun"]), "gensim")["tfidf"].tolist() == [0, 0, 1]


def test_lead_by_hand():
    text = "The moon rose over the hill as it did of old. Then a comet and the moon"
    weights = bt.tfidf(bt.preprocess([text, "hill", "sun"]), "lead").loc[0, "tfidf"]
    assert weights[["moon", "hill", "old", "comet"]].tolist() == pytest.approx(
        [
            2 * 2 / sqrt(11 * 4) * log(3) ** 0.75,
            1 * 2 / sqrt(15 * 4) * log(3 / 2) ** 0.75,
            1 * 2 / sqrt(20 * 3) * log(3) ** 0.75,
            1 * 1 / sqrt(23 * 5) * log(3) ** 0.75,
        ]
    )


def test_lead_gives_a_word_the_same_weight_beside_phrases():
    words = bt.tfidf(CORPUS, "lead")["tfidf"]
    assert bt.tfidf(CORPUS, "lead", ngrams=(1, 3))["tfidf"][words.index].tolist() == words.tolist()
