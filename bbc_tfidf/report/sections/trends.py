"""The terms that rise and fall, where the documents have dates: `trends.parquet`."""

import pandas as pd

from bbc_tfidf.analysis.trends import Usage, find_trends
from bbc_tfidf.corpus.periods import Periods, find_strays, note_strays
from bbc_tfidf.report.counted import CountedParts
from bbc_tfidf.report.kept import CORPUS, EXTRA_COLUMNS, WORDS
from bbc_tfidf.report.workspace import Workspace


def tabulate(counted: CountedParts) -> None:
    columns = counted.work.kept[EXTRA_COLUMNS]
    if (days := columns.days) is not None:
        strays = find_strays(days, columns.n_docs)
        with counted.keeping_notes():
            note_strays(strays, columns.date_column)
        periods = Periods.over(days[~days.isin(strays.index)])
        usage = counted.over_parts(_add_up, Usage.merge, "Trends", periods, strays.index)
        counted.write(
            "trends",
            find_trends(usage, periods.starts, counted.totals.words, counted.work.settings.recipe.language),
        )


def _add_up(work: Workspace, periods: Periods, strays: pd.Index, number: int) -> Usage:
    corpus = work.kept[CORPUS.of(number)]
    dates = work.kept[EXTRA_COLUMNS].dates(corpus.docs)
    period = periods.of(dates.mask(dates.isin(strays)))
    return Usage.of(corpus, period, len(periods.starts), work.kept[WORDS])
