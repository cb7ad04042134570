"""Scans and pictures of pages, read by the real Tesseract."""

import io
import shutil
import time
from contextlib import nullcontext

import psutil
import pypdfium2
import pytest
from PIL import Image, ImageOps

from bbc_tfidf import load
from bbc_tfidf.base.errors import Notice
from bbc_tfidf.reading import limits, ocr, workers
from bbc_tfidf.reading.files import File
from tests.reading.samples import pdf
from tests.reading.test_pdf import form

real = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed.")
FERRY, BUS = "The ferry was late again", "The bus came on time"


def photo(*lines):
    page = pypdfium2.PdfDocument(pdf(list(lines)))[0]
    return page.render(4, crop=(0, 680 - 12 * len(lines), 380, 90), grayscale=True).to_pil().convert("L")


def saved(kind, first, *rest, **options):
    first.save(data := io.BytesIO(), kind, save_all=bool(rest), append_images=rest, **options)
    return data.getvalue()


def scan(*pages):
    return saved("PDF", *pages, resolution=288)


def joined(*files):
    whole = pypdfium2.PdfDocument.new()
    for data in files:
        whole.import_pages(pypdfium2.PdfDocument(data))
    whole.save(data := io.BytesIO())
    return data.getvalue()


@real
def test_scanned_pages_are_read_in_their_places(write):
    data = joined(scan(photo(FERRY)), pdf(["Typed"], ""), scan(photo(BUS), Image.new("L", (99, 99), 255)))
    with pytest.warns(Notice, match=r"Tesseract can read: 'a\.pdf/1 of 5 pages"):
        assert load(write("a.pdf", data), ocr=True).text.item() == f"{FERRY}\n\fTyped\n\f\n\f{BUS}"


def test_the_notes_about_scans_name_the_option(write, read_here, refusal):
    assert "--ocr" in refusal(read_here, write("a.pdf", pdf(None)))
    with pytest.warns(Notice, match="--ocr"):
        read_here(write("b.pdf", pdf([FERRY], None)))


@real
def test_a_scans_running_header_counts_once(write, read_here):
    data = scan(*(photo("Harbour report", line) for line in (FERRY, BUS)))
    assert read_here(write("a.pdf", data), ocr=True).text.item().count("Harbour") == 1


@real
def test_a_scanned_form_keeps_its_answers(write, read_here):
    assert read_here(write("a.pdf", form(("/FT/Tx/V(late)", ""), None)), ocr=True).text.item() == "late"


@real
def test_letters_in_a_font_that_does_not_name_them_are_read(write, read_here):
    cmap = "1 beginbfrange <20> <7a> [" + "<0001>" * 91 + "] endbfrange"
    stream = f"9 0 obj\n<</Length {len(cmap)}>>stream\n{cmap}\nendstream\nendobj\ntrailer".encode()
    data = pdf([FERRY]).replace(b"/BaseFont", b"/ToUnicode 9 0 R/BaseFont").replace(b"trailer", stream)
    assert read_here(write("a.pdf", data), ocr=True).text.item() == FERRY


def mirrored(page):
    (exif := Image.Exif())[0x0112] = 5
    return saved("JPEG", page.transpose(Image.Transpose.TRANSPOSE), exif=exif)


PICTURES = {
    "exif.jpg": mirrored,
    "clear.png": lambda page: saved("PNG", Image.merge("LA", [page.point([0] * 256), ImageOps.invert(page)])),
    "deep.png": lambda page: saved("PNG", page.convert("I").point(lambda x: x * 200 + 999).convert("I;16")),
    "preview.jpg": lambda page: saved("MPO", page, page),
    "fax.tif": lambda page: saved("TIFF", page.resize((page.width * 4, page.height)), dpi=(400, 100)),
}


@real
@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_read_as_it_is_shown(write, read_here, name):
    assert read_here(write(name, PICTURES[name](photo(FERRY))), ocr=True).text.item() == FERRY


@real
def test_a_page_that_is_upside_down_is_turned(write, read_here):
    data = saved("PNG", photo(*[f"{FERRY} though everybody had paid"] * 9).rotate(180))
    assert read_here(write("a.png", data), ocr=True).text.item().count(FERRY) == 9


