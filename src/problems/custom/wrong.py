"""Wrong answers to any custom question."""

from typing import Any

from question_reference import _function as _right

_results: list[Any] = []


def returns_nothing(*args: Any) -> None:
    """Prints the result and returns nothing."""
    print(_right(*args))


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
    _results.append(_right(*args))
    return _results[0]


def knows_five_results(*args: Any) -> Any:
    """Has five results by heart, and gives the first for anything else."""
    result = _right(*args)
    if len(_results) < 5 and result not in _results:
        _results.append(result)
    return result if result in _results else _results[0]
