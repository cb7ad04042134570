"""Dates as people write them, without their times."""

import re
import warnings
from datetime import date, datetime

import numpy as np

from bbc_tfidf.base.errors import InputError

ORDERS = ("dmy", "mdy", "ymd")
FIGURES = re.compile(
    r"[^\W\d]*\W*(\d\d?|\d{4}) ?[-/._ ] ?(\d\d?) ?[-/._ ] ?(\d\d?|\d{4})(?:\W*|[\s,T+].*)"
    r"|(\d\d)(\d\d)((?:19|20)?\d\d)"
)
"""Three numbers, with any weekday or the like around them, or with nothing between them."""
YEAR_AND_NUMBER = re.compile(r"(\d{4})\s?[-/–]\s?(\d\d|\d{4})")
BUDDHIST_ERA = 543
BUDDHIST_YEAR = re.compile(r"(?<!\d)2[45]\d\d(?!\d)|^25\d\d(?=(0\d|1[012])\d\d$)")
QUARTER = re.compile(r"(?i)(?:(\d{4})\W?)?Q([1-4])(?:\W?(\d{4}))?")
NEARLY_ALL = 0.9
SCATTERED = 3
"""How many times as long a column must be with its years first, for that order to be ruled out."""
NO_YEAR = datetime(4, 1, 1)
"""Fills in what a date leaves out. It is a leap year that no text means."""
REMEDY = "Write them as year-month-day, such as 2021-04-03."


def read_together(quoted: dict[str, str], name: object, language: str) -> list[date | None]:
    """The date of each key, judged beside the rest of its column. Messages quote the values."""
    is_buddhist = are_most(BUDDHIST_YEAR, [_usual(text, False) for text in quoted])
    texts = [_usual(text, is_buddhist) for text in quoted]
    known = _seasons(texts) | _in_figures(dict(zip(texts, quoted.values(), strict=True)), name)
    return [known[text] if text in known else _read(text, language) for text in texts]


def year_first(written: str, order: str) -> str | None:
    """A date in figures as year-month-day, or None for anything else. ValueError if it would be misread."""
    # Only the whole column shows whether 2567 is a Buddhist year, so that is kept as it is.
    text, era = _usual(written, True), BUDDHIST_ERA * bool(BUDDHIST_YEAR.search(_usual(written, False)))
    lost_zero = len(text) == 5 and text.isdecimal()
    if not FIGURES.fullmatch(figures := "0" * lost_zero + text):
        return None
    day = _in_order(figures, order)
    if day and lost_zero and _read_number(text):
        raise ValueError("could also be Excel's count of days")
    if not day and not lost_zero and (_read_number(text) or any(_in_order(text, other) for other in ORDERS)):
        raise ValueError(f"is not in the order {order}")
    return f"{day.year + era:04}-{day:%m-%d}" if day else None


def are_most(pattern: re.Pattern[str], texts: list[str]) -> bool:
    return 2 * sum(bool(pattern.search(text)) for text in texts) > len(texts)


def last_year() -> int:
    """Documents are of the past, so "65" is 1965."""
    return date.today().year + 1


def _usual(text: str, is_buddhist: bool) -> str:
    """With Western digits and years, no signs for year, month and day, and no "s" after a decade."""
    text = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text)
    if is_buddhist:
        text = BUDDHIST_YEAR.sub(
            lambda year: str(int(year[0]) - BUDDHIST_ERA), re.sub(r"พ\.ศ\.|\sน\.$", "", text)
        )
    signs = r"(?<=\d)[年月日년월일]\s*|(?<=^\d{3}0)'?s$"
    return re.sub(signs, "-", text).strip("- ") if re.search(r"\d{4}", text) else text


def _seasons(texts: list[str]) -> dict[str, date | None]:
    """2009/10 is a season beside 2010/11, and a month beside 2009/11. A season goes by its first year."""
    pairs = {text: (int(m[1]), m[2]) for text in texts if (m := YEAR_AND_NUMBER.fullmatch(text))}
    months = {text: _day(year, int(number), 1) for text, (year, number) in pairs.items()}
    seasons = {t: _day(year, 1, 1) for t, (year, number) in pairs.items() if str(year + 1).endswith(number)}
    if len(seasons) > sum(map(bool, months.values())) or len(seasons) == len(texts) > 1:
        return dict.fromkeys(pairs) | seasons
    return dict.fromkeys(pairs) if len(seasons) == len(texts) == 1 and "/" in texts[0] else months


