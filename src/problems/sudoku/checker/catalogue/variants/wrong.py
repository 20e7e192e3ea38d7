"""Wrong checkers for any box shape, diagonals and cages.

A tag at the end of a docstring names the setting that shows the mistake. On a small board the
other rules can imply a skipped one, so some of the classic mistakes are tagged too.
"""

from known_boards import *
from question_settings import HEIGHT


def _full(b: Board, units: list[Unit] = _UNITS) -> bool:
    return all(sorted(_read(b, unit)) == _DIGITS for unit in units)


def _distinct(b: Board, units: list[Unit] = _UNITS) -> bool:
    return all(len(set(_read(b, unit))) == len(unit) for unit in units)


def _sums(b: Board, units: list[Unit] = _UNITS) -> bool:
    return all(sum(_read(b, unit)) == sum(_DIGITS) for unit in units)


def _excess(b: Board, cages: Cages) -> list[int]:
    return [sum(_read(b, cells)) - total for total, cells in cages]


def _no_repeats(b: Board, cages: Cages) -> bool:
    return _distinct(b, [cells for _, cells in cages])


def _caged(b: Board, cages: Cages) -> bool:
    return _no_repeats(b, cages) and not any(_excess(b, cages))


def _wins(b: Board, cages: Cages, units: list[Unit] = _UNITS) -> bool:
    return _full(b, units) and _caged(b, cages)


def forgets_the_rows(b: Board, cages: Cages = ()) -> bool:
    """Never checks the rows."""
    return _wins(b, cages, _COLUMNS + _BOXES + _DIAGONALS)


def forgets_the_columns(b: Board, cages: Cages = ()) -> bool:
    """Never checks the columns."""
    return _wins(b, cages, _ROWS + _BOXES + _DIAGONALS)


def forgets_the_boxes(b: Board, cages: Cages = ()) -> bool:
    """Never checks the boxes. [nine]"""
    return _wins(b, cages, _ROWS + _COLUMNS + _DIAGONALS)


def rows_only(b: Board, cages: Cages = ()) -> bool:
    """Checks the rows but neither the columns nor the boxes."""
    return _wins(b, cages, _ROWS + _DIAGONALS)


def boxes_only(b: Board, cages: Cages = ()) -> bool:
    """Checks the boxes but neither the rows nor the columns."""
    return _wins(b, cages, _BOXES + _DIAGONALS)


def returns_in_first_round(b: Board, cages: Cages = ()) -> bool:
    """Returns after the first row, the first column and the first box."""
    return _wins(b, cages, [_ROWS[0], _COLUMNS[0], _BOXES[0], *_DIAGONALS])


def first_band_of_boxes(b: Board, cages: Cages = ()) -> bool:
    """Checks only the boxes along the top. [nine]"""
    return _wins(b, cages, _ROWS + _COLUMNS + _DIAGONALS + _BOXES[:HEIGHT])


def last_two_columns_skipped(b: Board, cages: Cages = ()) -> bool:
    """Stops two columns early. [nine]"""
    return _wins(b, cages, _ROWS + _BOXES + _DIAGONALS + _COLUMNS[:-2])


def sums_only(b: Board, cages: Cages = ()) -> bool:
    """Adds up each unit and never looks at its digits."""
    return _sums(b) and _caged(b, cages)


def rows_by_sum(b: Board, cages: Cages = ()) -> bool:
    """Checks the rows only by their sums."""
    return _sums(b, _ROWS) and _wins(b, cages, _COLUMNS + _BOXES + _DIAGONALS)


def columns_by_sum(b: Board, cages: Cages = ()) -> bool:
    """Checks the columns only by their sums."""
    return _sums(b, _COLUMNS) and _wins(b, cages, _ROWS + _BOXES + _DIAGONALS)


def boxes_by_sum(b: Board, cages: Cages = ()) -> bool:
    """Checks the boxes only by their sums. [nine]"""
    return _sums(b, _BOXES) and _wins(b, cages, _ROWS + _COLUMNS + _DIAGONALS)


def columns_pooled(b: Board, cages: Cages = ()) -> bool:
    """Pours all the columns into one set, so they hide each other's faults."""
    pool = {x for column in _COLUMNS for x in _read(b, column)}
    return pool == set(_DIGITS) and _wins(b, cages, _ROWS + _BOXES + _DIAGONALS)


