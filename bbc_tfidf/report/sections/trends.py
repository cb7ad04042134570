"""The terms that rise and fall, where the documents have dates: `trends.parquet`."""

from bbc_tfidf.analysis.trends import Usage, find_trends
from bbc_tfidf.periods import Periods
from bbc_tfidf.report.job import Job
from bbc_tfidf.report.run import Run


def tabulate(run: Run) -> None:
    if (days := run.job.kept["described"].days) is not None:
        periods = Periods.over(days)
        usage = run.over_parts(_add_up, Usage.merge, "Trends", periods)
        run.write(
            "trends", find_trends(usage, periods.starts, run.totals.words, run.job.settings.recipe.language)
        )


def _add_up(job: Job, periods: Periods, number: int) -> Usage:
    corpus = job.kept[f"corpus {number}"]
    period = periods.of(job.kept["described"].dates(corpus.docs))
    return Usage.of(corpus, period, len(periods.starts), job.kept["words"])
