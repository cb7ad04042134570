"""Whether a text's first line is a headline, or only the start of its body, as in a post or a letter."""

import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Flags, Strings, flags, holding, matching, rewrite, strings
from bbc_tfidf.languages.characters import all_at_once, read_entities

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


def _first_line(texts: Strings) -> tuple[Strings, Strings]:
    """And what follows its end."""
    halves = pc.split_pattern(texts, "\n", max_splits=1)
    rest = pc.binary_join(pc.list_slice(halves, 1), pa.scalar("", texts.type))
    return pc.list_element(halves, 0), rest
