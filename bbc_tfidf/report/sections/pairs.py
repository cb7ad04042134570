"""Words that stand together: `collocations.parquet`."""

from bbc_tfidf.analysis.collocations import collocations
from bbc_tfidf.page import Page
from bbc_tfidf.report.counted import TOO_LARGE, Run


def tabulate(run: Run) -> None:
    if run.whole is not None:
        run.write("collocations", collocations(run.whole))


def present(page: Page) -> None:
    if "collocations" not in page.saved:
        page.tell(f"Pairs of words were not counted: {TOO_LARGE}.")
