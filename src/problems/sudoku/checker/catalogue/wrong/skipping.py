"""Wrong checkers that leave some rows, columns or boxes unexamined."""

from known_classic import *


def latin_square_only(b: Board) -> bool:
    """Checks rows and columns but forgets the boxes."""
    return _all_ok(b + _cols(b))


def columns_not_transposed(b: Board) -> bool:
    """Builds the columns without transposing, so checks the rows twice."""
    return _all_ok(b + b + _boxes(b))


def rows_overwritten(b: Board) -> bool:
    """Replaces the rows with the columns before the rows are checked."""
    return _all_ok(_cols(b) + _boxes(b))


def returns_in_first_round(b: Board) -> bool:
    """Returns after the first row, the first column and the first box."""
    return _all_ok(_trios(b)[0])


def stops_at_eight(b: Board) -> bool:
    """Stops one short, missing the last row, the last column and the last box."""
    return all(_all_ok(trio) for trio in _trios(b)[:8])


def one_offset_for_boxes(b: Board) -> bool:
    """Uses one offset for both box coordinates, so sees only the diagonal boxes."""
    return _all_ok(b + _cols(b) + [_box(b, k, k) for k in (0, 3, 6)])


def box_test_dedented(b: Board) -> bool:
    """Tests a box after the inner loop, so sees only the right-hand boxes."""
    return _all_ok(_boxes(b)[2::3]) and _lines_ok(b)


def returns_after_top_band(b: Board) -> bool:
    """Returns True as soon as the top three boxes have passed."""
    return _lines_ok(b) and _all_ok(_boxes(b)[:3])


def every_other_column(b: Board) -> bool:
    """Steps through the columns two at a time."""
    return _all_ok(b + _cols(b)[::2] + _boxes(b))


def four_boxes_lines_from_one(b: Board) -> bool:
    """Starts the lines at 1 and stops the box offsets before 6."""
    return _all_ok(b[1:] + _cols(b)[1:] + [_box(b, r, c) for r in (0, 3) for c in (0, 3)])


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
