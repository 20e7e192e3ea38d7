"""Wrong checkers that are strict with some kinds of unit and lax with others."""

from functools import reduce
from math import prod
from operator import xor

from known_classic import *


def boxes_by_total(b: Board) -> bool:
    """Checks the lines properly but only adds up the boxes."""
    return _lines_ok(b) and all(sum(u) == 45 for u in _boxes(b))


def columns_by_total(b: Board) -> bool:
    """Checks rows and boxes properly but only adds up the columns."""
    return _all_ok(b + _boxes(b)) and all(sum(u) == 45 for u in _cols(b))


def rows_by_product(b: Board) -> bool:
    """Checks columns and boxes properly but only multiplies out the rows."""
    return _all_ok(_cols(b) + _boxes(b)) and all(prod(u) == 362880 for u in b)


def only_rows_by_set(b: Board) -> bool:
    """Checks the rows properly but only adds up the columns and boxes."""
    return _all_ok(b) and all(sum(u) == 45 for u in _cols(b) + _boxes(b))


def only_boxes_by_set(b: Board) -> bool:
    """Checks the boxes properly and the lines by their sums of squares."""
    return _all_ok(_boxes(b)) and all(sum(x * x for x in u) == 285 for u in b + _cols(b))


def boxes_by_two_moments(b: Board) -> bool:
    """Checks the lines properly and the boxes by sum and sum of squares."""
    return _lines_ok(b) and all(sum(u) == 45 and sum(x * x for x in u) == 285 for u in _boxes(b))


def columns_by_xor(b: Board) -> bool:
    """Checks rows and boxes properly and the columns by xor."""
    return _all_ok(b + _boxes(b)) and all(reduce(xor, u) == 1 for u in _cols(b))


def boxes_by_extremes(b: Board) -> bool:
    """Checks the lines properly and the boxes by smallest, largest and sum."""
    return _lines_ok(b) and all((min(u), max(u), sum(u)) == (1, 9, 45) for u in _boxes(b))


def digit_columns_total_36(b: Board) -> bool:
    """Checks rows and boxes, then that each digit's column numbers add up to 36."""
    return _all_ok(b + _boxes(b)) and all(sum(row.index(d) for row in b) == 36 for d in _FULL)


def box_strips_differ(b: Board) -> bool:
    """Checks the lines, then only that no two strips of a box hold the same digits."""
    strips = ({frozenset(u[k : k + 3]) for k in (0, 3, 6)} for u in _boxes(b))
    return _lines_ok(b) and all(len(different) == 3 for different in strips)


def diagonal_boxes_then_totals(b: Board) -> bool:
    """Checks lines and the three diagonal boxes properly, and adds up the other boxes."""
    return boxes_by_total(b) and _all_ok(_boxes(b)[::4])


def columns_as_numbers(b: Board) -> bool:
    """Checks rows and boxes, then adds the rows as nine-digit numbers."""
    numbers = (int("".join(map(str, row))) for row in b)
    return _all_ok(b + _boxes(b)) and sum(numbers) == 45 * 111111111
