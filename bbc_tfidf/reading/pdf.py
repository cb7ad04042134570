"""The text of a PDF, without what printing added to it: running headers, page numbers and note marks."""

import re
import threading
import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from ctypes import c_double, c_ushort
from typing import IO, Any

from bbc_tfidf.reading import limits
from bbc_tfidf.reading.decoding import is_binary
from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.margins import with_headers
from bbc_tfidf.reading.outline import paged
from bbc_tfidf.reading.reader import Document, Reading

PDFIUM = threading.Lock()
# A scan may have this much text stamped on it, besides any in its margins.
STAMP_LENGTH = 40
# Headers and footers are drawn among a page's first or last lines, and within this share of its edge.
EDGE_LINES, MARGIN = 5, 0.125
NOTE_MARK = re.compile(r"\d(?:(?<=[^\W\d]{3}\d)|(?<=[.,;:?!)”’\"]\d))\d{0,2}\b")
STREAM = re.compile(rb"stream(?<!endstream)\r?\n")

# A line, and its height on the page if it is in the top or bottom margin.
Line = tuple[str, float | None]


def read_pdf(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    text, scans = pdf_text(stream)
    if scans:
        reading.omit(scans, "pictures with no text")
    yield {"text": text}


def pdf_text(stream: IO[bytes]) -> tuple[str, str]:
    """The text, and how many of the pages are only pictures, if any are."""
    import pypdfium2 as pdfium
    from pypdfium2 import raw

    _check_streams(stream.read(limits.MB))
    pages, n_scans, budget = [], 0, limits.Budget(limits.LETTERS, stream.seek(0, 2))
    try:
        with PDFIUM, closing(pdfium.PdfDocument(stream)) as pdf, ExitStack() as stack:
            budget.spend(limits.COST_OF_A_PART * len(pdf))
            # The library's own `init_forms` prints advice about XFA.
            settings = raw.FPDF_FORMFILLINFO(version=2)
            if form := pdf.get_formtype() and raw.FPDFDOC_InitFormFillEnvironment(pdf, settings):
                stack.callback(raw.FPDFDOC_ExitFormFillEnvironment, form)
            for page in pdf:
                answers = _answers(page, form, budget) if form else []
                pages.append(_lines(page, budget) + answers)
                n_scans += not answers and _is_scan(page, pages[-1])
                page.close()
    except pdfium.PdfiumError as error:
        raise Unreadable("locked with a password" if "password" in str(error) else "damaged") from None
    bodies, headers = _body_and_headers(pages)
    # PDFium puts a code of its own for a hyphen at the end of a line.
    text = re.sub("[\x02\ufffe]\n?", "-\n", "\n".join([paged(bodies), with_headers("", headers)]).rstrip())
    if not text or n_scans == len(pages) or is_binary(text[:1024].encode(errors="replace")):
        raise Unreadable("no text, as in a scan that needs OCR")
    return text, f"{n_scans} of {len(pages)} pages" if n_scans else ""


def _check_streams(head: bytes) -> None:
    """PDFium unpacks and lays out a page in one call, so a small file's are measured beforehand."""
    for start in STREAM.finditer(head):
        entries = head[max(start.start() - 5000, 0) : start.start()].rpartition(b" obj")[2]
        if not re.search(rb"/(Image|EmbeddedFile)\b", entries):
            packed = memoryview(head)[start.end() : start.end() + limits.DRAWING_BYTES // 100]
            with suppress(zlib.error):
                if len(zlib.decompressobj().decompress(packed, limits.DRAWING_BYTES)) == limits.DRAWING_BYTES:
                    raise Unreadable(
                        f"a page unpacks to over the limit of {limits.DRAWING_BYTES // limits.MB} MB"
                    )


def _answers(page: Any, form: Any, budget: limits.Budget) -> list[Line]:
    """What is typed or chosen in a form's fields, which are no part of the page's own text."""
    from pypdfium2 import raw

    def string(get: Any, *arguments: Any) -> str:
        buffer = (c_ushort * (get(form, *arguments, None, 0) // 2))()
        budget.spend(len(buffer))
        get(form, *arguments, buffer, 2 * len(buffer))
        return bytes(buffer)[:-2].decode("utf-16-le", "replace")

    answers = []
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        field = raw.FPDFPage_GetAnnot(page, number)
        kind = raw.FPDFAnnot_GetFormFieldType(form, field)
        if not raw.FPDFAnnot_GetFlags(field) & (raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW):
            if kind in (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX):
                options = range(raw.FPDFAnnot_GetOptionCount(form, field))
                chosen = [i for i in options if raw.FPDFAnnot_IsOptionSelected(form, field, i)]
                labels = [string(raw.FPDFAnnot_GetOptionLabel, field, i) for i in chosen]
                answers += labels or [string(raw.FPDFAnnot_GetFormFieldValue, field)]
            elif kind == raw.FPDF_FORMFIELD_TEXTFIELD and not (
                raw.FPDFAnnot_GetFormFieldFlags(form, field) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
            ):
                answers.append(string(raw.FPDFAnnot_GetFormFieldValue, field))
        raw.FPDFPage_CloseAnnot(field)
    return [(line, None) for answer in answers for line in answer.splitlines() if line.strip()]


def _is_scan(page: Any, lines: list[Line]) -> bool:
    from pypdfium2 import raw

    if sum(len(line.strip()) for line, y in lines if y is None) >= STAMP_LENGTH:
        return False
    boxes = [picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return area > (page.get_width() * page.get_height() / 3 if lines else 0)


def _lines(page: Any, budget: limits.Budget) -> list[Line]:
    from pypdfium2 import raw

    letters, (_, bottom, _, top) = page.get_textpage(), page.get_bbox()
    budget.spend(letters.count_chars())
    text = letters.get_text_range(errors="replace")
    wide = [letter.start() for letter in re.finditer("[\U00010000-\U0010ffff]", text)]

    def height(place: int) -> float:
        """PDFium counts places in UTF-16."""
        x, y, units = c_double(), c_double(), place + bisect_left(wide, place)
        raw.FPDFText_GetCharOrigin(letters, raw.FPDFText_GetCharIndexFromTextIndex(letters, units), x, y)
        return y.value

    marks = {
        m.start(): m[0] for m in NOTE_MARK.finditer(text) if height(m.start()) > height(m.start() - 1) + 1
    }
    places, first_marks = list(marks), {mark: place for place, mark in reversed(marks.items())}
    lines, found = [], list(re.finditer(r"[^\r\n]+", text))
    if page.get_cropbox() != page.get_mediabox():
        shown = "".join(letters.get_text_bounded().split())
        found = [line for line in found if "".join(line[0].partition("\ufffe")[0].split())[:20] in shown]
    for i, match in enumerate(found):
        line, start = match[0], match.start()
        for place in reversed(places[bisect_left(places, start) : bisect_left(places, match.end())]):
            line = line[: place - start] + line[place - start + len(marks[place]) :]
        # The note itself starts with its mark again.
        number, _, note = line.partition(" ")
        is_note = first_marks.get(number, start) < start
        y = height(start) if min(i, len(found) - 1 - i) < EDGE_LINES and not is_note else None
        in_margin = y is not None and min(top - y, y - bottom) < MARGIN * (top - bottom)
        lines.append((note if is_note else line, y if in_margin else None))
    return lines


def _body_and_headers(pages: list[list[Line]]) -> tuple[list[str], list[str]]:
    """A header or footer is a line that a nearby page has at the same height in its margin."""
    margins = [
        {form: y for line, y in lines if y is not None for form in _forms(line, number)}
        for number, lines in enumerate(pages)
    ]
    # In a long document, two pages may start with the same line by chance.
    n_pages = Counter(form for margin in margins for form in margin)
    usual = {form for form, n in n_pages.items() if n >= min(3, len(pages) - 1)}
    bodies, headers = [[] for _ in pages], {}  # type: ignore[var-annotated]
    for number, lines in enumerate(pages):
        nearby = margins[max(number - 2, 0) : number] + margins[number + 1 : number + 3]
        for line, y in lines:
            forms = [] if y is None else [form for form in _forms(line, number) if form in usual]
            if running := [f for f in forms for page in nearby if f in page and abs(page[f] - (y or 0)) < 1]:
                headers.setdefault(running[0], line)
            else:
                bodies[number].append(line)
    return list(map("\n".join, bodies)), list(headers.values())


def _forms(line: str, page: int) -> list[tuple[str, int]]:
    """The line as it is, and with each number in it taken for one that goes up with the page."""
    numbers = re.finditer(r"\d{1,9}", line)
    return [(line, 0), *((f"{line[: n.start()]}#{line[n.end() :]}", int(n[0]) - page) for n in numbers)]
