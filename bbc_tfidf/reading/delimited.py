"""CSV and TSV. Arrow's parser forgives a stray quote by merging rows, so their shape is checked first."""

import csv
import re
from contextlib import suppress
from typing import NamedTuple

import pyarrow as pa
import pyarrow.csv

from bbc_tfidf.reading import limits
from bbc_tfidf.reading.columns import Columns
from bbc_tfidf.reading.limits import Unreadable

QUOTED = r'"[^"]*(?:""[^"]*)*"'
QUOTED_CELL = r'"[^"\t\n]*(?:""[^"\t\n]*)*"'
ROWS_SEARCHED, BYTES_SEARCHED = 30, 120_000


class Layout(NamedTuple):
    """How a table's lines are cut, and where its rows start."""

    delimiter: str
    width: int
    names: list[str] | None
    first_line: bytes
    start: int


def find_layout(data: bytes, columns: Columns, delimiters: str = ",\t;|") -> Layout | None:
    """By the delimiter that gives the most usual names, or else the most even rows. None if it is blank."""
    lines, best, layout = data[:BYTES_SEARCHED].splitlines(keepends=True), None, None
    for delimiter in delimiters:
        reader = csv.reader((line.decode(errors="ignore") for line in lines), delimiter=delimiter)
        rows: list[list[str]] = []
        places, before = [], 0
        with suppress(csv.Error):
            while len(rows) < ROWS_SEARCHED and (row := next(reader, None)) is not None:
                if "".join(row).strip(' \t,;|"'):
                    rows.append([cell.strip() for cell in row])
                    places.append((before, reader.line_num))
                before = reader.line_num
        if rows:
            first, names = columns.header(rows)
            width, (top, below) = len(rows[first]), places[first]
            even = sum(len(row) == width for row in rows[first:]) * (width > 1)
            # Commas in a column of sentences do not make it several columns.
            if names is None and even < 0.8 * len(rows[first:]) and width > 1 and layout:
                continue
            known = len(columns.roles_named(names or []))
            score = (bool(known) and width > 1, known and -top, known, even, width)
            if best is None or score > best:
                start = sum(map(len, lines[: below if names else top]))
                best, layout = score, Layout(delimiter, width, names, lines[top], start)
    return layout


def read_delimited(data: bytes, layout: Layout) -> pa.Table:
    """The rows of UTF-8 data whose lines end in \\n, with every value a string."""
    mark, above, rows = layout.delimiter, data.count(b"\n", 0, layout.start), data[layout.start :]
    is_spaced = f"{mark} ".encode() in re.sub(QUOTED.encode(), b"", layout.first_line)
    if layout.names and is_spaced and mark != "\t":
        # A header with spaces after its delimiters has rows like it, and they hide the opening quotes.
        rows = re.sub(rf"(?<![^{mark}\n]) *({QUOTED})?".encode(), rb"\1", rows)
    quoted, places = _is_quoted(rows, layout, above), list(map(str, range(layout.width)))
    longest = limits.DOCUMENT_BYTES + limits.MB  # No row may be longer than a block.
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(rows or b"\n"),
            pyarrow.csv.ReadOptions(column_names=places, block_size=longest, use_threads=False),
            pyarrow.csv.ParseOptions(
                delimiter=mark,
                quote_char=quoted and '"',
                newlines_in_values=quoted,
                invalid_row_handler=lambda row: "error" if row.text.strip(f' \t"{mark}') else "skip",
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(places, pa.large_string()), check_utf8=False
            ),
        )
    except pa.ArrowInvalid:
        limits.check_document(len(rows))
        raise


def _is_quoted(data: bytes, layout: Layout, lines_above: int) -> bool:
    """Whether `"` encloses fields or is only text. Rows that fit neither way are refused."""
    mark = layout.delimiter
    bare, blank = f"[^{mark}\\n]*", f'(?:[ \\t{mark}]|"")*'

    def misfit(field: str) -> int:
        """The line of the first row that lacks such a field for each column, or 0."""
        # Short runs of rows keep `re`'s stack small.
        row, start = f"(?:{field}[{mark}]){{{layout.width - 1}}}{field}", 0
        rows = re.compile(rf"(?:(?:{row}|{blank})(?:\n|\Z)){{1,100}}".encode())
        while start < len(data) and (run := rows.match(data, start)):
            start = run.end()
        return lines_above + data.count(b"\n", 0, start) + 1 if start < len(data) else 0

    fault = misfit(f'(?:{QUOTED}|(?!"){bare})')
    # Tab-separated files are often written with no quoting at all, a row to a line.
    if mark == "\t" and not (layout.names and layout.first_line.startswith(b'"')):
        if line_fault := misfit(bare):
            fault = fault and max(fault, line_fault)
        elif fault:
            return False
        elif layout.width > 1 and (joint := misfit(f'(?:{QUOTED_CELL}|(?!"){bare})')):
            # Both ways fit, with different rows. A text may have one tab on every line, but hardly two.
            if layout.width > 2:
                return False
            raise Unreadable(
                f"the quote at line {joint:,} may open a text of several lines, or be part of it"
            )
    if fault:
        raise Unreadable(
            f"the row at line {fault:,} has a stray quote, or not {layout.width} field(s). A field that "
            f"holds {mark!r}, a quote or a line break must be in quotes, with the quotes inside it doubled"
        )
    return True
