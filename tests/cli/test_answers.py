from pathlib import Path

import pandas as pd
import pytest

import bbc_tfidf as bt
from bbc_tfidf.report.columns import ExtraColumns
from bbc_tfidf.report.settings import Settings
from tests.cli.harness import ok, one_line, run
from tests.reading.test_surveys import BAD, FIRST, GOOD, QUALTRICS, SECOND, as_csv


def report(source, *options):
    printed = ok("rank", source, "--tables-only", "--out", "out", *options).out
    return printed, bt.read_report("out")


def test_a_report_has_each_answers_question_and_date():
    rows = [[f"2023-01-{n + 1:02}", "100", GOOD[n], BAD[n]] for n in range(12)]
    Path("a.csv").write_bytes(as_csv([*QUALTRICS, *rows]).encode())
    printed, saved = report("a.csv")
    assert "Columns: text 'Q1, Q2', date 'StartDate'" in printed
    assert saved.run["columns"]["text"] == "Q1, Q2"
    assert saved.documents.loc["1/2", ["question", "date"]].tolist() == [SECOND, pd.Timestamp("2023-01-02")]
    assert "0/2" in ok("search", "a.csv", "mends boiler", "--text-column", "Q1", "--text-column", "Q2").out


def test_a_report_refuses_tables_that_disagree():
    Path("all").mkdir()
    for name, question in (("a", FIRST), ("b", SECOND)):
        pd.DataFrame({"n": 1, question: GOOD}).to_csv(f"all/{name}.csv", index=False)
    assert "different columns" in one_line(run("rank", "all", "--tables-only"))


def test_a_tables_own_question_and_mail_are_not_kept():
    pd.DataFrame({"text": GOOD, "question": BAD, "mail": "a@example.org"}).to_csv("a.csv", index=False)
    assert not {"question", "mail"} & set(report("a.csv")[1].documents)


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({}, "mail"),
        ({"split": "turn"}, "mail speaker"),
        ({"with_text": True}, "mail sender recipients thread speaker"),
        ({"with_text": True, "split": "turn"}, "mail sender recipients thread speaker"),
        ({"keep_columns": True}, "mail sender recipients thread speaker age"),
    ],
)
def test_people_are_kept_only_when_asked_for(options, kept):
    names = ["category", "title", "text", "mail", "sender", "recipients", "thread", "speaker", "age"]
    docs = pd.DataFrame([dict.fromkeys(names, "x")])
    assert set(ExtraColumns.of(docs, Settings(source="a", **options), ["mail"]).types) == set(kept.split())
