"""Cosines, neighbours and copies, against a dense product."""

import multiprocessing
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics.pairwise import cosine_similarity

import bbc_tfidf as bt
from bbc_tfidf.analysis.similarity import roughly_similar
from tests.data.stories import corpus_of, dense, stories

ORIGINALS = stories(n_docs=40, longest=25)
COPIES = {"copy": ORIGINALS["d001"], "again": ORIGINALS["d001"], "reversed": ORIGINALS["d002"][::-1]}
CUT = {f"cut{i}": ORIGINALS[f"d00{i}"][1:] for i in range(3, 9)}
CORPUS = corpus_of({"empty": []} | ORIGINALS | COPIES | CUT | {"blank": []})
DOCS = CORPUS.docs.index


def square(scheme="standard"):
    return pd.DataFrame(cosine_similarity(dense(bt.tfidf(CORPUS, scheme), CORPUS)), DOCS, DOCS)


@pytest.mark.parametrize("scheme", ["standard", "blog", "sklearn"])
def test_cosine(scheme):
    pd.testing.assert_frame_equal(bt.cosine(bt.tfidf(CORPUS, scheme), docs=DOCS), square(scheme), atol=1e-12)


def test_a_zero_vector_has_cosine_zero():
    assert bt.cosine(bt.tfidf(bt.preprocess(["moon", "moon sun"]))).to_numpy().tolist() == [[0, 0], [0, 1]]


def test_a_square_too_large_points_to_similar():
    with pytest.raises(bt.InputError, match=r"similar\(corpus\)"):
        bt.cosine(bt.tfidf(bt.preprocess(["moon"] * 30_000)))


@pytest.mark.parametrize("with_scipy_alone", [False, True])
@pytest.mark.parametrize(("scheme", "k"), [("standard", 1), ("count", 5), ("blog", 60), ("bm25", 10**12)])
def test_neighbours_are_the_largest_cosines(scheme, k, with_scipy_alone, monkeypatch):
    if with_scipy_alone:
        monkeypatch.setattr("bbc_tfidf.weighting.products.sp_matmul_topn", None)
    found, cosines = bt.similar(CORPUS, k=k, scheme=scheme), square(scheme)
    best = {doc: sorted(filter(None, cosines[doc].drop(doc)), reverse=True)[:k] for doc in DOCS}
    assert list(zip(found["doc"], found["rank"], strict=True)) == [
        (doc, i + 1) for doc in DOCS for i in range(len(best[doc]))
    ]
    np.testing.assert_allclose(found["cosine"], np.concatenate(list(best.values())))
    np.testing.assert_allclose(
        found["cosine"], cosines.stack()[zip(found["doc"], found["other"], strict=True)]
    )


@pytest.mark.parametrize("doc", ["d001", "empty"])
def test_the_neighbours_of_one_document(doc):
    expected = bt.similar(CORPUS).query("doc == @doc").reset_index(drop=True)
    pd.testing.assert_frame_equal(bt.similar(CORPUS, doc), expected)


def test_tied_neighbours_go_by_label():
    corpus = bt.preprocess(dict.fromkeys(range(99, -1, -1), "moon sun") | {100: "star"})
    assert bt.similar(corpus, 1, 3)["other"].tolist() == [0, 2, 3]


def test_rough_neighbours_have_exact_cosines_and_miss_few():
    rough, exact = roughly_similar(CORPUS, 5), bt.similar(CORPUS, k=5)
    pairs = list(zip(rough["doc"], rough["other"], strict=True))
    np.testing.assert_allclose(rough["cosine"], square("sublinear").stack()[pairs])
    assert len(rough.merge(exact, on=["doc", "other"])) >= 0.95 * len(exact)
    assert (rough.groupby("doc")["cosine"].diff().dropna() <= 0).all()


