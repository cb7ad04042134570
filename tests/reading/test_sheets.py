"""A stray cell costs little, and is named."""

import io
import struct
import warnings

import openpyxl
import pytest

from bbc_tfidf.base.errors import Notice
from tests.reading.samples import package


def xlsx(stray=None, value="x", hidden=False):
    book = openpyxl.Workbook()
    for row in ["id", "text"], ["a", "The market rose"]:
        book.active.append(row)
    if stray:
        sheet = book.create_sheet() if hidden else book.active
        sheet[stray], sheet["A1"], sheet.sheet_state = value, "id", "hidden" if hidden else "visible"
        sheet[stray].number_format = "0.0"
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(*rows):
    """Each row is how often it is repeated, its empty cells, and how often its text is repeated."""
    row = '<t:table-row t:number-rows-repeated="{}"><t:table-cell t:number-columns-repeated="{}"/>'
    row += '<t:table-cell t:number-columns-repeated="{}"><t:p>{}</t:p></t:table-cell></t:table-row>'
    body = "".join(row.format(*values) for values in rows)
    return package({"content.xml": f'<t:table xmlns:t="urn:t" t:name="S">{body}</t:table>'})


def xls(*records):
    """A header, a table of sectors, a directory, and the eight sectors of one stream."""
    stream = b"".join(struct.pack("<4H", kind, 4, row, column) for kind, row, column in records)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(16)
    header += struct.pack("<5H6x10i", 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, -2, 0, -2, 0, 0)
    table = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    entry = struct.Struct("<64sH2B3i36xiQ").pack
    directory = entry("Root Entry".encode("utf-16-le"), 22, 5, 1, -1, -1, 1, -2, 0)
    directory += entry("Workbook".encode("utf-16-le"), 18, 2, 1, -1, -1, -1, 2, 4096)
    start = header.ljust(512, b"\xff") + table.ljust(512, b"\xff") + directory.ljust(512, b"\0")
    return start + stream.ljust(4096, b"\0")


def xlsb(row, column):
    return package({"xl/worksheets/sheet1.bin": struct.pack("<2BI2BI", 0, 4, row, 5, 4, column)})


def test_a_sheet_that_is_nearly_all_gaps_is_refused_by_its_far_cell(write, under_a_cap):
    files = {
        "a.xlsx": (xlsx("AZ1048576"), "'Sheet' reaches to cell AZ1048576"),
        "a.ods": (ods((1_000_000, 51, 1, "x")), "AZ1000000"),
        "b.ods": (ods((10_000, 1, 99, "x" * 1000)), "unpacks to over"),
        "a.xls": (xls((0x809, 0, 0), (0x809, 0, 0), (0x203, 65535, 255)), "IV65536"),
        "a.xlsb": (xlsb(1048575, 16383), "XFD1048576"),
        "formatted.xlsx": (xlsx("XFD1048576", None), "The market rose"),
        "hidden.xlsx": (xlsx("XFD1048576", hidden=True), "The market rose"),
    }
    said = under_a_cap(*(write(name, data) for name, (data, _) in files.items()))
    assert [line for line, (_, wanted) in zip(said, files.values(), strict=True) if wanted not in line] == []


@pytest.mark.usefixtures("calamine")
def test_a_nearer_stray_cell_is_left_out_and_named(write, read_here):
    with pytest.warns(Notice, match="Sheet/E5000"):
        assert list(read_here(write("a.xlsx", xlsx("E5000"))).index) == ["a"]


@pytest.mark.usefixtures("calamine")
def test_a_sound_workbook_gives_no_warning(write, read_here):
    path = write("a.xlsx", xlsx())
    with warnings.catch_warnings(action="error"):
        assert list(read_here(path).index) == ["a"]
