"""Words that stand together: `collocations.parquet`."""

from bbc_tfidf.analysis.collocations import collocations
from bbc_tfidf.report.page import Page
from bbc_tfidf.report.run import TOO_LARGE, Run

MOST_PHRASES = 48


def tabulate(run: Run) -> None:
    if run.whole is not None:
        run.write("collocations", collocations(run.whole))


def present(page: Page) -> None:
    page.data["phrases"] = []
    if "collocations" not in page.saved:
        page.tell(f"Pairs of words were not counted: {TOO_LARGE}.")
        return
    best = page.saved.table("collocations", ["phrase", "count", "pmi", "g2"])[:MOST_PHRASES]
    page.data["phrases"] = best.round({"pmi": 2, "g2": 1}).to_numpy(object).tolist()
