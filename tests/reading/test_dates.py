"""Dates as people write them."""

import re
from collections import Counter
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import pairwise
from random import Random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbc_tfidf.base.errors import InputError, Notice
from bbc_tfidf.corpus.periods import Periods, find_strays, period_names
from bbc_tfidf.reading.date_names import date_columns
from bbc_tfidf.reading.dates import NotDates, dates_of, look_up, read_days, with_dates, written_days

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


def test_the_column_is_found_by_name():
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


@pytest.mark.parametrize(
    "value",
    [
        *["2021:04:03 10:15:00", "10:30 AM APR 3 2021", "2021040310", 2021040310, "2021. 4. 3."],
        *[
            "2021/04/03 10:05:11 PM GMT+1",
            "3 Apr 2021 10:05 GMT+5:30",
            "3 Apr 2021 10:05 UTC−3",
            "٢٠٢١-٠٤-٠٣",
        ],
        *["2564-04-03", "25640403", "3 เมษายน 2564", "๓ เม.ย. พ.ศ. ๒๕๖๔", "3 เม.ย. 2564 10:15 น."],
        *["3 Apr 2021 10:05 ICT", "3 Apr 2021 10:05 PT", "2021-04-03+01:00"],
    ],
)
def test_more_forms(value):
    assert read([value]) == ["2021-04-03"]


@pytest.mark.parametrize(
    ("values", "days"),
    [
        (["10:30 AM OCT 5 2021", "10:30 SEPT 5 2021"], ["2021-10-05", "2021-09-05"]),
        (["2009/10", "2010/11"], ["2009-01-01", "2010-01-01"]),
        (["1999-00", "2009-10", "2012/2013"], ["1999-01-01", "2009-01-01", "2012-01-01"]),
        (["2009/10", "2009/11"], ["2009-10-01", "2009-11-01"]),
        (["2009-10"], ["2009-10-01"]),
        (["201104", "201304"], ["2011-04-01", "2013-04-01"]),
        (["25/04/21", "03/05/21", "17/05/21"], ["2021-04-25", "2021-05-03", "2021-05-17"]),
        (["99/04/03", "01/02/03"], ["1999-04-03", "2001-02-03"]),
        (["990403", "010203"], ["1999-04-03", "2001-02-03"]),
        (["29/02/2567", "2564"], ["2024-02-29", "2021-01-01"]),
        (["2500-01-01", "2020", "2021"], ["2500-01-01", "2020-01-01", "2021-01-01"]),
        (["31-Jul-18"], ["2018-07-31"]),
    ],
)
def test_a_column_is_judged_as_a_whole(values, days):
    assert read(values) == days


@pytest.mark.parametrize(
    "values",
    [
        ["21/04/03 10:15", "21/05/17 11:00", "22/01/09 12:00"],
        ["210403", "210517", "220109"],
        ["19/04/20", "21/05/21"],
        ["201103", "201204"],
        ["03/04/2021 10:15 GMT+1"],
        [f"21/02/{day}" for day in range(13, 30)],
    ],
)
def test_a_doubt_quotes_the_value_as_written_and_names_the_option(values):
    with pytest.raises(InputError, match=f"as in '{re.escape(values[0])}'.*--date-order"):
        read(values)


@pytest.mark.parametrize(
    "value", ["2009/10", "21年4月3日", "10am 03/04/2021", "2021/25/04 10:15", "Apr 3 10:15"]
)
def test_what_cannot_be_told_is_quoted_as_written(value):
    with pytest.raises(NotDates, match=f"'{value}'"):
        read([value])


@pytest.mark.parametrize(
    ("values", "first"),
    [(["25/04/21", "03/05/21", "31/04/21"], "2021-04-25"), ([990403, 990517, 50403], "1999-04-03")],
)
def test_a_slip_is_left_out_and_settles_nothing(values, first):
    with pytest.warns(Notice, match=str(values[-1])):
        assert read(values)[::2] == [first, ""]


def test_the_year_one_in_a_typed_column():
    assert dates_of(pd.Series(np.array(["0001-01-01"], "M8[s]")))[0].year == 1


FORMS = {
    "ymd": ["%Y-%m-%d", "%y/%m/%d", "%y%m%d", "%Y%m%d%H", "%Y:%m:%d %H:%M:%S", "%y.%m.%d %I:%M %p GMT+5:30"],
    "dmy": ["%d/%m/%Y", "%d.%m.%y", "%d%m%y", "%d%m%Y", "%d-%b-%y", "%a %d-%m-%y %H:%M", "%H:%M %d %B %Y"],
    "mdy": ["%m/%d/%Y %I:%M %p", "%m-%d-%y", "%m%d%y", "%I:%M %p %b %d %Y", "%B %d, %Y"],
}


@pytest.mark.parametrize(("order", "form"), [(order, form) for order in FORMS for form in FORMS[order]])
def test_random_dates_are_right_or_refused_and_right_with_their_order(order, form):
    random = Random(form)
    for span in (20, 400, 4000):
        start = datetime(random.randint(1975, 2012), random.randint(1, 12), 1)
        days = [start + timedelta(random.random() * span) for _ in range(12)]
        values, right = [f"{day:{form}}".upper() for day in days], [f"{day:%Y-%m-%d}" for day in days]
        with suppress(InputError):
            assert read(values) == right
        assert read(with_dates(pd.DataFrame({"date": values}), None, order)["date"]) == right


