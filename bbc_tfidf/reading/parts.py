"""A run of a source's files, or of its tables' spans, read into documents."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
import pyarrow as pa

from bbc_tfidf.base.arrays import STR
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.base.memory import check_fits, free_bytes
from bbc_tfidf.base.progress import progress
from bbc_tfidf.reading import limits
from bbc_tfidf.reading.columns import InDoubt
from bbc_tfidf.reading.dates import with_dates
from bbc_tfidf.reading.documents import (
    COLUMNS,
    as_strings,
    document_table,
    has_repeats,
    rows_as_documents,
    with_first_lines,
)
from bbc_tfidf.reading.files import File, reason_of
from bbc_tfidf.reading.formats import MAILS, NeedsWorkers, read_files, split_name, with_ids
from bbc_tfidf.reading.metadata import with_fields, with_metadata
from bbc_tfidf.reading.reader import Document, Options, Reading
from bbc_tfidf.reading.record import Record, Skipped, merge, unreadable
from bbc_tfidf.reading.tables import FAULTS, Span, records_table, tables_of
from bbc_tfidf.reading.workers import in_workers

# A file's or a sheet's name, and its documents.
Table = tuple[str, pd.DataFrame]


@dataclass(frozen=True)
class Part:
    """Some of a source's documents. It pickles small, and reads the same in any process."""

    options: Options
    files: list[File]
    ids: list[str]
    spans: list[Span]
    record: Record
    """What is known before anything is read."""
    fields: str | None = None
    metadata: pd.DataFrame | None = None
    date_column: str | None = None
    date_order: str | None = None
    first_row: int | None = 0
    """How many rows come before these. None where the rows have ids, so that nobody had to count."""
    one_table: bool = False
    row_ids: pd.Index | None = None
    """What `settle_ids` gave for these rows, where the ids of all parts had to be compared."""

    def read(self, *, workers: bool = False, first_lines: bool = True) -> tuple[pd.DataFrame, Record]:
        """The documents, and the record. With `workers`, all but plain text is read in other processes.

        Without `first_lines`, the only titles are those that the source gives.
        """
        record = merge([self.record])
        tables = self.tables(record, workers) if self.spans else []
        frames = [docs for _, docs in tables] if self.spans else self._documents(record, workers)
        docs = pd.concat(frames) if frames else _documents_table([])
        ids = settle_ids([(name, t["text"]) for name, t in tables]) if self.row_ids is None else self.row_ids
        if ids is not None:
            docs, record.repeated_rows = docs.set_axis(ids)[ids.notna()], int(ids.isna().sum())
        record.n_documents = len(docs)
        if self.metadata is not None:
            docs = with_metadata(docs, self.metadata, record)
        if self.fields:
            docs = with_fields(docs, self.fields, record)
        if self.date_column is not None or self.date_order is not None:
            docs = with_dates(docs, self.date_column, self.date_order)
        return with_first_lines(docs) if first_lines else docs, record

    def _documents(self, record: Record, workers: bool) -> list[pd.DataFrame]:
        read = partial(read_files, options=self.options)
        try:
            return self._gather(read(self.files, plain_only=workers), record, workers)
        except NeedsWorkers:
            return self._gather(in_workers(read, self.files, self.options.ocr), record, workers, free_bytes())

    def _gather(self, results: Iterable[Any], record: Record, bar: bool, free: int = 0) -> list[pd.DataFrame]:
        """A batch at a time, so that the text is never held whole both in Python and in Arrow."""
        frames, n_bytes, found = [], 0, Record(record.source)

        def documents() -> Iterator[tuple[str, str, Document]]:
            shown = progress(results, len(self.files) * bar, "Reading", "file")
            for result, file, doc in zip(shown, self.files, self.ids, strict=True):
                documents, reading = result or self._after_crash(file)
                _note(reading, found)
                top = file.name[: max(file.name.find("/"), 0)]
                for own, document in with_ids(doc, documents, reading):
                    yield own, top, document

        for batch in limits.batches(documents(), lambda row: len(row[2]["text"]), limits.BLOCK_BYTES):
            frames.append(_documents_table(batch))
            if free:
                check_fits(n_bytes := n_bytes + frames[-1]["text"].array.nbytes, free)
        record.skipped += found.skipped
        record.encodings, record.n_read = found.encodings, sum(map(len, frames))
        return frames

    def _after_crash(self, file: File) -> tuple[list[Document], Reading]:
        """An attachment may be to blame, and must not cost a whole mailbox."""
        read = partial(read_files, options=self.options._replace(attachments=0))
        [result] = in_workers(read, [file]) if split_name(file.name)[1] in (*MAILS, "text") else [None]
        return result or ([], _crashed(file, self.options))

    def tables(self, record: Record, workers: bool) -> list[Table]:
        """The documents of each table, with the rows numbered if they have no ids."""
        read = partial(read_spans, options=self.options, strict=self.one_table)
        apart = workers and any(span.kind == "workbook" for span in self.spans)
        results = in_workers(read, self.spans) if apart else read(self.spans)
        shown = progress(results, len(self.spans) * workers, "Reading")
        found, row = [], self.first_row
        for result, span in zip(shown, self.spans, strict=True):
            tables, reading = result or ([], _crashed(span.file, self.options))
            _note(reading, record)
            record.n_read += bool(tables) and span.name == span.file.name
            if not tables and row is not None:
                row += span.n_rows
            for name, docs in tables:
                if isinstance(docs.index, pd.RangeIndex):
                    if row is None:
                        raise InputError(
                            f"Rows of {span.name!r} have no id, though earlier rows do. Add one."
                        )
                    docs = docs.set_axis(pd.Index(STR.__from_arrow__(pa.array(docs.index + row)), name="doc"))
                elif row == 0:
                    row = None
                row = None if row is None else row + len(docs)
                found.append((name, docs))
        return found


