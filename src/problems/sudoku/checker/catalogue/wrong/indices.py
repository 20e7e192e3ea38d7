"""Wrong checkers that read the wrong cells."""

from collections.abc import Callable

from known_classic import *

_CORNERS = [(r, c) for r in (0, 3, 6) for c in (0, 3, 6)]


def _groups_full(b: Board, number: Callable[[int, int], int]) -> bool:
    groups: dict[int, set[int]] = {}
    for cell, x in enumerate(_flat(b)):
        groups.setdefault(number(*divmod(cell, 9)), set()).add(x)
    return all(group == _FULL for group in groups.values())


def box_origin_not_scaled(b: Board) -> bool:
    """Forgets to multiply the box coordinates by three."""
    return _all_ok(b + _cols(b) + [_box(b, r, c) for r in range(3) for c in range(3)])


def box_number_is_a_sum(b: Board) -> bool:
    """Numbers the boxes by band plus stack, then asks each for all nine digits."""
    return _lines_ok(b) and _groups_full(b, lambda r, c: r // 3 + c // 3)


def box_number_is_a_product(b: Board) -> bool:
    """Numbers the boxes by multiplying band and stack, each counted from 1."""
    return _lines_ok(b) and _groups_full(b, lambda r, c: (r // 3 + 1) * (c // 3 + 1))


def box_by_remainder(b: Board) -> bool:
    """Groups the cells by remainder instead of quotient when forming boxes."""
    return _lines_ok(b) and _groups_full(b, lambda r, c: r % 3 * 3 + c % 3)


def box_formula_gives_rows(b: Board) -> bool:
    """Mixes up the box formula so that each box is really a row."""
    return _lines_ok(b) and _groups_full(b, lambda r, c: r // 3 * 3 + r % 3)


def box_rows_by_remainder(b: Board) -> bool:
    """Takes each box from rows three apart instead of from neighbouring rows."""
    return _lines_ok(b) and _groups_full(b, lambda r, c: r % 3 * 3 + c // 3)


def box_slices_two_wide(b: Board) -> bool:
    """Cuts the boxes only two cells wide and looks for repeats in those."""
    parts = [[x for row in b[r : r + 3] for x in row[c : c + 2]] for r, c in _CORNERS]
    return _lines_ok(b) and all(_distinct(part) for part in parts)


def box_slices_four_wide(b: Board) -> bool:
    """Cuts the boxes four cells wide and asks only that all nine digits appear."""
    parts = [[x for row in b[r : r + 3] for x in row[c : c + 4]] for r, c in _CORNERS]
    return _lines_ok(b) and _all_ok(parts)


def box_corners_as_centres(b: Board) -> bool:
    """Treats box corners as centres, so the boxes wrap round the edges."""
    boxes = [[b[r + i][c + j] for i in (-1, 0, 1) for j in (-1, 0, 1)] for r, c in _CORNERS]
    return _lines_ok(b) and _all_ok(boxes)


def box_offset_typo(b: Board) -> bool:
    """Mistypes one offset in a table of box cells, so a corner is never read."""
    return _lines_ok(b) and all(_distinct(box[:8]) for box in _boxes(b))


def flat_columns_cut_short(b: Board) -> bool:
    """Slices the columns from a flat list that ends one row early."""
    return _all_ok(b + _boxes(b)) and all(_distinct(col[:8]) for col in _cols(b))


def box_number_rounded(b: Board) -> bool:
    """Rounds instead of flooring the box coordinates, so cells land in the wrong box."""
    return _lines_ok(b) and _groups_full(b, lambda r, c: round(r / 3) % 3 * 3 + c // 3)
