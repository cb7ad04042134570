"""Which of a source's columns reach a report."""

import pandas as pd
import pytest

import bbc_tfidf as bt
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
