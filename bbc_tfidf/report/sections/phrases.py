"""Each document's key phrases and names: `key_phrases.parquet` and `names.parquet`."""

import numpy as np

from bbc_tfidf.analysis.key_phrases import best_phrases, spans_of_rows
from bbc_tfidf.analysis.names import count_names
from bbc_tfidf.annotate.kept import candidates_of, mentions_of
from bbc_tfidf.report.counted import CountedParts
from bbc_tfidf.report.kept import CORPUS, PHRASES_AND_NAMES, REFERENCE_WORDS
from bbc_tfidf.report.presentation import Presentation
from bbc_tfidf.report.tables import write_part
from bbc_tfidf.report.workspace import Workspace


def tabulate(counted: CountedParts) -> None:
    counted.over_parts(_write, any, "Key phrases")


def _write(work: Workspace, number: int) -> bool:
    candidates = candidates_of(corpus := work.kept[CORPUS.of(number)])
    collection = work.kept[REFERENCE_WORDS].collection_for(candidates.lexicon)
    write_part(work, "key_phrases", number, best := best_phrases(candidates, collection, work.settings.top))
    write_part(work, "names", number, count_names(corpus))
    if work.settings.with_text:
        _, spans = spans_of_rows(candidates, best, np.arange(len(corpus)))
        work.kept[PHRASES_AND_NAMES.of(number)] = spans, mentions_of(corpus).spans
    return True


def present(shown: Presentation) -> None:
    if next(shown.saved.batches("names", []), None) is None:
        shown.notes.append("No names were found. They are told by their capitals.")
