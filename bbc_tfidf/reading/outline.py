"""Pages and headings, carried in a text as white space, which survives any table and changes no word."""

import re
from collections.abc import Iterable

PAGE_END = "\f"
HEADING_END = "\u200a"
"""A heading's line ends in as many of these hair spaces as its level."""
FLAGS = {level: chr(0xFDD0 + level) for level in range(1, 10)}
"""A reader puts one anywhere in a heading of that level. They are no characters, so no text has them."""
FLAG = re.compile(f"[{FLAGS[1]}-{FLAGS[9]}]")
FLAG_ONWARDS = re.compile(f"({FLAG.pattern}).*")


def paged(pages: Iterable[str]) -> str:
    """A blank page keeps its place, so that the others keep their numbers."""
    return f"\n{PAGE_END}".join(page.replace(PAGE_END, "\n").strip() for page in pages).rstrip()


def with_headings(flagged: str) -> str:
    """The text without its flags. A lone heading is a title and divides nothing, so it gets no mark."""
    are_several = len(FLAG_ONWARDS.findall(flagged)) > 1
    return FLAG_ONWARDS.sub(
        lambda rest: FLAG.sub("", rest[0]) + HEADING_END * (ord(rest[1]) - 0xFDD0) * are_several, flagged
    )
