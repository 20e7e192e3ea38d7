"""Wrong answers for `reduce_puzzle`."""

from typing import Union

from known_candidates import *


def _round(values: Values, units: Units = _UNITS) -> Values:
    values = _eliminate(values, units)
    return _fix(values, _choices(values, units))


def _settle(values: Values, units: Units = _UNITS, rounds: int = 729) -> Values:
    for _ in range(rounds):
        before, values = values, _round(values, units)
        if values == before or not all(values.values()):
            break
    return values


def _checked(values: Values) -> Union[Values, bool]:
    return values if all(values.values()) else False


def _step_on(values: Values, units: Units) -> object:
    return _checked(_settle(values, units))


def one_round(values: Values) -> object:
    """Compares the dict with itself, so stops after one round."""
    return _checked(_round(values))


def ten_rounds(values: Values) -> object:
    """Runs ten rounds and takes that to be enough."""
    return _checked(_settle(values, rounds=10))


def eliminates_only(values: Values) -> object:
    """Never applies only choice."""
    while (after := _eliminate(values)) != values:
        values = after
    return _checked(values)


def only_choice_only(values: Values) -> object:
    """Eliminates once, before the loop, and then repeats only choice alone."""
    values = _eliminate(values)
    while (after := _fix(values, _choices(values))) != values:
        values = after
    return _checked(values)


def empty_cell_unnoticed(values: Values) -> object:
    """Returns the dict even when a cell is empty."""
    return _settle(values)


def checks_before_reducing(values: Values) -> object:
    """Looks for an empty cell only in its input."""
    return _checked(values) and _settle(values)


def false_unless_solved(values: Values) -> object:
    """Returns False whenever it stalls short of a solution."""
    values = _settle(values)
    return values if all(len(digits) == 1 for digits in values.values()) else False
