"""What the page may show of the texts themselves.

`index/headlines` has each document's headline and number of words. With `--with-text`, `index/texts` has
its text.
"""

import pyarrow as pa

from bbc_tfidf.analysis.frequencies import words_in_docs
from bbc_tfidf.base.arrays import strings
from bbc_tfidf.corpus import texts_of
from bbc_tfidf.report.workspace import Job
from bbc_tfidf.report.counted import Run
from bbc_tfidf.report.tables import part_writer

TEXTS_AT_ONCE = 4096


def tabulate(run: Run) -> None:
    run.over_parts(_write, any, "Headlines")


def _write(job: Job, number: int) -> bool:
    corpus = job.kept[f"corpus {number}"]
    docs = corpus.docs
    ids, texts = strings(docs.index), texts_of(docs)
    with part_writer(job, "index/headlines", number) as write:
        headlines = job.kept[f"titles {number}"].headings(job.kept["has headlines"])
        write(pa.table({"doc": ids, "headline": headlines, "words": corpus.index(words_in_docs)}))
    if job.settings.with_text:
        with part_writer(job, "index/texts", number) as write:
            for first in range(0, max(len(ids), 1), TEXTS_AT_ONCE):
                write(pa.table({"doc": ids, "text": texts})[first : first + TEXTS_AT_ONCE])
    return True
