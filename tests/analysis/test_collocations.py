"""Pairs of words and their measures, against plain loops and NLTK."""

from math import log2

import numpy as np
import pandas as pd
import pytest
from nltk.metrics import BigramAssocMeasures
from sklearn.metrics.pairwise import cosine_similarity

import bbc_tfidf as bt
from tests.data.stories import corpus_of, pair_counts, stories, term_counts

CORPUS = corpus_of(stories())
TOTALS = term_counts(stories().values())
N = TOTALS.total()


@pytest.mark.parametrize("min_count", [1, 3, 1000])
@pytest.mark.parametrize("window", [1, 2, 5, 100])
def test_counts_equal_plain_loops(window, min_count):
    table = bt.collocations(CORPUS, window=window, min_count=min_count).set_index(["first", "second"])
    expected = {pair: n for pair, n in pair_counts(stories(), window).items() if n >= min_count}
    assert table["count"].to_dict() == expected


@pytest.mark.parametrize("window", [1, 3])
def test_measures_equal_nltk(window):
    table = bt.collocations(CORPUS, window=window, min_count=1)
    expected = []
    for first, second, n in table[["first", "second", "count"]].to_numpy():
        marginals = n / window, (TOTALS[first], TOTALS[second]), N
        pmi, g2 = BigramAssocMeasures.pmi(*marginals), BigramAssocMeasures.likelihood_ratio(*marginals)
        expected.append([n / 2**pmi, pmi, max(pmi, 0), pmi / -log2(n / window / N), g2])
    np.testing.assert_allclose(table[["expected", "pmi", "ppmi", "npmi", "g2"]], expected, atol=1e-9)
    assert (table["g2"] * np.sign(table["pmi"])).is_monotonic_decreasing


def test_a_well_attested_pair_comes_before_a_one_off():
    texts = ["Prime Minister. prime ministers. Prime Minister. prime cut"] * 5 + ["zebra quartz"]
    table = bt.collocations(bt.preprocess(texts), min_count=1)
    assert table["phrase"].iloc[0] == "Prime Minister"
    assert table.loc[table["pmi"].idxmax(), "phrase"] == "zebra quartz"


@pytest.mark.parametrize(
    ("text", "window", "phrases"),
    [
        ("Bank of England", 1, []),
        ("Bank of England", 2, ["Bank … England"]),
        ("moon, sun", 1, []),
        ("moon. sun", 9, []),
        ("moon", 9, []),
    ],
)
def test_windows(text, window, phrases):
    assert bt.collocations(bt.preprocess([text]), window=window, min_count=1)["phrase"].tolist() == phrases


def naive_ppmi(window, min_count):
    terms = sorted(term for term, n in TOTALS.items() if n >= min_count)
    pairs = pair_counts(stories(), window)
    joint = np.array([[pairs[a, b] + pairs[b, a] for b in terms] for a in terms])
    ratio = joint * joint.sum() / np.outer(joint.sum(1), joint.sum(0))
    return pd.DataFrame(np.log2(np.maximum(ratio, 1)), terms, terms)


@pytest.mark.parametrize(("window", "min_count"), [(1, 1), (4, 5), (3, 20)])
def test_ppmi_matrix(window, min_count):
    matrix, terms, contexts = bt.ppmi_matrix(CORPUS, window=window, min_count=min_count)
    expected = naive_ppmi(window, min_count)
    assert terms.tolist() == contexts.tolist() == expected.index.tolist()
    np.testing.assert_allclose(matrix.toarray(), expected, atol=1e-12)


def test_a_ppmi_matrix_with_no_terms_is_empty():
    assert bt.ppmi_matrix(CORPUS, min_count=10_000)[0].shape == (0, 0)


def test_nearest_words():
    ppmi = naive_ppmi(4, 5)
    cosines = pd.DataFrame(cosine_similarity(ppmi), ppmi.index, ppmi.index)
    expected, found = cosines["child"].drop("child").nlargest(4), bt.nearest_words(CORPUS, "Children", 4)
    assert found.index.tolist() == expected.index.tolist()
    assert found["rank"].tolist() == [1, 2, 3, 4]
    assert found["word"].equals(CORPUS.vocabulary["word"][found.index])
    np.testing.assert_allclose(found["cosine"], expected)


def test_one_word_repeated_has_a_finite_g2():
    table = bt.collocations(bt.preprocess(["moon moon moon moon"]), min_count=1)
    assert np.isfinite(table["g2"]).tolist() == [True]
