"""Right answers for `naked_twins`. The first is the known-good answer."""

from itertools import combinations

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


def _without(digits: str, gone: str) -> str:
    return "".join(digit for digit in digits if digit not in gone)


def pair_by_pair(values: Values) -> Values:
    """Finds the twins in the input and removes their digits from a copy."""
    out = dict(values)
    for a, digits in values.items():
        for b in _PEERS[a]:
            if len(digits) == 2 and set(digits) == set(values[b]):
                for cell in _PEERS[a] & _PEERS[b]:
                    out[cell] = _without(out[cell], digits)
    return out


def grouped_by_digits(values: Values) -> Values:
    """Groups the cells by their two digits, then changes the dict in place."""
    groups: dict[frozenset[str], list[str]] = {}
    for cell, digits in values.items():
        if len(digits) == 2:
            groups.setdefault(frozenset(digits), []).append(cell)
    for pair, cells in groups.items():
        for a, b in combinations(cells, 2):
            if a in _PEERS[b]:
                for cell in _PEERS[a] & _PEERS[b]:
                    values[cell] = "".join(sorted(set(values[cell]) - pair))
    return values


def cell_by_cell(values: Values) -> Values:
    """Looks for twins among the peers of each cell, last cell first."""
    out = {}
    for cell in sorted(values, reverse=True):
        pairs = [peer for peer in _PEERS[cell] if len(values[peer]) == 2]
        gone = [
            values[a]
            for a, b in combinations(pairs, 2)
            if a in _PEERS[b] and values[a] in (values[b], values[b][::-1])
        ]
        out[cell] = _without(values[cell], "".join(gone))[::-1]
    return out


def until_nothing_changes(values: Values) -> Values:
    """Carries on with the twins that its own changes reveal."""
    while (after := pair_by_pair(values)) != values:
        values = after
    return values
