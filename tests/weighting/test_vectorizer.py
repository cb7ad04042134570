"""`Vectorizer` as scikit-learn's users would use it."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.utils import estimator_checks

import bbc_tfidf as bt

RANDOM = np.random.default_rng(0)
TEXTS = [" ".join(f"word{n}" for n in RANDOM.zipf(1.3, size) % 90) for size in RANDOM.integers(0, 40, 60)]
TRAIN, TEST = TEXTS[:20], TEXTS[20:]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({}, {"sublinear_tf": True}),
        ({"scheme": "sklearn", "min_df": 2, "max_df_share": 0.5}, {"min_df": 2, "max_df": 0.5}),
        ({"ngrams": (1, 2), "min_df": 2}, {"sublinear_tf": True, "ngram_range": (1, 2), "min_df": 2}),
    ],
)
def test_it_equals_tfidfvectorizer_on_plain_words(ours, theirs):
    vectorizer, peer = bt.Vectorizer(**ours), TfidfVectorizer(**theirs)
    np.testing.assert_allclose(vectorizer.fit_transform(TRAIN).toarray(), peer.fit_transform(TRAIN).toarray())
    np.testing.assert_allclose(vectorizer.transform(TEST).toarray(), peer.transform(TEST).toarray())
    assert vectorizer.get_feature_names_out().tolist() == peer.get_feature_names_out().tolist()
    np.testing.assert_allclose(vectorizer.idf_, peer.idf_)


@pytest.mark.parametrize("scheme", bt.SCHEMES)
def test_it_gives_the_librarys_weights(scheme):
    expected, _, _ = bt.to_matrix(bt.tfidf(bt.preprocess(TRAIN), scheme), docs=range(len(TRAIN)))
    np.testing.assert_allclose(
        bt.Vectorizer(scheme=scheme).fit(TRAIN).transform(TRAIN).toarray(), expected.toarray()
    )


@pytest.mark.parametrize(
    "check",
    [
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_no_attributes_set_in_init",
        "check_parameters_default_constructible",
        "check_get_params_invariance",
        "check_set_params",
        "check_do_not_raise_errors_in_init_or_set_params",
        "check_mixin_order",
        "check_valid_tag_types",
    ],
)
def test_the_estimator_checks_that_apply_to_text(check):
    getattr(estimator_checks, check)("Vectorizer", bt.Vectorizer())


def test_a_pickle_from_version_0_2_still_loads():
    texts = ["The moon orbits.", "Planets orbit."]
    vectorizer = bt.Vectorizer().fit(texts)
    saved = pickle.dumps(vectorizer, protocol=2).replace(b"bbc_tfidf.corpus.tally", b"bbc_tfidf.tally")
    assert (pickle.loads(saved).transform(texts) != vectorizer.transform(texts)).nnz == 0


def test_a_pickle_keeps_the_language_and_no_text():
    french = ["Les chevaux de la ferme sont dans le pré avec les vaches et un chien qui ne dort pas."] * 2
    saved = pickle.dumps(bt.Vectorizer().fit(french))
    assert b"de la ferme" not in saved
    vectorizer = pickle.loads(saved)
    assert vectorizer.words_[vectorizer.transform(["the horse, un cheval"]).indices].tolist() == ["chevaux"]
    with pytest.raises(NotFittedError):
        clone(vectorizer).transform(french)


def test_texts_may_come_in_any_shape_with_repeated_ids_or_no_terms():
    vectorizer = bt.Vectorizer().fit(iter(TRAIN))
    expected = vectorizer.transform(TEST[:3]).toarray()
    series = pd.Series(TEST[:3], [7, 7, 1], name="body")
    for texts in (series, series.to_frame(), np.array(TEST[:3]), np.array(TEST[:3])[:, None]):
        np.testing.assert_array_equal(vectorizer.transform(texts).toarray(), expected)
    assert vectorizer.transform(["the", "", None]).nnz == 0
    with pytest.raises(ValueError, match="one str"):
        vectorizer.transform("word1")
    columns = ColumnTransformer([("text", bt.Vectorizer(), "body")]).fit(series.to_frame())
    assert columns.get_feature_names_out()[0].startswith("text__word")


@pytest.mark.parametrize("n_jobs", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_grid_search(sample_folder, n_jobs):
    docs = bt.load(sample_folder)
    grid = {"vectorizer__ngrams": [1, (1, 2)], "vectorizer__recipe": ["standard", bt.Recipe(stem=False)]}
    search = GridSearchCV(make_pipeline(bt.Vectorizer(), LinearSVC()), grid, cv=2, n_jobs=n_jobs)
    assert search.fit(docs["text"], docs["category"]).best_score_ > 0.5
    assert search.predict(["The coach praised his team after the cup final"]).tolist() == ["sport"]


def test_a_frame_of_several_questions_is_refused_since_its_rows_would_not_match():
    answers = [f"The {n} buses were late again, and nobody could tell us why that was." for n in range(20)]
    survey = pd.DataFrame({"What went well?": answers, "What went badly?": answers[::-1]})
    with pytest.raises(bt.InputError, match="several columns of text"):
        bt.Vectorizer().fit(survey)
    assert bt.Vectorizer().fit_transform(survey[["What went well?"]].assign(age=30)).shape[0] == 20
