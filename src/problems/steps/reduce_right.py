"""Right answers for `reduce_puzzle`. The first is the known-good answer."""

from typing import Union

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


def _eliminate(values: Values, units: Units = _UNITS) -> Values:
    out = dict(values)
    for unit in units:
        for solved in unit:
            if len(values[solved]) == 1:
                for cell in unit:
                    if cell != solved:
                        out[cell] = out[cell].replace(values[solved], "")
    return out


def _choices(values: Values, units: Units = _UNITS) -> list[tuple[str, str]]:
    """Each cell that is the only place for a digit in some unit, with that digit."""
    places = (([p for p in unit if d in values[p]], d) for unit in units for d in _DIGITS)
    return [(cells[0], digit) for cells, digit in places if len(cells) == 1]


def _fix(values: Values, choices: list[tuple[str, str]]) -> Values:
    out = dict(values)
    for cell, digit in choices:
        out[cell] = digit if digit in out[cell] else ""
    return out


def round_by_round(values: Values) -> Union[Values, bool]:
    """Alternates the two techniques until a round changes nothing."""
    while all(values.values()):
        after = _eliminate(values)
        after = _fix(after, _choices(after))
        if after == values:
            return values
        values = after
    return False


def eliminate_first(values: Values) -> Union[Values, bool]:
    """Recurses, and turns to only choice when elimination has stalled."""
    if "" in values.values():
        return False
    after = _eliminate(values)
    if after == values:
        after = _fix(values, _choices(values))
    return values if after == values else eliminate_first(after)


def sets_and_a_worklist(values: Values) -> Union[Values, bool]:
    """Keeps sets of digits and revisits only the units in which a cell has changed."""
    left = {cell: set(digits) for cell, digits in values.items()}
    todo = set(range(len(_UNITS)))
    while todo:
        unit = _UNITS[todo.pop()]
        for cell in unit:
            others = [left[p] for p in unit if p != cell]
            keep = left[cell].difference(*(digits for digits in others if len(digits) == 1))
            only = keep.difference(*others)
            if not keep or len(only) > 1:
                return False
            if (only or keep) != left[cell]:
                left[cell] = only or keep
                todo.update(i for i, home in enumerate(_UNITS) if cell in home)
    values.update({cell: "".join(sorted(digits)) for cell, digits in left.items()})
    return values
