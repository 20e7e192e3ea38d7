"""Right answers for `eliminate`. The first is the known-good answer."""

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
_PEERS = {p: {q for u in _UNITS if p in u for q in u} - {p} for row in _ROWS for p in row}


def push_to_peers(values: Values) -> Values:
    """Notes the solved cells, then removes their digits from their peers in place."""
    solved = [(cell, digits) for cell, digits in values.items() if len(digits) == 1]
    for cell, digit in solved:
        for peer in _PEERS[cell]:
            values[peer] = values[peer].replace(digit, "")
    return values


def pull_from_peers(values: Values) -> Values:
    """Builds a new dict, last cell first, of the sorted digits that no solved peer holds."""
    return {
        cell: "".join(sorted(set(values[cell]) - {values[peer] for peer in _PEERS[cell]}))
        for cell in sorted(values, reverse=True)
    }


def until_nothing_changes(values: Values) -> Values:
    """Carries on with the cells that it has solved itself."""
    while (after := pull_from_peers(values)) != values:
        values = after
    return values
