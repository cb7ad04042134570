"""The language of queries."""

import json
import random

import pandas as pd
import pytest

import bbc_tfidf as bt
from tests.cli.harness import ok, refused
from tests.search.table import ANSWERS, FAULTS, TABLE, source_in

pytestmark = pytest.mark.filterwarnings("ignore::bbc_tfidf.base.errors.Notice")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return bt.preprocess(bt.load(source_in(tmp_path_factory.mktemp("queries"))))


@pytest.mark.parametrize("query", ANSWERS)
def test_what_a_query_finds(corpus, query):
    assert sorted(bt.search(corpus, query)["doc"]) == sorted(ANSWERS[query].split())


@pytest.mark.parametrize("query", FAULTS, ids=lambda query: query[:30])
def test_a_fault_is_pointed_at(corpus, query):
    with pytest.raises(bt.InputError, match=f"at character {FAULTS[query]},"):
        bt.search(corpus, query)


@pytest.mark.parametrize(
    ("query", "notice"),
    [
        ("catgory:fish", "columns are doc, id, category.*'catgory'"),
        ("category:sprot", "fits: 'category:sprot'"),
    ],
)
def test_a_slip_in_a_filter_is_reported(corpus, query, notice):
    with pytest.warns(bt.Notice, match=notice):
        bt.search(corpus, query)


def test_only_the_words_that_are_wanted_score(corpus):
    plain = bt.search(corpus, "boiler rent").set_index("doc")["score"]
    hits = bt.search(corpus, "boiler AND rent NOT (printer AND Lay) date:2001").set_index("doc")["score"]
    assert hits.to_dict() == plain[["boiler", "both"]].to_dict()


def test_any_column_can_be_named_and_dates_are_read_as_written():
    docs = pd.DataFrame({"text": "moon", "Review Date": ["3 May 2020", "4 June 2020"], "A. b": [True, False]})
    hits = bt.search(bt.preprocess(docs), ["date:2020-06", "review_date:may", "a_b:false", "İD:1.."])
    assert hits["doc"].tolist() == [1, 0, 1, 1]


@pytest.mark.parametrize("most_spellings", [0, 1000])
def test_a_saved_report_and_the_command_give_the_same(corpus, tmp_path, monkeypatch, most_spellings):
    monkeypatch.setattr("bbc_tfidf.report.questions.MOST_SPELLINGS", most_spellings)
    ok("rank", source_in(tmp_path), "--tables-only", "--keep-columns", "--out", out := tmp_path / "out")
    queries = [query for query in TABLE["answers"] if query != "category:.*"]
    (tmp_path / "queries.txt").write_text("\n".join(queries), "utf-8")
    hits = json.loads(ok("search", out, "--queries", tmp_path / "queries.txt", "--json").out)
    assert [hit["doc"] for hit in hits] == bt.search(corpus, queries)["doc"].tolist()
    assert json.loads(ok("search", out, "eleve", "--json").out)
    assert "needs the texts" in refused("search", out, '"rent review"~5')
    assert "at character 8" in refused("search", out, "boiler AND")


def test_boolean_queries_are_set_logic():
    chance, words = random.Random(0), ["moon", "sun", "star", "comet", "planet"]
    texts = [" ".join(chance.sample(words, chance.randrange(5))) for _ in range(60)]
    corpus = bt.preprocess(pd.DataFrame({"text": texts, "n": range(60)}))
    leaves = {word: {i for i, text in enumerate(texts) if word in text} for word in words}
    leaves |= {"n:20..45": set(range(20, 46)), "zzyzx": set()}
    leaves['"moon sun"'] = {i for i, text in enumerate(texts) if "moon sun" in text}

    def drawn(depth, outer):
        """Brackets stand only where precedence needs them."""
        level = chance.randrange(4) if depth else 3
        if level == 3:
            return chance.choice(list(leaves.items()))
        (left, a), (right, b) = drawn(depth - 1, level), drawn(depth - 1, level)
        both = [(f"{left} OR {right}", a | b), (f"{left} AND {right}", a & b)]
        text, docs = [*both, (f"NOT {left}", set(range(60)) - a)][level]
        return f"({text})" if level < outer else text, docs

    answers = dict(drawn(4, 0) for _ in range(400))
    hits = bt.search(corpus, answers, 60).groupby("query")["doc"].agg(set)
    assert {query: hits.get(query, set()) for query in answers} == answers
