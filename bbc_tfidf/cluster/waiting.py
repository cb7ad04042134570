"""Wait for a cluster's results, but not for ever, and say in one line what went wrong."""

import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from distributed import Client, Future, KilledWorker, as_completed
from distributed.comm import CommClosedError

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.base.progress import progress

PATIENCE_SECONDS = 20
"""With no worker at all: time enough for Dask to restart one that died."""
POLL_SECONDS = 0.02
POLLS_PER_CHECK = 50


def results(client: Client, futures: list[Future], label: str = "") -> list[Any]:
    """The futures' results. The first to fail ends the wait. A label asks for a progress bar."""
    finished = _as_finished(client, futures)
    for future in progress(finished, len(futures), label, "part") if label else finished:
        if future.status != "finished":
            future.result()
    return client.gather(futures)


def _as_finished(client: Client, futures: list[Future]) -> Iterator[Future]:
    waiting, polls = as_completed(futures), 0
    for _ in futures:
        while not waiting.has_ready():
            time.sleep(POLL_SECONDS)
            if (polls := polls + 1) % POLLS_PER_CHECK == 0:
                _need_a_worker(client)
        yield next(waiting)


def _need_a_worker(client: Client) -> None:
    if client.status != "running":
        raise CommClosedError
    try:
        client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
    except TimeoutError:
        raise InputError(
            "Every worker has stopped, or paused for want of memory. Start them again, with enough of it."
        ) from None


@contextmanager
def clear_errors() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (KilledWorker, MemoryError):
        raise InputError(
            "Workers kept failing on one task, most likely for want of memory. "
            "Give them more, or choose a smaller --part-size."
        ) from None
    except (CancelledError, CommClosedError, ConnectionError):
        raise InputError("The connection to the scheduler was lost. Check it, and run again.") from None
    except Exception as error:
        if isinstance(error, OSError) and error.errno:
            raise  # A full disk or the like, which the report's folder puts into words.
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:300]
        raise InputError(
            f"The cluster failed with {cause.rstrip('.')}. Run it again, or in one process."
        ) from error
