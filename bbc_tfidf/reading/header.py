"""Where the header of a CSV or TSV is, and which delimiter it uses."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from bbc_tfidf.errors import InputError
from bbc_tfidf.reading.columns import Columns, plain

DELIMITERS = ",\t;|"
LINES_SEARCHED = 30
LONGEST_HEADER = 100_000


@dataclass(frozen=True)
class Header:
    """A line read as the names of the columns."""

    names: list[str]
    delimiter: str
    line: str
    end: int

    @property
    def width(self) -> int:
        return sum(map(bool, self.names))

    def count(self, known: set[str]) -> int:
        return len(known.intersection(map(plain, self.names)))


def find_header(data: bytes, columns: Columns, name: str) -> Header:
    """The first line that names a text column, below any title. Failing that, the likeliest line."""
    known, texts = columns.known(), columns.text_names()
    lines = list(_readings(data, known, name))
    if not lines:
        raise InputError(f"{name!r} is empty. Give a table with a header and a row for each document.")
    for place, line in enumerate(lines):
        # One known name may be only a row's value, unless the lines above are too narrow to be rows.
        below_titles = all(above.width < max(line.width, 2) for above in lines[:place])
        is_title = line.width == 1 and any(below.count(known) > 1 for below in lines[place + 1 : place + 2])
        if line.count(texts) and (below_titles or line.count(known) > 1) and not is_title:
            return line
    return max(lines, key=lambda line: (line.count(known) > 1, line.width > 1))


def _readings(data: bytes, known: set[str], name: str) -> Iterator[Header]:
    """Each early line that is not blank, cut at whichever delimiter makes the most of it."""
    # The first wins a tie, as in a table of one column.
    delimiters = "\t" + DELIMITERS if re.search(r"\.(tsv|tab)\b", name, re.IGNORECASE) else DELIMITERS
    for found in islice(re.finditer(rb'(?m)^[ \t,;|"]*[^ \t,;|"\n].*', data), LINES_SEARCHED):
        line = data[found.start() : min(found.end(), found.start() + LONGEST_HEADER)].decode(errors="ignore")
        readings = [Header(_cells(line, mark), mark, line, found.end() + 1) for mark in delimiters]
        yield max(readings, key=lambda header: (header.count(known), header.width, len(header.names)))


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]
