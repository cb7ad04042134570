"""Which of a source's columns reach a report."""

import pandas as pd
import pytest

import bbc_tfidf as bt
from bbc_tfidf.reading.dates import with_dates
from bbc_tfidf.reading.documents import COLUMNS
from bbc_tfidf.report.columns import ExtraColumns
from bbc_tfidf.report.settings import Settings
from tests.cli.harness import files, ok, tree


def documents(tmp_path, source, *options):
    notes = ok("rank", source, "--tables-only", "--out", tmp_path / "out", *options).err
    return bt.read_report(tmp_path / "out").documents.iloc[:, 5:], notes


@pytest.fixture
def table(tmp_path):
    def write(**columns):
        pd.DataFrame({"text": ["moon", "sun"], **columns}).to_parquet(tmp_path / "in.parquet")
        return tmp_path / "in.parquet"

    return write


def test_dates_go_in_and_other_columns_only_when_asked(table, tmp_path):
    source = table(
        Published=["25/03/2021", "01/04/2021"], email=["SECRET", None], length=[7, 8], tags=[[1], []]
    )
    described, _ = documents(tmp_path, source)
    assert described.to_dict("list") == {"date": list(pd.to_datetime(["2021-03-25", "2021-04-01"]))}
    assert not any(b"SECRET" in data for data in files(tmp_path / "out").values())
    described, _ = documents(tmp_path, source, "--keep-columns")
    assert list(described) == ["date", "Published", "email", "length_", "tags"]
    assert described.loc["0", ["email", "length_"]].tolist() == ["SECRET", 7]


def test_fields_go_in(tmp_path):
    source = tree(tmp_path / "in", {"1789-Ash": "moon", "1801-Birch": "sun"})
    described, _ = documents(tmp_path, source, "--fields", "{date}-{speaker}")
    assert (described["date"].dt.year.tolist(), described["speaker"].tolist()) == (
        [1789, 1801],
        ["Ash", "Birch"],
    )


def test_dates_that_could_be_either_way_round_are_not_guessed(table, tmp_path):
    described, notes = documents(tmp_path, table(date=["03/04/2021", "05/06/2021"]))
    assert (list(described), "either way round" in notes) == ([], True)


@pytest.mark.parametrize("values", [["Monday", "Friday"], [None, None], [[1], [2, 3]]])
def test_a_column_that_only_sounds_like_dates(table, tmp_path, values):
    described, notes = documents(tmp_path, table(day=values))
    assert (list(described), notes) == ([], "")


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("date_of_birth", [22000, 31000]),
        ("deadline", ["14/03/1961", "02/11/1984"]),
        ("hired", pd.to_datetime(["1961-03-14", "1984-11-02"])),
    ],
)
def test_dates_of_something_else_are_named_and_left_out(table, tmp_path, name, values):
    described, notes = documents(tmp_path, table(**{name: values}))
    assert (list(described), f"'{name}'" in notes, "--date-column" in notes) == ([], True, True)
    assert "1961" not in notes


def test_an_unusable_date_is_not_the_reports(table, tmp_path):
    described, notes = documents(tmp_path, table(date=["soon", "later"]), "--keep-columns")
    assert (list(described), "'date' holds no dates" in notes) == (["date_"], True)


def settle(*parts, column=None):
    settings = Settings(source="", reading={"date_column": column}, keep_columns=True)
    parts = [with_dates(pd.DataFrame(dict.fromkeys(COLUMNS, "") | part), column, None) for part in parts]
    return ExtraColumns.merge([ExtraColumns.of(part, settings) for part in parts]).settled("en"), parts[0]


def test_a_named_column_is_read_whatever_it_is_called():
    described, docs = settle({"time": [44289], "date": ["2000"]}, column="time")
    assert (described.date_column, described.columns(docs)["date"][0].year) == ("time", 2021)


def test_a_named_column_with_no_dates_is_not_replaced_by_another():
    with pytest.warns(bt.Notice, match="'day' holds no dates"):
        described, docs = settle({"day": ["Monday"], "date": ["2000"]}, column="day")
    assert (described.date_column, list(described.columns(docs))) == (None, ["day", "date_"])


def test_a_named_column_that_no_file_has_is_not_called_badly_written():
    with pytest.warns(bt.Notice, match="No document has a value in a column called 'seen'"):
        settle({"text": ["Rain."]}, column="seen")


def test_parts_add_up_their_documents_and_agree_on_the_column():
    described, _ = settle({"year": [1999]}, {"sent": ["2021-04-03 10:00"]}, {"sent": ["2021-04-03"] * 2})
    assert (described.date_column, described.n_docs.to_dict()) == ("sent", {"2021-04-03": 3})


def test_a_stray_date_sets_neither_trends_nor_the_page(tmp_path):
    dates = ["1900-01-01", *pd.date_range("2022-01-03", periods=120, freq="6D").astype(str)]
    texts = [f"The {'outage' if i > 60 else 'invoice'} at the depot." for i in range(len(dates))]
    docs = pd.DataFrame({"date": dates, "text": texts})
    docs.to_csv(tmp_path / "in.csv", index=False)
    notes = ok("rank", tmp_path / "in.csv", "--clouds", "0", "--out", tmp_path / "out").err
    with pytest.warns(bt.Notice, match=r"1900-01-01\. The documents that have them \(1\)"):
        trends = bt.trends(bt.preprocess(docs))
    assert (trends.attrs["every"], trends.loc["outag", "change"] > 0) == ("month", True)
    assert bt.read_report(tmp_path / "out").trends["change"].tolist() == trends["change"].tolist()
    page = (tmp_path / "out" / "index.html").read_text("utf-8").replace('": "', '":"')
    assert (notes.count("1900-01-01"), "lie far from" in page, '"first":"2022-01-03"' in page) == (
        1,
        True,
        True,
    )
