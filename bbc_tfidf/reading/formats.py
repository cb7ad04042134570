"""The kinds of file, and the reader for each that holds documents."""

import io
import re
from collections.abc import Callable, Iterator
from typing import IO, Any, NamedTuple

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.reading import limits
from bbc_tfidf.reading.columns import Columns
from bbc_tfidf.reading.decoding import decode, is_binary
from bbc_tfidf.reading.epub import read_epub
from bbc_tfidf.reading.exports import records_in
from bbc_tfidf.reading.files import READ_ERRORS, File, document_bytes, open_file, read_all, reason_of
from bbc_tfidf.reading.headers import is_mail
from bbc_tfidf.reading.json import read_article
from bbc_tfidf.reading.legacy import read_legacy
from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.mail import MAILBOX_MARK, read_mail, read_mailbox
from bbc_tfidf.reading.markdown import read_markdown
from bbc_tfidf.reading.ocr import read_picture
from bbc_tfidf.reading.office import read_office
from bbc_tfidf.reading.outlook import read_outlook
from bbc_tfidf.reading.pdf import read_pdf
from bbc_tfidf.reading.reader import HEAD_BYTES, Document, Options, Reading
from bbc_tfidf.reading.record import Skipped
from bbc_tfidf.reading.rtf import read_rtf
from bbc_tfidf.reading.subtitles import read_subtitles
from bbc_tfidf.reading.webpage import read_html
from bbc_tfidf.reading.xml import read_xml


def _text(data: bytes, reading: Reading) -> Iterator[Document]:
    yield {"text": reading.decode(data)}


class Format(NamedTuple):
    suffixes: str
    read: Callable[[Any, Reading], Iterator[Document]] | None = None
    streams: bool = False
    """Whether the reader takes a stream and not bytes, since the file may be far larger than its text."""
    mark: bytes = b""
    """A pattern for how such a file starts, which overrules a name that says plain text."""


FORMATS = {
    "text": Format("txt text rst log ris nbib ciw", _text),
    "pdf": Format("pdf", read_pdf, streams=True, mark=rb"%PDF-"),
    "office": Format(
        "docx docm dotx pptx pptm ppsx odt ott odp", read_office, streams=True, mark=rb"PK\x03\x04"
    ),
    "rtf": Format("rtf", read_rtf, streams=True, mark=rb"\{\\rtf"),
    "html": Format("html htm xhtml", read_html, mark=rb"(?:<\?xml[^>]*>\s*)?<(?i:!doctype html|html)\b"),
    "xml": Format(
        "xml sgm sgml", read_xml, mark=rb"<(?:\?xml |!DOCTYPE lewis|DOC>\s*<|(?:CHAPTER|SPEAKER) ID=)"
    ),
    "markdown": Format("md markdown", read_markdown),
    "mail": Format("eml mht mhtml", read_mail, streams=True),
    "outlook": Format("msg", read_outlook, streams=True),
    "mailbox": Format("mbox", read_mailbox, streams=True, mark=MAILBOX_MARK.pattern + rb".*\n[\w-]+: "),
    "legacy": Format("doc dot ppt pps", read_legacy, streams=True),
    "epub": Format("epub", read_epub, streams=True),
    "subtitles": Format("vtt srt", read_subtitles, mark=rb"WEBVTT\b|1\r?\n[\d:,]{12} --> "),
    "picture": Format("png jpg jpeg tif tiff bmp webp", read_picture, streams=True),
    "json": Format("json", read_article),
    # tables.py reads these.
    "delimited": Format("csv tsv tab"),
    "workbook": Format("xlsx xlsm xlsb xls ods"),
    "jsonl": Format("jsonl ndjson"),
    "parquet": Format("parquet pq"),
    # These are left out.
    "unread": Format("pst pages key numbers wpd xps djvu"),
    "packed": Format("zip 7z rar tar tgz"),
    "media": Format("gif heic svg ico eps mp3 wav m4a mp4 mov avi css js ipynb exe dll"),
}
LEFT_OUT = {
    "unread": "a kind of file that is not read",
    "packed": "packed files, which must be unpacked first",
    "media": "not a document",
    "picture": "a picture, which --ocr reads",
}
MAILS = ("mail", "mailbox", "outlook")
FROM_THE_MAIL = ("date", "date_utc", "sender", "recipients", "thread")
KINDS = {suffix: kind for kind, row in FORMATS.items() for suffix in row.suffixes.split()}
MARKS = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:%b)"
    % b"|".join(b"(?P<%b>%b)" % (kind.encode(), row.mark) for kind, row in FORMATS.items() if row.mark)
)


def split_name(name: str) -> tuple[str, str]:
    """A file's name without the suffix that says its kind, and the kind. Any other suffix means plain text.

    >>> split_name("business/001.TXT"), split_name("news.2005.csv.gz"), split_name("v1.2/ep-01.en")
    (('business/001', 'text'), ('news.2005', 'delimited'), ('v1.2/ep-01.en', 'text'))
    """
    stem, _, suffix = name.rpartition(".")
    if stem and (kind := KINDS.get(suffix.lower())):
        return stem, kind
    return split_name(stem) if stem and suffix.lower() in ("gz", "gzip") else (name, "text")


