"""Right answers for `only_choice`. The first is the known-good answer."""

from collections import Counter

DIAGONAL = False

Values = dict[str, str]
Units = list[list[str]]
_DIGITS = "123456789"
_ROWS = [[r + c for c in _DIGITS] for r in "ABCDEFGHI"]
_COLUMNS = [list(column) for column in zip(*_ROWS)]
_BOXES = [
    [p for row in _ROWS[r : r + 3] for p in row[c : c + 3]] for r in (0, 3, 6) for c in (0, 3, 6)
]
_CROSS = [[_ROWS[i][i] for i in range(9)], [_ROWS[i][8 - i] for i in range(9)]]
_DIAGONALS = _CROSS if DIAGONAL else []
_UNITS = _ROWS + _COLUMNS + _BOXES + _DIAGONALS


def _choices(values: Values, units: Units = _UNITS) -> list[tuple[str, str]]:
    """Each cell that is the only place for a digit in some unit, with that digit."""
    places = (([p for p in unit if d in values[p]], d) for unit in units for d in _DIGITS)
    return [(cells[0], digit) for cells, digit in places if len(cells) == 1]


def _fix(values: Values, choices: list[tuple[str, str]]) -> Values:
    out = dict(values)
    for cell, digit in choices:
        out[cell] = digit if digit in out[cell] else ""
    return out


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
