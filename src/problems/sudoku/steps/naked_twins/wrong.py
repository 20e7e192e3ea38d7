"""Wrong answers for `naked_twins`."""

from itertools import combinations

from known_candidates import *


def _twins(values: Values, units: Units = _UNITS, length: int = 2) -> list[tuple[str, str]]:
    return [
        (a, b)
        for unit in units
        for a, b in combinations([p for p in unit if len(values[p]) == length], 2)
        if set(values[a]) == set(values[b])
    ]


def _clear(values: Values, twins: list[tuple[str, str]]) -> Values:
    out = dict(values)
    for a, b in twins:
        for cell in _PEERS[a] & _PEERS[b]:
            out[cell] = _without(out[cell], values[a])
    return out


def _step_on(values: Values, units: Units) -> object:
    return _clear(values, _twins(values, units))


def first_pair_only(values: Values) -> object:
    """Returns after the first pair of twins."""
    return _clear(values, _twins(values)[:1])


def equal_triples_too(values: Values) -> object:
    """Takes two cells with the same three digits for twins."""
    return _clear(values, _twins(values) + _twins(values, length=3))


def peers_of_either_twin(values: Values) -> object:
    """Clears the peers of either twin, not just of both."""
    out = dict(values)
    for a, b in _twins(values):
        for cell in (_PEERS[a] | _PEERS[b]) - {a, b}:
            out[cell] = _without(out[cell], values[a])
    return out


def clears_the_twins_too(values: Values) -> object:
    """Removes the two digits from the twins themselves."""
    twins = _twins(values)
    return {**_clear(values, twins), **{cell: "" for pair in twins for cell in pair}}


def replaces_the_whole_pair(values: Values) -> object:
    """Removes the two digits only where they stand side by side."""
    out = dict(values)
    for a, b in _twins(values):
        for cell in _PEERS[a] & _PEERS[b]:
            out[cell] = out[cell].replace(values[a], "")
    return out


def spares_short_cells(values: Values) -> object:
    """Leaves alone every peer that has two digits or fewer."""
    cleared = _clear(values, _twins(values))
    return {p: cleared[p] if len(digits) > 2 else digits for p, digits in values.items()}


def unit_by_unit_in_place(values: Values) -> object:
    """Looks for each unit's twins only after the earlier units may have broken them up."""
    for unit in _UNITS:
        values = _clear(values, _twins(values, [unit]))
    return values
