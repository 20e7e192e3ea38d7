"""Right checkers for any box shape, diagonals and cages. The first is the known-good answer."""

from collections import Counter
from itertools import combinations

from known_boards import *
from question_settings import DIAGONAL, HEIGHT, WIDTH


def sorts_each_unit(b: Board, cages: Cages = ()) -> bool:
    """Sorts each unit and compares it with the digits, then checks each cage."""
    for unit in _UNITS:
        if sorted(b[r][c] for r, c in unit) != _DIGITS:
            return False
    for total, cells in cages:
        digits = [b[r][c] for r, c in cells]
        if sum(digits) != total or len(set(digits)) != len(digits):
            return False
    return True


def counts_sightings(b: Board, cages: Cages = ()) -> bool:
    """Visits each cell once and counts its digit under every group that holds it."""
    seen: Counter[tuple[object, ...]] = Counter()
    for r, row in enumerate(b):
        for c, x in enumerate(row):
            if not 1 <= x <= _SIZE:
                return False
            seen.update([("row", r, x), ("column", c, x), ("box", r // HEIGHT, c // WIDTH, x)])
            seen["down", x] += DIAGONAL and r == c
            seen["up", x] += DIAGONAL and r + c == _SIZE - 1
    for i, (total, cells) in enumerate(cages):
        seen.update(("cage", i, b[r][c]) for r, c in cells)
        if total != sum(b[r][c] for r, c in cells):
            return False
    return max(seen.values()) == 1


def compares_pairs(b: Board, cages: Cages = ()) -> bool:
    """Checks the totals and the range, then that no two cells of a group are equal."""
    groups = [cells for _, cells in cages] + _UNITS[::-1]
    return (
        all(sum(b[r][c] for r, c in cells) == total for total, cells in cages)
        and all(b[r][c] in _DIGITS for r, c in _CELLS)
        and not any(b[r][c] == b[y][x] for g in groups for (r, c), (y, x) in combinations(g, 2))
    )
