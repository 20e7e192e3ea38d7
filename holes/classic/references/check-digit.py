"""The Luhn check digit of a number."""

import random
from collections.abc import Iterator


def k(n: int) -> int:
    total = 0
    for place, character in enumerate(reversed(str(n))):
        digit = int(character)
        if place % 2 == 0:
            digit *= 2
        total += digit - 9 if digit > 9 else digit
    return -total % 10


def valid(n: int) -> bool:
    return type(n) is int and 0 <= n <= 10**18


def examples() -> list[tuple[int]]:
    return [(1837,), (0,), (19,), (505,)]


def cases(rng: random.Random) -> Iterator[tuple[int]]:
    """The small numbers, and numbers of every length with those at its ends."""
    for n in range(100):
        yield (n,)
    for length in range(3, 19):
        yield (10**length - 1,)
        yield (10**length,)
        for _ in range(20):
            yield (rng.randrange(10 ** (length - 1), 10**length),)