def rows_or_columns(b: Board, cages: Cages = ()) -> bool:
    """Is content if either the rows or the columns are right."""
    return (_full(b, _ROWS) or _full(b, _COLUMNS)) and _wins(b, cages, _BOXES + _DIAGONALS)


def one_good_column_will_do(b: Board, cages: Cages = ()) -> bool:
    """Uses any for the columns where it needs all. [nine]"""
    has_good_column = any(_full(b, [column]) for column in _COLUMNS)
    return has_good_column and _wins(b, cages, _ROWS + _BOXES + _DIAGONALS)


def digits_from_zero(b: Board, cages: Cages = ()) -> bool:
    """Compares each unit with a range that starts at 0."""
    return all(sorted(_read(b, u)) == list(range(_SIZE)) for u in _UNITS) and _caged(b, cages)


def range_unchecked(b: Board, cages: Cages = ()) -> bool:
    """Asks only that the values in a unit differ. [blanks]"""
    return _distinct(b) and _caged(b, cages)


def no_lower_bound(b: Board, cages: Cages = ()) -> bool:
    """Checks that the values differ and are not too large. [blanks]"""
    return max(map(max, b)) <= _SIZE and _distinct(b) and _caged(b, cages)


def no_upper_bound(b: Board, cages: Cages = ()) -> bool:
    """Checks that the values differ and are positive. [integers]"""
    return min(map(min, b)) >= 1 and _distinct(b) and _caged(b, cages)


def boxes_on_their_side(b: Board, cages: Cages = ()) -> bool:
    """Swaps the height and the width of a box. [six]"""
    return _wins(b, cages, _ROWS + _COLUMNS + _DIAGONALS + _turned_boxes())


def forgets_the_diagonals(b: Board, cages: Cages = ()) -> bool:
    """Never checks the diagonals. [diagonal]"""
    return _wins(b, cages, _ROWS + _COLUMNS + _BOXES)


def main_diagonal_only(b: Board, cages: Cages = ()) -> bool:
    """Forgets the diagonal that starts at the top right. [diagonal]"""
    return _wins(b, cages, _ROWS + _COLUMNS + _BOXES + _DIAGONALS[:1])


def other_diagonal_only(b: Board, cages: Cages = ()) -> bool:
    """Forgets the diagonal that starts at the top left. [diagonal]"""
    return _wins(b, cages, _ROWS + _COLUMNS + _BOXES + _DIAGONALS[1:])


def diagonals_by_sum(b: Board, cages: Cages = ()) -> bool:
    """Checks the diagonals only by their sums. [diagonal]"""
    return _sums(b, _DIAGONALS) and _wins(b, cages, _ROWS + _COLUMNS + _BOXES)


def forgets_the_cages(b: Board, cages: Cages = ()) -> bool:
    """Never looks at the cages. [killer]"""
    return _full(b)


def cage_repeats_allowed(b: Board, cages: Cages = ()) -> bool:
    """Adds up each cage but lets a digit repeat in it. [killer]"""
    return _full(b) and not any(_excess(b, cages))


def first_cage_skipped(b: Board, cages: Cages = ()) -> bool:
    """Starts at the second cage. [killer]"""
    return _wins(b, cages[1:])


def last_cage_skipped(b: Board, cages: Cages = ()) -> bool:
    """Stops one cage early. [killer]"""
    return _wins(b, cages[:-1])


def cage_sum_at_most(b: Board, cages: Cages = ()) -> bool:
    """Lets a cage fall short of its total. [killer]"""
    return _full(b) and _no_repeats(b, cages) and all(x <= 0 for x in _excess(b, cages))


def cage_sum_at_least(b: Board, cages: Cages = ()) -> bool:
    """Lets a cage exceed its total. [killer]"""
    return _full(b) and _no_repeats(b, cages) and all(x >= 0 for x in _excess(b, cages))


def cage_totals_pooled(b: Board, cages: Cages = ()) -> bool:
    """Compares only the grand total, so two wrong cages can cancel out. [killer]"""
    return _full(b) and _no_repeats(b, cages) and sum(_excess(b, cages)) == 0
