"""Right solvers. The first is the known-good answer and the baseline for speed."""

from collections.abc import Iterator
from typing import Optional

from known_boards import *
from question_settings import DIAGONAL, HEIGHT, WIDTH


def _cage_allows(b: Board, total: int, cells: Unit, digit: int) -> bool:
    """Tell whether the cage can still be completed once the digit fills one of its blanks."""
    used = [b[r][c] for r, c in cells if b[r][c]]
    if digit in used:
        return False
    blanks = len(cells) - len(used) - 1
    spare = [d for d in _DIGITS if d != digit and d not in used]
    return sum(spare[:blanks]) <= total - sum(used) - digit <= sum(spare[::-1][:blanks])


def _cages_allow(b: Board, cages: Cages, cell: Cell, digit: int) -> bool:
    return all(_cage_allows(b, total, cells, digit) for total, cells in cages if cell in cells)


def _clues_agree(b: Board, cages: Cages) -> bool:
    for unit in _UNITS + [cells for _, cells in cages]:
        clues = [b[r][c] for r, c in unit if b[r][c]]
        if len(set(clues)) < len(clues):
            return False
    return all(sum(_read(b, cells)) == total for total, cells in cages if all(_read(b, cells)))


def _fits(b: Board, row: int, col: int, digit: int) -> bool:
    for i in range(_SIZE):
        if b[row][i] == digit or b[i][col] == digit:
            return False
        if DIAGONAL and row == col and b[i][i] == digit:
            return False
        if DIAGONAL and row + col == _SIZE - 1 and b[i][_SIZE - 1 - i] == digit:
            return False
    top, left = row - row % HEIGHT, col - col % WIDTH
    for r in range(top, top + HEIGHT):
        for c in range(left, left + WIDTH):
            if b[r][c] == digit:
                return False
    return True


def row_by_row(b: Board, cages: Cages = ()) -> Optional[Board]:
    """Tries each digit in the first blank, recurses, and takes the digit back if that fails."""

    def fill() -> bool:
        for r in range(_SIZE):
            for c in range(_SIZE):
                if b[r][c] == 0:
                    for digit in _DIGITS:
                        if _fits(b, r, c, digit) and (
                            not cages or _cages_allow(b, cages, (r, c), digit)
                        ):
                            b[r][c] = digit
                            if fill():
                                return True
                            b[r][c] = 0
                    return False
        return True

    return b if _clues_agree(b, cages) and fill() else None


def in_place_without_recursion(b: Board, cages: Cages = ()) -> bool:
    """Steps back and forth along the blanks, fills the board in place and returns a bool."""
    if not _clues_agree(b, cages):
        return False
    seen = [{b[r][c] for r, c in unit} for unit in _UNITS]
    blanks = [(r, c) for r, c in _CELLS if not b[r][c]]
    homes = [[s for s, unit in zip(seen, _UNITS) if cell in unit] for cell in blanks]
    at = 0
    while 0 <= at < len(blanks):
        r, c = blanks[at]
        last, b[r][c] = b[r][c], 0
        for digits in homes[at]:
            digits.discard(last)
        taken = set[int]().union(*homes[at])
        free = (d for d in _DIGITS[last:] if d not in taken and _cages_allow(b, cages, (r, c), d))
        b[r][c] = next(free, 0)
        for digits in homes[at]:
            digits.add(b[r][c])
        at += 1 if b[r][c] else -1
    return at >= 0


def _solutions(b: Board, cages: Cages) -> Iterator[Board]:
    peers = {cell: {p for unit in _UNITS if cell in unit for p in unit} for cell in _CELLS}

    def search(options: dict[Cell, set[int]]) -> Iterator[Board]:
        if not options:
            yield b
            return
        r, c = cell = min(options, key=lambda p: len(options[p]))
        mine = [cage for cage in cages if cell in cage[1]]
        mates = [p for _, cells in mine for p in cells if p != cell and p in options]
        others = [(p, s) for p, s in options.items() if p != cell]
        for digit in sorted(options[cell], reverse=True):
            b[r][c] = digit
            rest = {p: s - {digit} if p in peers[cell] else s for p, s in others}
            for p in mates:
                rest[p] = {d for d in rest[p] if _cages_allow(b, mine, p, d)}
            yield from search(rest)
        b[r][c] = 0

    if _clues_agree(b, cages):
        taken = {(r, c): {b[y][x] for y, x in peers[r, c]} for r, c in _CELLS if not b[r][c]}
        free = {p: set(_DIGITS) - digits for p, digits in taken.items()}
        yield from search({p: {d for d in free[p] if _cages_allow(b, cages, p, d)} for p in free})


def fewest_options_first(b: Board, cages: Cages = ()) -> Optional[tuple[tuple[int, ...], ...]]:
    """Works on a copy, tightest cell and largest digit first, and returns tuples."""
    solution = next(_solutions([row[:] for row in b], cages), None)
    return tuple(map(tuple, solution)) if solution else None


def in_place_returning_nothing(b: Board, cages: Cages = ()) -> None:
    """Fills the board in place if it can, and returns None either way."""
    next(_solutions(b, cages), None)
