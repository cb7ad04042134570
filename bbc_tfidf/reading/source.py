"""What a path holds, worked out before its text is read."""

import os
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import attrgetter
from pathlib import Path

import pandas as pd

from bbc_tfidf.base.errors import InputError, choose, whole_number
from bbc_tfidf.base.progress import progress
from bbc_tfidf.reading import limits
from bbc_tfidf.reading.chats import slack_days
from bbc_tfidf.reading.columns import Columns
from bbc_tfidf.reading.dates import ORDERS
from bbc_tfidf.reading.decoding import check_encoding
from bbc_tfidf.reading.documents import refuse_repeats
from bbc_tfidf.reading.files import (
    READ_ERRORS,
    File,
    is_packed,
    is_report,
    list_folder,
    list_zip,
    naming,
    open_file,
    printable,
    reason_of,
)
from bbc_tfidf.reading.formats import FORMATS, LEFT_OUT, split_name
from bbc_tfidf.reading.metadata import field_names, keyed
from bbc_tfidf.reading.ocr import check_tesseract
from bbc_tfidf.reading.parts import Part, read_spans, settle_ids
from bbc_tfidf.reading.reader import Options, Reading
from bbc_tfidf.reading.record import Record, Skipped, by_kind, named, unreadable
from bbc_tfidf.reading.tables import FAULTS, READERS, Span, is_table, spans_of, tables_of

# So few documents beside a table are notes on it.
MOST_NOTES = 3
SMALL_TABLE_BYTES = 16_000
FEWEST_ANSWERS, LONGEST_ANSWER = 15, 400
# A PDF or a mail may be nearly all pictures. Its text is measured as it is read.
LIKELY_TEXT_BYTES = 20_000
# Up to this size, reading the tables once more to compare their ids adds little to a run.
COMPARED_BYTES = 1024 * limits.MB

_size = attrgetter("n_bytes")
Kinds = dict[str, list[File]]


@dataclass(frozen=True)
class Source:
    """A corpus that has been found but not read."""

    path: str
    name: str
    n_bytes: int
    """An estimate of the text's size."""
    whole: Part

    @property
    def has_columns(self) -> bool:
        """Whether options that name columns apply."""
        return bool(self.whole.spans) or any(split_name(file.name)[1] == "json" for file in self.whole.files)

    def read(self, *, workers: bool = True, first_lines: bool = True) -> tuple[pd.DataFrame, Record]:
        """All the documents, read on all cores, and the record to `announce`."""
        docs, record = self.whole.read(workers=workers, first_lines=first_lines)
        refuse_repeats(docs.index)
        return docs, record

    def parts(self, max_bytes: int) -> list[Part]:
        """Parts of about `max_bytes` whose documents and records add up to those of `read`."""
        whole, most = self.whole, whole_number("max_bytes", max_bytes)
        blank = replace(whole, record=Record(whole.record.source))
        runs = limits.batches(zip(whole.files, whole.ids, strict=True), lambda pair: pair[0].n_bytes, most)
        parts = [replace(blank, files=[file for file, _ in run], ids=[doc for _, doc in run]) for run in runs]
        groups = list(limits.batches(whole.spans, _size, most))
        row: int | None = 0
        for spans in progress(groups, len(groups), "Counting rows", "part"):
            parts.append(replace(blank, spans=spans, first_row=row))
            if row is not None and spans is not groups[-1]:
                row = _row_after(spans, row, whole)
        if row is None and len(parts) > 1 and self.n_bytes <= COMPARED_BYTES:
            parts = _with_settled_ids(parts)
        return [replace(parts[0], record=whole.record), *parts[1:]] if parts else [whole]


def _with_settled_ids(parts: list[Part]) -> list[Part]:
    """No part can tell by itself that another has the same ids."""
    tables, starts = [], [0]
    for part in progress(parts, len(parts), "Comparing ids", "part"):
        read = [(name, docs["text"].map(hash)) for name, docs in part.tables(Record(""), workers=False)]
        tables += read
        starts.append(starts[-1] + sum(len(texts) for _, texts in read))
    if (ids := settle_ids(tables)) is None:
        return parts
    return [replace(part, row_ids=ids[starts[i] : starts[i + 1]]) for i, part in enumerate(parts)]


