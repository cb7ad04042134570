"""Filled forms, and small PDFs that would cost a lot."""

import zlib

import pytest

from tests.reading.samples import pdf, text_of


def form(field, page=("Complaint:",)):
    data = pdf(page and list(page)).replace(b"/Type/Catalog", b"/Type/Catalog/AcroForm<</Fields[8 0 R]>>")
    objects = f"8 0 obj\n<</T(a)/Kids[9 0 R]{field[0]}>>\nendobj\n"
    objects += f"9 0 obj\n<</Subtype/Widget/Parent 8 0 R/Rect[50 650 300 670]{field[1]}>>\nendobj\ntrailer"
    return data.replace(b"/MediaBox", b"/Annots[9 0 R]/MediaBox").replace(b"trailer", objects.encode())


@pytest.mark.parametrize(
    ("field", "seen"),
    [
        (("/FT/Tx/V(late\\rferry)", ""), "\nlate\nferry"),
        (("/FT/Tx/V<FEFF0436>", ""), "\nж"),
        (("/FT/Ch/Ff 131072/Opt[[(1)(Ferry)][(2)(Bus)]]/V(2)", ""), "\nBus"),
        (("/FT/Ch/Ff 393216/Opt[(Bus)]/V(Tram)", ""), "\nTram"),
        (("/FT/Tx/V(no)", "/F 2"), ""),
        (("/FT/Tx/V(no)", "/F 32"), ""),
        (("/FT/Tx/Ff 8192/V(no)", ""), ""),
        (("/FT/Btn/V/Off", ""), ""),
    ],
)
def test_a_form_gives_the_answers_that_are_shown(field, seen):
    assert text_of("a.pdf", form(field)) == "Complaint:" + seen


def test_a_scanned_form_gives_what_was_typed_on_it():
    assert text_of("a.pdf", form(("/FT/Tx/V(late)", ""), None)) == "late"


def test_small_files_that_would_cost_a_lot_are_refused(write, under_a_cap):
    packed = zlib.compress(b"BT /F 9 Tf (a) Tj ET\n" * 3_000_000)
    page = pdf("#").replace(b"1>>stream\n#", b"%d/Filter/FlateDecode>>stream\n%b" % (len(packed), packed))
    pages = pdf(["word " * 5000]).replace(b"[3 0 R]/Count 1", b"[%b]/Count 2000" % (b"3 0 R " * 2000))
    first, second = under_a_cap(write("a.pdf", page), write("b.pdf", pages))
    assert "unpacks to over" in first
    assert "letters, the limit" in second
