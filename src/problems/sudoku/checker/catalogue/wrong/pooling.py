"""Wrong checkers that merge several units before testing them."""

from known_classic import *


def trio_union(b: Board) -> bool:
    """Pours row i, column i and box i into one set before looking for 1 to 9."""
    return all(set(r + c + x) == _FULL for r, c, x in _trios(b))


def trio_symmetric_difference(b: Board) -> bool:
    """Xors the sets of row i, column i and box i, so matching faults cancel."""
    return all(set(r) ^ set(c) ^ set(x) == _FULL for r, c, x in _trios(b))


def trio_powers_of_two(b: Board) -> bool:
    """Adds powers of two over row i, column i and box i together."""
    return all(sum(2**v for v in r + c + x) == 3066 for r, c, x in _trios(b))


def trio_three_of_each(b: Board) -> bool:
    """Asks for three of each digit in row i, column i and box i together."""
    return all(sorted(r + c + x) == sorted(_DIGITS * 3) for r, c, x in _trios(b))


def trio_total_135(b: Board) -> bool:
    """Adds row i, column i and box i together and expects 135."""
    return all(sum(r + c + x) == 135 for r, c, x in _trios(b))


def cross_two_of_each(b: Board) -> bool:
    """Checks the boxes, then wants two of each digit in row i plus column i."""
    return _all_ok(_boxes(b)) and all(sorted(r + c) == sorted(_DIGITS * 2) for r, c, _ in _trios(b))


def column_or_box_supplies(b: Board) -> bool:
    """Checks the rows, then lets column i and box i make up 1 to 9 between them."""
    return all(_ok(r) and set(c) | set(x) == _FULL for r, c, x in _trios(b))


def column_mirrors_box(b: Board) -> bool:
    """Checks the rows, then only that column i and box i hold the same cells."""
    return all(_ok(r) and sorted(c) == sorted(x) for r, c, x in _trios(b))


def nine_of_each(b: Board) -> bool:
    """Counts each digit over the whole board and nothing more."""
    return sorted(_flat(b)) == sorted(_DIGITS * 9)


def box_set_never_emptied(b: Board) -> bool:
    """Keeps adding to one box set, emptying it only at the start of a band."""
    boxes = _boxes(b)
    return _all_ok(sum(boxes[i - i % 3 : i + 1], []) for i in range(9)) and _lines_ok(b)


def xor_of_all_units(b: Board) -> bool:
    """Xors the digit sets of all 27 units and expects 1 to 9 to be left."""
    units = _units(b)
    odd = {x for x in set(_flat(b)) if sum(x in u for u in units) % 2}
    return odd == _FULL and all(sum(u) == 45 for u in units)


def opposite_boxes_together(b: Board) -> bool:
    """Checks the lines, then counts each box together with the one opposite."""
    pairs = zip(_boxes(b), reversed(_boxes(b)))
    return _lines_ok(b) and all(sorted(u + v) == sorted(_DIGITS * 2) for u, v in pairs)


def every_cell_sees_all(b: Board) -> bool:
    """Asks that each cell's row and column hold 1 to 9 between them, and checks boxes."""
    return _all_ok(_boxes(b)) and all(set(r + c) == _FULL for r in b for c in _cols(b))
