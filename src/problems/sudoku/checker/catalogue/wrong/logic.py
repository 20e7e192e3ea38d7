"""Wrong checkers that read the right cells but combine the results badly."""

from known_classic import *


def lines_or_boxes(b: Board) -> bool:
    """Accepts a board when either the lines or the boxes are good."""
    return _lines_ok(b) or _all_ok(_boxes(b))


def any_good_box(b: Board) -> bool:
    """Settles for one good box instead of nine."""
    return _lines_ok(b) and any(_ok(box) for box in _boxes(b))


def fails_only_if_all_three(b: Board) -> bool:
    """Rejects only when row i, column i and box i are all bad at once."""
    return not any(not _ok(r) and not _ok(c) and not _ok(x) for r, c, x in _trios(b))


def chained_not_equal(b: Board) -> bool:
    """Chains != between row, column and box, which fires only if both links differ."""
    sizes = ([len(set(u)) for u in trio] for trio in _trios(b))
    return _in_range(b) and not any(r != c != x for r, c, x in sizes)


def and_picks_last_set(b: Board) -> bool:
    """Joins three sets with "and", so only the box is compared with 1 to 9."""
    return all((set(r) and set(c) and set(x)) == _FULL for r, c, x in _trios(b))


def sort_returns_none(b: Board) -> bool:
    """Compares the results of list.sort, which are always None."""
    return all(list(u).sort() == list(_DIGITS).sort() for u in _units(b))


def verdicts_merely_agree(b: Board) -> bool:
    """Checks the boxes, then only that row i and column i get the same verdict."""
    return all(_ok(r) == _ok(c) and _ok(x) for r, c, x in _trios(b))


def flag_flips_on_fault(b: Board) -> bool:
    """Flips a flag at each bad unit, so an even number of faults passes."""
    return sum(not _ok(u) for u in _units(b)) % 2 == 0


def first_fault_at_zero(b: Board) -> bool:
    """Finds the first bad index and takes an index of 0 to mean there is none."""
    return not next((i for i, trio in enumerate(_trios(b)) if not _all_ok(trio)), None)


def largest_sorted_unit(b: Board) -> bool:
    """Compares only the largest sorted unit with 1 to 9."""
    return max(sorted(u) for u in _units(b)) == _DIGITS


def ampersand_binds_first(b: Board) -> bool:
    """Joins row and column set sizes with & and compares the result with the box's."""
    return _in_range(b) and all(len(set(r)) & len(set(c)) == len(set(x)) for r, c, x in _trios(b))


def faults_subtracted(b: Board) -> bool:
    """Subtracts bad columns from bad rows instead of adding them."""
    faults = sum(not _ok(row) for row in b) - sum(not _ok(col) for col in _cols(b))
    return faults == 0 and _all_ok(_boxes(b))


def generator_used_twice(b: Board) -> bool:
    """Uses up a generator of boxes on their sums, leaving none for the real test."""
    boxes = (box for box in _boxes(b))
    return _lines_ok(b) and sum(map(sum, boxes)) == 405 and _all_ok(boxes)


def verdicts_xored(b: Board) -> bool:
    """Joins the three overall verdicts with xor, so two failures make a pass."""
    return _all_ok(b) ^ _all_ok(_cols(b)) ^ _all_ok(_boxes(b))
