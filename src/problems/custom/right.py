"""The right answer to a custom question."""

from typing import Any

from question_reference import _function


def the_reference(*args: Any) -> Any:
    """The reference itself."""
    return _function(*args)
