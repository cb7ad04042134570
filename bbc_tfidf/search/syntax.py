"""Quotes and minus signs in a query."""

import re
from typing import NamedTuple

# A hyphen that is closed again, as in "-says Blair-", is a dash. So is one before a number or a space.
OPERATOR = re.compile(
    r"""(?P<minus>(?<!\S)-)? (?<!\d) ["“„«] (?P<phrase>[^"“”„«»]+) ["”“»]
      | (?<!\S) - (?P<word>(?:[^\W\d_]|\*)\S*+) (?![^-]*+(?<=\S)-(?!\w)) (?<!-)""",
    re.VERBOSE,
)
MAY_OPERATE = re.compile('[-"“„«]')


class Query(NamedTuple):
    loose: str
    """The text outside quotes, less what a minus excludes."""
    quoted: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()


def parse(text: str) -> Query:
    """
    >>> parse('"interest rates" -Bank rise - at last')
    Query(loose='rise - at last', quoted=('interest rates',), excluded=('Bank',))
    """
    found = MAY_OPERATE.search(text) and list(OPERATOR.finditer(text))
    if not found:
        return Query(text)
    quoted = [match["phrase"] for match in found if match["phrase"] and not match["minus"]]
    excluded = [match["word"] or match["phrase"] for match in found if match["word"] or match["minus"]]
    return Query(OPERATOR.sub(" ", text).strip(), tuple(quoted), tuple(excluded))
