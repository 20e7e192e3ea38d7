"""Wrong answers for any step, each of which leaves out some units."""

from known_candidates import *
from wrong_steps import _step_on


def forgets_the_rows(values: Values) -> object:
    """Leaves the rows out of its units."""
    return _step_on(values, _COLUMNS + _BOXES + _DIAGONALS)


def forgets_the_columns(values: Values) -> object:
    """Leaves the columns out of its units."""
    return _step_on(values, _ROWS + _BOXES + _DIAGONALS)


def forgets_the_boxes(values: Values) -> object:
    """Leaves the boxes out of its units."""
    return _step_on(values, _ROWS + _COLUMNS + _DIAGONALS)


def forgets_the_diagonals(values: Values) -> object:
    """Leaves both diagonals out of its units. [diagonal]"""
    return _step_on(values, _ROWS + _COLUMNS + _BOXES)


def main_diagonal_only(values: Values) -> object:
    """Forgets the diagonal from A9 to I1. [diagonal]"""
    return _step_on(values, _ROWS + _COLUMNS + _BOXES + _DIAGONALS[:1])
