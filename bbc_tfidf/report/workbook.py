"""Tables as the sheets of an Excel workbook, in which text stays text."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

import pandas as pd
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

MOST_ROWS = 1_048_575
"""Excel's limit, less the header."""
LONGEST_CELL = 32_767
NARROWEST, WIDEST = 8, 70
ROWS_MEASURED = 2000


def write_workbook(path: Path, sheets: Mapping[str, pd.DataFrame]) -> None:
    """Each sheet has a frozen header with filters, and columns that fit. None may have over `MOST_ROWS`."""
    options = {"constant_memory": True, "tmpdir": path.parent, "remove_timezone": True, "use_zip64": True}
    try:
        with Workbook(path, options) as book:
            # A fixed date keeps two reports of one corpus the same, byte for byte.
            book.set_properties({"created": datetime(2000, 1, 1)})
            for name, table in sheets.items():
                _write_sheet(book, name, table)
    except FileCreateError as error:
        raise error.args[0] from None


def _write_sheet(book: Workbook, name: str, table: pd.DataFrame) -> None:
    sheet, bold = book.add_worksheet(name), book.add_format({"bold": True, "bottom": 1})
    # With the format for text, a cell stays text even when someone edits it.
    text, day = book.add_format({"num_format": "@"}), book.add_format({"num_format": "yyyy-mm-dd"})
    styles = {"f": book.add_format({"num_format": "0.00"}), "M": day}

    def write_text(row: int, column: int, value: Any) -> None:
        value = str(value)
        value = value if len(value) <= LONGEST_CELL else value[: LONGEST_CELL - 1] + "…"
        if value.startswith("<r>"):  # XlsxWriter would take this for markup of its own.
            sheet.write_rich_string(row, column, value[0], value[1], value[2:])
        elif value:
            sheet.write_string(row, column, value, text if len(value) < 256 else None)

    def write_date(row: int, column: int, value: Any) -> None:
        if value.year < 1900:  # Excel has no earlier dates.
            write_text(row, column, value.date().isoformat())
        else:
            sheet.write_datetime(row, column, value.to_pydatetime())

    writers = []
    for column, (header, values) in enumerate(table.items()):
        kind = values.dtype.kind
        # Excel keeps only 15 digits of a number.
        is_number = kind in "iuf" and not (values.abs() >= 1e15).any()
        writers.append(write_date if kind == "M" else sheet.write_number if is_number else write_text)
        widths = values[:ROWS_MEASURED].astype("str").str.len() if kind not in "fM" else pd.Series([10])
        width = max(NARROWEST, len(str(header)) + 3, int(widths.quantile(0.95)) if widths.any() else 0)
        sheet.set_column(column, column, min(width + 2, WIDEST), styles.get(kind))
        sheet.write_string(0, column, str(header).replace("<r>", "< r>"), bold)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table), table.shape[1] - 1)
    for row, values in enumerate(table.astype(object).where(table.notna(), None).to_numpy().tolist(), 1):
        for column, value in enumerate(values):
            if value is not None:
                writers[column](row, column, value)
