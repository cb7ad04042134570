"""Dates as people write them. A date is a day: the time of day and its zone are not used."""

import re
import warnings
from collections.abc import Iterable
from datetime import date, datetime

import numpy as np
import pandas as pd

from bbc_tfidf.errors import InputError, notify
from bbc_tfidf.reading.columns import plain

DAY = "datetime64[s]"
USUAL_NAMES = (
    *("date", "datetime", "timestamp", "published", "publishedat", "publisheddate", "publishedon"),
    *("publishdate", "publicationdate", "pubdate", "datepublished", "created", "createdat", "createdutc"),
    *("posted", "postedat", "sent", "datum", "fecha", "year", "time", "month", "day"),
)
DATE_IN_NAME = re.compile(r"(?:^|[\W_])(?i:date)(?:$|[\W_])|[a-z]Date|^date[A-Z]")
TIME = (
    r"(?i)(^|[\sT:,_]|\bat )\s*\d{1,2}(:\d\d){1,2}([.,]\d+)?(\s*[ap]\.?m\b\.?)?"
    r"(\s*(?-i:Z|UTC?|[A-Z]{1,3}T)\b)?(\s*[+-]\d\d(:?\d\d)?\b)?(\s*\([^)]*\))?"
)
YEAR_LAST = re.compile(r"(\d\d?)([-/. ])\s*(\d\d?)[-/. ]\s*(\d\d|\d{4})")
QUARTER = re.compile(r"(?i)(?:(\d{4})\W?)?Q([1-4])(?:\W?(\d{4}))?")
NO_YEAR = datetime(4, 1, 1)
"""Fills in what a date leaves out. It is a leap year that no text means."""
REMEDY = "Write them as year-month-day, such as 2021-04-03."


class NotDates(InputError):
    """Most of a column's values are no dates."""


def date_columns(docs: pd.DataFrame) -> list[str]:
    """The columns that may hold the documents' dates, by their names or their type, likeliest first.

    >>> date_columns(pd.DataFrame(columns=["Year", "candidate", "Review Date", "Created_At"]))
    ['Created_At', 'Review Date', 'Year']
    """

    def rank(name: str) -> float | None:
        if plain(name) in USUAL_NAMES:
            return USUAL_NAMES.index(plain(name))
        return USUAL_NAMES.index("year") - 0.5 if is_dated(docs[name]) else None

    ranks = {name: rank(name) for name in docs.columns if isinstance(name, str)}
    return sorted((name for name in ranks if ranks[name] is not None), key=lambda name: ranks[name] or 0)


def is_dated(values: pd.Series) -> bool:
    """Whether a column's name or type says that it holds dates."""
    name = str(values.name)
    is_typed = pd.api.types.infer_dtype(values) in ("datetime64", "datetime", "date", "period")
    return is_typed or plain(name) in USUAL_NAMES or DATE_IN_NAME.search(name) is not None


def written_days(values: pd.Series) -> pd.Series:
    """A column of any type as text, without the time of day, so that few of its values are distinct."""
    if isinstance(values.dtype, pd.PeriodDtype):
        values = values.dt.start_time
    if isinstance(values.dtype, pd.DatetimeTZDtype):
        values = values.dt.tz_localize(None)
    codes, distinct = pd.factorize(values.dt.normalize() if values.dtype.kind == "M" else values)
    text = pd.Series(distinct).astype("str").str.replace(TIME, " ", regex=True).str.strip(" \t\r\n,\xa0")
    # 2021.0 is a year that was stored as a float, and 2021.03 is a month.
    text = text.str.replace(r"^(\d{4})\.0$|^(\d{5,})\.\d+$", r"\1\2", regex=True)
    text = text.str.replace(r"^(\d{4})\.(\d\d)$", r"\1-\2", regex=True)
    # Unix time, in seconds or a finer unit.
    if (is_unix := text.str.fullmatch(r"\d{9,10}|1\d{12}|1\d{15}|1\d{18}")).any():
        seconds = text[is_unix].str[:10].astype("int64").to_numpy()
        text[is_unix] = seconds.astype(DAY).astype("datetime64[D]").astype(str)
    days = text.mask(text == "").array.take(codes, allow_fill=True)
    return pd.Series(days, values.index, name=values.name)


def read_days(written: Iterable[str], name: object, language: str = "en") -> pd.Series:
    """The date of each distinct value that `written_days` gave for a whole column, or NaT.

    Which of day and month comes first is judged from all of them together.

    >>> read_days(["03/04/2021", "25/04/2021", "1865"], "date").dt.strftime("%d %b %Y").tolist()
    ['03 Apr 2021', '01 Jan 1865', '25 Apr 2021']
    """
    texts = sorted(pd.Series(list(written), dtype="str").dropna().unique())
    day_first = _is_day_first(texts, name)
    days = pd.Series(np.array([_read(text, day_first, language) for text in texts], DAY), texts)
    unread = days.index[days.isna()]
    if 2 * len(unread) > len(days) or not texts:
        example = f", but values such as {unread[0][:40]!r}" if texts else ""
        raise NotDates(f"The column {name!r} holds no dates{example}. {REMEDY}")
    if len(unread):
        others = f" and {len(unread) - 1:,} more" * (len(unread) > 1)
        notify(f"In the column {name!r}, {unread[0][:40]!r}{others} cannot be read as a date. {REMEDY}")
    return days


