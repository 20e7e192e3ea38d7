"""Right answers for `eliminate`. The first is the known-good answer."""

from known_candidates import *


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
