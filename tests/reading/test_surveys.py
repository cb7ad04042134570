import csv
import io

import pandas as pd
import pytest
import xlsxwriter

import bbc_tfidf as bt
from bbc_tfidf.base.errors import Notice
from bbc_tfidf.reading import limits
from bbc_tfidf.reading.answers import as_answers
from bbc_tfidf.reading.load import load
from bbc_tfidf.reading.source import open_source

THINGS = [
    "boiler",
    "lift",
    "canteen",
    "printer",
    "roof",
    "desk",
    "door",
    "kettle",
    "fridge",
    "gate",
    "lamp",
    "bin",
]
GOOD = [f"The {thing} works well" for thing in THINGS]
BAD = [f"Nobody mends the {thing}" for thing in THINGS]
FIRST, SECOND = "What works?", "What does not?"


def as_csv(rows, delimiter=","):
    csv.writer(out := io.StringIO(), delimiter=delimiter).writerows(rows)
    return out.getvalue()


def as_workbook(*sheets):
    with xlsxwriter.Workbook(out := io.BytesIO()) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for n, row in enumerate(rows):
                sheet.write_row(n, 0, row)
    return out.getvalue()


@pytest.fixture
def table(write):
    return lambda columns, name="a.csv": write(name, pd.DataFrame(columns).to_csv(index=False))


@pytest.mark.parametrize(
    "other",
    [
        ["Neither agree nor disagree with it", "I agree with all of it"] * 6,
        [
            f"It is too dear;It is {a};It is {b}"
            for a in ("slow", "big", "old")
            for b in ("red", "hot", "wet", "dim")
        ],
        [f"Anna Maria van {thing.title()}" for thing in THINGS],
        [f"{n} rue de la {thing}" for n, thing in enumerate(THINGS)],
        [f"https://example.org/{thing} https://example.org/a https://example.org/b" for thing in THINGS],
        [f'{{"note": "so the {thing} is one of them"}}' for thing in THINGS],
        ["It is the only sentence", *THINGS[1:]],
    ],
)
def test_the_text_is_the_column_of_prose(table, other):
    columns = {"Which of these?": other, "verbatim": GOOD}
    assert load(table(columns)).text.tolist() == GOOD
    assert bt.preprocess(pd.DataFrame(columns)).docs.text.tolist() == GOOD


@pytest.mark.parametrize(
    "words",
    ["食堂的饭菜太贵了{}", "המעלית לא עובדת {}", "WE ALL SAID THAT THE {} WAS BROKEN AND NOBODY CAME TO IT"],
)
def test_prose_needs_no_small_letters(table, words):
    texts = list(map(words.format, THINGS))
    assert load(table({"n": range(12), "said": texts})).text.tolist() == texts


@pytest.mark.parametrize("name", ["Comment", "body", "text"])
def test_a_usual_name_wins_unless_it_is_nearly_empty(table, name):
    assert load(table({name: ["Thanks"] + [""] * 11, "verbatim": GOOD})).text.tolist() == GOOD
    assert load(table({name: THINGS, "verbatim": GOOD})).text.tolist() == THINGS


def test_a_full_comment_is_one_more_question_but_a_body_is_the_text(table):
    assert set(load(table({FIRST: GOOD, "Comment": BAD})).question) == {FIRST, "Comment"}
    assert load(table({FIRST: GOOD, "body": BAD})).text.tolist() == BAD


def test_slight_prose_and_labels_are_named_and_not_read(table):
    columns = {"product_name": BAD, "aside": BAD[:1] + [""] * 11, "verbatim": GOOD}
    with pytest.warns(Notice, match="'product_name, aside', which is not read"):
        assert load(table(columns)).text.tolist() == GOOD


def test_each_answer_is_a_document(table):
    columns = {"id": THINGS, "row": "x", FIRST: GOOD, SECOND: [" ", BAD[1]] + [""] * 10}
    for docs in (load(table(columns)), bt.preprocess(pd.DataFrame(columns)).docs):
        assert len(docs) == 13
        assert docs[["title", "text", "row", "row_", "question"]][:3].T.to_dict("list") == {
            "boiler/1": [GOOD[0], GOOD[0], "boiler", "x", FIRST],
            "lift/1": [GOOD[1], GOOD[1], "lift", "x", FIRST],
            "lift/2": [BAD[1], BAD[1], "lift", "x", SECOND],
        }


def test_several_columns_may_be_named(table, refusal):
    path = table({"a": THINGS, "b": GOOD, "c": BAD})
    assert load(path, text_column=["c", "a"]).text[:2].tolist() == [BAD[0], THINGS[0]]
    assert load(path, text_column=["c"]).text.tolist() == BAD
    assert "no columns called 'd'" in refusal(load, path, text_column=["c", "d"])


@pytest.mark.parametrize("name", ["a.jsonl", "a.parquet"])
def test_answers_have_the_same_ids_in_parts(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "BLOCK_BYTES", 300)
    frame = pd.DataFrame({FIRST: GOOD, SECOND: BAD})
    if name == "a.jsonl":
        frame.to_json(tmp_path / name, orient="records", lines=True)
    else:
        frame.to_parquet(tmp_path / name, row_group_size=4)
    parts = open_source(tmp_path / name).parts(1)
    assert len(parts) > 1
    ids = [doc for part in parts for doc in as_answers(part.read()[0]).index]
    assert ids == load(tmp_path / name).index.tolist() == [f"{row}/{n}" for row in range(12) for n in (1, 2)]


