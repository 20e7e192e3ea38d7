"""Right answers for `naked_twins`. The first is the known-good answer."""

from itertools import combinations

from known_candidates import *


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


def spares_solved_cells(values: Values) -> Values:
    """Leaves a solved cell as it is, which differs only where there is a contradiction."""
    cleared = pair_by_pair(values)
    return {cell: cleared[cell] if len(digits) > 1 else digits for cell, digits in values.items()}
