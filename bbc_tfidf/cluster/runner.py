"""The report's steps, run on Dask."""

import pickle
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import dask.dataframe as dd
import pandas as pd
from dask import delayed

from bbc_tfidf.cluster.connection import Cluster, check_version, connect
from bbc_tfidf.cluster.waiting import clear_errors, results
from bbc_tfidf.reading.source import Source
from bbc_tfidf.report.kept import Kept, Key
from bbc_tfidf.report.workspace import Readable, StepRunner, Workspace
from bbc_tfidf.version import __version__

R = TypeVar("R")
FAN_IN = 6
PARTS_PER_SHARE = 16
"""Ids and fingerprints are small, so they are compared in shares of this many parts."""


class ClusterRunner(StepRunner):
    in_parts = True

    def __init__(self, cluster: Cluster, part_bytes: int) -> None:
        self.cluster, self.part_bytes = cluster, part_bytes

    def parts(self, sources: Sequence[Source]) -> list[list[Readable]]:
        return [[*source.parts(self.part_bytes)] for source in sources]

    @contextmanager
    def start(self, scratch: Path) -> Iterator[Kept]:
        with ExitStack() as stack:
            with clear_errors():
                self.client = stack.enter_context(connect(self.cluster, scratch))
            yield Shelf(scratch)

    def reduce(
        self, step: Callable[[Any], R], items: Sequence[Any], merge: Callable[[list[R]], R], label: str
    ) -> R:
        """Results are merged a few at a time, so that they never pile up."""
        # Dask is to pass these on as they are, without searching them for tasks.
        step, *items = (delayed(value, traverse=False) for value in (step, *items))
        tasks = [delayed(_as_version)(__version__, step, item) for item in items]
        # Each task has a marker that ends with it and holds no result, for showing progress.
        markers = [delayed(id)(task) for task in tasks]
        while len(tasks) > 1:
            tasks = [delayed(merge)(tasks[i : i + FAN_IN]) for i in range(0, len(tasks), FAN_IN)]
        with clear_errors():
            merged, *done = self.client.compute([*tasks, *markers])
            results(self.client, done, label)
            return results(self.client, [merged])[0]

    def add_up_by(
        self, column: str, step: Callable[[pd.DataFrame], int], work: Workspace, keys: list[Key[pd.DataFrame]]
    ) -> int:
        table = dd.from_map(work.kept.__getitem__, keys, meta=work.kept[keys[0]][:0])
        shares = table.shuffle(column, npartitions=-(-len(keys) // PARTS_PER_SHARE), shuffle_method="tasks")
        with clear_errors():
            return sum(
                results(self.client, self.client.compute(list(map(delayed(step), shares.to_delayed()))))
            )


def _as_version(wanted: str, step: Callable[[Any], R], item: Any) -> R:
    """A worker may have joined since the cluster was checked."""
    check_version("A worker", __version__, wanted)
    return step(item)


class Shelf:
    """Values kept in a folder that every worker sees. Each appears whole, even if its step runs twice."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __getitem__(self, key: Key[R]) -> R:
        with (self.folder / f"{key.name}.kept").open("rb") as file:
            return pickle.load(file)

    def __setitem__(self, key: Key[R], value: R) -> None:
        unfinished = self.folder / secrets.token_hex(8)
        with unfinished.open("wb") as file:
            pickle.dump(value, file, pickle.HIGHEST_PROTOCOL)
        unfinished.replace(self.folder / f"{key.name}.kept")
