"""Grids of every width and height, from empty to full."""

import random
from collections.abc import Iterator


def cases(rng: random.Random) -> Iterator[dict[str, str]]:
    def grid(width: int, height: int, share: float) -> dict[str, str]:
        rows = [rng.choices("#.", [share, 1 - share], k=width) for _ in range(height)]
        return {"stdin": "".join("".join(row) + "\n" for row in rows)}

    yield grid(1, 1, 0)
    yield grid(4, 3, 0)
    for width, height in ((1, 1), (1, 3), (3, 1), (2, 2), (12, 12)):
        yield grid(width, height, 1)
    yield {"stdin": "###\n#.#\n###\n"}
    yield grid(1, 12, 0.7)
    yield grid(12, 1, 0.7)
    for share in (0.2, 0.35, 0.5, 0.7):
        yield grid(12, 12, share)
    for width, height in zip(range(2, 13), rng.sample(range(2, 13), 11)):
        yield grid(width, height, 0.4)
    for _ in range(7):
        yield grid(rng.randint(3, 12), rng.randint(3, 12), rng.uniform(0.2, 0.7))
