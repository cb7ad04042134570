"""Sizes far above real use, beyond which input is refused before it fills the memory."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from bbc_tfidf.errors import InputError

T = TypeVar("T")
MB = 2**20
# How much is read at a time.
BLOCK_BYTES = 8 * MB
DOCUMENT_BYTES = 256 * MB
UNPACKED_BYTES = 16_384 * MB
# Prose packs to about a third of its size, and deflate cannot pass 1,032 to 1.
UNPACKED_RATIO = 200
# A reader that takes longer has hung.
SECONDS, SECONDS_PER_MB = 60.0, 10.0


class Unreadable(InputError):
    """A file has no text that can be had. The message is the reason alone, and the run may go on."""


def check_document(n_bytes: int) -> None:
    if n_bytes > DOCUMENT_BYTES:
        raise Unreadable(f"over the limit of {DOCUMENT_BYTES // MB:,} MB for one document")


def check_unpacked(n_bytes: int, packed_bytes: int) -> None:
    limit = min(UNPACKED_BYTES, max(DOCUMENT_BYTES, UNPACKED_RATIO * packed_bytes))
    if n_bytes > limit:
        raise Unreadable(f"unpacks to over {limit // MB:,} MB, the limit for a file of its size")


def batches(items: Iterable[T], size: Callable[[T], int], most: int) -> Iterator[list[T]]:
    """Runs of items whose sizes add up to `most` or less. A larger item is alone.

    >>> list(batches([2, 2, 9, 1], int, 4))
    [[2, 2], [9], [1]]
    """
    batch: list[T] = []
    total = 0
    for item in items:
        if (total := total + size(item)) > most and batch:
            yield batch
            batch, total = [], size(item)
        batch.append(item)
    if batch:
        yield batch
