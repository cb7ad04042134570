"""The kinds of file, and a reader for each that holds documents.

Worker processes import this, so it imports neither pandas nor Arrow.
"""

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import IO, Any, NamedTuple

from bbc_tfidf.errors import InputError
from bbc_tfidf.reading import limits
from bbc_tfidf.reading.columns import Columns, opens_with
from bbc_tfidf.reading.decoding import decode, is_binary, plain_line_ends
from bbc_tfidf.reading.files import READ_ERRORS, File, document_bytes, open_file, read_all, reason_of
from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.office import office_text, with_headers
from bbc_tfidf.reading.pdf import pdf_text
from bbc_tfidf.reading.record import Skipped
from bbc_tfidf.reading.webpage import read_page

# A document is its "text", and whatever else the file says of it, such as a "title" or a "date".
Document = dict[str, Any]
HEAD_BYTES = 8192
# Outlook writes a link's target, and a picture's name, into the plain copy of a mail.
MAIL_LINKS = re.compile(r"<(?:https?://|mailto:)[^<>\s]*>|\[cid:[^]\s]*\]")
MAILBOX_MARK = re.compile(rb"From \S+ .*\d:\d\d")


class Options(NamedTuple):
    """How to read the files of a source, and the zip that they are in."""

    encoding: str | None
    columns: Columns
    zip_path: Path | None = None

    def open_zip(self) -> Any:
        return zipfile.ZipFile(self.zip_path) if self.zip_path else nullcontext()


@dataclass(slots=True)
class Reading:
    """One file while it is read, and what is learnt of it on the way."""

    file: File
    options: Options
    skipped: list[Skipped] = field(default_factory=list)
    guess: str | None = None

    def decode(self, data: bytes, declared: str = "") -> str:
        text, guess = decode(data, self.file.name, self.options.encoding, declared.lower())
        self.guess = guess or self.guess
        return text

    def omit(self, what: str, reason: str) -> None:
        self.skipped.append(Skipped(f"{self.file.name}/{what}", reason, "noted"))


def _text(data: bytes, reading: Reading) -> Iterator[Document]:
    yield {"text": reading.decode(data)}


def _html(data: bytes, reading: Reading) -> Iterator[Document]:
    declared = re.search(rb"""(?i)<meta[^>]*charset=["']?([\w-]+)""", data[:HEAD_BYTES])
    yield read_page(reading.decode(data, declared[1].decode() if declared else ""))


def _xml(data: bytes, reading: Reading) -> Iterator[Document]:
    """XML or SGML without its tags. Reuters and TREC put many stories in one file."""
    unseen = r"(?s)<(UNKNOWN|DOCNO)>.*?</\1>|<!\[CDATA\[|\]\]>|&#[0-8];"
    text = re.sub(unseen, "", reading.decode(data))
    for story in re.findall(r"(?s)<(?:REUTERS|DOC)[ >].*?</(?:REUTERS|DOC)>", text) or [text]:
        start = max(story.find("<TEXT"), 0)
        document = read_page(re.sub(r"</?[A-Za-z][^<>]*>", "<p>", story[start:]))
        if reuters := re.search(r"(?s)<DATE>\s*(\d+-\w+-\d{4}).*<TOPICS>(.*)</TOPICS>", story[:start]):
            document["topics"] = " ".join(re.findall("<D>(.*?)</D>", reuters[2]))
            with suppress(ValueError):
                document["date"] = datetime.strptime(reuters[1], "%d-%b-%Y").replace(tzinfo=UTC)
        yield document


def _markdown(data: bytes, reading: Reading) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    text = reading.decode(data)
    if front := re.match(r"(?s)(---|\+\+\+)\n(\w+ ?[:=].*?)\n\1\n", text):
        title = re.search(r"""(?m)^title ?[:=] *["']?(.*?)["']?$""", front[2])
        text = text[front.end() :]
        if title and title[1] not in text[:300]:
            text = f"# {title[1]}\n{text}"
    # The marks of footnotes are not CommonMark, and would turn a short note into a link's target.
    text = re.sub(r"\[\^[\w-]+\]:?", "", text)
    yield read_page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text))


