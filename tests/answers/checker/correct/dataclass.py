# flags: []
from __future__ import annotations

from dataclasses import dataclass


@dataclass
class Unit:
    cells: list[int]


def sudoku(b):
    boxes = [[b[i // 3 * 3 + j // 3][i % 3 * 3 + j % 3] for j in range(9)] for i in range(9)]
    units = [*b, *zip(*b), *boxes]
    return all(sorted(Unit(list(u)).cells) == list(range(1, 10)) for u in units)
