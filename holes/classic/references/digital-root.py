"""The digit that is left by summing digits again and again."""

import random
from collections.abc import Iterator


def d(n: int) -> int:
    while n > 9:
        n = sum(int(digit) for digit in str(n))
    return n


def valid(n: int) -> bool:
    return type(n) is int and 0 <= n <= 10**18


def examples() -> list[tuple[int]]:
    return [(9875,), (0,), (18,), (7,)]


def cases(rng: random.Random) -> Iterator[tuple[int]]:
    """The small numbers, and numbers of every length with those at its ends."""
    for n in range(200):
        yield (n,)
    for length in range(3, 19):
        yield (10**length - 1,)
        yield (10**length,)
        for _ in range(20):
            yield (rng.randrange(10 ** (length - 1), 10**length),)