@pytest.mark.parametrize("scheme", ["standard", "count", "blog"])
@pytest.mark.parametrize("threshold", [0.01, 0.2, 0.5, 0.7, 0.8, 0.9, 0.99, 1])
def test_duplicates_equal_brute_force(threshold, scheme):
    cosines = square(scheme).stack().to_dict()
    copies = {("d001", "copy"): 1, ("d001", "again"): 1, ("d002", "reversed"): 1}
    pairs = combinations(DOCS.drop([copy for _, copy in copies]), 2)
    expected = copies | {pair: cosines[pair] for pair in pairs if cosines[pair] >= threshold - 1e-12}
    found = bt.duplicates(CORPUS, threshold, scheme=scheme).set_index(["doc", "other"])
    assert found["cosine"].to_dict() == pytest.approx(expected)
    assert found["cosine"].is_monotonic_decreasing and found.index.is_unique
    assert set(found.query("exact").index) == {("d001", "copy"), ("d001", "again")}


@pytest.mark.parametrize(
    ("texts", "pairs", "kept"),
    [
        (["moon", "moon"], [[0, 1, 1.0, True]], [0]),
        (["the", "moon", "the\n"], [[0, 2, 1.0, True]], [0, 1]),
        (["Moon!", "moon", "sun"], [[0, 1, 1.0, False]], [0, 1, 2]),
        (["", "moon", " ", None], [], [0, 1, 2, 3]),
    ],
)
def test_exact_copies_go_by_the_text(texts, pairs, kept):
    assert bt.duplicates(bt.preprocess(texts)).to_numpy().tolist() == pairs
    assert bt.drop_duplicates(texts).index.tolist() == kept


def test_near_copies_in_a_corpus_of_two():
    pairs = bt.duplicates(bt.preprocess(["Cat dog fish.", "cat dog fish"]))
    assert pairs[["doc", "other", "exact"]].values.tolist() == [[0, 1, False]]


def versions(n):
    text = " ".join(f"clause{i}" for i in range(30))
    return bt.preprocess([f"{text} tenant{i}" for i in range(n)])


@pytest.mark.parametrize("n", [2, 3, 50])
def test_versions_of_one_text_are_neighbours_and_near_copies(n):
    assert len(bt.similar(versions(n), k=1)) == n
    pairs = bt.duplicates(versions(n))
    assert pairs["cosine"].tolist() == pytest.approx([30 / 31] * (n * (n - 1) // 2))


def test_very_many_versions_list_only_their_closest():
    with pytest.warns(bt.Notice, match="400 documents have over 100 near copies"):
        pairs = bt.duplicates(versions(400))
    assert len(pairs) <= 100 * 400
    assert set(pairs["other"]) == set(range(1, 400))


def test_copies_cost_rows_in_proportion_to_their_number():
    n = 30_000
    corpus = bt.preprocess(["[deleted]"] * n + [f"Deleted{'!' * i}" for i in range(9)] + ["moon"])
    pairs = bt.duplicates(corpus)
    assert (set(pairs["doc"]), pairs["other"].tolist()) == ({0}, list(range(1, n + 9)))
    assert pairs["exact"].sum() == n - 1
    neighbours = bt.similar(corpus, k=2).groupby("doc")["other"].agg(list)
    assert (neighbours[0], neighbours[1], neighbours[n], len(neighbours)) == ([1, 2], [0, 2], [0, 1], n + 9)


def ask(_):
    word = CORPUS.vocabulary.nlargest(1, "count")["word"].item()
    return [len(bt.similar(CORPUS)), len(bt.search(CORPUS, word)), len(bt.nearest_words(CORPUS, word))]


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="Needs fork.")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_questions_work_in_a_forked_pool_after_the_parent_has_asked_them():
    expected = ask(0)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(ask, [0]).get(30) == expected


def test_neighbours_mostly_share_their_category(shared):
    corpus = bt.preprocess(bt.load(shared / "data" / "bbc"))
    category, found = corpus.docs["category"], bt.similar(corpus)
    assert (category[found["doc"]].array == category[found["other"]].array).mean() > 0.9
