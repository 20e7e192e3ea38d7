"""Right checkers written in the ordinary ways."""

from itertools import combinations

from known_classic import *


def sorts_every_unit(b: Board) -> bool:
    """Sorts every row, column and box and compares it with 1 to 9."""
    return all(sorted(u) == _DIGITS for u in _units(b))


def compares_sets(b: Board) -> bool:
    """Compares the set of every unit with the set of digits."""
    return all(set(u) == _FULL for u in _units(b))


def counts_each_digit(b: Board) -> bool:
    """Counts each digit in each unit and expects exactly one."""
    return all(u.count(d) == 1 for u in _units(b) for d in range(1, 10))


def one_pass_with_sets(b: Board) -> bool:
    """Walks the cells once, remembering the digits seen in each unit."""
    seen: list[set[int]] = [set() for _ in range(27)]
    for r in range(9):
        for c in range(9):
            x = b[r][c]
            if not 1 <= x <= 9:
                return False
            for k in (r, 9 + c, 18 + r // 3 * 3 + c // 3):
                if x in seen[k]:
                    return False
                seen[k].add(x)
    return True


def range_then_repeats(b: Board) -> bool:
    """Checks the range of every cell, then looks for repeats."""
    return _in_range(b) and _no_repeats(b)


def compares_all_pairs(b: Board) -> bool:
    """Checks the range, then compares every two cells of every unit."""
    return _in_range(b) and all(x != y for u in _units(b) for x, y in combinations(u, 2))
