"""Search, against bm25s and against sums of the table's weights."""

import random

import bm25s
import pytest

import bbc_tfidf as bt
from tests.data.stories import corpus_of, dense, stories, terms_of, text_of

pytestmark = pytest.mark.filterwarnings("ignore::bbc_tfidf.errors.Notice")
CORPUS = corpus_of(stories() | {"empty": []})
COLUMNS = ["query", "rank", "doc", "score", "title"]


def test_thousands_of_queries_score_as_in_bm25s():
    queries = {
        text_of(tokens): terms_of(tokens) for tokens in stories(5, 2000, 6).values() if terms_of(tokens)
    }
    index = bm25s.BM25(k1=1.2, b=0.75, method="lucene", dtype="float64")
    index.index([*map(terms_of, stories().values()), []], show_progress=False)
    best = {
        text: sorted(filter(None, index.get_scores(terms)), reverse=True)[:5]
        for text, terms in queries.items()
    }
    hits = bt.search(CORPUS, queries.keys(), 5)
    assert hits["query"].tolist() == [text for text, scores in best.items() for _ in scores]
    assert hits["score"].tolist() == pytest.approx([score for scores in best.values() for score in scores])


@pytest.mark.parametrize("scheme", bt.SCHEMES)
def test_a_score_is_the_sum_of_weights_and_a_huge_k_gives_what_there_is(scheme):
    weights = dense(bt.tfidf(CORPUS, scheme), CORPUS)
    scores = weights["child"] + 2 * weights["tax"]
    hits = bt.search(CORPUS, "Children's taxes, the tax", 10**12, scheme=scheme)
    assert hits.set_index("doc")["score"].to_dict() == pytest.approx(scores[scores != 0].to_dict())
    assert hits["score"].is_monotonic_decreasing
    assert hits["rank"].tolist() == list(range(1, len(hits) + 1))


def test_negative_scores_are_hits():
    hits = bt.search(bt.preprocess(["moon sun", "moon", "moon sun star"]), "moon", 2, scheme="blog")
    assert hits["doc"].tolist() == [2, 0]


@pytest.mark.parametrize("k", [1, 3, 50])
def test_ties_go_by_label(k):
    labels = random.Random(0).sample(range(200), 200)
    assert bt.search(bt.preprocess(dict.fromkeys(labels, "moon")), "moon", k)["doc"].tolist() == list(
        range(k)
    )


@pytest.mark.parametrize(
    ("query", "notice", "n_hits"),
    [
        ("quasar", "Not in the corpus: 'quasar'", 0),
        ("The", "Dropped by the recipe: 'The'", 0),
        ("the quasar moon", "'quasar'.*'the'", 2),
        (" ".join(f"zz{i}" for i in range(25)), "and 15 more", 0),
    ],
)
def test_unused_words_are_reported(query, notice, n_hits):
    with pytest.warns(bt.Notice, match=notice):
        hits = bt.search(CORPUS, query, 2)
    assert (len(hits), hits.columns.tolist()) == (n_hits, COLUMNS)


@pytest.mark.parametrize("query", ["", "?!", [], [""]])
def test_no_words_give_an_empty_table(query):
    assert bt.search(CORPUS, query).to_dict("list") == {name: [] for name in COLUMNS}


@pytest.mark.parametrize(("recipe", "docs"), [("standard", [0, 1]), ("plain", [1])])
def test_a_query_goes_through_the_corpus_recipe(recipe, docs):
    assert bt.search(bt.preprocess(["company", "Companies"], recipe), "COMPANIES")["doc"].tolist() == docs


def test_a_hit_has_its_title():
    assert bt.search(bt.preprocess(["Sun\n\nHot.", "Tides\n\nThe moon."]), "moon")["title"].tolist() == [
        "Tides"
    ]
