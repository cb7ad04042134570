"""Documents split into parts, which are documents too. In the code they are pieces: a cluster has parts."""

from itertools import repeat
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import (
    Flags,
    Ints,
    Strings,
    column,
    flags,
    from_utf8,
    join,
    places,
    places_where,
    runs,
    starts_of,
    strings,
    utf8,
)
from bbc_tfidf.base.errors import InputError, notify
from bbc_tfidf.corpus import Corpus, build_corpus, texts_of
from bbc_tfidf.corpus.divisions import chapters_of, turns_of
from bbc_tfidf.corpus.spans import Spans
from bbc_tfidf.reading.documents import as_documents, refuse_repeats
from bbc_tfidf.reading.outline import PAGE_END
from bbc_tfidf.text.recipe import STANDARD, Recipe
from bbc_tfidf.text.tokens import n_line_ends

Into = str | int
KINDS = ("sentence", "line", "paragraph", "page", "chapter", "turn")
MARKED_BY = {
    "page": "Only PDFs, slides and text with form feeds have pages.",
    "chapter": "Chapters start at a file's headings, or at lines such as 'CHAPTER 12'.",
    "turn": "Turns start at labels such as 'ANN:'.",
}
LINE_END = "[\n\r\f\v\x85\u2028\u2029]"
WIDEST_WRAPPED = 200
"""Characters. A longer line was not ended by a margin."""


def split(docs: Any, into: Into) -> pd.DataFrame:
    """A row for each part of each document, in order, with the document's columns and `parent, part`.

    `into` is "sentence", "line", "paragraph", "page", "chapter", "turn" or a number of words.

    >>> split({"a": "It rained. Dr. Lee left."}, "sentence")[["text", "parent", "part"]]
                  text parent  part
    doc
    a/1     It rained.      a     1
    a/2  Dr. Lee left.      a     2
    """
    return split_and_tell(docs if isinstance(docs, Corpus) else as_documents(docs), into, STANDARD)


def split_and_tell(docs: pd.DataFrame | Corpus, into: Into, recipe: Recipe) -> pd.DataFrame:
    pieces = pieces_of(docs, into, recipe)
    if pieces.empty:
        raise InputError("There is nothing to split: the documents hold no text.")
    note_whole(into, count_whole(pieces), len(docs))
    return pieces


def count_whole(pieces: pd.DataFrame) -> int:
    """How many documents came out as one part."""
    return int((~pieces["parent"].duplicated(keep=False)).sum())


def note_whole(into: Into, n_whole: int, n_docs: int) -> None:
    """A document of one sentence is no surprise, where one with no chapters may be."""
    if n_whole == n_docs or (n_whole and into in MARKED_BY):
        which = "No document can" if n_whole == n_docs else f"{n_whole:,} of {n_docs:,} documents cannot"
        kind = f"{into}s" if into in KINDS else f"parts of {into:,} words"
        notify(f"{which} be split into {kind}, so each is one part. {MARKED_BY.get(str(into), '')}".strip())


