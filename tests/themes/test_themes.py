"""Themes, on documents whose subjects are known."""

import pickle
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import normalized_mutual_info_score

import bbc_tfidf as bt
from bbc_tfidf.corpus import build_corpus
from bbc_tfidf.themes import describe_themes, fit_themes, numbered, sample_of, sample_rows, themes
from bbc_tfidf.themes import sample as sampling
from tests.data.subjects import SUBJECTS, subject_docs

pytestmark = pytest.mark.filterwarnings("error")

DOCS = subject_docs()
CORPUS = bt.preprocess(DOCS)
BY_SIZE = DOCS["category"].map({"space": 1, "sport": 2, "money": 3}).tolist()
FOOTER = (
    " This confidential message is meant solely for its named recipient. Copying, forwarding or disclosure"
    " without written consent is prohibited. Acme Holdings accepts no liability for viruses or delay."
)


def with_more(texts):
    return bt.preprocess([*DOCS["text"], *texts])


@pytest.mark.parametrize(("n", "seed"), [(None, 0), (3, 0), (3, 2**40)])
def test_the_subjects_are_found_and_numbered_by_size(n, seed):
    table = themes(CORPUS, n, seed=seed)
    assert table.columns.tolist() == ["theme", "label", "fit"]
    assert table.index.equals(DOCS.index)
    assert table["theme"].tolist() == BY_SIZE
    for label, subject in set(zip(table["label"], DOCS["category"], strict=True)):
        assert len(set(label.split(", ")) & set(SUBJECTS[subject].split())) == 3


def test_fit_is_the_cosine_with_the_themes_documents():
    matrix, _, _ = bt.to_matrix(bt.tfidf(CORPUS), docs=DOCS.index, column="count")
    counts, table = matrix.toarray(), themes(CORPUS, 3)
    tf = np.log(np.maximum(counts, 1)) + (counts > 0)
    vectors = tf * np.log((len(counts) + 1) / (counts > 0).sum(axis=0))
    vectors[:, CORPUS.vocabulary["word"].isin(["people", "week"])] = 0
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    for theme in 1, 2, 3:
        own = vectors[table["theme"] == theme]
        expected = own @ own.sum(axis=0) / np.linalg.norm(own.sum(axis=0))
        assert table["fit"][table["theme"] == theme].tolist() == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("n", [1, 2, 12])
def test_there_are_as_many_themes_as_were_asked_for_and_labels_differ(n):
    table = themes(CORPUS, n)
    assert sorted(set(table["theme"])) == list(range(1, n + 1))
    assert table["label"].nunique() == n
    assert table["theme"].value_counts().sort_index().is_monotonic_decreasing


def test_a_document_with_no_terms_or_no_kin_has_theme_zero():
    table = themes(with_more(["", "the of", "zebra quartz"]))
    assert table[-3:].to_numpy().tolist() == [[0, "(none)", 0]] * 3
    assert table["theme"][:-3].tolist() == BY_SIZE


@pytest.mark.parametrize(
    "text", ["Page not found. Try the search box, or read our story.", "Order {} has shipped"]
)
def test_copies_make_no_theme(text):
    table = themes(with_more([text.format(i) for i in range(150)]))
    assert table["theme"].tolist() == BY_SIZE + [0] * 150


def test_copies_of_a_real_document_go_with_its_theme():
    text = "moon orbit rocket planet star comet crater telescope galaxy astronaut"
    table = themes(with_more([f"{text} ref{i}" for i in range(40)]))
    assert table["theme"].tolist() == BY_SIZE + [1] * 40


def test_a_corpus_that_is_all_copies_has_the_themes_of_its_originals():
    assert themes(bt.preprocess(DOCS["text"].tolist() * 8))["theme"].tolist() == BY_SIZE * 8


@pytest.mark.parametrize("every", [1, 3])
def test_a_footer_changes_neither_themes_nor_labels(every):
    texts = [f"{text}." + FOOTER * (i % every == 0) for i, text in enumerate(DOCS["text"])]
    table = themes(bt.preprocess(texts))
    assert table["theme"].tolist() == BY_SIZE
    assert set(", ".join(table["label"]).split(", ")) <= set(" ".join(SUBJECTS.values()).split())


