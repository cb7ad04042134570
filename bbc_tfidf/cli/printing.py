"""Tables for a terminal, JSON for programs, and CSV for spreadsheets."""

import json
import math
import sys
from collections.abc import Collection

import pandas as pd

from bbc_tfidf.base.terminal import escape_controls

LONGEST_CELL = 100
FORMULA_STARTS = tuple("=+-@＝＋－＠")


def print_json(table: pd.DataFrame) -> None:
    """A list with an object for each row. Numbers keep every digit."""
    rows = [
        {
            name: None if isinstance(value, float) and not math.isfinite(value) else value
            for name, value in row.items()
        }
        for row in table.to_dict("records")
    ]
    print("[" + ",\n ".join(json.dumps(row, default=str) for row in rows).replace("\x7f", "\\u007f") + "]")


def print_csv(table: pd.DataFrame) -> None:
    """With the mark by which Excel knows UTF-8, and an apostrophe before any text that it would run."""

    def as_text(value: object) -> object:
        if not isinstance(value, str):
            return value
        return "'" * value.lstrip().startswith(FORMULA_STARTS) + escape_controls(value)

    cells = table.apply(lambda values: values.map(as_text) if values.dtype.kind == "O" else values)
    mark = "" if sys.stdout.isatty() else "\ufeff"
    print(mark + cells.rename(columns=as_text).to_csv(index=False, lineterminator="\n"), end="")


def _width(cell: str) -> int:
    if cell.isascii():
        return len(cell)
    from wcwidth import width

    return width(cell)


def print_table(table: pd.DataFrame, right: Collection[str] = (), longest: int | None = LONGEST_CELL) -> None:
    """Aligned columns: numbers, and the columns named in `right`, to the right.

    tabulate would do it in six times as long, which for `similar` is as long as all the rest.
    """
    if table.empty:
        print("Nothing found.")
        return
    columns = []
    for name, values in table.items():
        cells = [escape_controls(name), *_cells(values, longest)]
        widths = [_width(cell) for cell in cells]
        most, to_right = max(widths), name in right or values.dtype.kind in "iuf"
        padded = zip(cells, (" " * (most - used) for used in widths), strict=True)
        columns.append([pad + cell if to_right else cell + pad for cell, pad in padded])
    print("\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True)))


def _cells(values: pd.Series, longest: int | None) -> list[str]:
    if values.dtype.kind != "f":
        # An id is of use only whole: it is what the next command is given.
        longest = None if values.name in ("doc", "other") else longest
        return [escape_controls(shortened(str(value), longest)) for value in values.tolist()]
    places = 2 if values.abs().max() >= 10 else 4
    return [f"{value:.1e}" if 0 < abs(value) < 0.001 else f"{value:.{places}f}" for value in values.tolist()]


def shortened(text: str, longest: int | None) -> str:
    return text if longest is None or len(text) <= longest else text[: longest - 1] + "…"
