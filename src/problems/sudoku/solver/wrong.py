"""Wrong solvers. A tag at the end of a docstring names the setting that shows the mistake."""

from functools import cache
from itertools import combinations
from typing import Optional

from known_boards import *

_ALL = (1 << _SIZE + 1) - 2
# A mistake can turn a short search into a very long one, so every search is cut off.
_PATIENCE = 20_000


@cache
def _addends(blanks: int, total: int, spare: int) -> int:
    """Return the bits of the spare digits that are part of some way to reach the total."""
    digits = [d for d in _DIGITS if spare >> d & 1]
    ways = (way for way in combinations(digits, blanks) if sum(way) == total)
    return sum({1 << d for way in ways for d in way})


def _solve(
    b: Board,
    cages: Cages,
    units: list[Unit] = _UNITS,
    *,
    allowed: int = _ALL,
    guesses: int = _PATIENCE,
    undo: bool = True,
) -> Optional[Board]:
    """Solve a copy of the board by filling the tightest cell first."""
    b = [row[:] for row in b]
    groups = units + [cells for _, cells in cages]
    homes: dict[Cell, list[int]] = {cell: [] for cell in _CELLS}
    used = [0] * len(groups)
    for i, group in enumerate(groups):
        for r, c in group:
            homes[r, c].append(i)
            if used[i] >> b[r][c] & 1:
                return None
            used[i] |= 1 << b[r][c] & _ALL
    if any(sum(_read(b, cells)) != total for total, cells in cages if all(_read(b, cells))):
        return None

    def options(cell: Cell) -> int:
        mask = allowed
        for i in homes[cell]:
            mask &= ~used[i]
            if i >= len(units):
                digits = [b[r][c] for r, c in groups[i]]
                short = cages[i - len(units)][0] - sum(digits)
                mask &= _addends(digits.count(0), short, _ALL & ~used[i])
        return mask

    def fill(blanks: Unit) -> bool:
        nonlocal guesses
        if not blanks:
            return True
        fewest, best, (r, c) = _SIZE + 1, 0, blanks[0]
        for cell in blanks:
            mask = options(cell)
            count = bin(mask).count("1")
            if count < fewest:
                fewest, best, (r, c) = count, mask, cell
                if count < 2:
                    break
        guesses -= fewest > 1
        rest = blanks[:]
        rest.remove((r, c))
        for digit in _DIGITS:
            if best >> digit & 1 and guesses >= 0:
                b[r][c] = digit
                for i in homes[r, c]:
                    used[i] ^= 1 << digit
                if fill(rest):
                    return True
                if not undo:
                    return False
                for i in homes[r, c]:
                    used[i] ^= 1 << digit
        b[r][c] = 0
        return False

    return b if fill([(r, c) for r, c in _CELLS if not b[r][c]]) else None


def solves_a_copy(b: Board, cages: Cages = ()) -> object:
    """Solves a copy, then returns True with the board still unfilled."""
    return _solve(b, cages) is not None


def returns_the_puzzle(b: Board, cages: Cages = ()) -> object:
    """Takes every digit back on the way out, so returns the puzzle as it came."""
    return b if _solve(b, cages) else None


def largest_digit_never_tried(b: Board, cages: Cages = ()) -> object:
    """Stops its range of digits one short."""
    return _solve(b, cages, allowed=_ALL >> 1 & _ALL, guesses=20)


def last_row_left_blank(b: Board, cages: Cages = ()) -> object:
    """Declares success on reaching the last row, before filling it."""
    solved = _solve(b, cages)
    return solved and solved[:-1] + b[-1:]


def overwrites_the_clues(b: Board, cages: Cages = ()) -> object:
    """Treats the clues as blanks and writes over them."""
    return _solve([[0] * _SIZE for _ in b], cages, guesses=300)


def transposes_the_result(b: Board, cages: Cages = ()) -> object:
    """Swaps row and column when it copies out the solution."""
    solved = _solve(b, cages)
    return solved and [list(column) for column in zip(*solved)]


def rows_share_one_list(b: Board, cages: Cages = ()) -> object:
    """Copies the solution into a board whose rows are all the same list."""
    solved = _solve(b, cages)
    return solved and [solved[-1]] * _SIZE


def forgets_the_columns(b: Board, cages: Cages = ()) -> object:
    """Checks the row twice and the column never."""
    return _solve(b, cages, _ROWS + _BOXES + _DIAGONALS, guesses=100)


def forgets_the_boxes(b: Board, cages: Cages = ()) -> object:
    """Never checks the box. [large]"""
    return _solve(b, cages, _ROWS + _COLUMNS + _DIAGONALS, guesses=100)


def boxes_stop_short(b: Board, cages: Cages = ()) -> object:
    """Leaves the last cell out of every box. [nine]"""
    return _solve(b, cages, _ROWS + _COLUMNS + [box[:-1] for box in _BOXES] + _DIAGONALS)


def never_backtracks(b: Board, cages: Cages = ()) -> object:
    """Sticks with its first guess in each cell. [backtracking]"""
    return _solve(b, cages, undo=False)


def never_guesses(b: Board, cages: Cages = ()) -> object:
    """Fills only the cells that have one digit left. [ambiguous]"""
    return _solve(b, cages, guesses=0)


def boxes_on_their_side(b: Board, cages: Cages = ()) -> object:
    """Swaps the height and the width of a box. [six]"""
    return _solve(b, cages, _ROWS + _COLUMNS + _turned_boxes() + _DIAGONALS)


def forgets_the_diagonals(b: Board, cages: Cages = ()) -> object:
    """Solves by the classic rules alone. [diagonal]"""
    return _solve(b, cages, _ROWS + _COLUMNS + _BOXES)


def main_diagonal_only(b: Board, cages: Cages = ()) -> object:
    """Forgets the diagonal that starts at the top right. [diagonal] [large]"""
    return _solve(b, cages, _ROWS + _COLUMNS + _BOXES + _DIAGONALS[:1])


def diagonal_stops_short(b: Board, cages: Cages = ()) -> object:
    """Leaves the last cell out of the main diagonal. [diagonal] [large]"""
    return _solve(b, cages, _ROWS + _COLUMNS + _BOXES + [_DIAGONALS[0][:-1], _DIAGONALS[1]])


def forgets_the_cages(b: Board, cages: Cages = ()) -> object:
    """Never looks at the cages. [killer]"""
    return _solve(b, ())


def forgets_the_totals(b: Board, cages: Cages = ()) -> object:
    """Keeps a cage's digits different but never adds them up. [killer]"""
    return _solve(b, (), _UNITS + [cells for _, cells in cages], guesses=300)


def forgets_lone_cages(b: Board, cages: Cages = ()) -> object:
    """Passes over the cages of one cell. [killer]"""
    return _solve(b, [cage for cage in cages if len(cage[1]) > 1])


def returns_the_board_regardless(b: Board, cages: Cages = ()) -> object:
    """Returns the board even when the search fails. [unsolvable]"""
    return _solve(b, cages) or b


def raises_without_a_solution(b: Board, cages: Cages = ()) -> object:
    """Raises where it should return None. [unsolvable]"""
    if solved := _solve(b, cages):
        return solved
    raise ValueError("no solution")


def needs_a_blank(b: Board, cages: Cages = ()) -> object:
    """Takes a board with no blank for a failure. [full]"""
    return _solve(b, cages) if any(0 in row for row in b) else False
