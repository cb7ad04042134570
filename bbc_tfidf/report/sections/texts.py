"""What the page may show of the texts themselves.

`index/headlines` has each document's headline and number of words. With `--with-text`, `index/texts` has
its text.
"""

import pyarrow as pa

from bbc_tfidf.analysis.frequencies import words_in_docs
from bbc_tfidf.base.arrays import strings
from bbc_tfidf.corpus import texts_of
from bbc_tfidf.report.counted import CountedParts
from bbc_tfidf.report.kept import CORPUS, HAS_HEADLINES, TITLES
from bbc_tfidf.report.tables import part_writer
from bbc_tfidf.report.workspace import Workspace

TEXTS_AT_ONCE = 4096


def tabulate(counted: CountedParts) -> None:
    counted.over_parts(_write, any, "Headlines")


def _write(work: Workspace, number: int) -> bool:
    corpus = work.kept[CORPUS.of(number)]
    docs = corpus.docs
    ids, texts = strings(docs.index), texts_of(docs)
    with part_writer(work, "index/headlines", number) as write:
        headlines = work.kept[TITLES.of(number)].headings(work.kept[HAS_HEADLINES])
        write(pa.table({"doc": ids, "headline": headlines, "words": corpus.index(words_in_docs)}))
    if work.settings.with_text:
        with part_writer(work, "index/texts", number) as write:
            for first in range(0, max(len(ids), 1), TEXTS_AT_ONCE):
                write(pa.table({"doc": ids, "text": texts})[first : first + TEXTS_AT_ONCE])
    return True
