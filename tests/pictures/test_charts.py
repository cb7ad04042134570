import subprocess
import sys
from io import BytesIO

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import bbc_tfidf as bt
from bbc_tfidf.base.errors import InputError, Notice
from bbc_tfidf.pictures.charts import plot_keyness, plot_rank_frequency, plot_similarity, plot_top_terms
from bbc_tfidf.pictures.fonts import BUNDLED

# Matplotlib warns when it draws a box for a missing letter, or cannot make a chart fit.
pytestmark = pytest.mark.filterwarnings("error")

DOCS = pd.DataFrame(
    [
        ("b1", "business", "companies companies companies merger merger bid"),
        ("b2", "business", "company shares goal"),
        ("b3", "business", "merger shares shares"),
        ("b4", "business", "the"),
        ("s1", "sport", "goal goal cup bid"),
        ("s2", "sport", "cup final"),
        ("t1", "tech", "phone company"),
    ],
    columns=["doc", "category", "text"],
).set_index("doc")
KEYNESS = pd.DataFrame(
    [
        ("sport", "goal", "goals", 9, 30.0),
        ("sport", "cup", "cup", 4, 10.0),
        ("sport", "compani", "company", 1, -50.0),
        ("tech", "phone", "phones", 5, 20.0),
    ],
    columns=["category", "term", "word", "count", "g2"],
).set_index(["category", "term"])


@pytest.fixture(scope="module")
def corpus():
    return bt.preprocess(DOCS)


@pytest.fixture
def ax():
    return Figure(figsize=(8, 6), layout="constrained").add_subplot()


def drawn(ax):
    ax.figure.savefig(BytesIO(), dpi=40)
    return ax


def bars(ax):
    """Words and lengths, from the top down."""
    assert ax.yaxis_inverted()
    return [
        (text.get_text(), bar.get_width()) for text, bar in zip(ax.get_yticklabels(), ax.patches, strict=True)
    ]


def test_top_terms_of_a_document(corpus, ax):
    weights = bt.tfidf(corpus)
    assert plot_top_terms(weights, "b1", k=2, ax=ax) is ax
    assert bars(drawn(ax)) == [
        ("companies", pytest.approx(3 / 6 * np.log(7 / 3))),
        ("merger", pytest.approx(2 / 6 * np.log(7 / 2))),
    ]
    assert (ax.get_title("left"), ax.get_xlabel()) == ("Top words: b1", "tf-idf")


def test_top_terms_of_a_group(corpus, ax):
    plot_top_terms(bt.tfidf(corpus, by="category"), "sport", k=1, ax=ax)
    assert [word for word, _ in bars(ax)] == ["cup"]


def test_keyness_shows_only_what_a_group_has_more_of(ax):
    assert bars(drawn(plot_keyness(KEYNESS, "sport", ax=ax))) == [("goals", 30), ("cup", 10)]


def test_without_a_name_each_bar_says_whose_it_is(ax):
    assert bars(drawn(plot_keyness(KEYNESS, k=2, ax=ax))) == [("goals", 30), ("phones", 20)]
    assert [text.get_text() for text in ax.texts] == ["sport", "tech"]


def test_an_empty_table_gives_an_empty_chart(ax):
    assert bars(drawn(plot_keyness(KEYNESS.iloc[:0], ax=ax))) == []


def test_a_corpus_of_one_goes_by_count(ax):
    with pytest.warns(Notice, match="go by count"):
        plot_top_terms(bt.tfidf(bt.preprocess(["goal cup goal"])), 0, ax=ax)
    assert (bars(ax), ax.get_xlabel()) == ([("goal", 2), ("cup", 1)], "count")


def test_mistakes_are_named_before_anything_is_drawn(corpus, ax):
    weights = bt.tfidf(corpus)
    for message, plot in {
        "Unknown document 'b9'.*'b1'": lambda: plot_top_terms(weights, "b9", ax=ax),
        "Unknown category 'sprot'.*'sport'": lambda: plot_keyness(KEYNESS, "sprot", ax=ax),
        "Unknown column 'desk'": lambda: plot_similarity(corpus, "desk", ax=ax),
        "k must be": lambda: plot_top_terms(weights, k=0, ax=ax),
        "'g2'": lambda: plot_keyness(weights, ax=ax),
        "whole table": lambda: plot_top_terms(weights.loc["b1"], "b1", ax=ax),
        "Expected a Corpus": lambda: plot_rank_frequency(weights, ax=ax),
        "Unknown scheme": lambda: plot_similarity(corpus, scheme="cosine", ax=ax),
        "one matplotlib Axes": lambda: plot_top_terms(weights, ax=[ax]),
    }.items():
        with pytest.raises(InputError, match=message):
            plot()
    assert not ax.has_data()


@pytest.mark.parametrize("scheme", ["standard", "count"])
def test_similarity_is_the_mean_over_pairs_of_different_documents(corpus, ax, scheme):
    weights = bt.tfidf(corpus, scheme)
    vectors = weights["tfidf"].unstack(fill_value=0)
    unit = vectors.div(np.linalg.norm(vectors, axis=1), axis=0)
    cosines = (unit @ unit.T).mask(np.eye(len(unit), dtype=bool))
    groups = [DOCS.loc[unit.index, "category"] == name for name in ("business", "sport", "tech")]
    expected = [[cosines.loc[a, b].stack().mean() for b in groups] for a in groups]
    drawn(plot_similarity(corpus, scheme=scheme, ax=ax))
    np.testing.assert_allclose(ax.images[0].get_array().filled(np.nan), expected, atol=1e-12)
    assert np.isnan(expected[2][2])
    assert [text.get_text() for text in ax.get_xticklabels()] == ["business", "sport", "tech"]


