"""Lines that start with each digit, of every length, and some whose top row is blank."""

import random
from collections.abc import Iterator
from string import digits


def cases(rng: random.Random) -> Iterator[dict[str, str]]:
    lines = ["0", "1", "00" + rng.choice(digits), "".join(rng.choices("14", k=6))]
    lines.append("".join(rng.sample(digits * 2, 20)))
    for more, first in enumerate(rng.sample(digits * 2, 20)):
        lines.append(first + "".join(rng.choices(digits, k=more)))
    for line in lines:
        yield {"stdin": line + "\n"}
