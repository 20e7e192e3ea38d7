"""Runs whose lengths have one, two and three digits, and letters that come back."""

import random
from collections.abc import Iterator
from string import ascii_lowercase


def cases(rng: random.Random) -> Iterator[dict[str, str]]:
    a, b, c = rng.sample(ascii_lowercase, 3)
    lines = [a, b * 2, a + b, a + b + a, c * 120, (a + b) * 60, a * 101 + b * 11 + c]
    lines += [a * 9 + b * 10 + a * 21 + c * 2, "".join(rng.sample(ascii_lowercase, 26))]
    lines.append("".join(letter * rng.randint(2, 4) for letter in ascii_lowercase))
    for _ in range(20):
        letters = rng.choices(rng.sample(ascii_lowercase, rng.randint(2, 6)), k=rng.randint(3, 16))
        runs = [letter * rng.choice([1, 1, 2, 3, rng.randint(4, 25)]) for letter in letters]
        lines.append("".join(runs)[:120])
    for line in lines:
        yield {"stdin": line + "\n"}
