"""Wrong generators. A tag at the end of a docstring names the setting that shows the mistake."""

import random
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from typing import Optional, TypeVar

HEIGHT, WIDTH = 3, 3
DIAGONAL = False
UNIQUE = False

T = TypeVar("T")
Board = list[list[int]]
Cell = tuple[int, int]
Unit = list[Cell]
_SIZE = HEIGHT * WIDTH
_DIGITS = list(range(1, _SIZE + 1))
_CELLS = [(r, c) for r in range(_SIZE) for c in range(_SIZE)]
_ROWS = [[(r, c) for c in range(_SIZE)] for r in range(_SIZE)]
_COLUMNS = [[(r, c) for r in range(_SIZE)] for c in range(_SIZE)]
_BOXES = [
    [(top + r, left + c) for r in range(HEIGHT) for c in range(WIDTH)]
    for top in range(0, _SIZE, HEIGHT)
    for left in range(0, _SIZE, WIDTH)
]
_CROSS = [[(i, i) for i in range(_SIZE)], [(i, _SIZE - 1 - i) for i in range(_SIZE)]]
_DIAGONALS = _CROSS if DIAGONAL else []
_UNITS = _ROWS + _COLUMNS + _BOXES + _DIAGONALS


def _complete(
    b: Board, units: list[Unit], ban: tuple[int, int, int] = (0, 0, 0)
) -> Optional[Board]:
    """A random solution that avoids the banned row, column and digit, or None if there is none.

    A search that drags on raises TimeoutError, since starting afresh is quicker.
    """
    b = [row[:] for row in b]
    seen = [{b[r][c] for r, c in unit} for unit in units]
    homes: dict[Cell, list[set[int]]] = {(r, c): [] for r, c in _CELLS if not b[r][c]}
    for digits, unit in zip(seen, units):
        for cell in unit:
            if cell in homes:
                homes[cell].append(digits)
    every = set(_DIGITS)
    steps = 8 * _SIZE**2

    def fill(blanks: Unit) -> bool:
        nonlocal steps
        if not blanks:
            return True
        steps -= 1
        if steps < 0:
            raise TimeoutError
        best, (r, c) = every, blanks[0]
        for cell in blanks:
            options = every.difference(*homes[cell])
            if cell == ban[:2]:
                options.discard(ban[2])
            if len(options) < len(best):
                best, (r, c) = options, cell
                if len(best) < 2:
                    break
        rest = [cell for cell in blanks if cell != (r, c)]
        for digit in _shuffled(best):
            b[r][c] = digit
            for digits in homes[r, c]:
                digits.add(digit)
            if fill(rest):
                return True
            for digits in homes[r, c]:
                digits.remove(digit)
        return False

    return b if fill(sorted(homes, key=lambda cell: cell != ban[:2])) else None


def _shuffled(items: Collection[T]) -> list[T]:
    return random.sample(list(items), len(items))


def _grid(units: list[Unit] = _UNITS) -> Board:
    while True:
        with suppress(TimeoutError):
            if grid := _complete([[0] * _SIZE for _ in range(_SIZE)], units):
                return grid


def _relabelled(grid: Board) -> Board:
    names = [0, *_shuffled(_DIGITS)]
    return [[names[digit] for digit in row] for row in grid]


def _forced(b: Board, r: int, c: int, digit: int, units: list[Unit] = _UNITS) -> bool:
    """Whether no other digit in this blank leads to a solution. In doubt, False."""
    try:
        return _complete(b, units, (r, c, digit)) is None
    except TimeoutError:
        return False


def _dig(grid: Board, holes: int, units: list[Unit] = _UNITS) -> Board:
    """A copy with that many holes, or with fewer if every clue that is left is needed."""
    b = [row[:] for row in grid]
    for r, c in _shuffled(_CELLS):
        if holes <= 0:
            break
        b[r][c] = 0
        if UNIQUE and not _forced(b, r, c, grid[r][c], units):
            b[r][c] = grid[r][c]
        else:
            holes -= 1
    return b


@cache
def _stock() -> Board:
    return _grid()


def _fresh() -> Board:
    return _relabelled(_stock())


def _blank(grid: Board, cells: Collection[Cell]) -> Board:
    return [[0 if (r, c) in cells else grid[r][c] for r, c in row] for row in _ROWS]


def _punch(grid: Board, holes: int) -> Board:
    return _blank(grid, set(random.sample(_CELLS, holes)))


@cache
def _remembered(holes: int) -> Board:
    return _dig(_stock(), holes)


def _shifted(shifts: list[int]) -> Board:
    return _relabelled([_DIGITS[shift:] + _DIGITS[:shift] for shift in shifts])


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
    return _punch(_shifted(list(range(_SIZE))), holes)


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
