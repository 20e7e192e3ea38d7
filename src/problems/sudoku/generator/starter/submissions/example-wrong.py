"""An example answer, which may blank a cell twice. Remove it before you grade a class."""

import random


def generate(holes: int) -> list[list[int]]:
    digits = random.sample(range(1, 10), 9)
    b = [[digits[(r * 3 + r // 3 + c) % 9] for c in range(9)] for r in range(9)]
    for cell in random.choices(range(81), k=holes):
        b[cell // 9][cell % 9] = 0
    return b
