"""Right generators. The first is the known-good answer."""

import random

from known_boards import *
from question_settings import UNIQUE


def fill_then_dig(holes: int) -> Board:
    """Fills a grid at random and blanks cells one by one, starting again if it gets stuck."""
    while True:
        b = _dig(_grid(), holes)
        if sum(row.count(0) for row in b) == holes:
            return b


def disguise_one_grid(holes: int) -> Board:
    """Renames the digits of one stored grid, perhaps mirrors it, and blanks cells."""
    while True:
        step = random.choice([1, -1])
        b = _dig([row[::step] for row in _relabelled(_stock())], holes)
        if sum(digit == 0 for row in b for digit in row) == holes:
            return b


def blank_then_repair(holes: int) -> Board:
    """Blanks all the cells at once, then moves holes about until no rival solution is left."""
    grid = _grid()
    blanks = set(random.sample(_CELLS, holes))
    while True:
        b = [[0 if (r, c) in blanks else grid[r][c] for r, c in row] for row in _ROWS]
        loose = ((r, c) for r, c in _shuffled(blanks) if not _forced(b, r, c, grid[r][c]))
        cell = next(loose, None) if UNIQUE else None
        if cell is None:
            return b
        blanks ^= {cell, random.choice([clue for clue in _CELLS if clue not in blanks])}
