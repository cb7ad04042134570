"""A progress bar for people, and silence for pipes."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")
QUIET_SECONDS = 1.0


def progress(items: Iterable[T], total: int, label: str, unit: str = "batch") -> Iterable[T]:
    """The same items, with a bar in a terminal or notebook once the work has lasted a second."""
    in_notebook = "ipykernel.zmqshell" in sys.modules
    if total < 2 or not (in_notebook or (sys.stderr and sys.stderr.isatty())):
        return items
    from tqdm import tqdm

    return tqdm(items, total=total, desc=label, unit=unit, delay=QUIET_SECONDS, leave=False)
