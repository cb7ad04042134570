"""The counted parts, from which a section makes its tables."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, TypeVar

import pandas as pd

from bbc_tfidf.base.errors import Notice, notify
from bbc_tfidf.corpus import Corpus, build_corpus
from bbc_tfidf.report.counting import Totals
from bbc_tfidf.report.kept import CORPUS
from bbc_tfidf.report.output.contents import walk
from bbc_tfidf.report.pieces import Units, find_units
from bbc_tfidf.report.saved import TableFiles
from bbc_tfidf.report.tables import write_table
from bbc_tfidf.report.workspace import StepRunner, Workspace

R = TypeVar("R")
MOST_BYTES_JOINED = 50_000_000
"""Of text. It bounds the memory of what needs a whole corpus at once to about that of a worker."""
TOO_LARGE = f"on a cluster, that is done for up to {MOST_BYTES_JOINED // 10**6} MB of text"


@dataclass(frozen=True)
class CountedParts:
    work: Workspace
    runner: StepRunner
    n_parts: int
    totals: Totals
    categories: dict[str, int]
    unfinished: ExitStack
    """Work that goes on in other processes, and is waited for before the page is written."""
    notes: list[str] = field(default_factory=list)
    """For the page."""

    @contextmanager
    def keeping_notes(self) -> Iterator[None]:
        """The notices of this block also go on the page."""
        with warnings.catch_warnings(record=True, action="always", category=Notice) as caught:
            yield
        for warning in caught:
            if isinstance(warning.message, Notice):
                self.notes.append(str(warning.message))
                notify(warning.message)

    def saved(self) -> TableFiles:
        """The tables that have been written so far."""
        return TableFiles(
            self.work.folder, (name for name, entry in walk(self.work.folder) if entry.is_file())
        )

    def over_parts(self, step: Callable[..., R], merge: Callable[[list[R]], R], label: str, *args: Any) -> R:
        """`step(job, *args, number)` for each part, merged."""
        return self.runner.reduce(partial(step, self.work, *args), range(self.n_parts), merge, label)

    @cached_property
    def whole(self) -> Corpus | None:
        """The corpus as one, for what cannot be done in parts. None if that would take too much memory."""
        if self.n_parts == 1:
            return self.work.kept[CORPUS.of(0)]
        if self.totals.amounts["bytes"] > MOST_BYTES_JOINED:
            return None
        parts = (self.work.kept[CORPUS.of(number)] for number in range(self.n_parts))
        return build_corpus(pd.concat(part.docs for part in parts), self.work.settings.recipe)

    @cached_property
    def units(self) -> Units:
        return find_units(self.work, self.runner, self.totals)

    def write(self, name: str, table: pd.DataFrame) -> None:
        path = self.work.folder / f"{name}.parquet"
        path.parent.mkdir(exist_ok=True)
        write_table(path, table)
