"""Printing that is safe, whatever the text and whoever reads it."""

import os
import re
import sys

# Control characters, and the marks that reverse or break a line.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: object) -> str:
    r"""One line, with any character that could steer a terminal written as its escape.

    >>> print(harmless("red\x1b[31m"))
    red\x1b[31m
    """
    return UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), str(text))


def silence_stdout() -> None:
    """Discard all further output, once the reader of a pipe has gone."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
