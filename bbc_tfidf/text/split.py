"""Cut texts into tokens: a word with the punctuation and space around it.

A corpus has far fewer distinct tokens than words, so the texts become a stream of token numbers and
all work on strings is done once for each distinct token. A text's tokens, joined, are the mended
text. Nothing here depends on which language it is.
"""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import (
    Ints,
    Strings,
    blocks,
    encode,
    flags,
    from_utf8,
    places_where,
    ranges,
    shares,
    stack,
    starts_of,
    strings,
    utf8,
)
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.base.parallel import cores, on_threads
from bbc_tfidf.base.progress import progress
from bbc_tfidf.text.mend import mend_all
from bbc_tfidf.text.recipe import Recipe
from bbc_tfidf.text.tokens import Tokens
from bbc_tfidf.text.unspaced import clause_starts, which_unspaced, word_starts
from bbc_tfidf.text.words import word_spans

BATCH_BYTES = 8 << 20
SMALLEST_BATCH_BYTES = 1 << 18
MAX_WORD_BYTES = 16_000_000
LONE_SPACES = ["&nbsp; ", "&nbsp;\n", "&#160; ", "&#160;\n"]


def cut(texts: pa.ChunkedArray, recipe: Recipe) -> tuple[Tokens, Ints, Ints, Ints]:
    """The distinct tokens, how often each occurs, and the texts as a ragged array of their numbers."""
    text_starts = starts_of(pc.binary_length(texts).to_numpy())
    n_batches = cores() * -(-int(text_starts[-1] + 1) // (cores() * BATCH_BYTES))
    batches = blocks(text_starts, max(int(text_starts[-1]) // n_batches + 1, SMALLEST_BATCH_BYTES))

    def cut_batch(batch: slice) -> tuple[Ints, Ints, Strings, Ints]:
        codes, starts, chunks = _batch(strings(texts[batch]), recipe)
        return codes, starts, chunks, np.bincount(codes, minlength=len(chunks))

    work = on_threads(cut_batch, batches)
    streams, starts, dictionaries, tallies = map(
        list, zip(*progress(work, len(batches), "Splitting"), strict=True)
    )

    firsts = starts_of(np.array([len(dictionary) for dictionary in dictionaries]))
    chunk_of, chunks = encode(pa.concat_arrays(dictionaries))
    dictionaries.clear()
    tokens, token_starts = _tokens(chunks, recipe)
    seen = np.bincount(chunk_of, np.concatenate(tallies)).repeat(np.diff(token_starts))
    tallies.clear()

    def renumber(i: int) -> tuple[Ints, Ints]:
        chunk = chunk_of[firsts[i] : firsts[i + 1]]
        codes, streams[i] = streams[i], None
        stream, its_starts = _expand(codes, starts[i], token_starts[chunk], token_starts[chunk + 1])
        return stream, np.diff(its_starts)

    expected = sum(map(len, streams)) * 11 // 10
    stream, lengths = stack(on_threads(renumber, range(len(batches))), expected)
    return tokens, seen, stream, starts_of(lengths)


def _batch(texts: Strings, recipe: Recipe) -> tuple[Ints, Ints, Strings]:
    """The texts as a ragged array of chunk numbers, and the distinct chunks."""
    if not recipe.language_rules.is_tidy:
        return _chunks(texts)
    codes, starts, chunks = _chunks(mend_all(texts))
    if not recipe.split_punctuation or not which_unspaced(chunks).any():
        return codes, starts, chunks
    # Each word of a script without spaces becomes a chunk. By way of clauses, so that none is split twice.
    return _cut_further(*_cut_further(codes, starts, chunks, clause_starts), word_starts)


def _cut_further(
    codes: Ints, starts: Ints, chunks: Strings, find_cuts: Callable[[Strings], Ints]
) -> tuple[Ints, Ints, Strings]:
    data, chunk_starts = utf8(chunks)
    picked = np.flatnonzero(which_unspaced(chunks))
    unspaced = chunks.take(picked)
    cuts, its_starts = find_cuts(unspaced), utf8(unspaced)[1]
    cuts += np.repeat(chunk_starts[picked] - its_starts[:-1], np.diff(np.searchsorted(cuts, its_starts)))
    cuts = np.insert(cuts, np.searchsorted(cuts, chunk_starts), chunk_starts)
    smaller, distinct = encode(from_utf8(data, cuts))
    firsts = np.searchsorted(cuts, chunk_starts)
    lengths = np.diff(firsts).take(codes)
    return smaller.take(ranges(firsts.take(codes), lengths)), starts_of(lengths).take(starts), distinct


def _chunks(texts: Strings) -> tuple[Ints, Ints, Strings]:
    """Cut after each run of white space."""
    data, text_starts = utf8(texts)
    # In place, since fresh memory costs more than the comparisons do.
    is_cut, past_tab = np.empty(len(data) + 1, bool), data - np.uint8(ord("\t"))
    is_space = np.less_equal(past_tab, ord("\r") - ord("\t"), out=past_tab.view(bool))
    is_space |= np.equal(data, ord(" "), out=is_cut[1:])
    np.greater(is_space[:-1], is_space[1:], out=is_cut[1:-1])
    is_cut[text_starts] = True
    cuts = np.flatnonzero(is_cut)
    # Space at the start of a text belongs to its first word.
    starts = np.searchsorted(cuts, text_starts)
    firsts = starts[:-1][np.diff(starts) > 1]
    if len(indented := firsts[is_space[cuts[firsts]]]):
        cuts = np.delete(cuts, indented + 1)
    codes, distinct = encode(from_utf8(data, cuts))
    # A no-break space that stands alone belongs to the word before it, and takes no position.
    is_blank = flags(pc.or_(pc.utf8_is_space(distinct), pc.is_in(distinct, strings(LONE_SPACES))))
    if is_blank.any() and len(blanks := np.setdiff1d(cuts[places_where(codes, is_blank.take)], text_starts)):
        cuts = np.delete(cuts, np.searchsorted(cuts, blanks))
        codes, distinct = encode(from_utf8(data, cuts))
    return codes, np.searchsorted(cuts, text_starts), distinct


def _tokens(chunks: Strings, recipe: Recipe) -> tuple[Tokens, Ints]:
    """The chunks cut into tokens, and the starts of each chunk's tokens."""
    data, chunk_starts = utf8(chunks)
    for i in np.flatnonzero(np.diff(chunk_starts) > MAX_WORD_BYTES):
        if len(word := chunks[i].as_py().strip().encode()) > MAX_WORD_BYTES:
            raise InputError(
                f"A word that starts {word[:30].decode(errors='ignore')!r} runs for {len(word):,} bytes with "
                f"no space, over the limit of {MAX_WORD_BYTES:,}. Remove it, or check that the file is text."
            )
    spans = on_threads(lambda share: word_spans(share, recipe), shares(chunks))
    n_words, first, end = map(np.concatenate, zip(*spans, strict=True))
    token_starts, before = starts_of(n_words), chunk_starts[:-1].repeat(n_words)
    first, end = first + before, end + before
    edges = np.empty(3 * len(first) + 1, np.int64)
    edges[0:-1:3], edges[1::3], edges[2::3] = first, first, end
    edges[3 * token_starts] = chunk_starts
    return Tokens(from_utf8(data, edges), recipe), token_starts.astype(np.int32)


def _expand(codes: Ints, starts: Ints, first: Ints, end: Ints) -> tuple[Ints, Ints]:
    """Replace each code by the tokens from its `first` to its `end`, which is nearly always just one."""
    stream = np.where(end - first > 1, ~first, first).take(codes)
    several = np.flatnonzero(stream < 0)
    stream[several] = ~stream[several]
    n_more = (end - first - 1)[codes[several]]
    where = np.repeat(several + 1, n_more)
    stream = np.insert(stream, where, ranges(stream[several] + 1, n_more))
    return stream, starts + np.searchsorted(where, starts, side="right")