@pytest.mark.parametrize(
    ("texts", "n", "expected"),
    [
        (["The moon orbits."], None, [0]),
        (["moon rock"] * 20, None, [0] * 20),
        (["moon rock", "moon dust", "sun"], None, [1, 1, 0]),
        (["moon rock", "moon dust", "cup goal", "cup final"], 9, [1, 1, 2, 2]),
    ],
)
def test_too_few_documents_get_a_notice(texts, n, expected):
    with pytest.warns(bt.Notice, match="too few documents"):
        found = themes(bt.preprocess(texts), n)["theme"]
    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize("options", [{"n": 0}, {"n": 2.5}, {"n": "3"}, {"seed": -1}])
def test_bad_options_are_named(options):
    with pytest.raises(bt.InputError, match=f"{next(iter(options))} must be a whole number"):
        themes(CORPUS, **options)


def test_a_sample_is_bounded_and_does_not_follow_a_pattern_of_rows():
    rows = sample_rows(4_000_000, 40_000_000)
    assert len(set(rows)) == 4000 and (np.diff(rows) > 0).all() and rows[-1] < 4_000_000
    assert np.bincount(rows % 4).min() > 900
    assert len(sample_rows(10_000, 10**10)) == 400


@pytest.mark.parametrize("edges", [[0, 1, 1, 37, 90], [0, 89, 90]])
def test_parts_give_the_values_of_the_whole(edges, monkeypatch):
    monkeypatch.setattr(sampling, "MOST_DOCS", 50)
    docs = DOCS.assign(text=DOCS["text"] + [FOOTER, "", " zebra"] * 30)
    corpus = bt.preprocess(docs)
    model, phrases = pickle.loads(pickle.dumps(fit_themes(sample_of(corpus))))
    parts = [model.assign(build_corpus(corpus.docs[a:b], corpus.recipe)) for a, b in pairwise(edges)]
    described = describe_themes(phrases, sum(map(model.sizes, parts)))
    table = pd.concat(numbered(part, described) for part in parts)
    assert table.equals(numbered(model.assign(corpus), described))
    assert table[["theme", "label", "fit"]].equals(themes(corpus))
    assert table["theme"].tolist() == BY_SIZE
    assert described["size"].to_dict() == {1: 40, 2: 30, 3: 20}
    assert described["phrases"].map(len).tolist() == [10] * 3


@pytest.mark.slow
@pytest.mark.parametrize(("source", "least"), [("bbc", 0.91), ("news_500.parquet", 0.56)])
def test_agreement_with_known_categories(shared, source, least):
    corpus = bt.preprocess(bt.load(shared / "data" / source))
    known = corpus.docs["category"]
    scores = [
        normalized_mutual_info_score(known, themes(corpus, known.nunique(), seed=seed)["theme"])
        for seed in range(5)
    ]
    assert np.mean(scores) >= least
    assert np.ptp(scores) <= 0.02


@pytest.mark.slow
def test_the_number_that_is_chosen_for_the_bbc_corpus(shared):
    corpus = bt.preprocess(bt.load(shared / "data" / "bbc"))
    counts = pd.crosstab(themes(corpus)["theme"], corpus.docs["category"]).drop(0, errors="ignore")
    assert 5 <= len(counts) <= 30
    assert counts.max(axis=1).sum() >= 0.93 * len(corpus)


def test_long_documents_with_much_in_common_still_have_themes(shared):
    table = themes(bt.preprocess(bt.load(shared / "data" / "inaugural")))
    assert 2 <= table["theme"].max() <= 6
    assert set(table["theme"][:15]).isdisjoint(table["theme"][-15:])


def test_speeches_in_another_language_have_themes(shared):
    speeches = pd.read_parquet(shared / "data" / "languages.parquet").query("language == 'es'")
    labels = set(themes(bt.preprocess(speeches["text"].tolist()))["label"])
    assert 5 <= len(labels) <= 15
    assert any("ayudas estatales" in label for label in labels)