def _rtf(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    import regex
    from striprtf.striprtf import rtf_to_text

    # striprtf would drop footnotes, keep link targets and deleted text, and crawl through pictures.
    source = re.sub(r"(?m)^[0-9a-f]{64,}\r?$", "", document_bytes(stream).decode("cp1252", "replace"))
    source = re.sub(r"\{(?:\\[a-z]+-?\d* ?|\s)*?\\(?:deleted|v)(?![a-z0])[^{}]*\}", "", source)
    header = regex.compile(r"(?s)(?=\{\\(?:header|footer)[lrf]?\b)(\{(?:[^{}\\]++|\\.|(?1))*+\})")
    headers = "".join(header.findall(source))
    # The headers need the fonts and the code page that the file starts with, so they are read in one go.
    source = header.sub("", source).rpartition("}")[0] + "\uffff" + headers + "}" if headers else source
    breaks = r"footnote|cell|nestcell|header[lrf]?|footer[lrf]?|shp|shpinst|shptxt"
    source = re.sub(rf"(?<!\\)(?:\\\*)?\\(?:{breaks})\b", r"\\par", source)
    text = rtf_to_text(source.replace("\\fldinst{", "\\fldinst {"), errors="replace")
    body, *margins = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split("\uffff")
    yield {"text": with_headers(body, margins)}


def _office(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    yield {"text": office_text(stream)}


def _pdf(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    text, scans = pdf_text(stream)
    if scans:
        reading.omit(scans, "pictures with no text")
    yield {"text": text}


def _mail(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    from email import message_from_bytes, policy

    mail = message_from_bytes(document_bytes(stream).removeprefix(b"\xef\xbb\xbf"), policy=policy.default)
    title, date = str(mail["subject"] or "").strip(), getattr(mail["date"], "datetime", None)
    if "\ufffd" in title:
        # Old programs wrote the subject in the body's encoding, and did not say so.
        written = next(value for name, value in mail.raw_items() if name.lower() == "subject")
        data = " ".join(written.split()).encode("ascii", "surrogateescape")
        title = title if data.isascii() else reading.decode(data, mail.get_content_charset(""))
    yield {
        "text": _headed(title, _mail_text(mail, reading)),
        "title": title,
        "date": date and date.replace(tzinfo=date.tzinfo or UTC).astimezone(UTC),
    }


def _mail_text(part: Any, reading: Reading) -> str:
    kind = part.get_content_type()
    if part.is_multipart():
        texts = [text for inner in part.get_payload() if (text := _mail_text(inner, reading)).strip()]
        # Of a mail's copies of itself, the last is the one that is shown.
        return "\n\n".join(texts[-1:] if kind == "multipart/alternative" else texts)
    # A "multipart" that gets here has lost its boundaries.
    if re.fullmatch("text/(plain|html|richtext|enriched)|multipart/.*", kind) and not part.is_attachment():
        data, declared = part.get_payload(decode=True), part.get_content_charset("")
        text = decode(data, reading.file.name, None, declared)[0] if declared else reading.decode(data)
        return read_page(text)["text"] if kind == "text/html" else MAIL_LINKS.sub("", text)
    if part.is_attachment() or not kind.startswith(("image/", "text/calendar")):
        reading.omit(part.get_filename("unnamed"), "attached to a mail")
    return ""


def _mailbox(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    """The standard library's `mailbox` needs a path that it may write to, so cannot read from a zip."""
    runs = groupby(stream, lambda line: MAILBOX_MARK.match(line) is not None)
    for number, lines in enumerate((lines for is_mark, lines in runs if not is_mark), 1):
        try:
            yield from _mail(io.BytesIO(b"".join(lines).replace(b"\n>From ", b"\nFrom ")), reading)
        except (ValueError, LookupError, AttributeError, RecursionError):
            reading.omit(f"mail {number}", "damaged")


def _article(data: bytes, reading: Reading) -> Iterator[Document]:
    for record in json_records(reading.decode(data)):
        names, values = list(record), list(map(_joined, record.values()))
        try:
            roles = reading.options.columns.find(names, "", lambda i: type(values[i]) is not str, True)  # noqa: B023
        except InputError:
            roles = {}
        if not roles or not isinstance(values[roles["text"]], str | None):
            raise Unreadable("JSON with no field that is plainly the text")
        roles = {role: i for role, i in roles.items() if role in ("text", "title", "category")}
        found = {role: str(values[i] or "") for role, i in roles.items()}
        others = {name: record[name] for i, name in enumerate(names) if i not in roles.values()}
        yield others | found | {"text": plain_line_ends(_headed(found.get("title", ""), found["text"]))}


def _joined(value: Any) -> Any:
    """A text may be a list of paragraphs."""
    return "\n\n".join(value) if isinstance(value, list) and all(type(i) is str for i in value) else value


def _headed(title: str, text: str) -> str:
    return text if opens_with(text, title) else f"{title}\n\n{text}"


def json_records(text: str) -> list[dict[str, Any]]:
    """The objects of JSON Lines, of an array, or of the one list in an object such as {"articles": [...]}."""
    # Not strict, so that a tab typed inside a string is a tab. Files joined end to end leave marks between.
    decoder, gap, values, place = json.JSONDecoder(strict=False), re.compile(r"[\s\ufeff]*"), [], 0
    try:
        while (place := gap.match(text, place).end()) < len(text):  # type: ignore[union-attr]
            value, place = decoder.raw_decode(text, place)
            values += value if isinstance(value, list) else [value]
    except json.JSONDecodeError as error:
        raise Unreadable(f"line {error.lineno:,} is not JSON ({error.msg.removesuffix(' at')})") from None
    except (ValueError, RecursionError):
        raise Unreadable("a number is too long, or the nesting too deep") from None
    if not all(isinstance(value, dict) for value in values):
        raise Unreadable('a record is not an object such as {"text": "..."}')
    if len(values) == 1 and text.lstrip()[:1] == "{" and "text" not in Columns().roles_named(values[0]):
        lists = [
            v for v in values[0].values() if v and isinstance(v, list) and all(type(i) is dict for i in v)
        ]
        return next((rows for rows in lists if "text" in Columns().roles_named(rows[0])), values)
    return values


class Format(NamedTuple):
    suffixes: str
    read: Callable[[Any, Reading], Iterator[Document]] | None = None
    streams: bool = False
    """Whether the reader takes a stream and not bytes, since the file may be far larger than its text."""
    mark: bytes = b""
    """A pattern for how such a file starts, which overrules a name that says plain text."""


FORMATS = {
    "text": Format("txt text rst log", _text),
    "pdf": Format("pdf", _pdf, streams=True, mark=rb"%PDF-"),
    "office": Format("docx docm dotx pptx pptm ppsx odt ott odp", _office, streams=True, mark=rb"PK\x03\x04"),
    "rtf": Format("rtf", _rtf, streams=True, mark=rb"\{\\rtf"),
    "html": Format("html htm xhtml", _html, mark=rb"(?:<\?xml[^>]*>\s*)?<(?i:!doctype html|html)\b"),
    "xml": Format("xml sgm sgml", _xml, mark=rb"<(?:\?xml |!DOCTYPE lewis|DOC>\s*<|(?:CHAPTER|SPEAKER) ID=)"),
    "markdown": Format("md markdown", _markdown),
    "mail": Format("eml mht mhtml", _mail, streams=True),
    "mailbox": Format("mbox", _mailbox, streams=True, mark=MAILBOX_MARK.pattern + rb".*\n[\w-]+: "),
    "json": Format("json", _article),
    # tables.py reads these.
    "delimited": Format("csv tsv tab"),
    "workbook": Format("xlsx xlsm xlsb xls ods"),
    "jsonl": Format("jsonl ndjson"),
    "parquet": Format("parquet pq"),
    # These are left out.
    "unread": Format("doc ppt msg pst pages key numbers epub wpd xps djvu tif tiff"),
    "packed": Format("zip 7z rar tar tgz"),
    "media": Format(
        "png jpg jpeg gif webp heic bmp svg ico eps mp3 wav m4a mp4 mov avi css js ipynb exe dll"
    ),
}
LEFT_OUT = {
    "unread": "a kind of file that is not read",
    "packed": "packed files, which must be unpacked first",
    "media": "not a document",
}
KINDS = {suffix: kind for kind, row in FORMATS.items() for suffix in row.suffixes.split()}
MARKS = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:%b)"
    % b"|".join(b"(?P<%b>%b)" % (kind.encode(), row.mark) for kind, row in FORMATS.items() if row.mark)
)
# Usenet and Maildir keep each mail in a file with no suffix.
MAIL_HEADERS = re.compile(rb"(?=(?:.+\n)*?From: )(?=(?:.+\n)*?Subject:)(?:[\w-]+:.*\n(?:[ \t].*\n)*){2}")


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
            except Exception as error:  # Each library fails in ways of its own on a damaged file.
                reading.skipped = [Skipped(file.name, f"damaged ({type(error).__name__})")]
            yield documents, reading


def _read(stream: IO[bytes], reading: Reading, plain_only: bool) -> list[Document]:
    head, (stem, kind) = stream.read(HEAD_BYTES), split_name(reading.file.name)
    if kind == "rtf":
        kind = "text"  # Only its mark makes it RTF: the reader would take any bytes at all for words.
    if (found := MARKS.match(head)) and (kind in ("text", "office", "pdf") or found.lastgroup == "office"):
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
    if kind != "text":
        if not any(document["text"].strip() for document in documents):
            raise Unreadable("no text")
        limits.check_document(max(len(document["text"].encode(errors="replace")) for document in documents))
    return documents
