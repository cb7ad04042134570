"""Filters on the documents' columns. Values are compared as text, as `page/scripts/filters.js` has them."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd
import regex

from bbc_tfidf.base.arrays import Flags, Ints
from bbc_tfidf.corpus.periods import usual_dates
from bbc_tfidf.reading.date_names import date_columns
from bbc_tfidf.search.syntax import Node, Query

NUMBER = re.compile(r"-?[0-9]*\.?[0-9]+")
DATE = re.compile(r"[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?")


class Filters:
    def __init__(self, docs: pd.DataFrame, language: str | None = None) -> None:
        """With a language, `date` is whichever column dates the documents."""
        self._docs, self._language = docs, language
        self.names = {"doc": None, "id": None} | {
            regex.sub(r"\W+", "_", str(name).lower()): name for name in docs if name not in ("text", "")
        }
        self.names |= {"date": "date"} if language and date_columns(docs) else {}
        self._cells: dict[str, tuple[Ints, list[str]]] = {}

    def cells(self, name: str) -> tuple[Ints, list[str]]:
        """Each document's code, and the distinct values."""
        if name not in self._cells:
            if name == "date" and self._language:
                values = usual_dates(self._docs, self._language)
            else:
                values = self._docs.index if self.names[name] is None else self._docs[self.names[name]]
            codes, distinct = pd.factorize(values.astype("str").fillna(""))
            self._cells[name] = codes, distinct.tolist()
        return self._cells[name]

    def allowed(self, node: Node, query: Query) -> Flags:
        name = next(name for name in self.names if re.fullmatch(name, node.column, re.IGNORECASE))
        fits, (codes, values) = _test(node._replace(column=name), query), self.cells(name)
        return np.array([fits(value.lower()) for value in values], bool)[codes]


def _test(node: Node, query: Query) -> Callable[[str], bool]:
    typed = node.text.lower().strip('"“”„«»')
    is_range = ".." in typed and typed == node.text.lower()
    low, high = typed.split("..", 1) if is_range else (typed, typed)
    are_numbers, are_dates = (
        all(kind.fullmatch(end) for end in (low, high) if end) for kind in (NUMBER, DATE)
    )
    if (is_range and not (are_numbers or are_dates)) or (node.column == "date" and not are_dates):
        query.refuse(node, "write dates as 2001, 2001-03 or 2001-03-31, and a range as 1..5")
    words = re.compile(r"(?<![^\W_])" + re.escape(typed.rstrip("*")) + r"(?![^\W_])" * (typed[-1:] != "*"))

    def fits(value: str) -> bool:
        if not (typed and value):
            return typed == value
        if are_numbers and NUMBER.fullmatch(value):
            return float(low or "-inf") <= float(value) <= float(high or "inf")
        if is_range:
            return are_dates and bool(DATE.match(value)) and low <= value and value[: len(high)] <= high
        return bool(words.search(value))

    return fits
