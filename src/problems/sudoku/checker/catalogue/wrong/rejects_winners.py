"""Wrong checkers that turn down some winning boards."""

from math import prod

from known_classic import *


def diagonals_too(b: Board) -> bool:
    """Demands 1 to 9 on both long diagonals as well."""
    return _wins(b) and _ok([b[i][i] for i in range(9)]) and _ok([b[i][~i] for i in range(9)])


def every_window(b: Board) -> bool:
    """Checks every 3x3 window instead of only the nine boxes."""
    return _lines_ok(b) and _all_ok(_box(b, r, c) for r in range(7) for c in range(7))


def no_touching_twins(b: Board) -> bool:
    """Forbids equal digits that touch at a corner."""
    shifted = [(b[r], b[r + 1][1:]) for r in range(8)] + [(b[r][1:], b[r + 1]) for r in range(8)]
    return _wins(b) and all(x != y for above, below in shifted for x, y in zip(above, below))


def twins_across_row_ends(b: Board) -> bool:
    """Forbids equal neighbours in the flattened board, even across row ends."""
    flat = _flat(b)
    return _wins(b) and all(x != y for x, y in zip(flat, flat[1:]))


def counts_27_in_a_set(b: Board) -> bool:
    """Collects the good units in a set and expects 27, so equal units count once."""
    return len({tuple(u) for u in _units(b) if _ok(u)}) == 27


def box_lookup_by_value(b: Board) -> bool:
    """Numbers the boxes with list.index, so two identical boxes share a number."""
    return _lines_ok(b) and len({tuple(box) for box in _boxes(b) if _ok(box)}) == 9


def sorted_column_suspect(b: Board) -> bool:
    """Takes a column that is already in order for an unfilled template."""
    return _wins(b) and _DIGITS not in _cols(b)


def row_and_column_tags_clash(b: Board) -> bool:
    """Tags rows as (row, digit) and columns as (digit, column) in the same set."""
    tags = {tag for r in range(9) for c in range(9) for tag in ((r, b[r][c]), (b[r][c], c))}
    return _wins(b) and len(tags) == 162


def float_product_exact(b: Board) -> bool:
    """Multiplies the tenths of each row's cells and compares the float exactly."""
    target = prod(d / 10 for d in _DIGITS)
    return _wins(b) and all(prod(x / 10 for x in row) == target for row in b)


def needs_full_rank(b: Board) -> bool:
    """Demands that the rows are linearly independent."""
    if not _wins(b):
        return False
    rows, last = b, 1
    while rows:
        pivot = max(rows, key=lambda row: abs(row[0]))
        if not pivot[0]:
            return False
        rest = [row for row in rows if row is not pivot]
        rows = [[(x * pivot[0] - y * r[0]) // last for x, y in zip(r[1:], pivot[1:])] for r in rest]
        last = pivot[0]
    return True


def four_corners_differ(b: Board) -> bool:
    """Forbids a board whose opposite corners match in both directions."""
    return _wins(b) and not (b[0][0] == b[8][8] and b[0][8] == b[8][0])
