"""Terms that rise and fall."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import linregress, rankdata

import bbc_tfidf as bt
from bbc_tfidf.analysis.trends import Usage, find_trends, trends
from bbc_tfidf.corpus.tally import Tally
from tests.data.subjects import subject_docs

pytestmark = pytest.mark.filterwarnings("error")

STEP = np.arange(90) // 9
PLAIN = subject_docs().assign(year=2000 + STEP)
DOCS = PLAIN.assign(
    text=PLAIN["text"] + [" phone" * (i // 2) + " telegram said" * (i < 3) for i in STEP.tolist()]
)
CORPUS = bt.preprocess(DOCS)


def test_what_rises_and_falls_with_its_change_and_peak():
    table = trends(CORPUS)
    assert table.columns.tolist() == ["word", "change", "peak"]
    assert table["word"][:2].tolist() == ["phone", "telegram"]
    assert "said" not in table["word"].tolist()
    assert table["change"].abs().is_monotonic_decreasing
    assert table["peak"].dt.year[:2].tolist() == [2008, 2000]
    time = rankdata(STEP)
    for word, change in table[["word", "change"]][:2].itertuples(index=False):
        rate = 10_000 * DOCS["text"].str.count(word) / DOCS["text"].str.split().map(len)
        assert change == pytest.approx(linregress(time, rate).slope * np.ptp(time), rel=1e-4)


def test_one_long_speech_is_no_trend():
    texts = DOCS["text"] + [" zebra" * (i % 20 == 0) + " zebra yak" * 5000 * (i == 89) for i in range(90)]
    assert {"zebra", "yak"}.isdisjoint(trends(bt.preprocess(DOCS.assign(text=texts)))["word"])


def test_documents_that_grow_longer_make_no_trend():
    longer = PLAIN.assign(text=(PLAIN["text"] + " ").str.repeat(STEP + 1))
    with pytest.warns(bt.Notice, match="No term rises or falls"):
        assert trends(bt.preprocess(longer)).empty


def test_dates_dealt_at_random_seldom_give_a_trend():
    random = np.random.default_rng(0)
    dealt = (pd.Series(random.permutation(DOCS["year"]), DOCS.index, name="date") for _ in range(20))
    with pytest.warns(bt.Notice, match="No term rises"):
        assert sum(not trends(CORPUS, dates).empty for dates in dealt) <= 3


def test_one_period_has_no_trends():
    with pytest.warns(bt.Notice, match="of one period"):
        assert trends(CORPUS, every="decade").columns.tolist() == ["word", "change", "peak"]


@pytest.mark.parametrize("by", ["doc", pd.Series((STEP + 5).astype(str), DOCS.index, name="chapter")])
def test_any_order_will_do(by):
    assert np.sign(trends(CORPUS, by)["change"][["phone", "telegram"]]).tolist() == [1, -1]


def test_groups_with_no_order_are_refused():
    with pytest.raises(bt.InputError, match="neither dates nor numbers"):
        trends(CORPUS, "category")


def test_parts_give_the_values_of_the_whole():
    whole = Tally.of(CORPUS.counts, CORPUS.occurrences())
    cuts = slice(0, 1), slice(1, 40), slice(40, 90)
    usage = Usage.merge([Usage.of(bt.preprocess(DOCS[rows]), STEP[rows], 10, whole) for rows in cuts])
    years = pd.date_range("2000", "2009", freq="YS", unit="s")
    assert find_trends(usage, years, whole, "en").equals(trends(CORPUS))


def test_the_inaugural_addresses(shared):
    corpus = bt.preprocess(bt.load(shared / "data" / "inaugural", fields="{date}-{speaker}"))
    change = trends(corpus).set_index("word")["change"][:10]
    assert change["America"] > change["freedom"] > 0 > change["Constitution"]
