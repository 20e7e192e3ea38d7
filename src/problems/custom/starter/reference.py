"""The right answer and the cases to try. Keep this file from the students."""

import random
from collections.abc import Iterator

VALUES = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1]
SYMBOLS = ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"]


def roman(n: int) -> str:
    numeral = ""
    for value, symbol in zip(VALUES, SYMBOLS):
        while n >= value:
            numeral += symbol
            n -= value
    return numeral


def cases(rng: random.Random) -> Iterator[tuple[int]]:
    """Yield the arguments of each call: every digit in every place, the extremes, and a sample."""
    chosen = [digit * place for place in (1, 10, 100) for digit in range(1, 10)]
    chosen += [1000, 2000, 3000, 49, 99, 444, 499, 999, 1001, 3888, 3999]
    others = [n for n in range(1, 4000) if n not in chosen]
    for n in chosen + rng.sample(others, 200):
        yield (n,)
