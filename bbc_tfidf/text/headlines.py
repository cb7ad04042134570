"""Headlines: first lines that may stand for their texts, and sentences whose capitals mean nothing."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import (
    Flags,
    Ints,
    Strings,
    flags,
    holding,
    matching,
    ranges,
    rewrite,
    starts_of,
    strings,
)
from bbc_tfidf.languages.characters import all_at_once, read_entities
from bbc_tfidf.languages.classes import Kind

FEWEST_WORDS = 3
LONGEST, LONGEST_ON_A_WIRE = 400, 120
LONGEST_POST = 280
ENDS_AS_PROSE = r"""[.,;:。，、；：।۔،]["'”’»)]*$"""
ENDS_AS_SHORT_FORM = r"(?:\b(?:\pL\.\pL|Inc|Ltd|Co|Corp|Jr|Sr|etc)|\.\.)\.['’]?$"
SENTENCE_WITHIN = r""" \p{Ll}{3,}[.!?]["'”’)]* +\p{Lu}|。"""
OPENS_IN_LOWER_CASE = r"^\p{Ll}+(?:\PL|$)"
WRAPPED = 0.8
"""A line that is this long beside the next was ended by the margin, and not by its writer."""


def headlines_of(texts: Strings | pa.ChunkedArray) -> Strings:
    r"""Each text's first line if it has the shape of a headline, and otherwise "".

    >>> texts = strings(["Rain stops play\n\nIt fell.", "Dear Ann,\n\nHi.", "ACME PAYS\nDiv 5 cts"])
    >>> headlines_of(texts).to_pylist()
    ['Rain stops play', '', 'ACME PAYS']
    """
    heads = strings(pc.utf8_ltrim_whitespace(pc.utf8_slice_codeunits(texts, 0, LONGEST + LONGEST_POST + 1)))
    line, rest = _first_line(heads)
    line = rewrite(pc.utf8_trim_whitespace(line), holding(line, b"&"), all_at_once(read_entities))
    body = pc.utf8_ltrim_whitespace(rest)
    length, n_more, next_length = (pc.utf8_length(s).to_numpy() for s in (line, body, _first_line(body)[0]))

    has_body = (n_more > 0) & (length <= LONGEST)
    stands_apart = matching(rest, r"^[ \t\r]*\n", has_body)
    # A news wire has its headline in capitals, straight above a body that may be two short lines.
    is_wire = flags(pc.and_not(pc.utf8_is_upper(line), pc.utf8_is_upper(body)))
    is_wire &= has_body & (length <= LONGEST_ON_A_WIRE)
    # With no blank line after it, it may be the first line of a post, or of a wrapped paragraph.
    is_above = has_body & (n_more > LONGEST_POST) & (length <= WRAPPED * next_length)
    is_above &= ~matching(body, OPENS_IN_LOWER_CASE, is_above)
    fits = stands_apart | is_above | is_wire
    fits &= ~matching(line, ENDS_AS_PROSE, fits) | matching(line, "(?i)" + ENDS_AS_SHORT_FORM, fits)
    fits &= ~matching(line, f"{SENTENCE_WITHIN}|{OPENS_IN_LOWER_CASE}", fits)
    return pc.if_else(fits, line, "")


def are_from_a_wire(texts: Strings | pa.ChunkedArray, headlines: Strings) -> Flags:
    """Which headlines are no chance: they are in capitals, with a firm's ticker or above an indented body."""
    heads, is_upper = strings(pc.utf8_slice_codeunits(texts, 0, LONGEST)), flags(pc.utf8_is_upper(headlines))
    return matching(headlines, "<[A-Z.]+>", is_upper) | matching(heads, r"^\s*.*\n[ \t]+\S", is_upper)


def are_chance(n_headlines: int, n_untitled: int, n_docs: int) -> bool:
    """Whether a collection has too few of that shape for them to be headlines.

    One mail in seven opens with a short line and no full stop, and over four news stories in five do.
    Where nearly all have a title, as mails have a subject, the odd one without starts with its body.
    """
    return n_headlines < max(n_untitled / 4, n_docs / 10)


def in_headlines(is_end: Flags, has_comma: Flags, kind: Ints, is_lower: Flags, is_upper: Flags) -> Flags:
    """Whether each word is in a sentence that gives a capital to every word but the small ones."""
    ends = np.flatnonzero(is_end) + 1
    lengths, is_open = np.diff(ends, prepend=0), kind <= Kind.VERB
    is_headline = ~np.logical_or.reduceat(is_open & is_lower, ends - lengths)

    suspects = np.flatnonzero(is_headline)
    at, firsts = ranges((ends - lengths)[suspects], lengths[suspects]), starts_of(lengths[suspects])[:-1]
    is_verb_or_pronoun = (kind[at] >= Kind.MODAL) & (kind[at] <= Kind.CLAUSE)
    marked = [is_open[at], is_lower[at] & is_verb_or_pronoun, has_comma[at], is_upper[at]]
    n_open, n_prose, n_commas, n_upper = (np.add.reduceat(one, firsts, dtype=int) for one in marked)
    # "She is Mary Brown of Leeds" is no headline, and nor is a list of names.
    is_title = (n_open >= FEWEST_WORDS) & (n_prose == 0) & (3 * n_commas < n_open)
    is_headline[suspects] = is_title | (n_upper > 1) & (4 * n_upper >= 3 * lengths[suspects])
    return np.repeat(is_headline, lengths)


def _first_line(texts: Strings) -> tuple[Strings, Strings]:
    """And what follows its end."""
    halves = pc.split_pattern(texts, "\n", max_splits=1)
    rest = pc.binary_join(pc.list_slice(halves, 1), pa.scalar("", texts.type))
    return pc.list_element(halves, 0), rest
