"""The terms that rise and fall, by date or else through a few long documents: `trends.parquet`."""

import numpy as np
import pandas as pd

from bbc_tfidf.analysis.frequencies import PER
from bbc_tfidf.analysis.trends import WHOLE, Usage, find_trends
from bbc_tfidf.base.arrays import find, strings
from bbc_tfidf.corpus.periods import Periods, find_strays, note_strays
from bbc_tfidf.report.counted import CountedParts
from bbc_tfidf.report.kept import EXTRA_COLUMNS
from bbc_tfidf.report.pieces import STRETCHES, Units, steps_of
from bbc_tfidf.report.workspace import Workspace


def tabulate(counted: CountedParts) -> None:
    columns, units = counted.work.kept[EXTRA_COLUMNS], counted.units
    days, language = columns.days, counted.work.settings.recipe.language
    if units.longest > 1 and (days is None or days.nunique() < 2):
        _through_documents(counted, language)
    elif days is not None:
        strays = find_strays(days, columns.n_docs)
        with counted.keeping_notes():
            note_strays(strays, columns.date_column)
        periods = Periods.over(days[~days.isin(strays.index)])
        usage = counted.over_parts(_by_date, Usage.merge, "Trends", units, periods, strays.index)
        counted.write("trends", find_trends(usage, periods.starts, units.words, language))


def _by_date(work: Workspace, units: Units, periods: Periods, strays: pd.Index, number: int) -> Usage:
    corpus = work.kept[units.key.of(number)]
    dates = work.kept[EXTRA_COLUMNS].dates(corpus.docs)
    return Usage.of(corpus, periods.of(dates.mask(dates.isin(strays))), len(periods.starts), units.words)


def _through_documents(counted: CountedParts, language: str) -> None:
    """`index/courses` has the rate of each term that was found, from start to end, for the page."""
    units = counted.units
    usage = counted.over_parts(_by_step, Usage.merge, "Trends", units, units.longest)
    table = find_trends(usage, pd.Index(np.arange(units.longest) + 1), units.words, language)
    counted.write("trends", table)
    usage = counted.over_parts(_by_step, Usage.merge, "Trends", units, min(units.longest, STRETCHES))
    shares = usage.shares[:, find(strings(table.index), units.words.lexicon.terms)].toarray().T
    rates = PER / WHOLE * shares / np.maximum(usage.n_docs, 1)
    counted.write("index/courses", pd.DataFrame(rates, pd.Index(table["word"])).rename(columns=str))


def _by_step(work: Workspace, units: Units, n_steps: int, number: int) -> Usage:
    corpus = work.kept[units.key.of(number)]
    return Usage.of(corpus, steps_of(corpus, n_steps), n_steps, units.words)
