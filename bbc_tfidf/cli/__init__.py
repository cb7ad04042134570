"""The `bbc-tfidf` command: arguments in, messages out."""

import gc
import logging
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn

from bbc_tfidf.base.errors import InputError, Notice
from bbc_tfidf.base.stopping import Terminated, stoppable
from bbc_tfidf.base.terminal import escape_controls
from bbc_tfidf.cli.arguments import parse
from bbc_tfidf.cli.streams import ignoring_write_errors, prepare_streams


def run(*command: str) -> NoReturn:
    """Be the whole process: run its arguments, after any given here, and exit."""
    # Importing pandas makes many objects and no garbage. Searching them, now or at exit, only costs time.
    gc.set_threshold(100_000)
    status = main([*command, *sys.argv[1:]])
    gc.freeze()
    sys.exit(status)


def main(argv: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    prepare_streams()
    args = parse(argv)
    try:
        with stoppable(), _only_notices():
            module, function = args.run.split(".")
            getattr(import_module(f"{__name__}.{module}"), function)(args)
            sys.stdout.flush()
    except BrokenPipeError:
        pass
    except (InputError, OSError) as error:
        return _fail(str(error), 1)
    except MemoryError:
        return _fail("Out of memory. 'bbc-tfidf rank --cluster local' works through a corpus in parts.", 1)
    except Terminated:
        return _fail("Terminated.", 143)
    except KeyboardInterrupt:
        return _fail("Interrupted.", 130)
    finally:
        # What cannot be written must be dropped now, or Python will complain of it on the way out.
        with ignoring_write_errors(sys.stdout):
            pass
    return 0


def _fail(message: str, status: int) -> int:
    with ignoring_write_errors(sys.stderr):
        print(f"bbc-tfidf: {escape_controls(message)}", file=sys.stderr)
    return status


@contextmanager
def _only_notices() -> Iterator[None]:
    """Print each notice once, as a plain line. Libraries' warnings and logs mean nothing to the user."""
    seen = set()

    def show(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
        if issubclass(category, Notice) and str(message) not in seen:
            seen.add(str(message))
            with ignoring_write_errors(sys.stderr):
                print(
                    f"Note: {escape_controls(message)}",
                    file=sys.stderr,
                )

    with warnings.catch_warnings(action="always", category=Notice):
        warnings.showwarning = show
        logging.disable()
        try:
            yield
        finally:
            logging.disable(logging.NOTSET)
