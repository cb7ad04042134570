from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbc_tfidf.reading.documents import LONGEST_TITLE, as_documents, refuse_repeats
from bbc_tfidf.reading.load import load

TEXTS = ["A\n\na", "B"]


@pytest.mark.parametrize(
    ("docs", "ids"),
    [
        (TEXTS, [0, 1]),
        (tuple(TEXTS), [0, 1]),
        (set(TEXTS), [0, 1]),
        ((text for text in TEXTS), [0, 1]),
        (np.array(TEXTS), [0, 1]),
        (pa.array(TEXTS), [0, 1]),
        (dict(zip(["x", 7], TEXTS, strict=True)), ["x", 7]),
        (pd.Series(TEXTS, [9, 3]), [9, 3]),
        (pd.Series(TEXTS, ["b", "a"], dtype="category"), ["b", "a"]),
        (pd.Series(TEXTS, dtype="string[python]"), [0, 1]),
        (pd.Series(TEXTS, dtype=pd.ArrowDtype(pa.string())), [0, 1]),
        (pd.DataFrame({"Text": TEXTS}, ["b", "a"], dtype=object), ["b", "a"]),
        (pd.DataFrame({"text": TEXTS, "doc": ["b", "a"]}), ["b", "a"]),
    ],
)
def test_texts_in_any_container(docs, ids):
    table = as_documents(docs)
    assert table.to_dict("list") == {"category": ["", ""], "title": ["A", "B"], "text": TEXTS}
    assert {str(dtype) for dtype in table.dtypes} == {"str"}
    assert (table.index.name, table.index.tolist()) == ("doc", ids)


def test_a_frames_own_columns_are_kept():
    frame = pd.DataFrame({"year": [1, 2], "text": TEXTS, "category": [3, None], "title": ["T", None]})
    assert list(as_documents(frame).to_dict("list").items()) == [
        ("category", ["3", ""]),
        ("title", ["T", ""]),
        ("text", TEXTS),
        ("year", [1, 2]),
    ]


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA, pd.NaT])
def test_a_missing_text_is_an_empty_document(gap):
    assert list(as_documents(["a", gap]).text) == ["a", ""]
    assert list(as_documents(pd.Series([gap])).text) == [""]


def test_half_characters_are_replaced():
    assert as_documents({"k\udc80": "a\ud800b", "m": None}).text.to_dict() == {"k\ufffd": "a\ufffdb", "m": ""}


def test_a_loaded_frame_is_unchanged_and_its_text_is_not_copied(sample_folder):
    docs = load(sample_folder)
    table = as_documents(docs)
    pd.testing.assert_frame_equal(table, docs)
    assert pa.array(table.text).buffers()[2].address == pa.array(docs.text).buffers()[2].address


def test_later_changes_to_the_input_do_not_show():
    years, ids = np.array([1, 2]), np.array([5, 6])
    frame = pd.DataFrame({"text": TEXTS, "year": years}, pd.Index(ids, copy=False), copy=False)
    table = as_documents(frame)
    frame.text.array[0] = frame.index.name = "changed"
    years[0] = ids[0] = 0
    assert (list(table.text), list(table.year), list(table.index)) == (TEXTS, [1, 2], [5, 6])
    assert table.index.name == "doc"


@pytest.mark.parametrize(
    ("docs", "said"),
    [
        ("some text", "[text]"),
        (Path("bbc"), "load(path)"),
        (7, "not int"),
        ([], "no documents"),
        (["a", 5], "Document 1 is of type int"),
        ({"k": b"a"}, "Document 'k' is of type bytes"),
        ([["a", "b"], ["c", "d"]], "Document 0 is of type list"),
        ([pd.Series([1, 2])], "Document 0 is of type Series"),
        (pd.Series([1.5]), "Document 0 is of type float"),
        (pd.Series(TEXTS, ["a", "a"]), "repeated: 'a'"),
        (pd.Series(TEXTS, [4, 4]), "repeated: 4"),
        (pd.Series(TEXTS, ["a", None]), "position 1 has no id"),
        (pd.Series(TEXTS, [["a", "b"], [1, 2]]), "several levels"),
        (pd.DataFrame({"said": TEXTS}), "columns are: 'said'"),
        (pd.DataFrame([TEXTS], columns=["text", "text"]), "share a name"),
    ],
)
def test_what_is_not_documents_is_refused(refusal, docs, said):
    assert said in refusal(as_documents, docs)


@pytest.mark.parametrize("container", [list, pd.Index, pd.Series, pa.array])
def test_repeated_ids_are_named(refusal, container):
    assert "'a', 'b', 'c' and 2 more" in refusal(refuse_repeats, container(list("abcdeabcdex")))


RUNS = st.tuples(st.sampled_from([" ", "\n", "\r", "\xa0", "\u3000", "a", "é", "😀"]), st.integers(1, 130))


@given(st.lists(st.lists(RUNS, max_size=5).map(lambda runs: "".join(c * n for c, n in runs)), min_size=1))
def test_the_title_is_the_first_visible_line(texts):
    halves = pd.concat(
        [pd.Series(texts[:1], dtype="str"), pd.Series(texts[1:], dtype="str")], ignore_index=True
    )
    for text, title in zip(texts, as_documents(halves).title, strict=True):
        line = text.lstrip().replace("\r", "\n").split("\n")[0].rstrip()
        if len(line) <= LONGEST_TITLE:
            assert title == line
        else:
            assert title.removesuffix("…") in (
                line[: LONGEST_TITLE - 1].rstrip(),
                line[:LONGEST_TITLE].rstrip(),
            )
