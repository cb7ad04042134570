"""Users' text, made safe to print."""

import re

# Control characters, and the marks that reverse or break a line.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def escape_controls(text: object) -> str:
    r"""One line, with any character that could steer a terminal written as its escape.

    >>> print(escape_controls("red\x1b[31m"))
    red\x1b[31m
    """
    return UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), str(text))
