"""Ctrl-C and a plain `kill`: never lost, and held back where a stop would do harm."""

import _thread
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

SIGNALS = (signal.SIGINT, signal.SIGTERM)
RETRY_SECONDS = 0.02
_received: list[int] = []


class Terminated(KeyboardInterrupt):
    """A plain `kill`, which tidies up as Ctrl-C does."""


def raise_if_stopped() -> None:
    """Stop here if a signal came under `stoppable`, even one whose exception some library swallowed."""
    if _received:
        raise Terminated if _received[0] == signal.SIGTERM else KeyboardInterrupt


@contextmanager
def stoppable() -> Iterator[None]:
    """After either signal, the block ends in a `KeyboardInterrupt`, whatever else happens in it."""

    def stop(number: int, _: Any) -> None:
        _received.append(number)
        raise_if_stopped()

    def retry() -> None:
        for number in _received[:1]:
            _thread.interrupt_main(signal.Signals(number))

    def unraisable(event: Any) -> None:
        # Python drops an exception that is raised in a finaliser, such as those that every import runs.
        if issubclass(event.exc_type, KeyboardInterrupt):
            threading.Timer(RETRY_SECONDS, retry).start()
        else:
            usual_hook(event)

    usual_hook, sys.unraisablehook = sys.unraisablehook, unraisable
    try:
        with _handled_by(stop):
            try:
                yield
            finally:
                raise_if_stopped()
    finally:
        sys.unraisablehook = usual_hook
        _received.clear()


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back both signals until the block is over."""
    held: list[int] = []
    try:
        with _handled_by(lambda number, _: held.append(number)):
            yield
    finally:
        if held:
            signal.raise_signal(held[0])


@contextmanager
def starting_workers() -> Iterator[None]:
    """Processes started in this block are deaf to Ctrl-C, and import nothing from the current folder."""
    had_safe_path = "PYTHONSAFEPATH" in os.environ
    with uninterrupted():
        os.environ.setdefault("PYTHONSAFEPATH", "1")
        if sys.platform != "win32":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # Starting this helper later would lift the block.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            if sys.platform != "win32":
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            if not had_safe_path:
                os.environ.pop("PYTHONSAFEPATH", None)


@contextmanager
def _handled_by(handler: Callable[[int, Any], None]) -> Iterator[None]:
    """A signal that the process was told to ignore, as under `nohup ... &`, stays ignored."""
    is_main = threading.current_thread() is threading.main_thread()
    heeded = [n for n in SIGNALS if is_main and signal.getsignal(n) not in (None, signal.SIG_IGN)]
    before = {number: signal.signal(number, handler) for number in heeded}
    try:
        yield
    finally:
        for number, usual in before.items():
            signal.signal(number, usual)
