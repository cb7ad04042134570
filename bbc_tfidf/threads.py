"""Work on every core. Arrow and NumPy release the GIL, so threads are enough for them."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_threads(work: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """`map(work, items)` on all cores, in order."""
    if len(items) < 2:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(cores()) as pool:
        yield from pool.map(work, items)
