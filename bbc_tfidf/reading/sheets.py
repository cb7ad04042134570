"""How far the sheets of a workbook reach, found before it is opened.

calamine sets memory aside for a sheet's whole rectangle, and ends the process if there is not enough.
"""

import io
import re
import struct
from collections.abc import Iterable, Iterator
from functools import cache, reduce

from bbc_tfidf.reading import limits
from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.package import OLD_OFFICE, Package, attribute

# The row and column of each cell that holds something, from 1. Of a run of cells, the last is enough.
Cells = Iterable[tuple[int, int]]
XLSX_TAG = re.compile(
    rb"""<(?:\w++:)?+(c|row)\b(?:[^<>]*?\sr=["']([A-Za-z]{0,9})(\d{1,10}))?[^<>]*+(?<!/)>(?!</)"""
)
ODS_TAG = re.compile(rb"<\w+:(?:covered-)?(table-cell|table-row|table|s)(?=[\s/>])")
ODS_REPEATS = re.compile(rb"""(?:-repeated|:c)\s*=\s*["'](\d{1,20})""")
XLS_SHEET, XLS_NUMBERS, XLS_PASSWORD = 0x809, 0xBD, 0x2F
XLS_VALUES = {0x6, 0xBD, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E}


def cell_name(row: int, column: int) -> str:
    """
    >>> cell_name(1, 1), cell_name(9, 52)
    ('A1', 'AZ9')
    """
    from xlsxwriter.utility import xl_rowcol_to_cell

    return xl_rowcol_to_cell(max(row, 1) - 1, max(column, 1) - 1)


def check_sheets(data: bytes) -> None:
    room = limits.CELLS
    for name, cells in _sheets(data):
        height = width = 0
        lowest = widest = (0, 0)
        for cell in cells:
            room += limits.CELLS_PER_VALUE
            if cell[0] >= height:
                height, lowest = cell[0], cell
            if cell[1] >= width:
                width, widest = cell[1], cell
        if (room := room - height * width) < 0:
            far = " and ".join(dict.fromkeys(cell_name(*cell) for cell in (lowest, widest)))
            raise Unreadable(
                f"sheet {name!r} reaches to cell {far}, and so spans over {limits.CELLS:,} empty or "
                "repeated cells"
            )


def _sheets(data: bytes) -> Iterator[tuple[str | int, Cells]]:
    if data.startswith(OLD_OFFICE):
        yield from enumerate(_xls(data))
    elif data.startswith(b"PK"):
        package = Package(io.BytesIO(data))
        if "content.xml" in package.parts:
            yield from _ods(package)
        links = package.links("xl/workbook.xml")
        sheets = package.xml("xl/workbook.xml").iter("{*}sheet") if links else []
        parts = {links.get(attribute(sheet, "id")): sheet for sheet in sheets}
        for name in package.parts:
            # Reading to the end shows that the size declared, which the limits go by, is true.
            blocks = _blocks(package, name)
            if name in parts and parts[name].get("state", "visible") == "visible":
                yield parts[name].get("name"), _xlsx(blocks)
            elif found := re.fullmatch(r"xl/worksheets/([^/]+)\.bin", name):
                yield found[1], _xlsb(b"".join(blocks))
            sum(map(len, blocks))


def _blocks(package: Package, name: str) -> Iterator[bytes]:
    """A part in blocks that end between tags."""
    with package.zip.open(name) as stream:
        rest = b""
        while block := stream.read(limits.MB):
            whole, end, after = block.rpartition(b">")
            yield rest + (whole + end or after)
            rest = after if end else b""
        yield rest


@cache
def _column(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter % 32, letters, 0)


def _xlsx(blocks: Iterable[bytes]) -> Cells:
    row = column = 0
    for block in blocks:
        for tag, letters, digits in XLSX_TAG.findall(block):
            if tag == b"row":
                row, column = int(digits or row + 1), 0
            else:
                column = _column(letters) or column + 1
                yield int(digits or row), column


def _ods(package: Package) -> Iterator[tuple[str, Cells]]:
    sheets: list[tuple[str, list[tuple[int, int]]]] = [("", [])]
    row = column = n_rows = n_copies = n_bytes = 0
    for block in _blocks(package, "content.xml"):
        # What follows a cell's tag is what it holds, and each repeat of it is a copy in memory.
        before, *pieces = ODS_TAG.split(block)
        n_bytes += n_copies * len(before)
        for tag, rest in zip(pieces[::2], pieces[1::2], strict=True):
            attributes, _, held = rest.partition(b">")
            found = (tag == b"s" or b"-repeated" in attributes) and ODS_REPEATS.search(attributes)
            repeats = int(found[1]) if found else 1
            if tag == b"table-cell":
                column, n_copies = column + repeats, 0
                if b"value-type" in attributes or not (attributes.endswith(b"/") or held.startswith(b"</")):
                    sheets[-1][1].append((row, column))
                    n_copies = n_rows * repeats
            elif tag == b"table-row":
                row, column, n_rows, n_copies = row + repeats, 0, repeats, 0
            elif tag == b"table":
                name = re.search(rb':name="([^"]*)', attributes)
                sheets.append((name[1].decode(errors="replace") if name else "", []))
                row = 0
            n_bytes += n_copies * (len(held) + repeats * (tag == b"s"))
    yield from sheets
    limits.check_unpacked(n_bytes, package.parts["content.xml"].compress_size)


def _xlsb(data: bytes) -> Cells:
    """A record is its kind and its length, in seven bits to a byte, and its body. Kind 0 starts a row."""
    head, start, row = re.compile(rb"(?s)([\x80-\xff]?.)([\x80-\xff]{0,3}.)"), 0, 0
    while record := head.match(data, start):
        number = int.from_bytes(data[record.end() : record.end() + 4], "little") + 1
        if record[1] == b"\0":
            row = number
        elif 2 <= record[1][0] <= 11:
            yield row, number
        start = record.end() + sum((byte & 127) << 7 * i for i, byte in enumerate(record[2]))


def _xls(data: bytes) -> list[Cells]:
    """A record is its kind, its length and its body. The first run of them is of the book as a whole."""
    import olefile

    try:
        with olefile.OleFileIO(io.BytesIO(data)) as storage:
            data = storage.openstream("Workbook" if storage.exists("Workbook") else "Book").read()
    except (OSError, ValueError, IndexError, OverflowError, struct.error):
        raise Unreadable("damaged, or locked with a password") from None
    sheets: list[list[tuple[int, int]]] = []
    start = 0
    while start + 8 <= len(data):
        kind, length, row, column = struct.unpack_from("<4H", data, start)
        if kind == XLS_PASSWORD:
            raise Unreadable("locked with a password")
        if kind == XLS_SHEET:
            sheets.append([])
        elif kind in XLS_VALUES and sheets:
            sheets[-1].append((row + 1, column + (max(length // 6 - 1, 1) if kind == XLS_NUMBERS else 1)))
        start += 4 + length
    return list(sheets)
