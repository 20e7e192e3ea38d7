"""Right checkers of partly filled boards. The first is the known-good answer."""

from itertools import combinations

from known_boards import *


def keeps_a_set_for_each_unit(b: Board) -> bool:
    """Drops each unit's blanks, and looks for a repeat or a stray value in the rest."""
    for unit in _UNITS:
        digits = [x for r, c in unit if (x := b[r][c])]
        if len(set(digits)) < len(digits) or not set(digits).issubset(_DIGITS):
            return False
    return True


def compares_pairs(b: Board) -> bool:
    """Checks the range, and then that no two digits of a unit are equal."""
    pairs = (pair for unit in _UNITS for pair in combinations(_read(b, unit), 2))
    return all(0 <= x <= _SIZE for row in b for x in row) and not any(0 != x == y for x, y in pairs)


def marks_what_it_has_seen(b: Board) -> bool:
    """Notes each digit with its unit in one set, and stops at the first that is there already."""
    seen = set()
    for number, unit in enumerate(_UNITS):
        for x in filter(None, _read(b, unit)):
            if (number, x) in seen or x not in _DIGITS:
                return False
            seen.add((number, x))
    return True
