"""Documents split into parts."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bbc_tfidf as bt
from bbc_tfidf.corpus.pieces import KINDS
from tests.reading.samples import docx, odt, package, paragraphs, pdf, pptx
from tests.reading.test_office import adding, line

pytestmark = pytest.mark.filterwarnings("ignore::bbc_tfidf.Notice")
BODY = "It rained all day. " * 12
LONG_LINE = BODY.strip()


def parts(text, into, column="text"):
    return bt.split([text], into)[column].tolist()


def of_file(tmp_path, name, data, into):
    (path := tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    bt.load(path).to_parquet(tmp_path / "saved.parquet")
    return bt.split(bt.load(tmp_path / "saved.parquet"), into)


@pytest.mark.parametrize(
    ("text", "into", "expected"),
    [
        (
            "“Ça va?” Dr. Lée left. 雨です。「はい」",
            "sentence",
            ["“Ça va?”", "Dr. Lée left.", "雨です。", "「はい」"],
        ),
        ("a\r\n\r\n b\fc\n", "line", ["a", "b", "c"]),
        ("It fell.\nIt rose\nagain.\n\nNo.", "paragraph", ["It fell.\nIt rose\nagain.", "No."]),
        ("It fell. So.\nIt rose.", "paragraph", ["It fell. So.", "It rose."]),
        (f"{LONG_LINE}\nIt rose.\n\nNo.", "paragraph", [LONG_LINE, "It rose.", "No."]),
        ("We go on. We go on and on. We stop.", 4, ["We go on.", "We go on and on.", "We stop."]),
        ("We go on. We go. We stop now.", 5, ["We go on. We go.", "We stop now."]),
        ("We - - - - go. We sit. We stop.", 4, ["We - - - - go. We sit.", "We stop."]),
    ],
)
def test_where_a_text_is_cut(text, into, expected):
    assert parts(text, into) == expected


BITS = ["rain", "Él", "雨", "😀", ". ", "? ", " ", "\n", "\n\n", "\r\n", "\f", "「", "。", "<p>", "in-\nto"]
BITS += ["\nCHAPTER 1\n", "\nCHAPTER 2\n", "\nVOLUME I\n", "\u200a\n", "â€™", "&nbsp; "]


@given(st.lists(st.lists(st.sampled_from(BITS)).map("".join), max_size=4), st.sampled_from([*KINDS, 1, 3]))
def test_no_word_is_lost(texts, into):
    texts = [*texts, "last"]
    table = bt.split(texts, into)
    assert table.index.is_unique
    assert table["parent"].is_monotonic_increasing
    for number, text in enumerate(texts):
        assert "".join("".join(table["text"][table["parent"] == number]).split()) == "".join(text.split())


def test_columns_ids_and_splitting_twice():
    docs = pd.DataFrame(
        {"text": ["Rain fell. Sun shone.\fIt hailed.", "It froze."], "year": [1, 2], "part": ["x", "y"]},
        ["a", "a/1"],
    )
    pages = bt.split(docs, "page")
    assert list(pages) == ["category", "title", "text", "year", "part_", "parent", "part"]
    assert pages.index.tolist() == ["a/1", "a/2", "a/1/1"]
    twice = bt.split(bt.preprocess(pages), "sentence")
    assert list(twice) == list(pages)
    assert twice.index.tolist() == ["a/1/1", "a/1/2", "a/2/1", "a/1/1/1"]
    assert twice[["parent", "part", "year"]].to_numpy().tolist()[1] == ["a/1", 2, 1]


@pytest.mark.parametrize("into", ["word", 0, -1, 2.5, True, None, ["line"]])
def test_an_unknown_kind_is_refused(into):
    with pytest.raises(bt.InputError, match="Choose sentence, line"):
        bt.split(["a"], into)


@pytest.mark.parametrize("into", [*KINDS, 5])
def test_what_cannot_be_split_is_told(into):
    with pytest.raises(bt.InputError, match="no text"):
        bt.split(["", " "], into)
    with pytest.warns(bt.Notice, match="No document can be split"):
        bt.split(["Rain"], into)


def test_some_documents_without_pages_are_told():
    with pytest.warns(bt.Notice, match="1 of 2 documents cannot be split into pages"):
        bt.split(["a\fb", "c"], "page")


@pytest.mark.parametrize(
    "titles",
    [
        ["CHAPTER 1", "Chapter 2: The Sea"],
        ["CHAPTER IV. Rain", "Chapter V The Sea"],
        ["Chapter Twenty-One", "CHAPTER THIRTY", "Chapter the Last"],
        ["Chapitre premier", "Capítulo 2", "Drittes Kapitel", "Глава 4", "第五章 雨"],
        ["BOOK I", "BOOK II"],
    ],
)
def test_lines_that_open_chapters(titles):
    assert parts("".join(f"{title}\n{BODY}\n" for title in titles), "chapter", "title") == titles


@pytest.mark.parametrize(
    "within",
    [
        *(
            "Chapter 7 tells of it",
            "and it was all as wet as it had been when we saw it in\nChapter 7. It was so",
            "chapter 7",
            "Chapter Summary",
        ),
        *("Chapter 7.2", "\fCHAPTER 1", "BOOK I. (Folio)"),
    ],
)
def test_lines_that_do_not(within):
    text = f"A Tale\nCHAPTER 1\n{BODY}\n{within}\n{BODY}\nCHAPTER 2\n{BODY}"
    assert parts(text, "chapter", "title") == ["CHAPTER 1", "CHAPTER 2"]


@pytest.mark.parametrize(
    "contents", ["Chapter 1 Rain .. 3\nChapter 2 Sun .. 9", "Chapter 1\nRain\nChapter 2\nSun"]
)
@pytest.mark.parametrize(("preface", "body"), [("", "Wet."), (BODY * 2, BODY)])
def test_a_table_of_contents_makes_no_chapters(contents, preface, body):
    text = f"Tale\n{contents}\n{preface}\nCHAPTER 1\n{body}\nCHAPTER 2\n{body}"
    assert parts(text, "chapter", "title") == ["Tale", "CHAPTER 1", "CHAPTER 2"]


def test_volumes_count_their_chapters_afresh():
    table = bt.split(["VOLUME I\nCHAPTER I\nRain.\nVOLUME II\n\nCHAPTER I\nSun."], "chapter")
    assert table["title"].tolist() == ["VOLUME I, CHAPTER I", "VOLUME II, CHAPTER I"]
    assert table["text"].iloc[1].startswith("VOLUME II")


OUTLINE = [
    (1, "Rain"),
    (0, "Wet."),
    (2, "Drizzle"),
    (0, "Damp."),
    (1, ""),
    (0, "Still."),
    (1, "Sun"),
    (0, "Dry."),
]
OWN_STYLE = '<w:style w:styleId="Kop1"><w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>'
HEADED = {
    "a.md": "\n\n".join(f"{'#' * n} {text}" for n, text in OUTLINE),
    "a.html": "".join(f"<h{n}> <b>{text}</b> </h{n}>" if n else f"<p>{text}" for n, text in OUTLINE),
    "a.docx": docx("".join(line(text, f"Heading{n}") for n, text in OUTLINE)),
    "b.docx": docx("".join(line(text, f"Kop{n}") for n, text in OUTLINE), styles=OWN_STYLE),
    "a.odt": odt(
        "".join(
            f'<text:h text:outline-level="{n}">{text}</text:h>' if n else f"<text:p>{text}</text:p>"
            for n, text in OUTLINE
        )
    ),
}


@pytest.mark.parametrize("name", HEADED)
def test_chapters_from_a_files_headings(tmp_path, name):
    table = of_file(tmp_path, name, HEADED[name], "chapter")
    assert table["title"].tolist() == ["Rain", "Sun"]
    assert table["text"].str.split().tolist() == [
        ["Rain", "Wet.", "Drizzle", "Damp.", "Still."],
        ["Sun", "Dry."],
    ]


def test_a_lone_title_joins_the_first_heading_and_a_paragraph_is_none(tmp_path):
    text = f"# Weather\n## Rain\nWet.\n## {BODY}\nSo.\n## Sun\nDry."
    assert of_file(tmp_path, "a.md", text, "chapter")["title"].tolist() == ["Weather: Rain", "Sun"]


def test_pages_keep_their_numbers(tmp_path):
    table = of_file(tmp_path, "a.pdf", pdf("", ["Rain fell."], "", ["Sun shone."]), "page")
    assert table["text"].to_dict() == {"a/2": "Rain fell.", "a/4": "Sun shone."}


def test_a_slide_has_its_notes_and_a_hidden_one_its_number(tmp_path):
    members = {
        "ppt/slides/_rels/slide3.xml.rels": '<x><Relationship Id="a" Target="../notesSlide1.xml"/></x>',
        "ppt/notesSlide1.xml": f'<x xmlns:a="urn:a">{paragraphs(["Wet"], "a")}</x>',
        "ppt/slides/slide2.xml": '<x show="0"/>',
    }
    table = of_file(tmp_path, "a.pptx", adding(pptx(["Rain", "no", "Sun"]), members), "page")
    assert table["text"].to_dict() == {"a/1": "Rain\nWet", "a/3": "Sun"}
    slides = "<page><p>Rain</p></page><page/><page><p>Sun</p></page>"
    deck = package({"content.xml": f"<x><body><presentation>{slides}</presentation></body></x>"})
    assert of_file(tmp_path, "a.odp", deck, "page")["part"].tolist() == [1, 3]


@pytest.mark.parametrize(
    "label", ["{}: ", "[00:01:02] {}: ", "00:01 {}: ", "{} (0:05): ", "{} 10:05 AM: ", "{}  0:03\n", "{}:\n"]
)
def test_turns(label):
    said = [
        ("ANN", "Well.\nThe thing is: rain."),
        ("Dr. de Wit", "Yes."),
        ("Speaker 1", "No."),
        ("ANN", "So."),
    ]
    table = bt.split(["A talk\n" + "".join(f"{label.format(who)}{text}\n" for who, text in said)], "turn")
    assert list(zip(table["speaker"], table["text"], strict=True)) == [("", "A talk"), *said]


@pytest.mark.parametrize(
    ("text", "n"),
    [("A: x\nB: y", 2), ("Hi.\nNote: x\nSource: y", 1), (f"First: {BODY * 50}\n" * 2, 1)],
    ids=range(3),
)
def test_what_is_a_transcript(text, n):
    assert len(parts(text, "turn")) == n


def test_the_novels(shared):
    docs = bt.load(shared / "data" / "novels")
    assert bt.split(docs, "chapter").groupby("parent").size().tolist() == [55, 136]
    for into in ("chapter", 1000):
        corpus, rng = bt.preprocess(bt.split(docs[1:], into)), np.random.default_rng(0)
        change = bt.trends(corpus, "part").set_index("word")["change"]
        assert change["Ahab"] > 0 > change["Queequeg"]
        orders = (pd.Series(rng.permutation(len(corpus)), corpus.ids) for _ in range(20))
        assert sum(len(bt.trends(corpus, order)) > 0 for order in orders) <= 1
