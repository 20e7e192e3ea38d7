"""Expressions of every size, with deep stacks, zeros, and results that no float holds."""

import random
from collections.abc import Iterator


def expression(rng: random.Random, numbers: int) -> str:
    if numbers == 1:
        return str(rng.randint(0, rng.choice([9, 99])))
    left = rng.randint(1, numbers - 1)
    return f"{expression(rng, left)} {expression(rng, numbers - left)} {rng.choice('+-*')}"


def cases(rng: random.Random) -> Iterator[dict[str, str]]:
    a, b, c = sorted(rng.sample(range(2, 99), 3))
    lines = ["0", f"{a} {a} -", f"0 {b} -", f"{c} 0 *", f"99 {a} +", f"{b} 0 + 1 *"]
    lines += [f"{a} {b} - {a} {c} - {operator}" for operator in "+-*"]
    for operator in "-*":
        deep = [str(rng.randrange(51, 100, 2)) for _ in range(20)] + [operator] * 19
        lines.append(" ".join(deep))
    lines += [expression(rng, numbers) for numbers in range(1, 21)]
    for line in lines:
        yield {"stdin": line + "\n"}
