"""Table files as Arrow tables, a span at a time.

The spans depend on the file alone, so a source reads the same however they are shared out.
"""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import reduce
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import IO, Any, NamedTuple
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.reading import limits
from bbc_tfidf.reading.columns import numbered, second_header
from bbc_tfidf.reading.delimited import ROWS_SEARCHED, find_layout, read_delimited
from bbc_tfidf.reading.documents import as_text, rows_as_documents, without_surrogates
from bbc_tfidf.reading.files import READ_ERRORS, File, open_file, read_all
from bbc_tfidf.reading.formats import split_name
from bbc_tfidf.reading.json import json_records
from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.prose import is_sentence
from bbc_tfidf.reading.reader import HEAD_BYTES, Options, Reading
from bbc_tfidf.reading.sheets import cell_name, check_sheets

# A whole row group read as one array needs several times its size while the array grows.
PARQUET_BATCH_ROWS = 2048
USUAL_RATIO = 3
FAULTS = (*READ_ERRORS, pa.ArrowException)
FEWEST_ROWS = 5
NO_HEADER = {b"header": b"none"}


class Span(NamedTuple):
    """A table file, or a run of its row groups (Parquet) or bytes (JSON Lines)."""

    file: File
    kind: str
    n_bytes: int
    run: range | None = None
    n_rows: int = 0
    """Known beforehand only for Parquet."""

    @property
    def name(self) -> str:
        """What messages call it. Their line and row numbers count from the start of the run."""
        unit = "row group" if self.kind == "parquet" else "byte"
        start = self.run.start if self.run else 0
        return f"{self.file.name}, from {unit} {start}" if start else self.file.name


def spans_of(file: File, kind: str) -> list[Span]:
    """A file on disk in spans of a block or so, each with an estimate of its size unpacked."""
    with open_file(file, None) as stream:
        if file.n_bytes < 100 and not stream.read(100).strip():
            return []
        if not stream.seekable():
            with open(file.location, "rb") as packed:  # noqa: PTH123
                packed.seek(-4, io.SEEK_END)
                # A gzip ends with its size, but only modulo 4 GB, and with any number if it is cut short.
                size = int.from_bytes(packed.read(), "little")
            plausible = file.n_bytes <= size <= limits.UNPACKED_RATIO * file.n_bytes
            return [Span(file, kind, size if plausible else USUAL_RATIO * file.n_bytes)]
        if kind == "parquet":
            from pyarrow.parquet import read_metadata

            metadata = read_metadata(file.location)
            groups = enumerate(map(metadata.row_group, range(metadata.num_row_groups)))
            rows = [(i, group.total_byte_size, group.num_rows) for i, group in groups if group.num_rows]
            runs = (zip(*run, strict=True) for run in limits.batches(rows, itemgetter(1), limits.BLOCK_BYTES))
            return [Span(file, kind, sum(sizes), range(i[0], i[-1] + 1), sum(ns)) for i, sizes, ns in runs]
        stream.seek(0)
        if kind not in ("json", "jsonl") or not _is_lines(stream.read(HEAD_BYTES)):
            return [Span(file, kind, file.n_bytes)]
        cuts = [0]
        while stream.seek(cuts[-1] + limits.BLOCK_BYTES) < file.n_bytes:
            stream.readline()
            # No span may be wholly blank.
            if not (line := next(filter(bytes.strip, stream), None)):
                break
            cuts.append(stream.tell() - len(line))
        return [Span(file, kind, b - a, range(a, b)) for a, b in pairwise([*cuts, file.n_bytes])]


def _is_lines(head: bytes) -> bool:
    """Whether each line is a record and each byte 10 a line end, which UTF-16 and indented JSON rule out."""
    return b"\0" not in head and bool(re.match(rb'[\xef\xbb\xbf\s]*\{ ?"(?:.*\}\s*\n\s*\{|[^\n\[]*\Z)', head))


def _parquet(stream: IO[bytes], span: Span, reading: Reading) -> Iterator[pa.Table]:
    from pyarrow.parquet import ParquetFile

    with ParquetFile(span.file.location if span.run else pa.BufferReader(read_all(stream))) as parquet:
        groups = span.run or range(parquet.num_row_groups)
        table = pa.Table.from_batches(parquet.iter_batches(PARQUET_BATCH_ROWS, groups), parquet.schema_arrow)
        before = sum(parquet.metadata.row_group(i).num_rows for i in range(groups.start))
    # The reader takes on trust that strings are UTF-8.
    table.validate(full=True)
    # pandas saves an index of evenly spaced numbers as a note, not as a column.
    for index in (table.schema.pandas_metadata or {}).get("index_columns", []):
        if isinstance(index, dict) and index["name"] and index["name"] not in table.column_names:
            numbers = range(index["start"], index["stop"], index["step"])[before : before + len(table)]
            if len(numbers) == len(table):
                table = table.append_column(str(index["name"]), [numbers])
    yield table