def test_tables_must_agree(table, refusal):
    table({FIRST: GOOD, SECOND: BAD}, "all/a.csv")
    folder = table({FIRST: BAD, SECOND: "No"}, "all/b.csv").parent
    assert "their text in different columns" in refusal(load, folder)
    assert len(load(folder, text_column=[FIRST, SECOND])) == 48


def test_a_sheet_of_notes_is_not_read_beside_one_that_names_its_text(calamine, write):
    sheets = [[["n", name], *enumerate(texts)] for name, texts in (("Remark", BAD), ("text", GOOD))]
    with pytest.warns(Notice, match="Sheet1"):
        assert load(write("a.xlsx", as_workbook(*sheets))).text.tolist() == GOOD


QUALTRICS = [["StartDate", "Progress", "Q1", "Q2"], ["Start Date", "Progress", FIRST, SECOND]]
IMPORT_IDS = [f'{{"ImportId":"{name}"}}' for name in QUALTRICS[0]]


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize(
    ("headers", "questions"),
    [
        ([*QUALTRICS, IMPORT_IDS], [FIRST, SECOND]),
        ([*QUALTRICS, ["", *IMPORT_IDS[1:]]], [FIRST, SECOND]),
        (QUALTRICS, [FIRST, SECOND]),
        ([QUALTRICS[0], ["Start Date", "Progress", "Why?", "Why?"]], ["Why? (Q1)", "Why? (Q2)"]),
        ([["V1", "V2", "Q1", "Q2"], ["ResponseID", "Finished", FIRST, SECOND]], [FIRST, SECOND]),
        (
            [["Start Date", "Age", FIRST, SECOND], ["", "Response", *["Open-Ended Response"] * 2]],
            [FIRST, SECOND],
        ),
        (
            [["Respondent ID", "Collector ID", "Why?", ""], ["", "", "For", "Against"]],
            ["Why? - For", "Why? - Against"],
        ),
    ],
)
def test_the_headers_of_survey_tools(write, request, name, headers, questions):
    if name == "a.xlsx":
        request.getfixturevalue("calamine")
    rows = [*headers, *(["2023-01-13", "100", *answers] for answers in zip(GOOD, BAD, strict=True))]
    docs = load(write(name, as_csv(rows) if name == "a.csv" else as_workbook(rows)))
    assert len(docs) == 24
    assert docs.question[:2].to_dict() == dict(zip(["0/1", "0/2"], questions, strict=True))


def test_an_old_qualtrics_export_names_its_dates_in_its_second_row(write):
    codes, own = [f"V{n}" for n in range(1, 11)], ["ResponseID", *"abcdefgh", "StartDate"]
    docs = load(write("a.csv", as_csv([[*codes, "Q1"], [*own, FIRST], [*range(9), "2017-07-18", GOOD[0]]])))
    assert docs[["StartDate", "text"]].to_numpy().tolist() == [["2017-07-18", GOOD[0]]]


@pytest.mark.parametrize("wanted", ["Q2", SECOND])
def test_a_question_is_named_by_its_code_or_its_wording(write, wanted):
    path = write("a.csv", as_csv([*QUALTRICS, ["2023-01-13", "100", GOOD[0], BAD[0]]]))
    assert load(path, text_column=wanted).text.tolist() == BAD[:1]


@pytest.mark.parametrize(
    ("rows", "n_docs"),
    [
        ([["Who", "Answer"], *enumerate(GOOD)], 12),
        ([["Who", "Answer"], *enumerate(GOOD[:3])], 1),
        ([["Who", "Answer"], *enumerate(THINGS)], 1),
        ([[f"Verse {n}", text] for n, text in enumerate(GOOD)], 1),
    ],
)
def test_a_text_file_with_tabs_is_a_table_if_it_has_names_and_prose(write, rows, n_docs):
    assert len(load(write("a.txt", as_csv(rows, "\t")))) == n_docs


def test_real_reviews_need_no_option(shared):
    path = shared / "data" / "alexa_reviews.tsv"
    pd.testing.assert_frame_equal(load(path), load(path, text_column="verified_reviews"))


def test_a_question_mark_on_a_choice_makes_no_survey(table):
    docs = load(table({"description": GOOD, "Resolved?": "yes", "Notes from the agent": BAD}))
    assert docs.text.tolist() == GOOD


def test_a_full_column_of_short_comments_is_read_beside_a_question(table):
    docs = load(table({"comment": ["Too slow", "Rude staff"] * 6, FIRST: GOOD}))
    assert docs.question.value_counts().to_dict() == {"comment": 12, FIRST: 12}


def test_a_question_is_read_though_most_say_no(table):
    good = [f"{text} on day {n}" for n, text in enumerate(GOOD * 5)]
    docs = load(table({FIRST: good, SECOND: BAD + ["No"] * 48, "Again?": BAD[:2] + ["Yes"] * 58}))
    assert set(docs.question) == {FIRST, SECOND}


@pytest.mark.parametrize(("titles", "n_docs"), [(THINGS, 36), (["Dr", "Ms"] * 6, 24)])
def test_a_title_beside_several_answers_is_one_of_them(table, titles, n_docs):
    docs = load(table({"title": titles, "pros": GOOD, "cons": BAD}))
    assert (len(docs), docs.text.iloc[0]) == (n_docs, "boiler" if n_docs == 36 else GOOD[0])


def test_papers_with_few_abstracts_are_their_titles(table):
    docs = load(table({"title": THINGS, "abstract": GOOD[:1] + [""] * 11, "Affiliations": BAD}))
    assert docs.text.str.split("\n").str[0].tolist() == THINGS
