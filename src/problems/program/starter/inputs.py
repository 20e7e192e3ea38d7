"""The inputs to try, besides those in cases/change/."""

import random
from collections.abc import Iterator


def cases(rng: random.Random) -> Iterator[dict[str, str]]:
    for cents in [0, 1, 5, 10, 25, 99, *rng.sample(range(2, 500), 30)]:
        yield {"stdin": f"{cents}\n"}