def pieces_of(given: pd.DataFrame | Corpus, into: Into, recipe: Recipe) -> pd.DataFrame:
    """`split` without its notes. What becomes of a document depends on that document alone."""
    is_size = isinstance(into, Integral) and not isinstance(into, bool) and int(into) > 0
    if not (is_size or (isinstance(into, str) and into in KINDS)):
        raise InputError(f"Cannot split into {into!r}. Choose {', '.join(KINDS)} or a number of words.")
    docs, labels = given.docs if isinstance(given, Corpus) else given, None
    texts = strings(texts_of(docs))
    if into in ("line", "page"):
        lists = pc.split_pattern_regex(texts, LINE_END if into == "line" else PAGE_END)
        doc, texts = pc.list_parent_indices(lists).to_numpy(), lists.flatten()
    elif into in ("chapter", "turn"):
        speakers = docs.get("turn_speakers", repeat(None))
        each = texts.to_pylist()
        found = list(map(chapters_of, each) if into == "chapter" else map(turns_of, each, speakers))
        doc = np.repeat(np.arange(len(docs)), list(map(len, found)))
        labels, texts = (strings([piece[i] for own in found for piece in own]) for i in range(2))
    else:
        corpus = given if isinstance(given, Corpus) else build_corpus(docs, recipe)
        doc, texts = _runs_of_sentences(corpus, into, texts)
    texts = pc.utf8_trim_whitespace(texts)
    is_kept = flags(pc.not_equal(texts, ""))
    part = places(doc)[is_kept] if into == "page" else places(doc[is_kept])
    parents = docs.index.astype("str")
    refuse_repeats(parents)
    doc, part = doc[is_kept], part.astype(np.int64)

    added = {"parent": docs.index.take(doc).array, "part": part}
    own = {"text": column(texts.filter(is_kept))}
    if labels is not None and into == "turn":
        added["speaker"] = column(labels.filter(is_kept))
    elif labels is not None:
        labels = labels.filter(is_kept)
        own["title"] = column(pc.if_else(pc.equal(labels, ""), strings(docs["title"]).take(doc), labels))
    # Parts that are split again get new parents. Any other column that is in the way is the user's.
    others = docs.drop(columns=["parent", "part"]) if {"parent", "part"} <= set(docs) else docs
    others = others.drop(columns="turn_speakers", errors="ignore")
    others = others.rename(columns={name: _free_name(name, others) for name in added})
    ids = join([strings(parents).take(doc), strings(pa.array(part))], "/")
    return others.assign(text="").take(doc).set_axis(pd.Index(column(ids), name="doc")).assign(**own, **added)


def _free_name(name: str, table: pd.DataFrame) -> str:
    return _free_name(f"{name}_", table) if name in table else name


def _runs_of_sentences(corpus: Corpus, into: Into, texts: Strings) -> tuple[Ints, Strings]:
    """Each one's document and text. The texts are cut only where a run opens, so nothing falls between."""
    first, end = corpus.sentences
    doc = corpus.locate(first)[0]
    opens = np.diff(doc, prepend=-1) > 0
    if into == "sentence":
        opens[:] = True
    elif into == "paragraph":
        opens[1:] |= _end_paragraphs(corpus, doc, end, texts)[:-1]
    else:
        is_word = corpus.distinct_tokens().sizes()[:, 1] > 0
        n_before = starts_of(is_word[corpus.tokens_at()])
        # To cut at the nearest end is to put each sentence where its middle falls.
        middle = (n_before[first] + n_before[end]) / 2 - n_before[corpus.doc_starts()[doc]]
        opens[runs(np.ceil(middle / int(into)).clip(1))[:-1]] = True
    doc, start, _ = corpus.in_texts(Spans(first[opens], end[opens]), with_marks=True)
    start[runs(doc)[:-1]] = 0
    data, edges = utf8(texts)
    # For each byte that continues a character, the number of characters that start before it.
    continuing = places_where(data, lambda byte: byte >> 6 == 2)
    continuing = continuing - np.arange(len(continuing))
    start = start + starts_of(pc.utf8_length(texts).to_numpy())[doc]
    return doc, from_utf8(data, np.append(start + continuing.searchsorted(start, "right"), edges[-1]))


def _end_paragraphs(corpus: Corpus, doc: Ints, end: Ints, texts: Strings) -> Flags:
    """Which sentences do. Any line end will serve, but in wrapped text that has blank lines."""
    n_lines = corpus.distinct_tokens().marked.after.map(n_line_ends)[corpus.tokens_at(end - 1)]
    is_wrapped = ~flags(pc.match_substring_regex(texts, rf"(?m)^.{{{WIDEST_WRAPPED + 1}}}"))
    return n_lines > (is_wrapped & flags(pc.match_substring_regex(texts, r"\S\s*\n[ \t\r]*\n\s*\S")))[doc]
