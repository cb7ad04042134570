"""Work in runs of bounded size."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def batches(items: Iterable[T], sizes: Iterable[int], max_bytes: int) -> Iterator[list[T]]:
    """Runs of items of at most `max_bytes` in all. A larger item is alone.

    >>> list(batches("abcd", [2, 2, 9, 1], 4))
    [['a', 'b'], ['c'], ['d']]
    """
    batch: list[T] = []
    total = 0
    for item, size in zip(items, sizes, strict=True):
        if batch and total + size > max_bytes:
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += size
    if batch:
        yield batch