def test_of_many_groups_the_largest_are_shown(ax):
    groups = [f"group {i:03}" for i in range(200)] + ["group 199"]
    docs = pd.DataFrame({"category": groups, "text": [f"word{i % 7} word{i % 5}" for i in range(201)]})
    drawn(plot_similarity(bt.preprocess(docs), ax=ax))
    assert ax.images[0].get_array().shape == (30, 30)
    assert ax.get_yticklabels()[-1].get_text() == "group 199"
    assert ax.get_xlabel() == "The 30 largest of 200 groups"


def test_rank_against_frequency(corpus, ax):
    drawn(plot_rank_frequency(corpus, ax=ax))
    ranks, counts = ax.lines[0].get_data()
    assert np.interp(range(1, 9), ranks, counts).tolist() == [5, 3, 3, 3, 2, 2, 1, 1]
    assert (ax.get_xscale(), ax.get_yscale(), ax.texts[0].get_text()) == ("log", "log", "companies")


@pytest.mark.parametrize("plot", [plot_similarity, plot_rank_frequency])
def test_a_corpus_of_one_word(ax, plot):
    assert drawn(plot(bt.preprocess(["goal"]), ax=ax)).has_data()


def test_users_text_is_never_mathematics_or_boxes(ax):
    broken = r"$\broken{$"
    keyness = KEYNESS.iloc[[0, 1, 3]].assign(word=[broken, "⨳ stix", "中文"]).rename(index={"sport": broken})
    with pytest.warns(Notice, match="Left out '中文'"):
        plot_keyness(keyness, ax=ax)
    assert [word for word, _ in bars(drawn(ax))] == [broken, "(no font)", "⨳ stix"]
    ax.clear()
    assert drawn(plot_keyness(keyness, broken, ax=ax)).get_title("left") == f"Key words: {broken}"


def test_a_font_for_the_words(ax):
    font = BUNDLED / "DejaVuSerif.ttf"
    drawn(plot_keyness(KEYNESS, "tech", ax=ax, font=font))
    assert ax.get_yticklabels()[0].get_fontproperties().get_file() == str(font.resolve())


def test_new_figures_leave_global_style_alone(corpus):
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    before = dict(matplotlib.rcParams)
    axes = [plot_top_terms(bt.tfidf(corpus)), plot_keyness(KEYNESS)]
    axes += [plot_similarity(corpus), plot_rank_frequency(corpus)]
    assert len({drawn(ax).figure for ax in axes}) == 4
    assert dict(matplotlib.rcParams) == before
    pyplot.close("all")


def test_pyplot_is_not_loaded_when_axes_are_given():
    script = """
import sys
from matplotlib.figure import Figure
import bbc_tfidf as bt
from bbc_tfidf.pictures import charts

corpus = bt.preprocess(["cup final", "cup goal"])
charts.plot_top_terms(bt.tfidf(corpus), ax=Figure().add_subplot())
charts.plot_similarity(corpus, ax=Figure().add_subplot())
charts.plot_rank_frequency(corpus, ax=Figure().add_subplot())
print("matplotlib.pyplot" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_a_title_of_ones_own_and_a_series_with_its_name(ax):
    drawn(plot_top_terms(pd.Series({"cup": 3, "final": 2}, name="$ per $"), ax=ax, title="Prizes"))
    assert (ax.get_title("left"), ax.get_title(), ax.get_xlabel()) == ("Prizes", "", "$ per $")


def new_axes():
    return Figure(layout="constrained").add_subplot()


@pytest.mark.parametrize("against", [False, True])
def test_two_groups_stand_on_opposite_sides_in_two_colours(against):
    corpus = bt.preprocess(DOCS if against else DOCS[:6])
    table = bt.keyness(corpus, **({"group": "business", "against": "sport"} if against else {}))
    ax = plot_keyness(table, k=2, ax=new_axes())
    g2 = table.loc["business"].set_index("word")["g2"]
    words = [text.get_text() for text in ax.get_yticklabels()]
    assert words == ["companies", "merger", "final", "cup"]
    assert [bar.get_width() for bar in ax.patches] == pytest.approx(g2[words].tolist())
    first, second, third, fourth = (bar.get_facecolor() for bar in ax.patches)
    assert first == second != third == fourth
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["business", "sport"]
    assert ax.get_title("left") == "Key words: business against sport"


def test_bars_of_key_phrases_and_of_names():
    corpus = bt.preprocess(
        ["Prices rose, Gordon Brown told Mary Smith. Mr Brown cut rates.", "We met Mary Smith."]
    )
    phrases = bt.key_phrases(corpus)
    ax = plot_top_terms(phrases, 0, ax=new_axes())
    assert [bar.get_width() for bar in ax.patches] == phrases.loc[0, "score"].tolist()
    assert ax.get_title("left") == "Key phrases: 0"
    ax = plot_top_terms(bt.names(corpus), ax=new_axes())
    assert {text.get_text() for text in ax.get_yticklabels()} == {"Gordon Brown", "Mary Smith"}
    assert ([bar.get_width() for bar in ax.patches], ax.get_title("left")) == ([2, 2], "Names")
