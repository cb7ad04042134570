"""Readers on all cores, where one that crashes or hangs costs only its own file."""

import faulthandler
import os
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from bbc_tfidf.base.parallel import POLL_SECONDS, cores, on_processes
from bbc_tfidf.base.progress import progress
from bbc_tfidf.reading import limits

R = TypeVar("R")
BATCHES_PER_CORE = 16
# Workers add a byte to this file for each scanned page that they find, and another when it is read.
TALLY, FOUND, DONE = "pages", b"+", b"."
# In a worker: its scratch folder, the seconds that its files may take, and a file for the watchdog's words.
_watch: tuple[str, float, Any] | None = None


def in_workers(
    read: Callable[[list[Any]], Iterator[R]], files: Sequence[Any], slow: bool = False
) -> Iterator[R | None]:
    """What `read` yields for each file, in order, or None for a file that ends even a process of its own.

    With `slow`, even small files are worth a worker on every core.
    """
    # Each file costs some time, however small it is.
    costs = [file.n_bytes + 20_000 for file in files]
    share = min(limits.BLOCK_BYTES, sum(costs) // (BATCHES_PER_CORE * cores()))
    tried_alone: dict[int, R | None] = {}
    done = 0

    def run(batches: list[list[int]], scratch: str) -> Any:
        jobs = [{i: files[i] for i in batch} for batch in batches]
        workers = max(2, min(cores(), len(jobs) if slow else sum(costs) // limits.MB))
        watched = partial(_watched, read, scratch, os.getpid(), limits.SECONDS)
        return closing(on_processes(watched, jobs, workers))

    with (
        tempfile.TemporaryDirectory(prefix="bbc-tfidf-", ignore_cleanup_errors=True) as scratch,
        _page_bar(Path(scratch, TALLY)),
    ):
        while done < len(files):
            waiting = [i for i in range(done, len(files)) if i not in tried_alone]
            try:
                with run(list(limits.batches(waiting, costs.__getitem__, share)), scratch) as batches:
                    results = (result for batch in batches for result in batch)
                    while done < len(files):
                        yield tried_alone[done] if done in tried_alone else next(results)
                        done += 1
            except ChildProcessError:
                marks = (mark.read_bytes() for mark in Path(scratch).glob("[0-9]*"))
                if not (suspects := {int(mark) for mark in marks if mark} - set(tried_alone)):
                    raise
                for suspect in suspects:
                    try:
                        with run([[suspect]], scratch) as batches:
                            tried_alone[suspect] = next(batches)[0]
                    except ChildProcessError:
                        tried_alone[suspect] = None


def allow(seconds: float) -> None:
    """Start the watchdog's clock again, with so much longer, for a reader that is slow but getting on."""
    if _watch:
        faulthandler.dump_traceback_later(_watch[1] + seconds, exit=True, file=_watch[2])


def count_pages(found: int = 0, done: int = 0) -> None:
    if _watch:
        with Path(_watch[0], TALLY).open("ab") as tally:
            tally.write(FOUND * found + DONE * done)


@contextmanager
def _page_bar(tally: Path) -> Iterator[None]:
    """One scan can take an hour, in which a bar of files would not move."""

    def show() -> None:
        found = 0
        while not ended.wait(POLL_SECONDS):
            pages = range(found, found := tally.read_bytes().count(FOUND))
            for page in progress(pages, len(pages), "Reading scans", "page"):
                while tally.read_bytes().count(DONE) <= page and not ended.wait(POLL_SECONDS):
                    pass

    tally.touch()
    ended, thread = threading.Event(), threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def _watched(read: Callable, scratch: str, parent: int, seconds: float, files: dict[int, Any]) -> list:
    """A worker leaves the number of the file that it is at on disk, and ends itself if time runs out."""
    global _watch
    seconds += limits.SECONDS_PER_MB * sum(file.n_bytes for file in files.values()) / limits.MB
    if os.getpid() == parent:
        return list(read(list(files.values())))
    results = []
    with (
        Path(scratch, str(os.getpid())).open("wb", 0) as mark,
        Path(os.devnull).open("wb") as nowhere,
        closing(read(list(files.values()))) as reader,
    ):
        # The watchdog is a thread of C, so it needs nothing from a reader that never lets go of Python.
        faulthandler.disable()
        _watch = scratch, seconds, nowhere
        allow(0)
        try:
            for number in files:
                mark.seek(0)
                mark.write(b"%12d" % number)
                results.append(next(reader))
        finally:
            _watch = None
            faulthandler.cancel_dump_traceback_later()
            mark.truncate(0)
    return results
