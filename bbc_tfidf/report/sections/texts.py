"""What the page may show of the texts themselves.

`index/headlines` has each document's headline and number of words. With `--with-text`, `index/texts` has
its text, and a list for each of `OF_TOKENS`, so that the page needs no rules for words, sentences or names.
"""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from bbc_tfidf.analysis.frequencies import words_in_docs
from bbc_tfidf.base.arrays import Ints, blocks, strings
from bbc_tfidf.corpus import Corpus, texts_of
from bbc_tfidf.corpus.spans import Spans
from bbc_tfidf.report.counted import CountedParts
from bbc_tfidf.report.kept import CORPUS, HAS_HEADLINES, PHRASES_AND_NAMES, TITLES, WORDS
from bbc_tfidf.report.tables import part_writer
from bbc_tfidf.report.workspace import Workspace

PLACES_AT_ONCE = 1 << 22
OF_TOKENS = ("start", "end", "word", "closes", "phrase", "name")
"""Where its word stands in the text, that word's row in `index/spellings` from 1 (0 if it is dropped),
whether it closes a sentence, and the tokens in the key phrase and in the name that start with it."""


def tabulate(counted: CountedParts) -> None:
    counted.over_parts(_write, any, "Headlines")


def _write(work: Workspace, number: int) -> bool:
    corpus = work.kept[CORPUS.of(number)]
    ids = strings(corpus.ids)
    with part_writer(work, "index/headlines", number) as write:
        headlines = work.kept[TITLES.of(number)].headings(work.kept[HAS_HEADLINES])
        write(pa.table({"doc": ids, "headline": headlines, "words": corpus.index(words_in_docs)}))
    if work.settings.with_text:
        with part_writer(work, "index/texts", number) as write:
            _write_texts(work, number, corpus, write)
    return True


def _write_texts(work: Workspace, number: int, corpus: Corpus, write: Callable[[pa.Table], None]) -> None:
    starts = corpus.doc_starts()
    phrases, names = (_sizes(spans, starts[-1]) for spans in work.kept[PHRASES_AND_NAMES.of(number)])
    row_of = np.append(work.kept[WORDS].word_numbers(corpus.lexicon) + 1, 0)
    table = pa.table({"doc": strings(corpus.ids), "text": texts_of(corpus.docs)})
    for docs in blocks(starts, PLACES_AT_ONCE):
        at, rows = np.arange(starts[docs.start], starts[docs.stop]), table[docs]
        _, start, end = corpus.in_texts(Spans(at, at + 1))
        columns = start, end, row_of[corpus.words_at(at)], corpus.sentence_ends[at], phrases[at], names[at]
        edges = starts[docs.start : docs.stop + 1] - starts[docs.start]
        for name, values in zip(OF_TOKENS, columns, strict=True):
            rows = rows.append_column(name, pa.LargeListArray.from_arrays(edges, values.astype(np.int32)))
        write(rows)


def _sizes(spans: Spans, n_places: int) -> Ints:
    """Of the longest span that starts at each place."""
    sizes = np.zeros(n_places, np.int32)
    np.maximum.at(sizes, spans.first, (spans.end - spans.first).astype(np.int32))
    return sizes
