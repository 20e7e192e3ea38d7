"""Wrong answers for `only_choice`."""

from known_candidates import *


def _step_on(values: Values, units: Units) -> object:
    return _fix(values, _choices(values, units))


def first_choice_only(values: Values) -> object:
    """Returns as soon as it has fixed one cell."""
    return _fix(values, [(p, d) for p, d in _choices(values) if len(values[p]) > 1][:1])


def nine_never_tried(values: Values) -> object:
    """Stops its range of digits at 8."""
    return _fix(values, [(p, d) for p, d in _choices(values) if d != "9"])


def removes_the_digit(values: Values) -> object:
    """Takes the digit out of its only place when it should keep just that."""
    for cell, digit in _choices(values):
        if len(values[cell]) > 1:
            values[cell] = values[cell].replace(digit, "")
    return values


def keeps_the_first_digit(values: Values) -> object:
    """Finds the right cell but fixes it to the first digit of its string."""
    return {**values, **{cell: values[cell][0] for cell, _ in _choices(values)}}


def overlooks_solved_cells(values: Values) -> object:
    """Counts places among unsolved cells only, so places a digit a second time."""
    return _fix(values, _choices(values, [[p for p in u if len(values[p]) > 1] for u in _UNITS]))


def two_places_will_do(values: Values) -> object:
    """Fixes a digit in the first of two places."""
    for unit in _UNITS:
        for digit in _DIGITS:
            places = [cell for cell in unit if digit in values[cell]]
            if 1 <= len(places) <= 2:
                values[places[0]] = digit
    return values
