"""Words that stand together: `collocations.parquet`."""

from bbc_tfidf.analysis.collocations import collocations
from bbc_tfidf.report.counted import TOO_LARGE, CountedParts
from bbc_tfidf.report.presentation import Presentation


def tabulate(counted: CountedParts) -> None:
    if counted.whole is not None:
        counted.write("collocations", collocations(counted.whole))


def present(shown: Presentation) -> None:
    if "collocations" not in shown.saved:
        shown.tell(f"Pairs of words were not counted: {TOO_LARGE}.")
