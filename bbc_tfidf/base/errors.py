"""The error for input that the user can mend, and the checks that many functions share."""

import sys
import traceback
import warnings
from bisect import bisect
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from itertools import takewhile
from numbers import Integral
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
MOST_CHOICES = 12
MOST_COMPARED = 3000


class InputError(ValueError):
    """Something given was wrong. The message is one line: the cause, then the remedy."""

    def __str__(self) -> str:
        # Messages quote paths with repr, which would double every backslash of one from Windows.
        return super().__str__().replace("\\\\", "\\") if sys.platform == "win32" else super().__str__()


class Notice(UserWarning):
    """Something that the user should know about a result."""


def unknown(what: str, got: object, choices: Iterable[object]) -> InputError:
    """The error for a name that is not among the choices, with the nearest of them.

    >>> unknown("scheme", "bm52", ["standard", "bm25"])
    InputError("Unknown scheme 'bm52'. Choose from: 'bm25', 'standard'.")
    """
    names = {str(choice): choice for choice in choices}
    if not names:
        return InputError(f"Unknown {what} {got!r}: there are none to choose from.")
    few = len(names) <= MOST_CHOICES
    # Comparing with every name of a large corpus would take minutes. Typing slips mostly sort close by.
    ordered = sorted(names)
    place = bisect(ordered, str(got))
    close_by = ordered[max(place - MOST_COMPARED, 0) : place + MOST_COMPARED]
    nearest = get_close_matches(str(got)[:200], close_by, n=MOST_CHOICES if few else 3, cutoff=0)
    listed = ", ".join(repr(names[name]) for name in nearest)
    return InputError(f"Unknown {what} {got!r}. {'Choose from' if few else 'The nearest are'}: {listed}.")


def choose(what: str, name: object, choices: Mapping[str, T]) -> T:
    """The choice of that name."""
    if not isinstance(name, str) or name not in choices:
        raise unknown(what, name, choices)
    return choices[name]


def whole_number(name: str, value: object, least: int = 1) -> int:
    """The value of an option that must be a whole number."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of {least} or more, not {value!r}.")
    return int(value)


def notify(message: str | Notice) -> None:
    """Tell the user something about a result. The command line prints it as a note."""
    package = str(Path(__file__).parents[1])
    frames = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe()))
    inside = sum(1 for _ in takewhile(lambda name: name.startswith(package), frames))
    warnings.warn(message, Notice, stacklevel=inside + 1)
