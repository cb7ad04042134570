"""Page headers and footers, which every printed format repeats."""

import re
from collections.abc import Iterable
from itertools import filterfalse

PAGE_NUMBER = re.compile(r"(?i)\W*+(page\s*+)?\d*+(\s*+(/|of)\s*+\d*+)?\W*+")


def with_headers(body: str, headers: Iterable[str]) -> str:
    """Each line of the page headers and footers follows the text once. A page number does not."""
    lines = dict.fromkeys(line.strip() for header in headers for line in header.splitlines())
    return "\n".join([body.strip(), *filterfalse(PAGE_NUMBER.fullmatch, lines)]).strip()
