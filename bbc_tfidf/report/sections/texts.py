"""What the page may show of the texts themselves.

`index/headlines` has each document's headline and number of words. With `--with-text`, `index/texts` has
its text.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.analysis.frequencies import words_in_docs
from bbc_tfidf.arrays import Flags, Strings, flags, holding, rewrite, strings
from bbc_tfidf.corpus import texts_of
from bbc_tfidf.reading.documents import LONGEST_TITLE, titles_of
from bbc_tfidf.report.job import Job
from bbc_tfidf.report.run import Run
from bbc_tfidf.report.tables import part_writer
from bbc_tfidf.text.characters import all_at_once, read_entities

LONGEST_HEADLINE = 400
LONGEST_POST = 280
FIRST_LINE = r"^(?P<line>[^\r\n]*)(?P<gap>\s*)(?P<next>.?)"
ENDS_AS_PROSE = r"""(?:[.,;:。，、；：।]["'”’»)]*)$"""
ENDS_AS_SHORT_FORM = r"(?:\b(?:\pL\.\pL|Inc|Ltd|Co|Corp|Jr|Sr|etc)|\.\.)\.$"
SENTENCE_WITHIN = r"""\p{Ll}{3}[.!?]["'”’)]* +\p{Lu}|。"""
TEXTS_AT_ONCE = 4096


def tabulate(run: Run) -> None:
    run.over_parts(_write, any, "Headlines")


def _write(job: Job, number: int) -> bool:
    corpus = job.kept[f"corpus {number}"]
    docs = corpus.docs
    ids, texts = strings(docs.index), texts_of(docs)
    with part_writer(job, "index/headlines", number) as write:
        headlines = headlines_of(texts, strings(docs["title"]))
        write(pa.table({"doc": ids, "headline": headlines, "words": corpus.index(words_in_docs)}))
    if job.settings.with_text:
        with part_writer(job, "index/texts", number) as write:
            for first in range(0, max(len(ids), 1), TEXTS_AT_ONCE):
                write(pa.table({"doc": ids, "text": texts})[first : first + TEXTS_AT_ONCE])
    return True


def headlines_of(texts: pa.ChunkedArray, titles: Strings) -> Strings:
    r"""Each title, whole, or "" where it is only the start of the body, as in a post or a letter.

    >>> texts = pa.chunked_array([strings(["Rain stops play\n\nIt fell.", "It fell.", "Dear Ann,\n\nHi."])])
    >>> headlines_of(texts, strings(titles_of(texts))).to_pylist()
    ['Rain stops play', '', '']
    """
    heads = pc.utf8_ltrim_whitespace(pc.utf8_slice_codeunits(texts, 0, LONGEST_HEADLINE + 2 * LONGEST_POST))
    line, gap, following = map(strings, pc.extract_regex(heads, FIRST_LINE).flatten())
    n_more = np.subtract.reduce([pc.utf8_length(part).to_numpy() for part in (heads, line, gap)])
    line = rewrite(pc.utf8_rtrim_whitespace(line), holding(line, b"&"), all_at_once(read_entities))
    length = pc.utf8_length(line).to_numpy()

    def has(values: Strings, pattern: str) -> Flags:
        return flags(pc.match_substring_regex(values, pattern))

    is_short, stands_apart = length <= LONGEST_TITLE, has(gap, r"\n.*\n|\r.*\r")
    is_headline = ~has(line, ENDS_AS_PROSE) | has(line, ENDS_AS_SHORT_FORM)
    # A paper's title may be one sentence, with its full stop.
    is_headline |= (
        stands_apart & (n_more > LONGEST_POST) & has(line, r"\.$") & ~has(line, SENTENCE_WITHIN) & is_short
    )
    is_headline &= is_short | (stands_apart & (length <= LONGEST_HEADLINE) & ~has(line, SENTENCE_WITHIN))
    # With no blank line after it, it may be the first line of a post, or of a wrapped paragraph.
    is_headline &= (stands_apart & (n_more > 0)) | ((n_more > LONGEST_POST) & ~has(following, r"^\p{Ll}"))
    is_first_line = pc.equal(titles, strings(titles_of(texts)))
    return pc.if_else(is_first_line, pc.if_else(is_headline, line, ""), titles)
