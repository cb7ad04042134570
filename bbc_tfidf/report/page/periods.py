"""Dates, gathered into as many periods as a small chart can show."""

from typing import Any

import numpy as np
import pandas as pd

from bbc_tfidf.arrays import Ints

MOST_PERIODS = 48
UNITS = [("day", "D", 1), ("week", "D", 7), ("month", "M", 1), ("year", "Y", 1)]
UNITS += [("decade", "Y", 10), ("century", "Y", 100)]
MONDAY = 4
"""The first one, in days from 1970."""


def periods_of(dates: pd.Series | None, n_docs: int) -> tuple[Ints, dict[str, Any] | None, list[str]]:
    """Each document's period from 1, or 0 with no date. Then the periods, and each date as it is shown.

    >>> period, periods, shown = periods_of(pd.Series(pd.to_datetime(["2001", None, "2003"])), 3)
    >>> period, periods["labels"], shown
    (array([1, 0, 3]), ['2001', '2002', '2003'], ['2001', '', '2003'])
    """
    if dates is None or dates.dtype.kind != "M" or dates.isna().all():
        return np.zeros(n_docs, np.int64), None, [""] * n_docs
    days = dates.dt.tz_localize(None).to_numpy().astype("M8[D]")
    known = days[~np.isnat(days)]
    # Bare years are stored as their first days, and must not be shown as those.
    precision = next(code for code in "YMD" if (known.astype(f"M8[{code}]") == known).all())
    for unit, code, step in UNITS:
        origin = MONDAY if unit == "week" else -1970 if code == "Y" else 0
        steps = (known.astype(f"M8[{code}]").astype(np.int64) - origin) // step
        if "YMD".index(code) <= "YMD".index(precision) and np.ptp(steps) < MOST_PERIODS:
            break
    openings = (np.arange(steps.min(), steps.max() + 1) * step + origin).astype(f"M8[{code}]")
    labels = [f"{opening}{'s' * (step >= 10)}" for opening in openings]
    period = np.zeros(n_docs, np.int64)
    period[~np.isnat(days)] = steps - steps.min() + 1
    shown = np.where(np.isnat(days), "", days.astype(f"M8[{precision}]").astype(str))
    first, last = np.array([known.min(), known.max()]).astype(f"M8[{precision}]").astype(str).tolist()
    return period, {"unit": unit, "labels": labels, "first": first, "last": last}, shown.tolist()
