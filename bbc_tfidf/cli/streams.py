"""Standard output and error, which may be closed, full or unable to spell a word."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115 (open until the process ends)
        if reconfigure := getattr(getattr(sys, name), "reconfigure", None):
            # Windows would write a file or pipe in its code page, which lacks most letters.
            is_chosen = getattr(sys, name).isatty() or os.environ.get("PYTHONIOENCODING")
            reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")


@contextmanager
def ignoring_write_errors(stream: TextIO) -> Iterator[None]:
    """Printing that must not stop the work: in `rank | head`, the report is still wanted."""
    try:
        yield
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
