"""Leap years by the Gregorian rule."""

import random
from collections.abc import Iterator


def y(year: int) -> bool:
    if year % 100 == 0:
        return year % 400 == 0
    return year % 4 == 0


def valid(year: int) -> bool:
    return type(year) is int and 1 <= year <= 9999


def examples() -> list[tuple[int]]:
    return [(2024,), (1900,), (2000,), (2023,)]


def cases(rng: random.Random) -> Iterator[tuple[int]]:
    """Both ends of the range, every multiple of 25, and samples of the rest."""
    years = {*range(1, 21), *range(9990, 10000), *range(25, 10000, 25)}
    years.update(rng.sample(range(4, 10000, 4), 200), rng.sample(range(1, 10000), 300))
    for year in sorted(years):
        yield (year,)
