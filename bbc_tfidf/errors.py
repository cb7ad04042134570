"""The error for input that the user can mend, and the checks that many functions share."""

import warnings
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from numbers import Integral
from typing import TypeVar

T = TypeVar("T")
MOST_CHOICES = 12


class InputError(ValueError):
    """Something given was wrong. The message is one line: the cause, then the remedy."""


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
    nearest = get_close_matches(str(got), names, n=MOST_CHOICES if few else 3, cutoff=0)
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


def notify(message: str) -> None:
    """Tell the user something about a result. The command line prints it as a note."""
    warnings.warn(message, Notice, stacklevel=3)
