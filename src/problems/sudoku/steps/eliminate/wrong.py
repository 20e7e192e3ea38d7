"""Wrong answers for `eliminate`."""

from known_candidates import *


def _step_on(values: Values, units: Units) -> object:
    return _eliminate(values, units)


def result_of_replace_dropped(values: Values) -> object:
    """Calls replace on each peer and throws the new string away."""
    _eliminate(values)
    return values


def clears_the_solved_cell(values: Values) -> object:
    """Counts a cell among its own peers."""
    return {p: "" if len(values[p]) == 1 else d for p, d in _eliminate(values).items()}


def first_solved_cell_only(values: Values) -> object:
    """Returns from inside the loop, after one solved cell."""
    for cell, digit in values.items():
        if len(digit) == 1:
            return {**values, **{p: values[p].replace(digit, "") for p in _PEERS[cell]}}
    return values


def later_peers_only(values: Values) -> object:
    """Looks only at the peers that come after the solved cell."""
    return {
        p: "".join(d for d in digits if all(values[q] != d for q in _PEERS[p] if q < p))
        for p, digits in values.items()
    }


def strips_the_ends(values: Values) -> object:
    """Uses strip, which misses a digit in the middle of a string."""
    for cell, digit in list(values.items()):
        if len(digit) == 1:
            for peer in sorted(_PEERS[cell]):
                values[peer] = values[peer].strip(digit)
    return values


def pairs_count_as_solved(values: Values) -> object:
    """Also removes the first digit of a cell that has two left."""
    return {
        p: "".join(
            d for d in digits if all(values[q][:1] != d or len(values[q]) > 2 for q in _PEERS[p])
        )
        for p, digits in values.items()
    }
