"""Search, against bm25s and against sums of the table's weights."""

import pickle
import random
import re
from collections import defaultdict

import bm25s
import numpy as np
import pandas as pd
import pytest

import bbc_tfidf as bt
from bbc_tfidf.base.arrays import strings
from bbc_tfidf.search.filters import Filters
from bbc_tfidf.search.hits import hits_of
from bbc_tfidf.search.postings import postings_of
from bbc_tfidf.search.ranking import Ranking
from bbc_tfidf.search.spellings import Spellings
from tests.data.stories import FAMILIES, corpus_of, dense, stories, terms_of, text_of

pytestmark = pytest.mark.filterwarnings("ignore::bbc_tfidf.base.errors.Notice")
CORPUS = corpus_of(stories() | {"empty": []})
COLUMNS = ["query", "rank", "doc", "score", "title"]


def test_thousands_of_queries_score_as_in_bm25s():
    # With one spelling for each term, no form is favoured.
    def respelt(tokens):
        return " ".join(FAMILIES[token.term][0] for token in tokens)

    corpus = bt.preprocess([*map(respelt, stories().values()), ""])
    queries = {
        respelt(tokens): terms_of(tokens) for tokens in stories(5, 2000, 6).values() if terms_of(tokens)
    }
    index = bm25s.BM25(k1=1.2, b=0.75, method="lucene", dtype="float64")
    index.index([*map(terms_of, stories().values()), []], show_progress=False)
    best = {
        text: sorted(filter(None, index.get_scores(terms)), reverse=True)[:5]
        for text, terms in queries.items()
    }
    hits = bt.search(corpus, queries.keys(), 5)
    assert hits["query"].tolist() == [text for text, scores in best.items() for _ in scores]
    assert hits["score"].tolist() == pytest.approx([score for scores in best.values() for score in scores])


def test_queries_score_the_same_alone_and_in_bulk():
    queries = [
        *(text_of(tokens) for tokens in stories(6, 40, 4).values()),
        "Companies",
        "orbit* -tax",
        '"moon sun"',
    ]
    alone = pd.concat([bt.search(CORPUS, query, 99) for query in queries], ignore_index=True)
    pd.testing.assert_frame_equal(bt.search(CORPUS, queries, 99), alone)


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


@pytest.mark.parametrize(("recipe", "docs"), [("standard", [1, 0]), ("plain", [1])])
def test_a_query_goes_through_the_corpus_recipe(recipe, docs):
    assert bt.search(bt.preprocess(["company", "Companies"], recipe), "COMPANIES")["doc"].tolist() == docs


def test_a_hit_has_its_title():
    assert bt.search(bt.preprocess(["Sun\n\nHot.", "Tides\n\nThe moon."]), "moon")["title"].tolist() == [
        "Tides"
    ]


NEWS = bt.preprocess(
    {
        "winner": "An Oscar-winning film",
        "oscars": "Oscars, Oscars and Oscars",
        "oscar": "One Oscar for a long and slow film about boats",
        "shop": "Wal-Mart-owned shops e-mail Amazon.com and O'Gara",
        "bank": "The Bank held interest rates",
        "fed": "The Fed cut the interest rate for the economy",
        "compound": "An interest-rate cut, say economists",
        "apart": "Rates of interest. Interest. Rates.",
        "hamlet": "To be or not to be",
    }
)


@pytest.mark.parametrize(
    ("query", "docs"),
    [
        ("Oscar", "winner oscar oscars"),
        ("won", "winner"),
        ("Oscar-winning", "winner"),
        ("Oscar-nominated", "winner oscar oscars"),
        ("walmart", "shop"),
        ("email", "shop"),
        ("Amazon", "shop"),
        ("gara", "shop"),
        ("econom*", "fed compound"),
        ("ECONOM*S", "compound"),
        ("*ning", "winner"),
        ("*", ""),
        ("*boat*ing*", "oscar"),
        ('"interest rates"', "bank fed compound"),
        ("“interest rates” economy", "bank fed compound"),
        ('"interest rates" -Bank', "fed compound"),
        ('interest -"interest rate"', "apart"),
        ("interest -econom* -banks", "apart"),
        ('"rates of interest"', "apart"),
        ('"film" Oscar', "winner oscar"),
        ('"Wal-Mart owned" OR boats', "shop oscar"),
        ('"interests rate"', "bank fed compound"),
        ('"film. Oscars" OR boats', "oscar"),
        ('"to be or not"', "hamlet"),
        ("-film", ""),
        ("boats - film", "winner oscar"),
        ("boats -film lovers- say", "winner oscar compound"),
        ('boats "film', "winner oscar"),
        ('"film boats"', "winner oscar"),
    ],
)
def test_what_a_query_finds(query, docs):
    assert sorted(bt.search(NEWS, query)["doc"]) == sorted(docs.split())