def settle_ids(tables: list[tuple[str, pd.Series]]) -> pd.Index | None:
    """Each row's id, missing for a row that repeats an earlier one. None if the ids all differ as they are.

    Tables that each number their rows from 0 or 1 get their own names in front.
    """
    if not tables or not has_repeats(ids := tables[0][1].index.append([t.index for _, t in tables[1:]])):
        return None
    rows = pd.DataFrame({"doc": ids, "text": pd.concat([texts for _, texts in tables], ignore_index=True)})
    restarts = {name for name, texts in tables if texts.index[0].lstrip("0") in ("", "1")}
    if len(restarts) > 1 and not rows.drop_duplicates()["doc"].is_unique:
        rows["doc"] = [f"{name}/{doc}" for name, texts in tables for doc in texts.index]
    return pd.Index(rows["doc"].mask(rows.duplicated()))


def read_spans(spans: list[Span], options: Options, strict: bool) -> Iterator[tuple[list[Table], Reading]]:
    """The documents of each span. One that has none to give is left out, unless it is of the only table."""
    with options.open_zip() as packed:
        for span in spans:
            reading = Reading(span.file, options)
            try:
                tables = _read_span(span, reading, packed)
            except MemoryError:
                raise
            except (*FAULTS, InDoubt) as error:
                if strict:
                    raise (
                        error if type(error) is InDoubt else unreadable(span.name, reason_of(error))
                    ) from None
                tables, reading.skipped = [], [Skipped(span.name, reason_of(error))]
            yield tables, reading


def _read_span(span: Span, reading: Reading, packed: Any) -> list[Table]:
    tables, doubts = [], []
    for table in tables_of(span, reading, packed):
        sheet = (table.schema.metadata or {}).get(b"sheet", b"").decode()
        name = f"{split_name(span.file.name)[0]}/{sheet}".removesuffix("/")
        try:
            docs, used = rows_as_documents(table, reading.options.columns, span.name)
            reading.columns += tuple(used.items())
            tables.append((name, docs))
        except InDoubt as doubt:
            doubts.append(doubt)
            reading.omit(sheet, "a sheet with no column that is plainly the text")
    if doubts and not (tables and span.kind == "workbook"):
        raise doubts[0]
    return tables


def _crashed(file: File, options: Options) -> Reading:
    return Reading(file, options, [Skipped(file.name, "it made its reader crash or hang")])


def _note(reading: Reading, record: Record) -> None:
    record.skipped += reading.skipped
    record.columns += reading.columns
    if reading.guess:
        record.encodings[reading.file.name] = reading.guess


def _documents_table(rows: list[tuple[str, str, Document]]) -> pd.DataFrame:
    ids = pd.Index(STR.__from_arrow__(as_strings([doc for doc, _, _ in rows])))
    category = as_strings([top or document.get("category", "") for _, top, document in rows])
    text = as_strings([document["text"] for _, _, document in rows])
    if all(len(document) == 1 for _, _, document in rows):
        return document_table(ids, text, {}, category)
    title = as_strings([(document.get("title") or "").strip() for _, _, document in rows])
    fields = [{k: v for k, v in row[2].items() if k not in COLUMNS and v is not None} for row in rows]
    extra = records_table(fields).to_pandas(integer_object_nulls=True)
    others = {name + "_" * (name == "doc"): extra[name] for name in extra if name != "text"}
    return document_table(ids, text, others, category, title)
