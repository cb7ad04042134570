"""The steps from a word to its weight."""

import math

import pytest

import bbc_tfidf as bt
from tests.data.stories import corpus_of, stories

CORPUS = corpus_of(stories())
SMALL = bt.preprocess({"a": "Children sing", "b": "moon"}, bt.Recipe(numbers=False))
FUNCTIONS = {"ln": math.log, "log10": math.log10, "log2": math.log2, "sqrt": math.sqrt}


def explained(*args, **options):
    return dict(bt.explain(*args, **options).to_numpy().tolist())


@pytest.mark.parametrize("scheme", [*bt.SCHEMES, bt.Scheme("bm25", "blog", "l1", k1=2, b=0.3)], ids=str)
def test_the_arithmetic_is_right_and_equals_the_table(scheme):
    for (doc, _), row in bt.tfidf(CORPUS, scheme).sample(6, random_state=0).iterrows():
        steps = explained(CORPUS, doc, row["word"], scheme=scheme)
        for name in ["count", "df", "tf", "idf", "tfidf"]:
            sides = [eval(side, dict(FUNCTIONS)) for side in steps[name].split(" = ")]
            assert sides == pytest.approx([row[name]] * len(sides), rel=3e-5)


def test_each_step_is_shown_in_order():
    assert list(explained(SMALL, "a", "(Children's)").items())[:9] == [
        ("written", "(Children's)"),
        ("split", "Children's"),
        ("drop_short", "Children's"),
        ("lowercase", "children's"),
        ("strip_symbols", "children"),
        ("drop_numbers", "children"),
        ("drop_stop_words", "children"),
        ("lemmatise", "child"),
        ("stem", "child"),
    ]


@pytest.mark.parametrize(
    ("word", "step", "value"),
    [
        ("", "split", "dropped"),
        ("--", "split", "dropped"),
        ("x", "drop_short", "dropped"),
        ("x's", "strip_symbols", "dropped"),
        ("2005", "drop_numbers", "dropped"),
        ("He'll", "drop_stop_words", "dropped"),
        ("moon", "tfidf", "not in this document"),
        ("quasar", "tfidf", "not in the corpus"),
    ],
)
def test_the_last_row_says_why_there_is_no_weight(word, step, value):
    last = bt.explain(SMALL, "a", word).iloc[-1]
    assert last["step"] == step and value in last["value"]
