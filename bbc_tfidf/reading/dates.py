"""Columns of dates. A date is a day: the time of day and its zone are not used."""

import re
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from bbc_tfidf.base.errors import InputError, choose, notify
from bbc_tfidf.reading.columns import doubt, plain
from bbc_tfidf.reading.date_forms import ORDERS, REMEDY, are_most, last_year, read_together, year_first
from bbc_tfidf.reading.date_names import date_columns, is_vague
from bbc_tfidf.reading.documents import COLUMNS

DAY = "datetime64[s]"
ZONE = "Z|UTC?|[A-Z]{0,2}[ABD-OQ-Z]T|[A-NP-Z]?[CP]T"
"""Not OCT or SEPT."""
TIME = (
    r"(?i)(^|[\sT:,_]|\bat )\s*\d{1,2}(:\d\d){1,2}([.,]\d+)?(\s*[ap]\.?m\b\.?)?"
    rf"(\s*(?-i:{ZONE})\b)?(\s*[+−-]\d\d?(:?\d\d)?\b)?(\s*\([^)]*\))?"
)
NAME_ONE = "Name the column that dates the documents with --date-column (date_column=)."


class NotDates(InputError):
    """Most of a column's values are no dates."""


def with_dates(docs: pd.DataFrame, column: str | None, order: str | None) -> pd.DataFrame:
    """With the named column as `date`, and dates in figures as year-month-day. No row affects another."""
    docs = docs.copy(deep=False)
    if order is not None:
        choose("date order", order, dict.fromkeys(ORDERS))
    if column is not None:
        names = [name for name in docs if name == column] or [n for n in docs if plain(n) == plain(column)]
        if len(names) != 1:
            if names or (len(docs) and set(docs) - set(COLUMNS)):
                fault = f"has {len(names) or 'no'} columns called {column!r}"
                raise doubt(fault, "date", list(docs), "The source")
            return docs
        if names != ["date"]:
            spare = next(name for n in range(1, docs.shape[1] + 2) if (name := "date" + "_" * n) not in docs)
            docs = docs.rename(columns={"date": spare}).assign(date=docs[names[0]])
    if order is not None:
        for name in date_columns(docs) if column is None else ["date"]:
            docs[name] = _year_first(docs[name], order, column or name)
    return docs


def _year_first(values: pd.Series, order: str, name: str) -> pd.Series:
    written, days = written_days(values), {}
    for text, example in count_written(values, written)["example"].items():
        try:
            days[text] = (
                None
                if text.isdecimal() and len(text) < 8 and is_vague(values.name)
                else year_first(text, order)
            )
        except ValueError as fault:
            raise InputError(
                f"In the column {name!r}, {example!r} {fault}. Mend it, or change --date-order (date_order=)."
            ) from None
    return written.map(days).astype("str").fillna(values.astype("str")) if any(days.values()) else values


def written_days(values: pd.Series) -> pd.Series:
    """A column of any type as text, without the time of day, so that few of its values are distinct."""
    if isinstance(values.dtype, pd.PeriodDtype):
        values = values.dt.start_time
    if isinstance(values.dtype, pd.DatetimeTZDtype):
        values = values.dt.tz_localize(None)
    if values.dtype == object or values.isna().all():
        # A column called "time" may hold lists, or anything else.
        values = values.astype("str")
    codes, distinct = pd.factorize(values.dt.normalize() if values.dtype.kind == "M" else values)
    # pandas would write the year 1 with one figure.
    text = pd.Series(distinct.to_numpy("M8[D]").astype(str) if values.dtype.kind == "M" else distinct)
    # Cameras put colons in the date too.
    text = text.astype("str").str.replace(r"^(\d{4}):(\d\d):", r"\1-\2-", regex=True)
    text = text.str.replace(TIME, " ", regex=True).str.strip(" \t\r\n,\xa0")
    # 2021.0 is a year that was stored as a float, and 2021.03 is a month.
    text = text.str.replace(r"^(\d{4})\.0$|^(\d{5,})\.\d+$", r"\1\2", regex=True)
    text = text.str.replace(r"^(\d{4})\.(\d\d)$", r"\1-\2", regex=True)
    # Unix time, in seconds or a finer unit.
    if (is_unix := text.str.fullmatch(r"\d{9,10}|1\d{12}|1\d{15}|1\d{18}")).any():
        found = text[is_unix].str[:10].astype("int64").to_numpy().astype(DAY).astype("datetime64[D]")
        # 2021040310 would be in 2034, so it is a day and an hour.
        text[is_unix] = np.where(
            found < np.datetime64(str(last_year() + 1)), found.astype(str), text[is_unix]
        )
    days = text.mask(text == "").array.take(codes, allow_fill=True)
    return pd.Series(days, values.index, name=values.name)


def count_written(values: pd.Series, written: pd.Series) -> pd.DataFrame:
    """For each distinct value of `written_days(values)`: its `n` rows, and the first as an `example`."""
    is_first = (~written.duplicated() & written.notna()).to_numpy()
    examples = values[is_first].astype("str").str[:60].set_axis(written[is_first])
    return pd.DataFrame({"example": examples, "n": written.value_counts()})


def read_days(written: Iterable[str], name: object, language: str = "en", sure: bool = False) -> pd.Series:
    """The date of each distinct value that `written_days` gave for a whole column, or NaT.

    What could be read in two ways is judged from all of them together. If they are the keys of a dict,
    messages quote its values. `sure` reads small numbers as dates whatever the column is called.

    >>> read_days(["03/04/2021", "25/04/2021", "1865"], "date").dt.strftime("%d %b %Y").tolist()
    ['03 Apr 2021', '01 Jan 1865', '25 Apr 2021']
    """
    texts = sorted(pd.Series(list(written), dtype="str").dropna().unique())
    quoted = written if isinstance(written, Mapping) else dict(zip(texts, texts, strict=True))
    if not sure and is_vague(name) and are_most(re.compile(r"^\d{1,6}(\.\d+)?s?$"), texts):
        raise NotDates(f"The column {name!r} holds numbers that need not be dates. {NAME_ONE}")
    days = pd.Series(
        np.array(read_together({text: quoted[text] for text in texts}, name, language), DAY), texts
    )
    unread = [quoted[text] for text in days.index[days.isna()]]
    if 2 * len(unread) > len(days) or not texts:
        example = f", but values such as {unread[0][:60]!r}" if texts else ""
        raise NotDates(f"The column {name!r} holds no dates{example}. {REMEDY}")
    if unread:
        others = f" and {len(unread) - 1:,} more" * (len(unread) > 1)
        notify(f"In the column {name!r}, {unread[0][:60]!r}{others} cannot be read as a date. {REMEDY}")
    return days


def dates_of(values: pd.Series, language: str = "en", sure: bool = False) -> pd.Series:
    """Each value of a whole column as a date, or NaT."""
    written = written_days(values)
    examples = count_written(values, written)["example"].to_dict()
    return look_up(written, read_days(examples, values.name, language, sure))


def look_up(written: pd.Series, days: pd.Series) -> pd.Series:
    """The dates of some rows of a column, from `written_days` of them and `read_days` of the whole."""
    return days.reindex(written).set_axis(written.index).rename(written.name)
