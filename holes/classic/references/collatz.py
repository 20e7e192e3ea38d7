"""The number of Collatz steps down to 1."""

import random
from collections.abc import Iterator


def c(n: int) -> int:
    steps = 0
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    return steps


def valid(n: int) -> bool:
    return type(n) is int and 1 <= n <= 10**6


def examples() -> list[tuple[int]]:
    return [(6,), (1,), (27,), (1024,)]


def cases(rng: random.Random) -> Iterator[tuple[int]]:
    """The small numbers, the highest climb, the longest run, the top, and a sample."""
    for n in [*range(1, 33), 704511, 837799, 2**19, 10**6 - 1, 10**6]:
        yield (n,)
    for length in range(2, 7):
        for _ in range(40):
            yield (rng.randrange(10 ** (length - 1), 10**length),)
