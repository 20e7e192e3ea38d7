"""Words of every length, and some with repeated letters."""

import random
from collections.abc import Iterator
from string import ascii_lowercase


def cases(rng: random.Random) -> Iterator[dict[str, str]]:
    words = ["".join(rng.choices(ascii_lowercase, k=length)) for length in range(1, 21)]
    shuffled = "".join(rng.sample(ascii_lowercase, 26))
    words += [shuffled[:13], shuffled[13:], shuffled[0] * 20, shuffled[:2] * 4]
    for word in words:
        yield {"stdin": word + "\n"}
