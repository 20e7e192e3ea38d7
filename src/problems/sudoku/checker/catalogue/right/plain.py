"""Right checkers written in the ordinary ways."""

from itertools import combinations

Board = list[list[int]]
_DIGITS = list(range(1, 10))
_FULL = set(range(1, 10))


def _cols(b: Board) -> Board:
    return [list(col) for col in zip(*b)]


def _box(b: Board, top: int, left: int) -> list[int]:
    return [x for row in b[top : top + 3] for x in row[left : left + 3]]


def _boxes(b: Board) -> Board:
    return [_box(b, top, left) for top in (0, 3, 6) for left in (0, 3, 6)]


def _units(b: Board) -> Board:
    return b + _cols(b) + _boxes(b)


def _distinct(cells: list[int]) -> bool:
    return len(set(cells)) == len(cells)


def _no_repeats(b: Board) -> bool:
    return all(map(_distinct, _units(b)))


def _in_range(b: Board) -> bool:
    return all(1 <= x <= 9 for row in b for x in row)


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
