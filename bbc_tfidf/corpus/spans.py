"""Runs of a corpus's tokens, and where they stand in the texts as those were given."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Ints, Strings, flags, runs, starts_of, strings
from bbc_tfidf.text.mend import as_given, mend_all
from bbc_tfidf.text.tokens import Tokens

OPENERS = "「『（“‘«([¿¡"


class Spans(NamedTuple):
    """The place of each one's first token, and the place after its last. None leaves its document."""

    first: Ints
    end: Ints


class Stretches(NamedTuple):
    """The number of each one's document, and its first and end character in that text as it was given."""

    doc: Ints
    start: Ints
    end: Ints


def edges_of_words(tokens: Tokens, stream: Ints, spans: Spans) -> tuple[Ints, Ints]:
    """How far inside its first and last tokens each span's words lie."""
    _, _, before, after = tokens.marked
    return before.lengths[stream[spans.first]], after.lengths[stream[spans.end - 1]]


def edges_with_marks(tokens: Tokens, stream: Ints, spans: Spans, opens_document: Ints) -> tuple[Ints, Ints]:
    """The same for its punctuation. In a script without spaces, an opening mark is on the token before."""
    texts = tokens.texts()

    def lost(trimmed: Strings) -> Ints:
        return pc.subtract(pc.utf8_length(texts), pc.utf8_length(trimmed)).to_numpy()

    opened = pc.utf8_rtrim(texts, OPENERS)
    early = lost(opened)[stream[spans.first - 1]] * ~opens_document
    leading = lost(pc.utf8_ltrim_whitespace(texts))[stream[spans.first]]
    return leading - early, lost(pc.utf8_rtrim_whitespace(opened))[stream[spans.end - 1]]


def stretches_of(
    spans: Spans, with_marks: bool, tokens: Tokens, stream: Ints, starts: Ints, texts: Strings
) -> Stretches:
    doc = np.searchsorted(starts, spans.first, side="right") - 1
    if with_marks:
        before, after = edges_with_marks(tokens, stream, spans, spans.first == starts[doc])
    else:
        before, after = edges_of_words(tokens, stream, spans)
    offsets = starts_of(pc.utf8_length(tokens.texts()).to_numpy().astype(np.int32)[stream])
    start, end = (
        offsets[spans.first] + before - offsets[starts[doc]],
        offsets[spans.end] - after - offsets[starts[doc]],
    )
    if tokens.recipe.language_rules.is_tidy and len(doc):
        order = np.argsort(doc, kind="stable")
        edges = runs(doc[order])
        given = strings(texts.take(doc[order[edges[:-1]]]))
        for i in np.flatnonzero(flags(pc.not_equal(mend_all(given), given))):
            rows = order[edges[i] : edges[i + 1]]
            start[rows], end[rows] = as_given(given[i].as_py(), start[rows], end[rows])
    return Stretches(doc, start, np.maximum(start, end))
