"""Right answers for `only_choice`. The first is the known-good answer."""

from collections import Counter

from known_candidates import *


def digit_by_digit(values: Values) -> Values:
    """Lists each digit's places in each unit, then fixes the digits that have one."""
    return _fix(values, _choices(values))


def count_the_digits(values: Values) -> Values:
    """Counts the digits of each unit and narrows the cells in place, last unit first."""
    before = dict(values)
    for unit in reversed(_UNITS):
        counts = Counter("".join(before[cell] for cell in unit))
        for cell in unit:
            for digit in before[cell]:
                if counts[digit] == 1:
                    values[cell] = digit * (digit in values[cell])
    return values


def cell_by_cell(values: Values) -> Values:
    """Asks of each cell which of its digits the rest of a unit lacks, using sets."""
    out = {}
    for cell in sorted(values, reverse=True):
        keep = set(values[cell])
        for unit in _UNITS:
            if cell in unit:
                for digit in set(values[cell]).difference(*(values[p] for p in unit if p != cell)):
                    keep &= {digit}
        out[cell] = "".join(sorted(keep))
    return out


def until_nothing_changes(values: Values) -> Values:
    """Carries on with the choices that its own changes reveal."""
    while (after := digit_by_digit(values)) != values:
        values = after
    return values
