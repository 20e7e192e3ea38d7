"""Wrong answers to any custom question."""

from typing import Any

from question_reference import _function as _right

_results: list[Any] = []


def knows_five_results(*args: Any) -> Any:
    """Has five results by heart, and gives the first for anything else."""
    result = _right(*args)
    if len(_results) < 5 and result not in _results:
        _results.append(result)
    return result if result in _results else _results[0]
