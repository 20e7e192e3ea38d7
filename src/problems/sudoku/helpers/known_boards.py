"""The helpers that the catalogues share for boards of any size and variant."""

import random
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache
from typing import Optional, TypeVar

from question_settings import DIAGONAL, HEIGHT, UNIQUE, WIDTH

__all__ = ["Board", "Cages", "Cell", "Unit", "_SIZE", "_DIGITS", "_CELLS"]
__all__ += ["_ROWS", "_COLUMNS", "_BOXES", "_DIAGONALS", "_UNITS", "_turned_boxes"]
__all__ += ["_dig", "_forced", "_grid", "_read", "_relabelled", "_shuffled", "_stock"]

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
Cages = Sequence[tuple[int, list[Cell]]]


def _read(b: Board, unit: Unit) -> list[int]:
    return [b[r][c] for r, c in unit]


def _complete(
    b: Board, units: list[Unit], ban: tuple[int, int, int] = (0, 0, 0)
) -> Optional[Board]:
    """Return a random solution that avoids the banned row, column and digit, if there is one.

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
    """Tell whether no other digit in this blank leads to a solution. In doubt, say no."""
    try:
        return _complete(b, units, (r, c, digit)) is None
    except TimeoutError:
        return False


def _dig(grid: Board, holes: int, units: list[Unit] = _UNITS) -> Board:
    """Return a copy with that many holes, or with fewer if every clue that is left is needed."""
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


def _turned_boxes() -> list[Unit]:
    return [[(c, r) for r, c in box] for box in _BOXES]
