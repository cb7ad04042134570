"""Counts of chosen words, against plain loops and sums worked by hand."""

import pandas as pd
import pytest

import bbc_tfidf as bt
from bbc_tfidf.analysis.frequencies import frequencies
from tests.cli.harness import ok
from tests.data.stories import corpus_of, stories

pytestmark = pytest.mark.filterwarnings("error")

DOCS = pd.DataFrame(
    [
        ("05/01/2021", "The economy grew - and economies grow."),
        ("25/01/2021", "Interest rates hit the economic rate"),
        ("02/03/2021", "Economy, interest. Rates"),
    ],
    columns=["Published", "text"],
)
CORPUS = bt.preprocess(DOCS)


def test_equal_to_plain_loops():
    docs = stories(n_docs=20)
    corpus, terms = corpus_of(docs), {"Companies": "compani", "child": "child"}
    table = frequencies(corpus, list(terms), by="category")
    assert len(table) == 6
    for (group, word), row in table.iterrows():
        own = [docs[doc] for doc in corpus.ids[corpus.docs["category"] == group]]
        counts = [sum(token.term == terms[word] for token in tokens) for tokens in own]
        per_10k = 10_000 * sum(counts) / sum(map(len, own))
        assert row.tolist() == pytest.approx([sum(counts), per_10k, sum(map(bool, counts))])


@pytest.mark.parametrize(
    ("words", "counts"),
    [
        ("economy", [2, 0, 1]),
        ("econom*", [2, 1, 1]),
        ("interest rate", [0, 1, 0]),
        ("the", [1, 1, 0]),
        ({"money": ["economy", "econom*"]}, [2, 1, 1]),
        ({"money": ["rate", "interest rate"]}, [0, 2, 1]),
    ],
)
def test_words_phrases_wildcards_and_lists(words, counts):
    table = frequencies(CORPUS, words)
    assert table["count"].tolist() == counts
    assert table.index.unique("word").tolist() == [words if isinstance(words, str) else "money"]


@pytest.mark.parametrize("options", [{"every": "month"}, {"by": "Published", "every": "month"}])
def test_a_period_with_nothing_has_zeros(options):
    table = frequencies(CORPUS, "economy", **options).xs("economy", level="word")
    assert table.index.tolist() == pd.date_range("2021-01", "2021-03", freq="MS").tolist()
    assert table.to_numpy().ravel().tolist() == pytest.approx([2, 20_000 / 12, 1, 0, 0, 0, 1, 10_000 / 3, 1])


def test_documents_with_no_date_are_left_out_with_a_notice():
    corpus = bt.preprocess(DOCS.assign(Published=[1999, None, 2000]))
    with pytest.warns(bt.Notice, match="no date are left out: 1 of 3"):
        assert frequencies(corpus, "econom*", by="date")["count"].tolist() == [2, 1]


def test_a_column_that_only_sounds_like_dates_is_groups():
    table = frequencies(bt.preprocess(DOCS.assign(day=["Mon", "Tue", "Mon"])), "economy", by="day")
    assert table["count"].to_dict() == {("Mon", "economy"): 3, ("Tue", "economy"): 0}


def test_a_word_that_never_occurs_has_zeros_and_a_notice():
    with pytest.warns(bt.Notice, match="No document holds 'zebra'"):
        assert frequencies(CORPUS, "zebra")["count"].tolist() == [0, 0, 0]


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        ([], {}, "Cannot count"),
        ({}, {}, "no words to count"),
        (["a", 3], {}, "Cannot count 3"),
        ("rate", {"every": "fortnight"}, "Unknown period"),
        ("rate", {"by": "text", "every": "year"}, "holds no dates"),
    ],
)
def test_bad_input(words, options, message):
    with pytest.raises(bt.InputError, match=message):
        frequencies(CORPUS, words, **options)


def test_no_dates_is_an_error_with_the_remedy():
    with pytest.raises(bt.InputError, match=r"have no dates.*fields"):
        frequencies(bt.preprocess(["moon"]), "moon", every="year")


def test_the_chart_falls_back_on_categories_where_a_time_is_no_date(tmp_path):
    (tmp_path / "in.csv").write_text("time,text\n20500,moon\n31000,sun\n")
    ok("chart", tmp_path / "in.csv", "frequencies", tmp_path / "out.svg", "moon")
    assert "by category" in (tmp_path / "out.svg").read_text("utf-8")


@pytest.mark.parametrize("options", [{"by": "date_of_birth"}, {"by": "dob"}, {"by": "time", "every": "year"}])
def test_a_column_that_is_named_is_read_as_dates(options):
    corpus = bt.preprocess(pd.DataFrame({"text": ["moon"], options["by"]: [1961]}))
    assert frequencies(corpus, "moon", **options).index[0][0] == pd.Timestamp("1961")
    with pytest.raises(bt.InputError, match="--date-column"):
        frequencies(corpus, "moon", by="date")
