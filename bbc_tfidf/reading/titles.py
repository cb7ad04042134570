"""A document's title: its first line that is not blank."""

import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.arrays import join
from bbc_tfidf.parallel import on_threads

BLOCK = 8192
LONGEST_TITLE = 120
HEAD = LONGEST_TITLE + 40


def titles_of(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    r"""The title of each text, found from its start alone. A long one is cut and ends in '…'.

    >>> titles_of(pa.chunked_array([["\n Rain stops play \nMore.", ""]], pa.large_string())).to_pylist()
    ['Rain stops play', '']
    """
    parts = on_threads(_titles, [texts[first : first + BLOCK] for first in range(0, len(texts), BLOCK)])
    return pa.chunked_array([chunk for part in parts for chunk in part.chunks], texts.type)


def _titles(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    lines = pc.utf8_rtrim_whitespace(_before("\r", _before("\n", _heads(texts))))
    too_long = pc.greater(pc.utf8_length(lines), LONGEST_TITLE)
    if not pc.any(too_long).as_py():
        return lines
    cut = pc.utf8_rtrim_whitespace(pc.utf8_slice_codeunits(lines, 0, LONGEST_TITLE - 1))
    return pc.if_else(too_long, join([cut, "…"], ""), lines)


def opens_with(texts: pa.ChunkedArray, titles: pa.ChunkedArray) -> pa.Array:
    """Whether each text starts with the whole words of its title. Every text starts with an empty one."""
    return pa.array(map(_opens_with, _heads(texts).to_pylist(), titles.to_pylist()), pa.bool_())


def _opens_with(head: str, title: str) -> bool:
    if len(title) > 1 and title.endswith("…"):
        return head.startswith(title[:-1])
    return not title or (head.startswith(title) and not head[len(title) : len(title) + 1].isalnum())


def _heads(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """More than a title's length of each text, from its first visible character."""
    starts = pc.utf8_slice_codeunits(texts, 0, HEAD)
    heads = pc.utf8_ltrim_whitespace(starts)
    indents = pc.subtract(pc.binary_length(starts), pc.binary_length(heads))
    deep = pc.greater_equal(indents, HEAD - LONGEST_TITLE)
    if not pc.any(deep).as_py():
        return heads
    found = pc.utf8_slice_codeunits(pc.utf8_ltrim_whitespace(texts.filter(deep)), 0, HEAD)
    return pc.replace_with_mask(heads, deep.combine_chunks(), found.combine_chunks())


def _before(mark: str, texts: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.list_element(pc.split_pattern(texts, mark, max_splits=1), 0)
