"""Wrong generators. A tag at the end of a docstring names the setting that shows the mistake."""

import random
from collections.abc import Collection
from functools import cache

from known_boards import *


def _fresh() -> Board:
    return _relabelled(_stock())


def _blank(grid: Board, cells: Collection[Cell]) -> Board:
    return [[0 if (r, c) in cells else grid[r][c] for r, c in row] for row in _ROWS]


def _punch(grid: Board, holes: int) -> Board:
    return _blank(grid, set(random.sample(_CELLS, holes)))


@cache
def _remembered(holes: int) -> Board:
    return _dig(_stock(), holes)


def same_every_time(holes: int) -> Board:
    """Makes one puzzle for each number of holes and hands it out on every call."""
    return [row[:] for row in _remembered(holes)]


def may_blank_a_cell_twice(holes: int) -> Board:
    """Picks each hole afresh, so some fall on the same cell."""
    return _blank(_fresh(), random.choices(_CELLS, k=holes))


def one_hole_short(holes: int) -> Board:
    """Counts the holes from 1, so makes one too few."""
    return _punch(_fresh(), max(holes - 1, 0))


def one_hole_over(holes: int) -> Board:
    """Blanks a cell before it asks whether there are enough holes."""
    return _punch(_fresh(), holes + 1)


def counts_the_clues(holes: int) -> Board:
    """Takes the argument for the number of clues to keep."""
    return _punch(_fresh(), len(_CELLS) - holes)


def holes_by_chance(holes: int) -> Board:
    """Blanks each cell by chance, so the count is right only on average."""
    return _blank(_fresh(), {p for p in _CELLS if random.random() < holes / len(_CELLS)})


def shuffles_each_row(holes: int) -> Board:
    """Shuffles every row on its own, with no thought for columns or boxes."""
    return _punch([_shuffled(_DIGITS) for _ in range(_SIZE)], holes)


def latin_square(holes: int) -> Board:
    """Shifts each row by one place, which breaks the boxes."""
    return _punch(_relabelled([_DIGITS[r:] + _DIGITS[:r] for r in range(_SIZE)]), holes)


def shuffles_rows_across_bands(holes: int) -> Board:
    """Shuffles the rows of a good grid out of their bands. [nine]"""
    return _dig(_shuffled(_fresh()), holes)


def clues_merely_agree(holes: int) -> Board:
    """Scatters clues that do not clash, and never checks for a solution. [nine]"""
    b = [[0] * _SIZE for _ in range(_SIZE)]
    clues = len(_CELLS) - holes
    for r, c in _shuffled(_CELLS):
        taken = {b[y][x] for unit in _UNITS if (r, c) in unit for y, x in unit}
        free = [digit for digit in _DIGITS if digit not in taken]
        if free and clues:
            b[r][c] = random.choice(free)
            clues -= 1
    return b


def boxes_on_their_side(holes: int) -> Board:
    """Swaps the height and the width of a box. [six]"""
    return _dig([list(column) for column in zip(*_fresh())], holes)


def forgets_the_diagonals(holes: int) -> Board:
    """Makes a classic puzzle. [diagonal]"""
    units = _ROWS + _COLUMNS + _BOXES
    return _dig(_grid(units), holes, units)


def main_diagonal_only(holes: int) -> Board:
    """Forgets the diagonal that starts at the top right. [diagonal]"""
    units = _ROWS + _COLUMNS + _BOXES + _DIAGONALS[:1]
    return _dig(_grid(units), holes, units)


def never_counts_solutions(holes: int) -> Board:
    """Blanks random cells without looking for a second solution. [unique]"""
    return _punch(_fresh(), holes)


def blanks_from_the_top(holes: int) -> Board:
    """Blanks the first cells in reading order, so whole rows can swap. [unique]"""
    return _blank(_fresh(), set(_CELLS[:holes]))