def test_a_phrase_that_is_nowhere_is_reported():
    with pytest.warns(bt.Notice, match="word by word.*'film boats'"):
        bt.search(NEWS, '"film boats"')


def test_a_compound_counts_towards_its_parts():
    def scores(texts):
        return bt.search(bt.preprocess(texts), "Oscar")["score"].tolist()

    assert scores(["Oscar-winning Oscar film", "Oscar-Oscar", "sun"]) == scores(
        ["Oscar Oscar film", "Oscar", "sun"]
    )


def test_the_typed_word_comes_first_and_keeps_its_weight():
    corpus = bt.preprocess(["business business", "busy days and long nights", "Busy", "business days", "sun"])
    weights = bt.tfidf(corpus, "bm25")["tfidf"].xs("busi", level="term")
    expected = weights * [ratio := 0.99 * weights[1] / weights.max(), 1, 1, ratio]
    hits = bt.search(corpus, "busy")
    assert hits["doc"].tolist() == [2, 1, 0, 3]
    assert hits.set_index("doc")["score"].to_dict() == pytest.approx(expected.to_dict())


def test_a_rare_form_is_favoured_among_other_words_too():
    corpus = bt.preprocess([*["business airport"] * 3, "a busy airport", "sun"])
    assert bt.search(corpus, "busy airport")["doc"][0] == 3


@pytest.mark.parametrize(
    "title",
    ['Minister "very sorry" over ferry', "Ferry is late -minister", "Ferry - the 'end'", "Ferry down -5%"],
)
def test_a_headline_finds_its_article(title):
    docs = pd.DataFrame({"title": [title, "Other"], "text": ["The minister rued the ferry.", "Very sorry."]})
    assert 0 in bt.search(bt.preprocess(docs), title)["doc"].tolist()


def test_ranking_needs_only_counts_by_spelling():
    table = bt.tokens(NEWS).groupby(["doc", "word", "term"]).size().reset_index(name="count")
    word, distinct = pd.MultiIndex.from_frame(table[["word", "term"]]).factorize()
    doc, lengths = NEWS.ids.get_indexer(table["doc"]), NEWS.counts.lengths

    def postings_for(words):
        read = np.isin(word, words)
        return postings_of(doc[read], word[read], table["count"].to_numpy()[read], len(distinct))

    ranking = Ranking(
        Spellings(*(strings(distinct.get_level_values(i)) for i in (0, 1)), NEWS.recipe),
        postings_for,
        lengths,
        NEWS.ids.argsort().argsort(),
        lengths.mean(),
        bt.SCHEMES["bm25"],
    )
    queries = ["Oscar", "the rates -bank", "econom* films"]
    hits = hits_of(ranking, queries, 10, NEWS.ids, strings(NEWS.docs["title"]), Filters(NEWS.docs), None)
    pd.testing.assert_frame_equal(hits, bt.search(NEWS, queries), check_exact=True)


def test_a_searched_corpus_pickles_without_its_index():
    corpus = corpus_of(stories())
    size, hits = len(pickle.dumps(corpus)), bt.search(corpus, "moon")
    assert len(pickle.dumps(corpus)) == size
    assert bt.search(pickle.loads(pickle.dumps(corpus)), "moon").equals(hits)


def test_the_real_corpus(shared):
    docs = bt.load(shared / "data" / "bbc")
    corpus, docs_with = bt.preprocess(docs), defaultdict(set)
    for doc, text in docs["text"].items():
        for word in set(re.findall(r"\w+", text.lower())):
            docs_with[word].add(doc)
    assert docs_with["oscar"] <= set(bt.search(corpus, "Oscar", 200)["doc"])
    hits = bt.search(corpus, [word for word, held in docs_with.items() if len(held) >= 10 and word.isalpha()])
    n_holding = hits["query"][
        [doc in docs_with[word] for word, doc in hits[["query", "doc"]].to_numpy()]
    ].value_counts()
    assert len(n_holding) > 5000
    # By this test's split, "haven't" holds "haven", and "1.5bn" may hold "bn".
    assert {word for word in n_holding.index[n_holding < 8] if len(word) > 3} <= {"haven"}


@pytest.mark.parametrize("ids", [[5, 7], ["a", "b"], pd.to_datetime(["2020", "2021"], utc=True)], ids=str)
@pytest.mark.parametrize("ask", [bt.search, bt.concordance])
def test_a_result_is_an_ordinary_table_of_ones_own(ask, ids):
    corpus = bt.preprocess(pd.Series(["moon sun", "an old moon"], index=ids))
    table, before = ask(corpus, "moon"), ask(corpus, "moon").copy()
    table.loc[0] = table.loc[1]
    assert table["doc"].tolist() == [before["doc"][1]] * 2
    pd.testing.assert_frame_equal(ask(corpus, "moon"), before)
    assert before["doc"].dtype == corpus.ids.dtype
