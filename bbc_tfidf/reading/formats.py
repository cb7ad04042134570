"""The kinds of file, and the reader for each that holds documents."""

import io
import re
from collections.abc import Callable, Iterator
from typing import IO, Any, NamedTuple

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.reading import limits
from bbc_tfidf.reading.decoding import decode, is_binary
from bbc_tfidf.reading.epub import read_epub
from bbc_tfidf.reading.exports import records_in
from bbc_tfidf.reading.files import READ_ERRORS, File, document_bytes, open_file, read_all, reason_of
from bbc_tfidf.reading.json import read_article
from bbc_tfidf.reading.legacy import read_legacy
from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.mail import MAIL_HEADERS, MAILBOX_MARK, read_mail, read_mailbox
from bbc_tfidf.reading.markdown import read_markdown
from bbc_tfidf.reading.ocr import read_picture
from bbc_tfidf.reading.office import read_office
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
    "mailbox": Format("mbox", read_mailbox, streams=True, mark=MAILBOX_MARK.pattern + rb".*\n[\w-]+: "),
    "legacy": Format("doc dot ppt pps", read_legacy, streams=True),
    "epub": Format("epub", read_epub, streams=True),
    "subtitles": Format("vtt srt", read_subtitles, mark=rb"WEBVTT\b"),
    "picture": Format("png jpg jpeg tif tiff bmp webp", read_picture, streams=True),
    "json": Format("json", read_article),
    # tables.py reads these.
    "delimited": Format("csv tsv tab"),
    "workbook": Format("xlsx xlsm xlsb xls ods"),
    "jsonl": Format("jsonl ndjson"),
    "parquet": Format("parquet pq"),
    # These are left out.
    "unread": Format("msg pst pages key numbers wpd xps djvu"),
    "packed": Format("zip 7z rar tar tgz"),
    "media": Format("gif heic svg ico eps mp3 wav m4a mp4 mov avi css js ipynb exe dll"),
}
LEFT_OUT = {
    "unread": "a kind of file that is not read",
    "packed": "packed files, which must be unpacked first",
    "media": "not a document",
    "picture": "a picture, which --ocr reads",
}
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
    elif stem == reading.file.name and MAIL_HEADERS.match(head.replace(b"\r", b"")):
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
        documents = list(read(stream if on_disk else io.BytesIO(head + read_all(stream)), reading))
    if len(documents) == 1:
        documents = records_in(documents[0], reading)
    if kind != "text":
        if not any((document["text"] + document.get("title", "")).strip() for document in documents):
            raise Unreadable("no text")
        limits.check_document(max(len(document["text"].encode(errors="replace")) for document in documents))
    return documents