def _row_after(spans: list[Span], row: int, whole: Part) -> int | None:
    """The number of the row that follows these spans, or None if the rows have ids of their own."""
    for span in spans:
        tables = [] if row and span.n_rows else next(read_spans([span], whole.options, whole.one_table))[0]
        frames = [docs for _, docs in tables]
        if frames and not row and not isinstance(frames[0].index, pd.RangeIndex):
            return None
        row += span.n_rows or sum(map(len, frames))
    return row


def open_source(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    text_column: str | Sequence[str] | None = None,
    id_column: str | None = None,
    category_column: str | None = None,
    date_column: str | None = None,
    date_order: str | None = None,
    ocr: bool = False,
    fields: str | None = None,
    metadata: pd.DataFrame | str | os.PathLike[str] | None = None,
) -> Source:
    """Find what `load` would read."""
    check_encoding(encoding)
    field_names(fields)
    if ocr:
        check_tesseract()
    if date_order is not None:
        choose("date order", date_order, dict.fromkeys(ORDERS))
    root, shown = _existing(path), os.fspath(path)
    name, is_folder = printable(root.resolve().name if root.name == ".." else root.name), root.is_dir()
    zip_path = root if not is_folder and is_packed(name) else None
    options = Options(encoding, Columns(text_column, id_column, category_column), zip_path, ocr)
    if is_report(root):
        raise InputError(
            f"{shown!r} is a report, and this needs the texts. Give the documents that it was made from."
        )
    side = None if metadata is None or isinstance(metadata, pd.DataFrame) else _existing(metadata)
    table = None if metadata is None else keyed(_side_table(side) if side else metadata)
    with naming(shown), options.open_zip() as packed:
        if is_folder or packed:
            files, skipped = list_zip(packed, _is_document) if packed else list_folder(root)
        else:
            files, skipped = [File(name, str(root), root.stat().st_size)], []
        if side:
            files = [
                f for f in files if not (f.name.endswith(side.name) and (packed or side.samefile(f.location)))
            ]
        _refuse_summaries(files, shown)
        documents, tables = _sort_out(files, options, packed, skipped, shown)
        is_list = len(documents) == 1 and _is_list(documents[0], options, packed)
    spans = _spans(tables, options)
    record = Record(shown, skipped=skipped, metadata_ids=[] if table is None else table.index.tolist())
    record.n_lists = int(is_list)
    one_table = sum(map(len, tables.values())) == 1
    whole = Part(
        options,
        documents,
        _ids(documents),
        spans,
        record,
        fields,
        table,
        date_column,
        date_order,
        one_table=one_table,
    )
    n_bytes = sum(map(_size, spans)) + sum(map(_text_bytes, documents))
    return Source(shown, (name if is_folder else split_name(name)[0]).strip(". ") or "corpus", n_bytes, whole)


def holds_documents(folder: Path) -> bool:
    """Whether a report written in this folder would hide documents from a source that it lies in."""
    files = list_folder(folder)[0] if folder.is_dir() and not is_report(folder) else []
    return any(split_name(file.name)[1] not in LEFT_OUT for file in files)


