"""The `bbc-tfidf` command: arguments in, messages out."""

import signal
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from bbc_tfidf.cli.arguments import build_parser
from bbc_tfidf.errors import InputError, Notice
from bbc_tfidf.terminal import harmless, silence_stdout


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    args = build_parser().parse_args(argv)
    # A plain `kill` should tidy up as Ctrl-C does.
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with warnings.catch_warnings():
            _print_notices()
            module, function = args.run.split(".")
            getattr(import_module(f"{__name__}.{module}"), function)(args)
            sys.stdout.flush()
    except BrokenPipeError:
        silence_stdout()
    except (InputError, OSError) as error:
        return _fail(str(error), 1)
    except MemoryError:
        return _fail("Out of memory. 'bbc-tfidf rank --cluster local' works through a corpus in parts.", 1)
    except KeyboardInterrupt:
        return _fail("Interrupted.", 130)
    finally:
        signal.signal(signal.SIGTERM, handler)
    return 0


def _fail(message: str, status: int) -> int:
    print(f"bbc-tfidf: {harmless(message)}", file=sys.stderr)
    return status


def _print_notices() -> None:
    """Print each notice once, as a plain line. Libraries' warnings mean nothing to the command's user."""
    seen = set()

    def show(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
        if issubclass(category, Notice) and str(message) not in seen:
            seen.add(str(message))
            print(f"Note: {harmless(message)}", file=sys.stderr)

    warnings.simplefilter("always", Notice)
    warnings.showwarning = show