def _json(stream: IO[bytes], span: Span, reading: Reading) -> Iterator[pa.Table]:
    """Arrow's reader is not used: it turns text into dates, and refuses a column of mixed types."""
    if span.run:
        stream.seek(span.run.start)
    data = stream.read(len(span.run) if span.run else limits.BLOCK_BYTES)
    is_lines = span.run or _is_lines(data[:HEAD_BYTES])
    while data:
        if not span.run:
            data += stream.readline() if is_lines else read_all(stream)
        yield records_table(json_records(reading.decode(data)))
        data = b"" if span.run else stream.read(limits.BLOCK_BYTES)


def records_table(records: list[dict[str, Any]]) -> pa.Table:
    """A column for each key, in the values' own type if they share one, and else as strings."""
    columns = {}
    for key in dict.fromkeys(key for record in records for key in record) or ["text"]:
        values = [record.get(key) for record in records]
        try:
            column = pa.array(values, from_pandas=True)
        except (pa.ArrowException, OverflowError, UnicodeEncodeError, TypeError):
            spelled = (_spelled(value) for value in values)
            column = pa.array(map(without_surrogates, spelled), pa.large_string())
        columns[without_surrogates(key)] = column
    return pa.table(columns)


def _spelled(value: Any) -> str | None:
    if isinstance(value, str | datetime):
        return str(value)
    return None if value is None else json.dumps(value, default=str)


def _delimited(stream: IO[bytes], span: Span, reading: Reading) -> Iterator[pa.Table]:
    data = reading.decode(read_all(stream)).encode(errors="replace")
    # The first delimiter wins a tie, as in a table of one column.
    delimiters = ",\t;|" if re.search(r"(?i)\.csv\b", span.file.name) else "\t,;|"
    if layout := find_layout(data, reading.options.columns, delimiters):
        yield _named(read_delimited(data, layout), layout.names)


def _workbook(stream: IO[bytes], span: Span, reading: Reading) -> Iterator[pa.Table]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    check_sheets(data := read_all(stream))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
    except BaseException as error:
        # A panic in Rust is no Exception, and its class cannot be imported.
        if isinstance(error, CalamineError) or type(error).__name__ == "PanicException":
            raise Unreadable("damaged, or locked with a password") from None
        raise
    tables = {}
    for name, sheet in sheets.items():
        cells, (top, left) = sheet.to_python(), sheet.start or (0, 0)
        filled = [n for n, row in enumerate(cells) if row.count("") < len(row)]
        filled = [n for n in filled if any(map(str.strip, map(str, cells[n])))]
        # Alone in its row and column, and well below the rest, a cell is a slip and not a record.
        while len(filled) > 1 and filled[-1] - filled[-2] > ROWS_SEARCHED:
            column, *others = [i for i, cell in enumerate(cells[filled[-1]]) if cell != ""]
            if others or any(cells[n][column] != "" for n in filled[:-1]):
                break
            stray = cell_name(top + filled.pop() + 1, left + column + 1)
            reading.omit(f"{name}/{stray}", "a cell that is far outside the table")
        if rows := [[x if type(x) is str else as_text(x) for x in cells[n]] for n in filled]:
            start = [[cell.strip() for cell in row] for row in rows[:ROWS_SEARCHED]]
            first, header = reading.options.columns.header(start)
            columns = [pa.array(column)[first + bool(header) :] for column in zip(*rows, strict=True)]
            tables[name] = _named(pa.table(columns, names=numbered([""] * len(columns))), header)
    usual = [
        name for name, t in tables.items() if "text" in reading.options.columns.roles_named(t.column_names)
    ]
    for name, table in tables.items():
        # Beside a sheet that names its text, the prose of another is notes on it.
        aside = {b"aside": b""} if usual and name not in usual else {}
        yield table.replace_schema_metadata({**(table.schema.metadata or {}), b"sheet": name, **aside})