def dates_of(values: pd.Series, language: str = "en") -> pd.Series:
    """Each value of a whole column as a date, or NaT."""
    written = written_days(values)
    return look_up(written, read_days(written.unique(), values.name, language))


def look_up(written: pd.Series, days: pd.Series) -> pd.Series:
    """The dates of some rows of a column, from `written_days` of them and `read_days` of the whole."""
    return days.reindex(written).set_axis(written.index).rename(written.name)


def _is_day_first(texts: list[str], name: object) -> bool:
    matches = filter(None, (YEAR_LAST.fullmatch(text.replace("_", "-")) for text in map(_figures, texts)))
    found = [match for match in matches if int(match[1]) <= 31 and int(match[3]) <= 31]
    day_first = [match[0] for match in found if int(match[1]) > 12 >= int(match[3]) > 0]
    month_first = [match[0] for match in found if int(match[3]) > 12 >= int(match[1]) > 0]
    if day_first and month_first:
        raise InputError(
            f"The column {name!r} has the day first in {day_first[0]!r}, "
            f"and the month first in {month_first[0]!r}. {REMEDY}"
        )
    either = [match[0] for match in found if 12 >= int(match[1]) != int(match[3]) <= 12]
    if either and not day_first and not month_first:
        raise InputError(
            f"In the column {name!r}, day and month could be either way round, as in {either[0]!r}. {REMEDY}"
        )
    if day_first and all(match[2] == "-" and 0 < int(match[4]) <= 31 for match in found):
        raise InputError(
            f"In the column {name!r}, day and year could be either way round, as in {day_first[0]!r}. "
            + REMEDY
        )
    return bool(day_first)


def _figures(text: str) -> str:
    """A date in figures without the weekday or the like around it, and any other text as it is."""
    match = re.fullmatch(r"[^\W\d]*\W*(\d\d?[-/._]\s*\d\d?[-/._]\s*\d{2,4})(?:\W*|\s.*)", text)
    return match[1] if match else text


def _read(text: str, day_first: bool, language: str) -> date | None:
    from dateutil.parser import parse

    # Chinese, Japanese and Korean write a sign after each number, and English an "s" after a decade.
    text = re.sub(r"[_年月日년월일]\s*|(?<=^\d{3}0)'?s$", "-", _figures(text)).strip("-")
    try:
        if text.isdecimal():
            return _read_number(text)
        if (quarter := QUARTER.fullmatch(text)) and (year := quarter[1] or quarter[3]):
            return date(int(year), 3 * int(quarter[2]) - 2, 1)
        if re.fullmatch(r"\d{4}-\d\d-\d\d|\d{4}-?W\d\d(-?\d)?", text):
            return date.fromisoformat(text)
        with warnings.catch_warnings(action="ignore"):
            day = parse(text, default=NO_YEAR, dayfirst=day_first and bool(YEAR_LAST.fullmatch(text))).date()
        if day.year > date.today().year + 1 and str(day.year) not in text:
            # Documents are of the past, so "65" is 1965.
            day = day.replace(year=day.year - 100)
        return day if day.year >= 1000 else None
    except (ValueError, OverflowError):
        return _read_in(language, text)


def _read_number(text: str) -> date | None:
    if len(text) == 5:
        # Excel counts days, and a file that has lost its formats shows that count.
        return date.fromordinal(date(1899, 12, 30).toordinal() + int(text)) if "2" <= text < "6" else None
    is_date = len(text) in (4, 6, 8, 12, 14) and "1000" <= text[:4] < "2200"
    return date(int(text[:4]), int(text[4:6] or 1), int(text[6:8] or 1)) if is_date else None


def _read_in(language: str, text: str) -> date | None:
    """A date with words of the corpus's own language: "3 mars 2021"."""
    if language == "en" or not re.search(r"\d{4}", text) or not re.search(r"[^\W\d]", text):
        return None
    from dateparser import parse
    from dateparser.data.languages_info import language_order

    settings = {"PARSERS": ["absolute-time"], "PREFER_DAY_OF_MONTH": "first", "PREFER_MONTH_OF_YEAR": "first"}
    code = {"no": "nb"}.get(language, language)
    found = parse(text, languages=[code], settings=settings) if code in language_order else None
    return found and found.date()