def _existing(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InputError(
            f"The source must be a path, not {type(path).__name__}. Give texts in memory to preprocess()."
        )
    shown = os.fspath(path)
    found = Path(os.path.expanduser(shown)).absolute()  # noqa: PTH111 (Path's raises on "~$a.txt")
    if not shown or not os.path.exists(found):  # noqa: PTH110 (Path's raises on a name too long)
        raise InputError(
            f"No file or folder {shown!r}. Give a folder, a zip or a table, or run 'bbc-tfidf fetch'."
        )
    if not found.is_dir() and not found.is_file():
        raise InputError(f"{shown!r} is a pipe or a device. Save its contents to a file, and give that.")
    return found


def _side_table(path: Path) -> pd.DataFrame:
    file, kind = File(path.name, str(path), 1), split_name(path.name)[1]
    span = Span(file, kind if kind in READERS else "delimited", 1)
    try:
        tables = list(tables_of(span, Reading(file, Options(None, Columns())), None))
    except FAULTS as error:
        raise unreadable(path, reason_of(error)) from None
    tables = tables[:1] if kind == "workbook" else tables
    frames = [table.replace_schema_metadata().to_pandas() for table in tables]
    return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame()


def _sort_out(
    files: list[File], options: Options, packed: zipfile.ZipFile | None, skipped: list[Skipped], shown: str
) -> tuple[list[File], Kinds]:
    """The documents, or else the tables by kind. Whatever is neither is added to `skipped`."""
    kinds: Kinds = defaultdict(list)
    for file in files:
        kinds[split_name(file.name)[1]].append(file)
    left_out = {kind: why for kind, why in LEFT_OUT.items() if kind != "picture" or not options.ocr}
    for kind, reason in left_out.items():
        skipped += [
            Skipped(file.name, reason, "noted" if kind in ("media", "picture") else "lost")
            for file in kinds[kind]
        ]
    others = {file for kind in left_out for file in kinds[kind]}
    articles, texts = kinds.pop("json", []), kinds.get("text", [])
    tables = {kind: kinds[kind] for kind in READERS if kind in kinds}
    if days := [] if options.columns.given() else slack_days(articles, packed):
        tops = {Path(day.location).parent.parent for day in days}
        lists = {file for file in set(articles).difference(days) if Path(file.location).parent in tops}
        skipped += [Skipped(file.name, "a list that describes the corpus", "quiet") for file in sorted(lists)]
        others |= lists
    elif articles and (len(files) == 1 or is_table(max(articles, key=_size), options, packed)):
        # A .json beside another table mostly describes it.
        tables, articles = (tables, articles) if tables else ({"json": articles}, [])
    if texts and options.columns.given() and len(files) == 1:
        tables = {"delimited": texts}
    # Among many texts, the largest speaks for all.
    elif len(texts) <= MOST_NOTES + 1 or is_table(max(texts, key=_size), options, packed):
        for file in texts:
            if is_table(file, options, packed):
                tables.setdefault("delimited", []).append(file)
    in_tables = {file for group in tables.values() for file in group}
    others |= in_tables
    documents = [file for file in files if file not in others] if others else files
    if not documents and not tables:
        rest = by_kind(entry for entry in skipped if entry.level != "quiet")
        raise InputError(
            f"No documents that can be read in {shown!r}{rest and f', only {rest}'}. "
            "Give text, PDF, .docx or HTML files or a table, or run 'bbc-tfidf fetch'."
        )
    if options.columns.given() and not tables and not articles:
        raise InputError(f"{shown!r} holds documents, which have no columns. Leave out the column options.")
    if documents and not (tables and _tables_win(documents, tables, options, shown)):
        skipped += [Skipped(file.name, "a table among documents", "noted") for file in in_tables]
        return documents, {}
    if len(tables) > 1:
        examples = named([group[0].name for group in tables.values()])
        raise InputError(
            f"{shown!r} holds several tables of different kinds: {examples}. Give those of one kind."
        )
    skipped += [Skipped(file.name, "a note beside a table", "noted") for file in documents]
    return [], tables


def _is_list(file: File, options: Options, packed: zipfile.ZipFile | None) -> bool:
    """Whether a text seems to have an answer on each line. Prose has blank lines, or is wrapped."""
    lines = []
    if split_name(file.name)[1] == "text":
        with suppress(*READ_ERRORS, InputError), open_file(file, packed) as stream:
            lines = Reading(file, options).decode(stream.read(SMALL_TABLE_BYTES)).strip().split("\n")
    filled = sorted(filter(None, map(str.strip, lines)), key=len)
    if len(filled) < max(FEWEST_ANSWERS, 0.8 * len(lines)):
        return False
    usual, long = len(filled[len(filled) // 2]), len(filled[len(filled) * 9 // 10])
    are_sentences = 2 * sum(line[-1] in ".!?。" for line in filled) > len(filled)
    return usual < LONGEST_ANSWER and (are_sentences or usual < 0.8 * long)


def _tables_win(documents: list[File], tables: Kinds, options: Options, shown: str) -> bool:
    """Whether the rows of the tables are the corpus, and not the documents beside them."""
    spans = [Span(file, kind, file.n_bytes) for kind, group in tables.items() for file in group]
    largest, few = max(spans, key=_size), len(documents) <= max(MOST_NOTES, len(spans))
    ratio = sum(map(_size, spans)) / max(sum(map(_size, documents)), 1)
    if options.columns.given() or (not few and ratio <= 1):
        return bool(options.columns.given())
    first = _spans({largest.kind: [largest.file]}, options)[:1]
    n_rows = len(Part(options, [], [], first, Record(shown)).read(workers=True)[0]) * len(spans)
    are_plain = all(split_name(file.name)[1] in ("text", "markdown", "json") for file in documents)
    if n_rows > len(documents) and few and (are_plain or ratio > 1):
        return True
    # A table whose text column has an unusual name gives no rows here, but may dwarf the documents.
    dwarfs = ratio > 10 and len(documents) <= (10 if largest.n_bytes > SMALL_TABLE_BYTES else 1)
    if n_rows > len(documents) or dwarfs:
        raise InputError(
            f"{shown!r} holds both a table, {largest.file.name!r}, and documents: "
            f"{named([file.name for file in documents])}. Give the table, or a folder of only the documents."
        )
    return False


def _spans(tables: Kinds, options: Options) -> list[Span]:
    spans = []
    for kind, files in tables.items():
        # "part.2" comes before "part.10".
        for file in sorted(files, key=lambda f: re.sub(r"[0-9]+", lambda run: run[0].zfill(30), f.name)):
            try:
                spans += [Span(file, kind, file.n_bytes)] if options.zip_path else spans_of(file, kind)
            except FAULTS:
                spans.append(Span(file, kind, file.n_bytes))  # Reading it gives the reason.
    return spans


def _ids(files: list[File]) -> list[str]:
    """Each file's path without its suffix, unless only the suffix tells it from another."""
    stems = [split_name(file.name)[0] for file in files]
    shared = {stem for stem, n in Counter(stems).items() if n > 1}
    seen: dict[tuple[str, str], str] = {}
    for file, stem in zip(files, stems, strict=True) if shared else []:
        if (first := seen.setdefault((stem, file.name.lower()), file.name)) is not file.name:
            raise InputError(f"{first!r} and {file.name!r} would share the id {stem!r}. Rename one.")
    return [file.name if stem in shared else stem for file, stem in zip(files, stems, strict=True)]


def _is_document(file: File) -> bool:
    return (kind := split_name(file.name)[1]) not in LEFT_OUT and FORMATS[kind].read is not None


def _text_bytes(file: File) -> int:
    if file.n_bytes <= LIKELY_TEXT_BYTES:
        return file.n_bytes
    stem, kind = split_name(file.name)
    is_text = kind in ("text", "markdown") and stem != file.name and file.n_bytes <= limits.DOCUMENT_BYTES
    return file.n_bytes if is_text else LIKELY_TEXT_BYTES


def _refuse_summaries(files: list[File], source: str) -> None:
    """The "BBC News Summary" download holds each story twice, and mixing the two skews every weight."""
    folders = {Path(folder) for folder in {file.name.rpartition("/")[0] for file in files}}
    folders |= {parent for folder in folders for parent in folder.parents}
    summaries = {folder.parent for folder in folders if folder.name.lower() == "summaries"}
    for folder in sorted(folders):
        if folder.parent in summaries and folder.name.lower().replace("_", " ") == "news articles":
            inside = Path(source).is_dir()
            choice = f"Choose {str(source / folder)!r}" if inside else f"Unpack it and choose {folder.name!r}"
            raise InputError(
                f"{source!r} holds both {folder.name!r} and their 'Summaries', which are two corpora. "
                f"{choice}, or the 'Summaries' folder beside it."
            )
