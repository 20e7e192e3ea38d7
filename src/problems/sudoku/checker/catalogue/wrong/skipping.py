"""Wrong checkers that leave some rows, columns or boxes unexamined."""

from known_classic import *


def latin_square_only(b: Board) -> bool:
    """Checks rows and columns but forgets the boxes."""
    return _all_ok(b + _cols(b))


def columns_not_transposed(b: Board) -> bool:
    """Builds the columns without transposing, so checks the rows twice."""
    cols = [[b[i][j] for j in range(9)] for i in range(9)]
    return _all_ok(b + cols + _boxes(b))


def rows_overwritten(b: Board) -> bool:
    """Replaces the rows with the columns before the rows are checked."""
    units = b
    units = _cols(b)
    units += _boxes(b)
    return _all_ok(units)


def returns_in_first_round(b: Board) -> bool:
    """Returns after the first row, the first column and the first box."""
    for trio in _trios(b):
        if not _all_ok(trio):
            return False
        return True
    return False


def stops_at_eight(b: Board) -> bool:
    """Stops one short, missing the last row, the last column and the last box."""
    return all(_all_ok(trio) for trio in _trios(b)[:8])


def one_offset_for_boxes(b: Board) -> bool:
    """Uses one offset for both box coordinates, so sees only the diagonal boxes."""
    return _all_ok(b + _cols(b) + [_box(b, k, k) for k in (0, 3, 6)])


def box_test_dedented(b: Board) -> bool:
    """Tests a box after the inner loop, so sees only the right-hand boxes."""
    for top in (0, 3, 6):
        for left in (0, 3, 6):
            box = _box(b, top, left)
        if not _ok(box):
            return False
    return _all_ok(b + _cols(b))


def returns_after_top_band(b: Board) -> bool:
    """Returns True as soon as the top three boxes have passed."""
    if not _all_ok(b + _cols(b)):
        return False
    for top in (0, 3, 6):
        if _all_ok(_box(b, top, left) for left in (0, 3, 6)):
            return True
        break
    return False


def every_other_column(b: Board) -> bool:
    """Steps through the columns two at a time."""
    return _all_ok(b + _cols(b)[::2] + _boxes(b))


def four_boxes_lines_from_one(b: Board) -> bool:
    """Starts the lines at 1 and stops the box offsets before 6."""
    boxes = [_box(b, r, c) for r in range(0, 6, 3) for c in range(0, 6, 3)]
    return _all_ok(b[1:] + _cols(b)[1:] + boxes)


def boxes_keyed_by_corner(b: Board) -> bool:
    """Files boxes under their corner digit, so one box can overwrite another."""
    boxes = {box[0]: box for box in _boxes(b)}
    return _all_ok(b + _cols(b) + list(boxes.values()))


def columns_found_by_index(b: Board) -> bool:
    """Skips a column whose top three cells add up like an earlier column's."""
    cols = _cols(b)
    tops = [sum(col[:3]) for col in cols]
    return _all_ok(b + _boxes(b) + [cols[tops.index(top)] for top in tops])


def removes_while_looping(b: Board) -> bool:
    """Removes units from a list while looping over it, so two passes miss some."""
    todo = b + _cols(b) + _boxes(b)
    for _ in range(2):
        for unit in todo:
            if not _ok(unit):
                return False
            todo.remove(unit)
    return True