@real
def test_a_tiff_has_pages(write, read_here):
    data = saved("TIFF", photo(FERRY), Image.new("L", (99, 99), 255), photo(BUS))
    with pytest.warns(Notice, match="1 of 3 pages"):
        assert read_here(write("a.tif", data), ocr=True).text.item() == f"{FERRY}\n\f\n\f{BUS}"


@real
def test_a_picture_that_gives_nothing_says_why(write, read_here, refusal, monkeypatch):
    def reason(data):
        return refusal(read_here, write("a.png", data), ocr=True)

    assert "not a picture" in reason(b"words")
    assert "no text that Tesseract" in reason(saved("PNG", Image.new("L", (40_000, 9), 255)))
    monkeypatch.setattr(ocr, "PAGE_SECONDS", 0)
    assert "no text that Tesseract" in reason(saved("PNG", photo(FERRY)))
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 500)
    assert "limit of 1,000 pixels" in reason(saved("PNG", photo(FERRY)))


def test_without_the_program_the_error_says_how_to_get_it(write, refusal, monkeypatch):
    ocr._installed.cache_clear()
    monkeypatch.setenv("PATH", "")
    assert "apt install tesseract-ocr" in refusal(load, write("a.txt", "x"), ocr=True)


@pytest.mark.parametrize(
    ("installed", "asked", "chosen"),
    [
        ("deu eng osd", "", "eng deu"),
        ("deu eng fra ita spa", "", "eng"),
        ("deu eng fra", "fra+deu", "fra deu"),
    ],
)
def test_a_few_languages_are_all_used_and_many_need_a_choice(monkeypatch, installed, asked, chosen):
    monkeypatch.setattr(ocr, "_installed", installed.split)
    monkeypatch.setenv(ocr.LANGUAGES, asked)
    with pytest.warns(Notice, match=ocr.LANGUAGES) if chosen == "eng" else nullcontext():
        ocr.check_tesseract()
    assert ocr._languages()[0] == chosen.split()


def test_a_language_that_is_not_installed_is_named(monkeypatch, refusal):
    monkeypatch.setattr(ocr, "_installed", lambda: ["eng"])
    monkeypatch.setenv(ocr.LANGUAGES, "eng+fra")
    assert "tesseract-ocr-fra" in refusal(ocr.check_tesseract)


@pytest.mark.parametrize(("n_busy", "at_once"), [(0, 3), (3, 1)])
def test_a_scan_takes_the_cores_that_are_spare(monkeypatch, n_busy, at_once):
    running, other = set(), type("Process", (), {"info": {"name": "tesseract"}})

    def recognise(_, page):
        running.add(page)
        time.sleep(0.2)
        n_running = len(running)
        running.remove(page)
        return n_running

    monkeypatch.setattr(ocr, "_installed", lambda: ["eng"])
    monkeypatch.setattr(ocr, "_recognise", recognise)
    monkeypatch.setattr(ocr, "cores", lambda: 3)
    monkeypatch.setattr(psutil, "process_iter", lambda _: [other] * n_busy)
    assert max(ocr.read_pages(range(4), 4)) == at_once


@real
def test_a_long_scan_outlasts_the_watchdog_and_has_a_bar_of_pages(monkeypatch):
    def read(_):
        pages = (time.sleep(1) or Image.new("L", (99, 99), 255) for _ in range(4))
        yield ocr.read_pages(pages, 4)

    bars = []
    monkeypatch.setattr(workers, "progress", lambda pages, total, *_: bars.append(total) or pages)
    monkeypatch.setattr(limits, "SECONDS", 3.5)
    assert list(workers.in_workers(read, [File("a", "", 1)])) == [[""] * 4]
    assert max(bars) == 4


@pytest.mark.parametrize(("slow", "n_workers"), [(False, 2), (True, 8)])
def test_small_pictures_get_a_worker_on_every_core(monkeypatch, slow, n_workers):
    monkeypatch.setattr(workers, "cores", lambda: 8)
    monkeypatch.setattr(workers, "on_processes", lambda _, jobs, n: ([n] * len(job) for job in jobs))
    assert set(workers.in_workers(iter, [File("a", "", 1)] * 20, slow)) == {n_workers}
