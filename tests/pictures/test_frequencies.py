"""The chart of frequencies."""

import pandas as pd
import pytest
from matplotlib.figure import Figure

import bbc_tfidf as bt
from bbc_tfidf.analysis.frequencies import frequencies
from bbc_tfidf.pictures.frequencies import plot_frequencies

pytestmark = pytest.mark.filterwarnings("error")

TEXTS = ["moon moon sun", "moon rock", "sun star sun dust"]
CORPUS = bt.preprocess(pd.DataFrame({"text": TEXTS, "date": [1601, 1602, 1605], "desk": ["$a$", "b", "b"]}))


def drawn(table, *args):
    ax = plot_frequencies(table, *args, ax=Figure(layout="constrained").add_subplot())
    ax.figure.draw_without_rendering()
    return ax


def test_lines_over_time_pass_over_periods_with_no_text():
    ax = drawn(frequencies(CORPUS, {"_night $1$": "moon", "day": "sun"}, by="date"), "count")
    assert [line.get_ydata().tolist() for line in ax.lines] == [[2, 1, 0], [1, 0, 2]]
    assert [text.get_text() for text in ax.get_xticklabels()] == ["1601", "1602", "1605"]
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["_night $1$", "day"]
    assert ax.get_title("left") == "Use of words, by year"


def test_bars_for_groups():
    ax = drawn(frequencies(CORPUS, "moon", by="desk"))
    assert [bar.get_width() for bar in ax.patches] == pytest.approx([20_000 / 3, 10_000 / 6])
    assert [text.get_text() for text in ax.get_yticklabels()] == ["$a$", "b"]
    assert ax.get_title("left") == "Use of moon, by desk"


def test_one_period_can_be_drawn():
    assert drawn(frequencies(CORPUS, "moon", every="decade"), "docs").lines[0].get_ydata().tolist() == [2]


def test_too_many_groups_or_words_are_cut_to_the_highest():
    corpus = bt.preprocess(["moon " * i for i in range(50)])
    ax = drawn(frequencies(corpus, "moon"), "count")
    assert [bar.get_width() for bar in ax.patches] == list(range(49, 19, -1))
    assert ax.get_xlabel() == "uses (the 30 highest of 50)"
    with pytest.warns(bt.Notice, match="8 most used of the 9"):
        drawn(frequencies(CORPUS, dict.fromkeys("abcdefghi", "moon")))


def test_another_table_is_refused():
    with pytest.raises(bt.InputError, match="table from frequencies"):
        drawn(bt.tfidf(CORPUS), "count")


def test_numbers_and_ordered_categories_are_lines_without_the_documents_that_have_none():
    sizes = pd.Categorical(["small", "large", None], ["small", "large"], ordered=True)
    for values, places in [([10, 2, None], [2, 10]), (sizes, [0, 1])]:
        ax = drawn(frequencies(CORPUS, "moon", by=pd.Series(values)), "count")
        assert ax.lines[0].get_xdata().tolist() == places
    assert [text.get_text() for text in ax.get_xticklabels()] == ["small", "large"]
