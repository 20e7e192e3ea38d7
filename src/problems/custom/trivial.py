"""Answers to any custom question that do no work. If one passes, the cases are too weak."""

from typing import Any

from question_reference import _function as _right

_first: list[Any] = []


def returns_nothing(*args: Any) -> None:
    """Returns nothing."""


def returns_zero(*args: Any) -> int:
    """Always returns 0."""
    return 0


def returns_an_empty_list(*args: Any) -> list[Any]:
    """Always returns an empty list."""
    return []


def returns_its_argument(*args: Any) -> Any:
    """Returns its first argument unchanged."""
    return args[0] if args else ()


def keeps_the_first_result(*args: Any) -> Any:
    """Gives every call the result of the first."""
    if not _first:
        _first.append(_right(*args))
    return _first[0]