def _named(table: pa.Table, header: list[str] | None) -> pa.Table:
    """Without the empty rows and columns that spreadsheets leave, or the headers of files joined on."""
    names = header or [""] * table.num_columns
    blank = [pc.or_(pc.equal(pc.binary_length(cells), 0), pc.utf8_is_space(cells)) for cells in table.columns]
    padding = reduce(pc.and_, blank)
    if len(names) > 1:
        padding = pc.or_(padding, reduce(pc.and_, map(pc.equal, table.columns, names)))
    top = table[:ROWS_SEARCHED].filter(pc.invert(padding[:ROWS_SEARCHED]))[: 2 * bool(header)].to_pylist()
    names, wording, above = _survey_headers(names, [list(map(str.strip, row.values())) for row in top])
    for row in above:
        padding = pc.or_(
            padding, reduce(pc.and_, map(pc.equal, map(pc.utf8_trim_whitespace, table.columns), row))
        )
    fields = [
        f.with_name(name).with_metadata({"question": words})
        for f, name, words in zip(table.schema, numbered(names), wording, strict=True)
    ]
    table = pa.table(table.columns, schema=pa.schema(fields, None if header else NO_HEADER))
    table = table.select([i for i, name in enumerate(names) if name or not pc.all(blank[i]).as_py()])
    return table.filter(pc.invert(padding)) if pc.any(padding).as_py() else table


def _survey_headers(names: list[str], top: list[list[str]]) -> tuple[list[str], list[str], list[list[str]]]:
    """The names, the wording of the questions that they stand for, and the top rows that are headers too."""
    tool = second_header(names, top[0]) if top else None
    if top[1:] and any(cell.startswith(('{"ImportId"', "{'ImportId'")) for cell in top[1]):
        return names, top[0], top
    if tool == "Qualtrics":
        # Older exports call Qualtrics' own columns, its dates among them, V1 to V10.
        own = top[0][:10] if names[:10] == [f"V{n}" for n in range(1, 11)] else []
        return own + names[len(own) :], top[0], top[:1]
    if tool:
        # A question stands over the first of its columns, and the row below names each of its boxes.
        boxes = ["" if box in ("Response", "Open-Ended Response") else box for box in top[0]]
        questions: Iterator[str] = accumulate(names, lambda last, name: name or last)
        names = [" - ".join(filter(None, pair)) for pair in zip(questions, boxes, strict=True)]
    return names, [""] * len(names), top[: bool(tool)]


READERS = {"parquet": _parquet, "jsonl": _json, "json": _json, "delimited": _delimited, "workbook": _workbook}


def _read(stream: IO[bytes], span: Span, reading: Reading) -> Iterator[pa.Table]:
    try:
        yield from READERS[span.kind](stream, span, reading)
    except (*FAULTS, InputError, MemoryError, ImportError):
        raise
    except Exception as error:
        raise Unreadable(limits.fault(error)) from error


def tables_of(span: Span, reading: Reading, packed: zipfile.ZipFile | None) -> Iterator[pa.Table]:
    """A span's rows, in tables that are not empty."""
    with open_file(span.file, packed) as stream:
        for table in filter(len, _read(stream, span, reading)):
            # Writers that partition by a column keep it in the folders' names, as in "category=sport/".
            for pair in re.findall(r"([^/=]+)=([^/]*)/", span.file.name):
                key, value = map(unquote, pair)
                if key not in table.column_names:
                    value = value.replace("__HIVE_DEFAULT_PARTITION__", "")
                    table = table.append_column(key, pa.repeat(value, len(table)))
            yield table


def is_table(file: File, options: Options, packed: zipfile.ZipFile | None) -> bool:
    """Whether a .json file holds many records, or a text file is a table such as Excel saves with tabs."""
    reading = Reading(file, options)
    with suppress(*FAULTS, InputError), open_file(file, packed) as stream:
        head = stream.read(limits.MB)
        if split_name(file.name)[1] == "json":
            return len(head) == limits.MB or bool(re.match(r"\s*(\[|\{.*\}\s*\n\s*\{)", reading.decode(head)))
        data = reading.decode(head[:16_000]).encode(errors="replace")
        layout = find_layout(data, options.columns, "\t,;|")
        roles = set(options.columns.roles_named(layout.names or [])) if layout and layout.width > 1 else set()
        if layout and "text" in roles and (len(roles) > 1 or layout.delimiter == "\t"):
            # A contract's table of contents may start "Article<tab>Page", so the rest must fit as well.
            if len(roles) > 1 and layout.delimiter == "\t" and layout.start == len(layout.first_line):
                return True
            return len(read_delimited(reading.decode(head + read_all(stream)).encode(), layout)) > 0
        if layout and layout.names and layout.width > 1 and layout.delimiter == "\t":
            # Verses and the turns of a talk have tabs too, but their first line is a sentence and not names.
            first = layout.names[:2]
            are_names = all(name.endswith("?") or not is_sentence(name) for name in first)
            if are_names and all(first) and layout.start == len(layout.first_line):
                table = read_delimited(reading.decode(head + read_all(stream)).encode(), layout)
                docs, _ = rows_as_documents(_named(table, layout.names), options.columns, file.name)
                return len(docs) >= FEWEST_ROWS
    return False
