"""The helpers that the catalogues share for candidate dicts."""

from question_settings import DIAGONAL

__all__ = ["Values", "Units", "_DIGITS", "_ROWS", "_COLUMNS", "_BOXES", "_DIAGONALS", "_UNITS"]
__all__ += ["_PEERS", "_eliminate", "_without", "_choices", "_fix"]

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
_PEERS = {p: {q for u in _UNITS if p in u for q in u} - {p} for row in _ROWS for p in row}


def _eliminate(values: Values, units: Units = _UNITS) -> Values:
    out = dict(values)
    for unit in units:
        for solved in unit:
            if len(values[solved]) == 1:
                for cell in unit:
                    if cell != solved:
                        out[cell] = out[cell].replace(values[solved], "")
    return out


def _without(digits: str, gone: str) -> str:
    return "".join(digit for digit in digits if digit not in gone)


def _choices(values: Values, units: Units = _UNITS) -> list[tuple[str, str]]:
    """List each cell that is the only place for a digit in some unit, with that digit."""
    places = (([p for p in unit if d in values[p]], d) for unit in units for d in _DIGITS)
    return [(cells[0], digit) for cells, digit in places if len(cells) == 1]


def _fix(values: Values, choices: list[tuple[str, str]]) -> Values:
    out = dict(values)
    for cell, digit in choices:
        out[cell] = digit if digit in out[cell] else ""
    return out
