"""What every step of a report is given, and what runs the steps."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from bbc_tfidf.base.memory import check_fits
from bbc_tfidf.reading.parts import Part
from bbc_tfidf.reading.source import Source
from bbc_tfidf.report.kept import Kept, Key
from bbc_tfidf.report.settings import Settings

R = TypeVar("R")
Readable = Source | Part


@dataclass(frozen=True)
class Workspace:
    """A step may run twice if a worker dies, so files appear only by renaming."""

    settings: Settings
    folder: Path
    """The report in the making."""
    scratch: Path
    kept: Kept
    in_parts: bool

    @contextmanager
    def writing(self, path: Path) -> Iterator[Path]:
        """A scratch name for a file, which gets its real name once whole."""
        unfinished = self.scratch / secrets.token_hex(8)
        yield unfinished
        unfinished.replace(path)


class StepRunner:
    """Does every step in this process, with the whole corpus as one part. A cluster overrides each method."""

    in_parts = False

    def parts(self, sources: Sequence[Source]) -> list[list[Readable]]:
        """Each source, cut into parts."""
        check_fits(sum(source.n_bytes for source in sources))
        return [[source] for source in sources]

    @contextmanager
    def start(self, scratch: Path) -> Iterator[Kept]:
        """Steps can be run inside this block. It gives the place where they keep things."""
        kept: Any = {}
        yield kept

    def reduce(
        self, step: Callable[[Any], R], items: Sequence[Any], merge: Callable[[list[R]], R], label: str
    ) -> R:
        """The step's results for all the items, merged. `merge` may be given any run of them at a time."""
        (item,) = items
        return step(item)

    def add_up_by(
        self, column: str, step: Callable[[pd.DataFrame], int], work: Workspace, keys: list[Key[pd.DataFrame]]
    ) -> int:
        """The sum of a step over shares of some kept tables. Rows that agree in a column share a share."""
        return step(pd.concat([work.kept[key] for key in keys]))
