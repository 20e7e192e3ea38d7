"""The numbers of a grid, clockwise from the outside in."""

import random
from collections.abc import Iterator

Grid = list[list[int]]


def s(grid: Grid) -> list[int]:
    numbers = []
    while grid:
        numbers += grid[0]
        # Turn the rest anticlockwise, which brings its right side to the top.
        grid = [list(column) for column in zip(*grid[1:])][::-1]
    return numbers


def valid(grid: Grid) -> bool:
    return (
        type(grid) is list
        and 1 <= len(grid) <= 8
        and all(type(row) is list and 1 <= len(row) == len(grid[0]) <= 8 for row in grid)
        and all(type(number) is int and 0 <= number <= 99 for row in grid for number in row)
    )


def examples() -> list[tuple[Grid]]:
    return [
        ([[1, 2, 3], [4, 5, 6], [7, 8, 9]],),
        ([[5], [0], [5]],),
        ([[10, 20, 30, 40], [50, 60, 70, 99]],),
        ([[7]],),
    ]


def cases(rng: random.Random) -> Iterator[tuple[Grid]]:
    """Every shape, with numbers from the whole range and with many zeros and repeats."""
    yield ([[0]],)
    for height in range(1, 9):
        for width in range(1, 9):
            for top in (99, 99, 2):
                yield ([[rng.randint(0, top) for _ in range(width)] for _ in range(height)],)
