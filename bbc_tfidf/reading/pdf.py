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

from bbc_tfidf.reading import limits, ocr
from bbc_tfidf.reading.decoding import is_binary
from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.margins import with_headers
from bbc_tfidf.reading.outline import paged
from bbc_tfidf.reading.reader import Document, Reading

PDFIUM = threading.Lock()
# A scan may have this much text stamped on it, besides any in its margins.
STAMP_LENGTH = 40
# Tesseract reads best at 300 pixels to the inch, and a page is measured in 72nds of one.
SCAN_SCALE = 300 / 72
# Headers and footers are drawn among a page's first or last lines, and within this share of its edge.
EDGE_LINES, MARGIN = 5, 0.125
NOTE_MARK = re.compile(r"\d(?:(?<=[^\W\d]{3}\d)|(?<=[.,;:?!)”’\"]\d))\d{0,2}\b")
STREAM = re.compile(rb"stream(?<!endstream)\r?\n")

# A line, and its height on the page if it is in the top or bottom margin.
Line = tuple[str, float | None]


def read_pdf(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    text, scans = pdf_text(stream, reading.options.ocr)
    if scans:
        reading.omit(
            scans, ocr.NOTHING_FOUND if reading.options.ocr else "pictures with no text; --ocr reads them"
        )
    yield {"text": text}


def pdf_text(stream: IO[bytes], with_ocr: bool) -> tuple[str, str]:
    """The text, and how many of the pages are only pictures, if any are."""
    import pypdfium2 as pdfium
    from pypdfium2 import raw

    _check_streams(stream.read(limits.MB))
    pages, answers, scans, budget = [], [], set(), limits.Budget(limits.LETTERS, stream.seek(0, 2))
    try:
        with PDFIUM, closing(pdfium.PdfDocument(stream)) as pdf, ExitStack() as stack:
            budget.spend(limits.COST_OF_A_PART * len(pdf))
            # The library's own `init_forms` prints advice about XFA.
            settings = raw.FPDF_FORMFILLINFO(version=2)
            if form := pdf.get_formtype() and raw.FPDFDOC_InitFormFillEnvironment(pdf, settings):
                stack.callback(raw.FPDFDOC_ExitFormFillEnvironment, form)
            for number, page in enumerate(pdf):
                answers.append(_answers(page, form, budget) if form else [])
                pages.append(_lines(page, budget))
                if _is_scan(page, pages[-1]) or (with_ocr and _is_only_drawn(page, pages[-1])):
                    scans.add(number)
                page.close()
            if with_ocr and (numbers := sorted(scans)):
                texts = ocr.read_pages((_picture(pdf[number]) for number in numbers), len(numbers))
                for number, text in zip(numbers, texts, strict=True):
                    if text:
                        pages[number] = _scanned_lines(text)
                        scans.remove(number)
    except pdfium.PdfiumError as error:
        raise Unreadable("locked with a password" if "password" in str(error) else "damaged") from None
    n_scans = sum(not answers[number] for number in scans)
    bodies, headers = _body_and_headers([lines + more for lines, more in zip(pages, answers, strict=True)])
    # PDFium puts a code of its own for a hyphen at the end of a line.
    text = re.sub("[\x02\ufffe]\n?", "-\n", "\n".join([paged(bodies), with_headers("", headers)]).rstrip())
    if not text or n_scans == len(pages) or is_binary(text[:1024].encode(errors="replace")):
        raise Unreadable(ocr.NOTHING_FOUND if with_ocr else "no text, as in a scan that needs OCR; add --ocr")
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


def _is_only_drawn(page: Any, lines: list[Line]) -> bool:
    """Letters may be outlines, or in a font that does not say which is which."""
    text = "".join(line for line, _ in lines).strip()
    return is_binary(text[:1024].encode(errors="replace")) if text else any(page.get_objects())


def _picture(page: Any) -> Any:
    scale = min(SCAN_SCALE, ocr.largest_scale(*page.get_size()))
    with closing(page), closing(page.render(scale, grayscale=True, draw_annots=False)) as bitmap:
        return bitmap.to_pil().copy()


def _scanned_lines(text: str) -> list[Line]:
    """No two pages lie quite alike in a scanner, so the first and the last line stand for the margins."""
    lines = text.splitlines()
    return [(line, {0: 1.0, len(lines) - 1: 0.0}.get(i)) for i, line in enumerate(lines)]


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
