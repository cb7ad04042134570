"""CSV and TSV. Arrow's parser forgives a stray quote by merging rows, so their shape is checked first."""

import re

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from bbc_tfidf.errors import InputError
from bbc_tfidf.reading import limits
from bbc_tfidf.reading.columns import Columns
from bbc_tfidf.reading.header import Header, find_header

QUOTED = r'"[^"]*(?:""[^"]*)*"'
QUOTED_CELL = r'"[^"\t\n]*(?:""[^"\t\n]*)*"'


def read_delimited(data: bytes, columns: Columns, name: str) -> pa.Table:
    r"""Every row of UTF-8 data whose lines end in \n, with every value a string.

    >>> read_delimited(b"My news\nid;Text\n007;NA\n;\n", Columns(), "a.csv").to_pylist()
    [{'id': '007', 'Text': 'NA'}]
    """
    header = find_header(data, columns, name)
    if header.delimiter != "\t" and f"{header.delimiter} " in header.line:
        # A header with spaces after its delimiters has rows like it, and they hide the opening quotes.
        data = re.sub(rf"(?<![^{header.delimiter}\n]) *({QUOTED})?".encode(), rb"\1", data)
        header = find_header(data, columns, name)
    # A header that names no text explains more than the first row that does not fit it.
    columns.find(header.names, name)
    quoted = _is_quoted(data, header, name)
    if header.end >= len(data):
        return pa.table({})
    places = [str(place) for place in range(len(header.names))]
    table = pyarrow.csv.read_csv(
        pa.BufferReader(pa.py_buffer(data)[header.end :]),
        # No row may be longer than a block.
        pyarrow.csv.ReadOptions(
            column_names=places, block_size=limits.DOCUMENT_BYTES + limits.MB, use_threads=False
        ),
        pyarrow.csv.ParseOptions(
            delimiter=header.delimiter,
            quote_char=quoted and '"',
            newlines_in_values=quoted,
            invalid_row_handler=lambda row: "error" if row.text.strip(f' \t"{header.delimiter}') else "skip",
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(places, pa.large_string()), check_utf8=False),
    )
    return _without_padding(table.rename_columns(header.names))


def _is_quoted(data: bytes, header: Header, name: str) -> bool:
    """Whether `"` encloses fields or is only text. Rows that fit neither way are refused."""
    bare = f"[^{header.delimiter}\\n]*"

    def misfit(field: str) -> int | None:
        return _first_misfit(data, _rows(header, field), header.end)

    fault = misfit(f'(?:{QUOTED}|(?!"){bare})')
    # Tab-separated files are often written with no quoting at all, a row to a line.
    if header.delimiter == "\t" and not header.line.startswith('"'):
        if (line_fault := misfit(bare)) is not None:
            fault = fault and max(fault, line_fault)
        elif fault is not None:
            return False
        elif len(header.names) > 1 and (joint := misfit(f'(?:{QUOTED_CELL}|(?!"){bare})')) is not None:
            # Both ways fit, with different rows. A text may have one tab on every line, but hardly two.
            if len(header.names) > 2:
                return False
            raise InputError(
                f"The quote at line {_line(data, joint):,} of {name!r} may open a text of several lines, "
                "or be part of the text. Save the table as CSV or JSON Lines."
            )
    if fault is not None:
        raise InputError(
            f"The row at line {_line(data, fault):,} of {name!r} has a stray quote, or not the header's "
            f"{len(header.names)} field(s). Put any field that holds {header.delimiter!r}, a quote or "
            "a line break in quotes, and double the quotes inside it."
        )
    return True


def _line(data: bytes, place: int) -> int:
    return data.count(b"\n", 0, place) + 1


def _rows(header: Header, field: str) -> re.Pattern[bytes]:
    """A run of rows that are blank or have a field for each column. Short runs keep `re`'s stack small."""
    row = f"(?:{field}[{header.delimiter}]){{{len(header.names) - 1}}}{field}"
    blank = f'(?:[ \\t{header.delimiter}]|"")*'
    return re.compile(rf"(?:(?:{row}|{blank})(?:\n|\Z)){{1,100}}".encode())


def _first_misfit(data: bytes, rows: re.Pattern[bytes], start: int) -> int | None:
    while start < len(data):
        if not (run := rows.match(data, start)):
            return start
        start = run.end()
    return None


def _without_padding(table: pa.Table) -> pa.Table:
    """Without the empty rows and columns that spreadsheets leave, or the headers of files joined on."""
    blank = [pc.or_(pc.equal(pc.binary_length(cells), 0), pc.utf8_is_space(cells)) for cells in table.columns]
    names = table.column_names
    empty, again = pa.scalar(True), pa.scalar(len(names) > 1)
    for name, cells, is_blank in zip(names, table.columns, blank, strict=True):
        empty, again = pc.and_(empty, is_blank), pc.and_(again, pc.equal(cells, name))
    table = table.select([i for i, name in enumerate(names) if name or not pc.all(blank[i]).as_py()])
    padding = pc.or_(empty, again)
    return table.filter(pc.invert(padding)) if pc.any(padding).as_py() else table
