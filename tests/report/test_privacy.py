"""A report gets passed on. It holds no running text, and no name that its maker may not know of."""

import zipfile
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

import bbc_tfidf as bt
from bbc_tfidf.base.arrays import strings
from bbc_tfidf.text.headlines import headlines_of
from tests.cli.harness import SAMPLE, files, ok, refused, tree

OUT = Path("out")
MORE = "It rained all day, and so we stayed at home. " * 8
POSTS = ["My manager says that I will be dismissed on Friday.", "write to me about the refund", "It is fine"]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rank(source, *options):
    if isinstance(source, dict):
        pd.DataFrame(source).to_csv(source := "in.csv", index=False)
    return ok("rank", source, "--clouds", "none", "--out", OUT, *options)


def holding(text):
    """The report's files that hold it, once they are unpacked."""

    def unpacked(name, data):
        if name.endswith(".xlsx"):
            with zipfile.ZipFile(OUT / name) as book:
                return b"".join(map(book.read, book.namelist()))
        return repr(pq.read_table(OUT / name).to_pydict()).encode() if name.endswith(".parquet") else data

    return {name for name, data in files(OUT).items() if text.encode() in unpacked(name, data)}


@pytest.mark.parametrize(
    ("line", "rest", "is_headline"),
    [
        ("Rain stops play", "\n\nIt fell.", True),
        ("Rain stops play", "\n \nIt fell.", True),
        ("Rain stops play", f"\n{MORE}", True),
        ("Is this the end?", "\n\nNo.", True),
        ("eBay buys Acme Inc.", "\n\nIt paid.", True),
        ("Calif. Voters Say No", "\n\nThey did.", True),
        ("ACME CORP <ACM> SETS QUARTERLY", "\n  Qtly div 10 cts\n  Pay April 15", True),
        ("ACME CORP <ACM> 3RD QTR NET", "\n  shr 10 cts vs 9 cts", True),
        ("Rain stops play", "", False),
        ("Rain stops play", "\n\n", False),
        ("I was dismissed.", f"\n\n{MORE}", False),
        ("Dear Ann,", f"\n\n{MORE}", False),
        ("Pay is low", "\nHours are long", False),
        ("I WAS DISMISSED", "\nAND NOBODY HELPED", False),
        ("I WAS DISMISSED AND " * 7, "\nNobody helped", False),
        ("I was dismissed. Nobody helped me", f"\n\n{MORE}", False),
        ("so they sent me home", f"\n\n{MORE}", False),
        ("меня уволили", f"\n\n{MORE}", False),
        ("At dawn we", f"\nwent home. {MORE}", False),
        (
            "When I went to see the doctor, Dr",
            "\nAmes told me that it had come back\n" * 9,
            False,
        ),
        ("On and " + "on and " * 60, "\n\nThe end.", False),
    ],
)
def test_the_shape_of_a_headline(line, rest, is_headline):
    assert headlines_of(strings([line + rest])).to_pylist() == [line if is_headline else ""]


def test_no_file_holds_a_post_unless_the_texts_are_asked_for():
    rank({"text": POSTS})
    assert [holding(post[:20]) for post in POSTS] == [set()] * 3
    assert bt.read_report(OUT).documents["title"].tolist() == [""] * 3
    assert bt.load("in.csv")["title"].tolist() == POSTS
    rank({"text": POSTS}, "--with-text")
    assert holding(POSTS[0]) >= {"documents.parquet", "report.xlsx", "page/texts-0.js"}


def test_a_title_that_the_source_gives_is_always_kept():
    titles = ["Great kettle.", "Five stars", "Agenda:", "Boils fast.", ""]
    rank({"title": titles, "text": ["It boils.", "", "Cheap and quiet.", "Boils fast.", POSTS[0]]})
    assert bt.read_report(OUT).documents["title"].tolist() == titles
    for title in titles[:-1]:
        assert holding(title) >= {"documents.parquet", "top_terms.parquet", "report.xlsx", "page/cards-0.js"}
    assert not holding(POSTS[0][:20])


@pytest.mark.parametrize(("n_posts", "title"), [(3, "I was bullied at work"), (6, ""), (30, "")])
def test_among_many_answers_the_shape_of_a_headline_is_chance(n_posts, title):
    rank({"text": [f"I was bullied at work\n\n{MORE}", *POSTS * (n_posts // 3)]}, "--tables-only")
    assert bt.read_report(OUT).documents["title"].iloc[0] == title


def test_a_mail_with_no_subject_is_not_named_by_its_body():
    mails = [f"Subject: Rain {n}\n\n{MORE}" for n in range(12)] + ["Subject:\n\nI am off sick\n\nSam"]
    Path("in.mbox").write_text("".join(f"From a@b Mon Jan  4 10:00:00 2021\n{mail}\n\n" for mail in mails))
    rank("in.mbox")
    assert (bool(holding("Rain 11")), holding("I am off sick")) == (True, set())


def test_a_wire_story_keeps_its_headline_in_any_company():
    wires = ["ACME CORP <ACM> SETS QUARTERLY\nQtly div 10 cts\nPay April 15", "TIN PRICES FALL\n  Tin fell."]
    rank({"text": [*wires, "I WAS DISMISSED\nNobody helped.", *POSTS * 10]}, "--tables-only")
    titles = bt.read_report(OUT).documents["title"].tolist()
    assert titles[:3] == ["ACME CORP <ACM> SETS QUARTERLY", "TIN PRICES FALL", ""]


def test_the_page_counts_hidden_files_and_attachments_and_does_not_name_them():
    mail = "Subject: Moon\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nIt rose.\n--b\n"
    mail += 'Content-Type: image/png\nContent-Disposition: attachment; filename="biopsy.png"\n\nx\n--b--\n'
    source = tree(Path("in"), {"a": "Sun", "b": "Tide", ".divorce": "x", ".debts": "x"})
    (source / "m.eml").write_text(mail)
    (source / "torn.pdf").write_text("%PDF-")
    rank(source)
    assert holding("divorce") == holding("biopsy") == {"run.json"}
    assert holding("torn.pdf") == {"run.json", "index.html"}
    assert holding('["2 files","hidden"]') == holding('["1 file","attached to a mail"]') == {"index.html"}


def test_the_summary_and_run_json_name_the_columns():
    table = {"ID": ["a", "b"], "Topic": ["x", "y"], "Body": POSTS[:2], "Sent": ["2021-04-03", "2021-05-03"]}
    printed = rank(table | {"Closed": ["03/04/22", "03/05/22"]}, "--tables-only").out
    assert "Columns: text 'Body', id 'ID', category 'Topic', date 'Sent'\n" in printed
    used = {"text": "Body", "id": "ID", "category": "Topic", "title": None, "date": "Sent"}
    assert bt.read_report(OUT).run["columns"] == used
    rank("in.csv", "--tables-only", "--date-column", "Closed", "--date-order", "mdy", "--reference", SAMPLE)
    assert bt.read_report(OUT).run["columns"] == used | {"date": "Closed"}
    assert bt.read_report(OUT).documents["date"].astype(str).tolist() == ["2022-03-04", "2022-03-05"]


def test_work_that_was_saved_in_the_workbook_is_not_replaced():
    rank({"text": POSTS})
    pd.DataFrame({"notes": ["mine"]}).to_excel(OUT / "report.xlsx")
    mine = (OUT / "report.xlsx").read_bytes()
    assert "report.xlsx" in refused("rank", "in.csv", "--out", OUT)
    rank("in.csv", "--tables-only")
    assert (OUT / "report.xlsx").read_bytes() == mine
