"""Dates as people write them."""

from datetime import date, datetime

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbc_tfidf.errors import InputError, Notice
from bbc_tfidf.periods import Periods, period_names
from bbc_tfidf.reading.dates import NotDates, date_columns, dates_of, look_up, read_days, written_days

pytestmark = pytest.mark.filterwarnings("error")


def read(values, language="en"):
    return dates_of(pd.Series(values, name="date"), language).dt.strftime("%Y-%m-%d").fillna("").tolist()


@pytest.mark.parametrize(
    "value",
    [
        *["2021-04-03", "2021/4/3", "2021.04.03", "2021_04_03", "20210403", 20210403, " 2021-04-03 "],
        *[
            "2021-04-03T23:30:00-08:00",
            "2021-04-03 00:10:00.123Z",
            "2021-04-03 11:30 PM EST",
            "20210403T101500Z",
        ],
        *["3 April 2021", "April 3rd, 2021", "Saturday, 3 Apr 2021", "03-APR-21", "3-APR-2021 15:01:01.79"],
        *[
            "Sat Apr 03 20:19:24 +0000 2021",
            "Sat, 3 Apr 2021 23:00:00 -0700 (PDT)",
            "03/Apr/2021:13:55:36 -0700",
        ],
        *["April 3, 2021 at 5:30 p.m.", "3 April 2021, 5pm", "2021年4月3日", "3rd of April, 2021"],
        *[
            1617444000,
            1617444000.5,
            "1617444000123",
            44289,
            44289.75,
            date(2021, 4, 3),
            datetime(2021, 4, 3, 9),
        ],
        *[pd.Timestamp("2021-04-03 23:00", tz="-08:00"), pd.Period("2021-04-03")],
    ],
)
def test_one_day_in_many_forms(value):
    assert read([value, None]) == ["2021-04-03", ""]


@pytest.mark.parametrize(
    ("value", "first_day"),
    [
        *[(year, "1789-01-01") for year in (1789, "1789", 1789.0)],
        *[
            (month, "2021-04-01")
            for month in ("2021-04", "04/2021", "April 2021", 202104, "2021Q2", "Q2 2021")
        ],
        ("1066", "1066-01-01"),
        ("2021.10", "2021-10-01"),
        ("1990s", "1990-01-01"),
        ("25 Dec 65", "1965-12-25"),
    ],
)
def test_a_year_or_a_month_is_its_first_day(value, first_day):
    assert read([value]) == [first_day]


@pytest.mark.parametrize(
    ("language", "value"),
    [
        ("fr", "3 avril 2021"),
        ("de", "3. April 2021"),
        ("es", "3 de abril de 2021"),
        ("ru", "3 апреля 2021 г."),
    ],
)
def test_months_in_the_language_of_the_corpus(language, value):
    assert read([value], language) == ["2021-04-03"]


@pytest.mark.parametrize(
    "form", ["{}/{}/2021", "{}.{}.21", "{}-{}-2021 10:30", "Sat {}/{}/2021", "{} {} 2021"]
)
def test_one_date_settles_the_order_of_the_whole_column(form):
    assert read([form.format("03", "04"), form.format(25, 4), "2021-05-06"]) == [
        "2021-04-03",
        "2021-04-25",
        "2021-05-06",
    ]
    assert read([form.format("03", "04"), form.format(4, 25)]) == ["2021-03-04", "2021-04-25"]
    with pytest.raises(InputError, match="day and month could be either way round"):
        read([form.format("03", "04"), form.format(5, 5), "2021-04-25"])
    with pytest.raises(InputError, match=r"day first in .* month first in"):
        read([form.format(25, 4), form.format(4, 25)])


def test_a_short_year_that_could_be_the_day_is_not_guessed():
    with pytest.raises(InputError, match="day and year could be either way round"):
        read(["21-04-03", "21-05-17"])


@pytest.mark.parametrize("value", ["soon", "March 3", "Monday", "7", "2021-02-30", "0000-00-00", "9" * 30])
def test_what_is_no_date_is_named_and_left_out(value):
    with pytest.warns(Notice, match=f"{value!r} cannot be read as a date"):
        assert read(["2020", value, ""]) == ["2020-01-01", "", ""]
    with pytest.raises(NotDates, match="holds no dates"):
        read([value])


def test_a_part_is_read_by_the_order_of_the_whole():
    parts = [written_days(pd.Series(part)) for part in (["03/04/2021 10:00", None], ["25/04/2021"], [None])]
    days = read_days(pd.concat(parts).unique(), "date")
    assert [look_up(part, days).dt.month.fillna(0).tolist() for part in parts] == [[4, 0], [4], [0]]


def test_the_column_is_found_by_name_or_type():
    docs = pd.DataFrame({"update": ["a"], "YEAR": [2020], "when": [datetime(2020, 1, 1)], "Date": ["2020"]})
    assert date_columns(docs) == ["Date", "when", "YEAR"]


@given(st.lists(st.dates(date(1890, 1, 1), date(2030, 1, 1)), min_size=1, max_size=5))
def test_periods_agree_with_pandas(days):
    dates = pd.Series(pd.to_datetime(days))
    for every, code in {"day": "D", "week": "W-SUN", "month": "M", "year": "Y"}.items():
        periods = Periods.over(dates, every)
        assert periods.starts[periods.of(dates)].tolist() == dates.dt.to_period(code).dt.start_time.tolist()
    periods = Periods.over(dates, "decade")
    assert period_names(periods.starts[periods.of(dates)], "decade") == [
        f"{day.year // 10}0s" for day in days
    ]


@pytest.mark.parametrize(
    ("first", "last", "every"),
    [
        ("2021-01-05", "2021-02-10", "day"),
        ("2021-01-05", "2021-08-10", "week"),
        ("2019-01-05", "2021-08-10", "month"),
        ("2020", "2021", "year"),
        ("1990-01-05", "2021-08-10", "year"),
        ("1789", "2021", "decade"),
    ],
)
def test_the_period_is_chosen_from_the_span(first, last, every):
    assert Periods.over(dates_of(pd.Series([first, last]))).every == every
