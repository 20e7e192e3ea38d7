"""Wrong checkers that compare cells two at a time and miss some of the pairs."""

from collections.abc import Callable
from itertools import combinations

from known_classic import *


def _no_twins(b: Board, units: Board, compared: Callable[[int, int], bool]) -> bool:
    pairs = [(i, j) for i, j in combinations(range(9), 2) if compared(i, j)]
    return _in_range(b) and all(u[i] != u[j] for u in units for i, j in pairs)


def neighbours_only(b: Board) -> bool:
    """Compares each cell only with the next one in its unit."""
    return _no_twins(b, _units(b), lambda i, j: j == i + 1)


def inner_loop_starts_late(b: Board) -> bool:
    """Starts the inner loop at i + 2, so neighbours are never compared."""
    return _no_twins(b, _units(b), lambda i, j: j >= i + 2)


def inner_loop_ends_early(b: Board) -> bool:
    """Ends the inner loop early, so the last cell of a unit is never compared."""
    return _no_twins(b, _units(b), lambda i, j: j < 8)


def earlier_index_is_truthy(b: Board) -> bool:
    """Treats an earlier twin at index 0 as no twin at all."""
    return _in_range(b) and not any(0 < u.index(x) < j for u in _units(b) for j, x in enumerate(u))


def ends_never_meet(b: Board) -> bool:
    """Looks at most seven cells ahead, so the two ends of a unit never meet."""
    return _no_twins(b, _units(b), lambda i, j: j - i < 8)


def three_steps_round(b: Board) -> bool:
    """Compares each cell with the next three round a circle, missing the fourth."""
    return _no_twins(b, _units(b), lambda i, j: j - i not in (4, 5))


def only_against_first(b: Board) -> bool:
    """Compares the cells of each unit only with its first cell."""
    return _in_range(b) and all(u[0] not in u[1:] for u in _units(b))


def self_test_by_sum(b: Board) -> bool:
    """Takes two box cells for the same cell when their coordinates add up alike."""
    return _lines_ok(b) and _no_twins(b, _boxes(b), lambda i, j: i // 3 + i % 3 != j // 3 + j % 3)


def box_looks_down_right(b: Board) -> bool:
    """Compares each box cell only with those below it and to its right."""
    return _lines_ok(b) and _no_twins(b, _boxes(b), lambda i, j: i % 3 <= j % 3)


def box_touching_cells(b: Board) -> bool:
    """Compares box cells only when they touch at a side or a corner."""
    return _lines_ok(b) and _no_twins(
        b, _boxes(b), lambda i, j: j // 3 - i // 3 < 2 and abs(i % 3 - j % 3) < 2
    )


def box_adjacent_strips(b: Board) -> bool:
    """Compares each box's middle strip with the others, but never top with bottom."""
    return _lines_ok(b) and _no_twins(b, _boxes(b), lambda i, j: j // 3 - i // 3 == 1)


def column_next_band_only(b: Board) -> bool:
    """Compares column cells in neighbouring bands, but never top band with bottom."""
    return _all_ok(b + _boxes(b)) and _no_twins(b, _cols(b), lambda i, j: j // 3 - i // 3 < 2)


def last_pair_forgotten(b: Board) -> bool:
    """Stops the outer loop early, so the last two cells of a unit never meet."""
    return _no_twins(b, _units(b), lambda i, j: i < 7)
