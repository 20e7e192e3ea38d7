"""Every shift with every letter, and every other printable character."""

import random
from collections.abc import Iterator
from string import ascii_letters, digits, punctuation


def cases(rng: random.Random) -> Iterator[dict[str, str]]:
    def run(shift: int, characters: str) -> dict[str, str]:
        message = "".join(rng.sample(characters, len(characters))).strip()
        return {"stdin": f"{shift}\n{message}\n"}

    others = digits + punctuation
    for shift in range(26):
        yield run(shift, ascii_letters + "".join(rng.choices(others + " " * 20, k=shift % 9)))
    for shift in (rng.randint(1, 12), rng.randint(13, 25)):
        yield run(shift, others + " " * 4)
    yield run(rng.randint(1, 25), "".join(rng.choices(ascii_letters + others, k=60)))
    yield run(rng.randint(1, 25), rng.choice(ascii_letters))
    yield run(rng.randint(1, 25), rng.choice(others))
    yield {"stdin": f"{rng.randint(1, 25)}\n{'   '.join(rng.sample(ascii_letters, 3))}\n"}
