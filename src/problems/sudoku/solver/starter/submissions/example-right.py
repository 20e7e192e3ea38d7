"""An example answer, which is right. Remove it before you grade a class."""

from typing import Optional


def fits(b: list[list[int]], r: int, c: int, digit: int) -> bool:
    """Whether no other cell of the row, column or box holds the digit."""
    for i in range(9):
        for y, x in (r, i), (i, c), (r // 3 * 3 + i // 3, c // 3 * 3 + i % 3):
            if b[y][x] == digit and (y, x) != (r, c):
                return False
    return True


def fill(b: list[list[int]]) -> bool:
    for r, row in enumerate(b):
        if 0 in row:
            c = row.index(0)
            for digit in range(1, 10):
                if fits(b, r, c, digit):
                    row[c] = digit
                    if fill(b):
                        return True
                    row[c] = 0
            return False
    return True


def solve(b: list[list[int]]) -> Optional[list[list[int]]]:
    clues_agree = all(fits(b, r, c, b[r][c]) for r in range(9) for c in range(9) if b[r][c])
    return b if clues_agree and fill(b) else None
