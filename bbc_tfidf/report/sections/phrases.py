"""Each document's key phrases and names: `key_phrases.parquet` and `names.parquet`."""

from bbc_tfidf.analysis.key_phrases import best_phrases
from bbc_tfidf.analysis.names import names_among
from bbc_tfidf.report.workspace import Job
from bbc_tfidf.page import Page
from bbc_tfidf.report.counted import Run
from bbc_tfidf.report.tables import write_part
from bbc_tfidf.annotate.candidates import count_candidates


def tabulate(run: Run) -> None:
    run.over_parts(_write, any, "Key phrases")


def _write(job: Job, number: int) -> bool:
    candidates = count_candidates(job.kept[f"corpus {number}"])
    collection = job.kept["known words"].collection_for(candidates.lexicon)
    write_part(job, "key_phrases", number, best_phrases(candidates, collection, job.settings.top))
    write_part(job, "names", number, names_among(candidates))
    return True


def present(page: Page) -> None:
    if next(page.saved.batches("names", []), None) is None:
        page.notes.append("No names were found. They are told by their capitals.")
