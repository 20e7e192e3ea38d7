"""Right answers for `reduce_puzzle`. The first is the known-good answer."""

from typing import Union

from known_candidates import *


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