class NeedsWorkers(Exception):
    """A file is not the plain text that its name promised."""


def read_files(
    files: list[File], options: Options, plain_only: bool = False
) -> Iterator[tuple[list[Document], Reading]]:
    """The documents of each file, which are none if it cannot be read."""
    with options.open_zip() as packed:
        for file in files:
            reading, documents = Reading(file, options), []
            try:
                with open_file(file, packed) as stream:
                    documents = _read(stream, reading, plain_only)
            except READ_ERRORS as error:
                reading.skipped = [Skipped(file.name, reason_of(error))]
            except (InputError, NeedsWorkers, MemoryError, ImportError):
                raise
            except Exception as error:
                reading.skipped = [Skipped(file.name, limits.fault(error))]
            yield documents, reading


def _read(stream: IO[bytes], reading: Reading, plain_only: bool) -> list[Document]:
    head, (stem, kind) = stream.read(HEAD_BYTES), split_name(reading.file.name)
    if kind == "rtf":
        kind = "text"  # Only its mark makes it RTF: the reader would take any bytes at all for words.
    if (
        (found := MARKS.match(head))
        and kind != "epub"
        and (kind in ("text", "office", "pdf", "legacy") or found.lastgroup == "office")
    ):
        kind = str(found.lastgroup)
    elif kind in ("text", "outlook") and is_mail(head, stem != reading.file.name):
        kind = "mail"
    if plain_only and kind not in ("text", "json"):
        raise NeedsWorkers
    _, read, streams, _ = FORMATS[kind]
    assert read
    if not streams:
        if len(head) == HEAD_BYTES:
            limits.check_document(reading.file.n_bytes)
            if is_binary(head):
                decode(head, reading.file.name)  # This spares reading the rest of what is not text.
            head += document_bytes(stream)
        documents = list(read(head, reading))
    else:
        on_disk = stream.seekable() and not reading.options.zip_path and stream.seek(0) == 0
        results = read(stream if on_disk else io.BytesIO(head + read_all(stream)), reading)
        documents = list(_with_attachments(results, reading) if kind in MAILS else results)
    if len(documents) == 1 and kind not in MAILS:
        documents = records_in(documents[0], reading)
    # A day of a chat may have only system lines, and its reader has listed it.
    if kind != "text" and (documents or kind != "json" or not reading.skipped):
        if not reading.attached and not any((d["text"] + d.get("title", "")).strip() for d in documents):
            raise Unreadable("no text")
        limits.check_document(max(len(document["text"].encode(errors="replace")) for document in documents))
    return documents


def _with_attachments(mails: Iterator[Document], reading: Reading) -> Iterator[Document]:
    """A mail at a time, so that a mailbox's attachments are never all in memory."""
    budget = limits.Budget(limits.LETTERS, reading.file.n_bytes)
    options = Options(None, Columns(), None, reading.options.ocr, reading.options.attachments - 1)
    for number, mail in enumerate(mails, 1):
        shared = {column: mail.get(column) for column in FROM_THE_MAIL}
        for place, (name, data) in enumerate(mail.pop("attached"), 1):
            name = re.split(r"[/\\]", name)[-1].strip()
            if options.attachments < 0 or not _is_prose(name, data):
                reading.omit(name, "attached to a mail")
                continue
            inner = Reading(File(f"{reading.file.name}/{name}", "", len(data)), options)
            try:
                budget.spend(limits.COST_OF_A_PART)
                found = list(with_ids(f"{place}-{name}", _read(io.BytesIO(data), inner, False), inner))
                budget.spend(sum(len(document["text"]) for _, document in found))
            except (MemoryError, ImportError):
                raise
            except Exception as error:
                reason = reason_of(error) if isinstance(error, READ_ERRORS) else limits.fault(error)
                reading.omit(name, f"attached to a mail; {reason}")
                continue
            for end, document in found:
                # The records of an export say for themselves when they were written, and by whom.
                own = {key: document[key] for key in ("date", "sender") if found[1:] and document.get(key)}
                own |= {"date_utc": document.get("date_utc")} if "date" in own else {}
                reading.attached.setdefault(number, []).append((end, document | shared | own))
            reading.skipped += inner.skipped
            reading.guess = reading.guess or inner.guess
        yield mail


def _is_prose(name: str, data: bytes) -> bool:
    """An unknown suffix means plain text in a folder, but here a signature, a card or an invitation."""
    stem, kind = split_name(name)
    if stem == name:
        return data.startswith((b"%PDF-", b"PK\3\4", b"{\\rtf"))
    return bool(data.strip()) and FORMATS[kind].read is not None and kind not in ("picture", "json")


def with_ids(doc: str, documents: list[Document], reading: Reading) -> Iterator[tuple[str, Document]]:
    """The documents of the file whose id is `doc`, each followed by those that are attached to it."""
    is_alone = len(documents) == 1 and not reading.file.name.endswith(".mbox")
    for number, document in enumerate(documents, 1):
        yield (own := doc if is_alone else f"{doc}/{number}"), document
        for end, attachment in reading.attached.get(number, ()):
            yield f"{own}/{end}", attachment | {"mail": own}
