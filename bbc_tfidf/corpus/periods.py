"""Documents grouped by day, week, month, year or decade. A period goes by its first day."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd

from bbc_tfidf.base.arrays import Flags, Ints
from bbc_tfidf.base.errors import InputError, choose, notify
from bbc_tfidf.corpus.groups import By, values_of
from bbc_tfidf.reading.date_names import date_columns, is_dated
from bbc_tfidf.reading.dates import DAY, NAME_ONE, NotDates, dates_of


class Unit(NamedTuple):
    numpy: str
    size: int
    shift: int
    """NumPy counts from 1 January 1970, which was a Thursday, and a week starts on Monday."""
    format: str


UNITS = {
    "day": Unit("datetime64[D]", 1, 0, "%Y-%m-%d"),
    "week": Unit("datetime64[D]", 7, 3, "%Y-%m-%d"),
    "month": Unit("datetime64[M]", 1, 0, "%Y-%m"),
    "year": Unit("datetime64[Y]", 1, 0, "%Y"),
    "decade": Unit("datetime64[Y]", 10, 0, "%Ys"),
}
MOST_CHOSEN = 60
MOST_PERIODS = 100_000
FAR = 2
"""Strays lie this many times as far off as the other documents span, or as many years if that is more."""
STRAY_SHARE = 0.01
PLACEHOLDER_SHARE, MOST_PLACEHOLDERS = 0.1, 5
"""More documents may be strays if they share a few days, as real ones seldom do."""


class Periods(NamedTuple):
    every: str
    starts: pd.DatetimeIndex
    """Of each period from the first date's to the last's, with none left out."""

    @staticmethod
    def over(dates: pd.Series, every: str | None = None, name: object = "date") -> "Periods":
        """The periods of a whole column, for which its distinct dates are enough.

        Without `every`, they are the shortest that number 60 or fewer and are no finer than the dates.

        >>> Periods.over(pd.Series(pd.to_datetime(["2019-03-01", "2019-05-01"]))).every
        'month'
        """
        days = pd.DatetimeIndex(dates.dropna().unique())
        if every is None:
            finest = 0 if (days.day > 1).any() else 2 if (days.month > 1).any() else 3
            fitting = (unit for unit in list(UNITS)[finest:] if np.ptp(_numbers(days, unit)) < MOST_CHOSEN)
            every = next(fitting, "decade")
        unit, numbers = choose("period", every, UNITS), _numbers(days, every)
        if np.ptp(numbers) >= MOST_PERIODS:
            raise InputError(
                f"From {days.min().date()} to {days.max().date()} is more than {MOST_PERIODS:,} {every}s. "
                "Choose a longer period."
            )
        starts = (np.arange(numbers.min(), numbers.max() + 1) * unit.size - unit.shift).astype(unit.numpy)
        return Periods(every, pd.DatetimeIndex(starts.astype(DAY), name=name))

    def of(self, dates: pd.Series) -> Ints:
        """The number of each date's period, and -1 for NaT."""
        first = _numbers(self.starts[:1], self.every)[0]
        return np.where(dates.isna(), -1, _numbers(dates.fillna(self.starts[0]), self.every) - first)


def _numbers(dates: pd.Series | pd.Index, every: str) -> Ints:
    unit = UNITS[every]
    return (dates.to_numpy().astype(unit.numpy).astype(np.int64) + unit.shift) // unit.size


def find_strays(dates: pd.Series, n_docs: pd.Series | None = None) -> pd.Series:
    """The number of documents on each day that a few have, far from all the others.

    Each of the dates is that of one document, or of `n_docs`.
    """
    counts = (dates.value_counts() if n_docs is None else n_docs.groupby(dates).sum()).sort_index()
    day, n = _numbers(counts.index, "day"), counts.to_numpy()
    gaps = np.diff(day, prepend=-np.inf, append=np.inf)

    def are_few(n: Ints) -> Flags:
        """For each day, whether those before it could be strays."""
        share = (np.cumsum(n) - n) / n.sum()
        return (share <= STRAY_SHARE) | (share < PLACEHOLDER_SHARE) & (np.arange(len(n)) <= MOST_PLACEHOLDERS)

    # Each pair of a first and a last day that could bound the real documents.
    first = np.flatnonzero(are_few(n) & (gaps[:-1] > FAR * 366))[:, None]
    last = np.flatnonzero(are_few(n[::-1])[::-1] & (gaps[1:] > FAR * 366))
    row, column = np.nonzero(np.minimum(gaps[first], gaps[last + 1]) > FAR * (day[last] - day[first]))
    return counts.drop(counts.index[first[row].max() : last[column].min() + 1])


def note_strays(strays: pd.Series, name: object) -> None:
    if len(strays):
        days = [str(day.date()) for day in strays.nlargest(MOST_PLACEHOLDERS).index.sort_values()]
        notify(
            f"In the column {name!r}, some dates lie far from all the others: "
            f"{', '.join(days)}{', …' * (len(strays) > len(days))}. "
            f"The documents that have them ({strays.sum():,}) count as undated."
        )


def period_names(starts: pd.Series | pd.Index, every: str) -> list[str]:
    """Periods as people name them.

    >>> period_names(pd.to_datetime(["1860-01-01"]), "decade")
    ['1860s']
    """
    return pd.DatetimeIndex(starts).strftime(UNITS[every].format).tolist()


def periods_of(docs: pd.DataFrame, by: By, every: str | None, language: str) -> tuple[Ints, Periods] | None:
    """Each document's period (-1 if it has no date) and the periods. None if `by` is not about time.

    "date" stands for the column with the documents' dates, whatever that is called.
    """
    if every is not None:
        choose("period", every, UNITS)
    if isinstance(by, str) and by == "date" and by not in docs.columns:
        dates = usual_dates(docs, language)
    else:
        values = values_of(docs, by)
        if every is None and not is_dated(values):
            return None
        try:
            dates = dates_of(values, language, sure=every is not None)
        except NotDates:
            # A column called "day" may hold weekdays, which are groups like any others.
            if every is None and values.name != "date":
                return None
            raise
    if n_undated := int(dates.isna().sum()):
        notify(f"Documents with no date are left out: {n_undated:,} of {len(dates):,}.")
    note_strays(strays := find_strays(dates), dates.name)
    dates = dates.mask(dates.isin(strays.index))
    periods = Periods.over(dates, every, dates.name)
    return periods.of(dates), periods


def usual_dates(docs: pd.DataFrame, language: str) -> pd.Series:
    names = date_columns(docs)
    if not names:
        raise NotDates(
            f"The documents have no dates: their columns are {', '.join(map(repr, docs.columns))}. "
            f"{NAME_ONE} Or read them from the file names with fields such as '{{date}}-{{name}}'."
        )
    for name in names:
        with suppress(NotDates):
            return dates_of(docs[name], language)
    return dates_of(docs[names[0]], language)
