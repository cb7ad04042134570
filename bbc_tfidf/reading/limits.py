"""Sizes far above real use, beyond which input is refused before it fills the memory."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from bbc_tfidf.base.errors import InputError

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
# A workbook's sheets may span so many cells, and so many more for each value that is written in them.
CELLS, CELLS_PER_VALUE = 10_000_000, 20
# Groups in RTF, styles that are based on styles, and files inside a Word file.
RTF_DEPTH, STYLE_DEPTH, INSERT_DEPTH = 10_000, 100, 5
# Parts of a mail inside one another, and what is read of one of its headers.
MAIL_DEPTH, HEADER_CHARACTERS = 50, 4000
# Mails that are attached as files to one another.
ATTACHED_DEPTH = 5
# The instructions that draw a PDF's page, where they are packed more tightly than real ones can be.
DRAWING_BYTES = 16 * MB


class Allowance(NamedTuple):
    what: str
    base: int
    per_byte: int


TAGS = Allowance("tags and attributes", 3_000_000, 5)
LETTERS = Allowance("letters", 3_000_000, 50)
# A part of an office file, or a page of a PDF, counts as so many of these even if it is empty.
COST_OF_A_PART = 100


class Unreadable(InputError):
    """A file has no text that can be had. The message is the reason alone, and the run may go on."""


class Damaged(Unreadable):
    def __str__(self) -> str:
        return f"damaged ({self.args[0]})"


def fault(error: BaseException) -> str:
    """The reason for an error that no reader expects. Only a warning is sure not to quote the document."""
    if isinstance(error, Warning):
        return f"a warning, set to be an error, stopped bbc-tfidf ({type(error).__name__}: {error})"
    return f"a fault in bbc-tfidf's reader ({type(error).__name__}); please report it"


class Budget:
    """What is left of all that one file may unfold to, however often it uses each of its parts."""

    def __init__(self, allowance: Allowance, packed_bytes: int) -> None:
        self.what, self.limit = allowance.what, allowance.base + allowance.per_byte * packed_bytes
        self.spent = self.n_bytes = 0

    def spend(self, n: int, n_bytes: int = 0) -> None:
        self.spent, self.n_bytes = self.spent + n, self.n_bytes + n_bytes
        check_document(self.n_bytes)
        if self.spent > self.limit:
            raise Unreadable(f"has over {self.limit:,} {self.what}, the limit for a file of its size")


def check_depth(depth: int, limit: int) -> None:
    if depth > limit:
        raise Unreadable(f"nested deeper than the limit of {limit:,} levels")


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
