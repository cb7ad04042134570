"""The workbook, as another library reads it."""

import openpyxl
import pandas as pd

from bbc_tfidf.report.workbook import write_workbook


def test_text_stays_text(tmp_path):
    texts = ["=1+1", "007", "3-0", "<r><t>x</t></r>", "http://example.org/a", " café ", "TRUE"]
    write_workbook(tmp_path / "a.xlsx", {"Sheet": pd.DataFrame({"=title": [*texts, "x" * 40_000]})})
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx")["Sheet"]
    cells = sheet["A"]
    assert [cell.value for cell in cells] == ["=title", *texts, "x" * 32_766 + "…"]
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None)}
    assert sheet.freeze_panes == "A2"
    assert [path.name for path in tmp_path.iterdir()] == ["a.xlsx"]


def test_numbers_and_dates_that_excel_cannot_hold_become_text(tmp_path):
    table = {
        "date": pd.to_datetime(["1789-04-30", "2021-01-20", None]),
        "id": [2**62 + 1, 1, 2],
        "share": [0.5, None, 2],
        "a long name for a column": ["a", "b", None],
    }
    write_workbook(tmp_path / "a.xlsx", {"Sheet": pd.DataFrame(table), "Empty": pd.DataFrame(table)[:0]})
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx")["Sheet"]
    assert list(sheet.values)[1:] == [
        ("1789-04-30", str(2**62 + 1), 0.5, "a"),
        (pd.Timestamp("2021-01-20"), "1", None, "b"),
        (None, "2", 2, None),
    ]
    assert sheet.column_dimensions["D"].width > len("a long name for a column")
