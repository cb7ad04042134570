"""Work on every core: threads for Arrow and NumPy, which release the GIL, and processes for the rest."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from multiprocessing import current_process
from typing import Any, TypeVar

from bbc_tfidf.base.stopping import starting_workers

T = TypeVar("T")
R = TypeVar("R")
POLL_SECONDS = 0.2


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_threads(work: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """`map(work, items)` on all cores, in order."""
    if len(items) < 2:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(cores()) as pool:
        yield from _in_order(pool, work, items, 2 * cores(), nullcontext)


@contextmanager
def meanwhile(work: Callable[..., R], *args: Any) -> Iterator[Future[R]]:
    """`work(*args)` on another thread while the block runs. The block waits for it, and raises its error."""
    with ThreadPoolExecutor(1) as pool:
        yield (future := pool.submit(work, *args))
    future.result()


def on_processes(
    work: Callable[[T], R], items: Iterable[T], workers: int, most_ahead: int = 0
) -> Generator[R]:
    """`map(work, items)` in new processes, in order. They end when the result is closed or runs out.

    loky neither forks a process that has Arrow's threads nor runs the user's script again. With one
    worker, or inside another pool's worker, which may have no children, the work is done here.
    `most_ahead` lets the workers run further ahead of the reader than they need to keep busy.
    """
    if workers < 2 or current_process().daemon:
        yield from map(work, items)
        return
    from loky import ProcessPoolExecutor

    with starting_workers():
        pool = ProcessPoolExecutor(
            workers, initializer=_serve, initargs=[os.getpid()], env={"OPENBLAS_NUM_THREADS": "1"}
        )
    try:
        yield from _in_order(pool, work, items, max(most_ahead, 4 * workers), starting_workers)
    except BrokenExecutor:
        raise ChildProcessError("A worker process ended early. It may have run out of memory.") from None
    finally:
        pool.shutdown(kill_workers=True)


def _in_order(
    pool: Executor,
    work: Callable[[T], R],
    items: Iterable[T],
    most_ahead: int,
    submitting: Callable[[], AbstractContextManager[None]],
) -> Iterator[R]:
    """The pool runs only a little ahead of the reader, so that results do not pile up."""
    ahead: deque[Future[R]] = deque()

    def next_result() -> R:
        # On Windows, Ctrl-C cannot break into a wait that has no limit.
        while not wait([ahead[0]], POLL_SECONDS).done:
            pass
        return ahead.popleft().result()

    for item in items:
        with submitting():
            ahead.append(pool.submit(work, item))
        if len(ahead) > most_ahead:
            yield next_result()
    while ahead:
        yield next_result()


def _serve(parent_id: int) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive even one that is killed."""
    import psutil

    def follow() -> None:
        with suppress(psutil.Error):
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(POLL_SECONDS)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
