"""Work on every core. Arrow and NumPy release the GIL, so threads are enough for them."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_threads(work: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """`map(work, items)` on all cores, in order. It runs only a little ahead, so results do not pile up."""
    if len(items) < 2:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(cores()) as pool:
        ahead: deque[Future[R]] = deque()
        for item in items:
            ahead.append(pool.submit(work, item))
            if len(ahead) > 2 * cores():
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