@pytest.mark.parametrize(
    "name",
    [
        *["published", "created_at", "Review Date", "year", "time", "StartDate", "EndDate", "RecordedDate"],
        *["Timestamp", "Date received", "opened", "submitted_on", "reviews.date", "last_updated", "date_utc"],
    ],
)
def test_names_that_date_a_document(name):
    assert date_columns(pd.DataFrame(columns=[name])) == [name]


def test_names_that_do_not_whatever_their_type():
    names = ["date_of_birth", "dob", "due date", "expiry_date", "hire_date", "birth year", "review"]
    names += ["user_created", "last_call_date", "sentiment"]
    assert date_columns(pd.DataFrame(dict.fromkeys(names, pd.to_datetime(["2021-04-03"])))) == []


def test_the_likeliest_name_comes_first():
    names = ["date", "Date", "timestamp", "published", "RecordedDate", "date_utc", "year", "time", "updated"]
    assert date_columns(pd.DataFrame(columns=names[::-1])) == names


@pytest.mark.parametrize("values", [[20500, 31000], [1500, 2000], ["1500s", "1230s"], [201304, 200113]])
def test_small_numbers_under_a_vague_name_are_no_dates(values):
    with pytest.raises(NotDates, match="need not be dates"):
        dates_of(pd.Series(values, name="time"))


@pytest.mark.parametrize(("name", "value"), [("time", 1617444000), ("date", 44289), ("published", 2021)])
def test_numbers_that_are_dates(name, value):
    assert dates_of(pd.Series([value], name=name))[0].year == 2021


def test_the_options_give_parts_what_they_give_the_whole():
    docs = pd.DataFrame(
        {"date": list("abcde"), "Seen On": ["03/04/21 10:15", None, "May 2020", "31/02/2021", "29/2/2567"]}
    )
    whole = with_dates(docs, "seen_on", "dmy")
    assert whole["date"].fillna("").tolist() == ["2021-04-03", "", "May 2020", "31/02/2021", "2567-02-29"]
    assert (whole["date_"].tolist(), list(docs)) == (list("abcde"), ["date", "Seen On"])
    parts = [with_dates(docs[a:b], "seen_on", "dmy") for a, b in pairwise([0, 0, 1, 2, 5])]
    pd.testing.assert_frame_equal(pd.concat(parts), whole)


def test_the_order_leaves_other_things_alone_and_restores_a_lost_zero():
    docs = pd.DataFrame({"time": [250421, 1], "date": [10421, 44289], "dob": ["03/04/21", "04/25/21"]})
    assert with_dates(docs, None, "dmy").equals(docs.assign(date=["2021-04-01", "44289"]))


@pytest.mark.parametrize(
    ("value", "column", "order", "message"),
    [
        ("04/25/2021 10:15", None, "dmy", "'04/25/2021 10:15' is not in the order dmy"),
        ("03/04/2021", None, "ymd", "is not in the order ymd"),
        ("202104", None, "mdy", "is not in the order mdy"),
        ("30421", None, "dmy", "Excel"),
        ("2021", None, "ydm", "Unknown date order"),
        ("2021", "seen", None, "no columns called 'seen'.*'date'.*--date-column"),
    ],
)
def test_options_that_do_not_fit(value, column, order, message):
    with pytest.raises(InputError, match=message):
        with_dates(pd.DataFrame({"date": [value]}), column, order)


def test_a_part_with_no_rows_or_no_other_columns_need_not_have_the_column():
    for docs in pd.DataFrame({"text": ["moon"]}), pd.DataFrame(columns=["other"]):
        assert with_dates(docs, "seen", "dmy").equals(docs)


def spread(first, last, n):
    return pd.date_range(first, last, n, unit="s").normalize().astype(str).tolist()


@pytest.mark.parametrize(
    ("real", "strays"),
    [
        (spread("2021", "2024", 12), ["1900-01-01"]),
        (spread("2021", "2024", 98), ["1970-01-01"] * 2),
        (spread("2021", "2024", 99), ["0001-01-01", "1900-01-01", "1970-01-01", "2012-05-05", "9999-12-31"]),
        (spread("2021", "2024", 2000), spread("1900", "1990", 15)),
        (spread("1995", "1996", 50) + spread("2021", "2024", 50), ["1900-01-01"]),
        (spread("1995", "1996", 30) + spread("2021", "2024", 970), []),
        (["1950"] * 20 + ["2020"] * 80, []),
        (spread("1789", "2021", 59), []),
        ([str(year) for year in range(1900, 2021, 5) for _ in range(int(1.06 ** (year - 1900)))], []),
        (["2020-01-01", *spread("2021-06", "2021-07", 200)], []),
        (["2016-01-01", *spread("2021", "2024", 200)], []),
    ],
)
def test_strays(real, strays):
    found = find_strays(dates_of(pd.Series(real + strays)))
    assert {str(day.date()): n for day, n in found.items()} == Counter(strays)


def test_periods_are_never_millions():
    with pytest.raises(InputError, match="Choose a longer period"):
        Periods.over(dates_of(pd.Series(["1021-01-01", "9999-12-31"])), "day")