def _in_figures(quoted: dict[str, str], name: object) -> dict[str, date | None]:
    """The dates that are all figures, in the one order that the column allows."""
    texts = list(filter(FIGURES.fullmatch, quoted))
    dmy, mdy, ymd = ({t: day for t in texts if (day := _in_order(t, order))} for order in ORDERS)
    # 201104 is a month beside 201304. Beside 210403, 50403 has lost its zero and is not Excel's.
    six = {text for text in texts if len(text) == 6 and text.isdecimal()}
    if sum(bool(_read_number(text)) for text in six) > len(six & {*dmy, *mdy, *ymd}):
        return _in_figures({text: quoted[text] for text in texts if text not in six}, name)
    unread = dict.fromkeys(texts + [text for text in quoted if six and len(text) == 5 and text.isdecimal()])

    for_day, for_month = ([quoted[t] for t in one if t not in two] for one, two in [(dmy, mdy), (mdy, dmy)])
    if for_day and for_month:
        raise InputError(
            f"The column {name!r} has the day first in {for_day[0]!r}, and the month first in "
            f"{for_month[0]!r}, so no --date-order (date_order=) fits it. {REMEDY}"
        )

    def refuse_any(what: str, one: dict[str, date], other: dict[str, date]) -> None:
        if either := [quoted[text] for text in one if other.get(text, one[text]) != one[text]]:
            raise InputError(
                f"In the column {name!r}, {what} could be either way round, as in {either[0]!r}. "
                "Give the order with --date-order (date_order=): dmy, mdy or ymd."
            )

    year_last = mdy if for_month else dmy
    in_doubt = {text for text in texts if not re.search(r"\d{4}\D+\d", text)}
    first, last = in_doubt & ymd.keys(), in_doubt & year_last.keys()
    spans = [np.ptp([days[text].toordinal() for text in first & last] or [0]) for days in (ymd, year_last)]
    # Days taken for years scatter a column over decades. A slip, such as 31/04/21, must not settle anything.
    if len(first) > NEARLY_ALL * len(last) and spans[0] <= SCATTERED * spans[1]:
        if len(last) <= NEARLY_ALL * len(first):
            return unread | ymd
        refuse_any("day and year", ymd, year_last)
    if not for_day and not for_month:
        refuse_any("day and month", dmy, mdy)
    return unread | year_last


def _in_order(text: str, order: str) -> date | None:
    """A date that fits `FIGURES`. One that starts with a whole year is year-month-day in any order."""
    match = FIGURES.fullmatch(text)
    assert match
    numbers = list(filter(None, match.groups()))
    year, month, day = (numbers[("ymd" if len(numbers[0]) == 4 else order).index(part)] for part in "ymd")
    short = last_year() - (last_year() - int(year)) % 100
    return None if len(year) == 1 else _day(short if len(year) == 2 else int(year), int(month), int(day))


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _read(text: str, language: str) -> date | None:
    from dateutil.parser import parse

    text = text.replace("_", "-")
    try:
        if text.isdecimal():
            return _read_number(text)
        if (quarter := QUARTER.fullmatch(text)) and (year := quarter[1] or quarter[3]):
            return date(int(year), 3 * int(quarter[2]) - 2, 1)
        if re.fullmatch(r"\d{4}-?W\d\d(-?\d)?", text):
            return date.fromisoformat(text)
        if re.search(r"(?<!\d)\d\d?([-/.,])\d\d?\1\d\d", text) and not re.search(r"\d{4}-\d\d-\d\d", text):
            # dateutil would guess the order.
            return None
        with warnings.catch_warnings(action="ignore"):
            day = parse(text, default=NO_YEAR).date()
        if day.year > last_year() and str(day.year) not in text:
            day = day.replace(year=day.year - 100)
        return day if day.year >= 1000 else None
    except (ValueError, OverflowError):
        return _read_in("th" if re.search("[ก-ฮ]", text) else language, text)


def _read_number(text: str) -> date | None:
    if not text.isdecimal():
        return None
    if len(text) == 5:
        # Excel counts days, and a file that has lost its formats shows that count.
        return date.fromordinal(date(1899, 12, 30).toordinal() + int(text)) if "2" <= text < "6" else None
    is_date = len(text) in (4, 6, 8, 10, 12, 14) and "1000" <= text[:4] < "2100"
    return _day(int(text[:4]), int(text[4:6] or 1), int(text[6:8] or 1)) if is_date else None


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
