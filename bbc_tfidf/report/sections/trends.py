"""The terms that rise and fall, where the documents have dates: `trends.parquet`."""

import pandas as pd

from bbc_tfidf.analysis.trends import Usage, find_trends
from bbc_tfidf.corpus.periods import Periods, find_strays, note_strays
from bbc_tfidf.report.workspace import Job
from bbc_tfidf.report.counted import Run


def tabulate(run: Run) -> None:
    described = run.job.kept["described"]
    if (days := described.days) is not None:
        strays = find_strays(days, described.n_docs)
        with run.keeping_notes():
            note_strays(strays, described.date_column)
        periods = Periods.over(days[~days.isin(strays.index)])
        usage = run.over_parts(_add_up, Usage.merge, "Trends", periods, strays.index)
        run.write(
            "trends", find_trends(usage, periods.starts, run.totals.words, run.job.settings.recipe.language)
        )


def _add_up(job: Job, periods: Periods, strays: pd.Index, number: int) -> Usage:
    corpus = job.kept[f"corpus {number}"]
    dates = job.kept["described"].dates(corpus.docs)
    period = periods.of(dates.mask(dates.isin(strays)))
    return Usage.of(corpus, period, len(periods.starts), job.kept["words"])
