"""The map of themes."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn.neighbors import NearestCentroid

import bbc_tfidf as bt
from bbc_tfidf.pictures.themes import draw_themes, plot_themes
from bbc_tfidf.themes import describe_themes, fit_themes, numbered, themes
from tests.data.subjects import subject_docs

pytestmark = pytest.mark.filterwarnings("error")

CORPUS = bt.preprocess([*subject_docs()["text"], ""])


@pytest.fixture(scope="module")
def table():
    return themes(CORPUS)


def new_axes():
    return Figure((12, 8), layout="constrained").add_subplot()


def said(ax):
    return [text.get_text() for text in ax.texts]


def test_each_document_is_a_dot_among_its_own_theme(table):
    ax = plot_themes(CORPUS, table, ax=new_axes())
    dots, theme = np.array(ax.collections[0].get_offsets()), table["theme"][:-1]
    assert NearestCentroid().fit(dots, theme).score(dots, theme) > 0.95
    assert len(set(zip(theme, map(tuple, ax.collections[0].get_facecolors()), strict=True))) == 3
    assert {*", ".join(table["label"][:-1]).split(", "), "40 documents"} <= set(said(ax))
    assert ax.get_title("left") == "3 themes in 91 documents"
    assert said(ax)[0].endswith("In no theme: 1.")


def test_saved_tables_give_the_same_map(table):
    model, phrases = fit_themes(CORPUS)
    assigned = model.assign(CORPUS)
    saved = draw_themes(
        numbered(assigned, describe_themes(phrases, model.sizes(assigned))), new_axes(), None, None
    )
    direct = plot_themes(CORPUS, table, ax=new_axes())
    assert np.array_equal(saved.collections[0].get_offsets(), direct.collections[0].get_offsets())
    assert said(saved) == said(direct)


def test_labels_never_touch():
    ax = plot_themes(
        CORPUS, themes(CORPUS, 14).assign(label="a long first phrase, another one"), ax=new_axes()
    )
    ax.figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in ax.texts if text.get_text() == "a long first phrase"]
    assert len(boxes) == 14
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_labels_may_be_changed_and_rows_left_out(table):
    ax = plot_themes(CORPUS, table[table["theme"] == 2].assign(label="$port$"), ax=new_axes())
    assert (len(ax.collections[0].get_offsets()), said(ax)[1:]) == (30, ["$port$", "30 documents"])
    assert len(plot_themes(CORPUS, table[-1:], ax=new_axes()).collections[0].get_offsets()) == 0


def test_the_themes_of_another_corpus_are_refused(table):
    with pytest.raises(bt.InputError, match="not of this corpus"):
        plot_themes(bt.preprocess(["moon"]), table)
