"""The Levenshtein distance between two words."""

import random
import re
from collections.abc import Iterator
from string import ascii_lowercase


def e(a: str, b: str) -> int:
    # row[j] is the distance from the letters of `a` seen so far to b[:j].
    row = list(range(len(b) + 1))
    for i, old in enumerate(a):
        above, row = row, [i + 1]
        for j, new in enumerate(b):
            row.append(min(above[j + 1] + 1, row[j] + 1, above[j] + (old != new)))
    return row[-1]


def valid(a: str, b: str) -> bool:
    return all(type(word) is str and re.fullmatch(r"[a-z]{0,12}", word) for word in (a, b))


def examples() -> list[tuple[str, str]]:
    return [("birdie", "bridge"), ("", "par"), ("tee", "tee"), ("putt", "up")]


def cases(rng: random.Random) -> Iterator[tuple[str, str]]:
    """All pairs of the shortest words, every pair of lengths, and words a few edits apart."""

    def word(letters: str, length: int) -> str:
        return "".join(rng.choices(letters, k=length))

    short = ["", "a", "b", "aa", "ab", "ba", "aba"]
    for a in short:
        for b in short:
            yield a, b
    yield word(ascii_lowercase[:13], 12), word(ascii_lowercase[13:], 12)
    for first in range(13):
        for second in range(13):
            letters = "".join(rng.sample(ascii_lowercase, rng.choice([2, 3, 5, 26])))
            yield word(letters, first), word(letters, second)
    for length in [*range(3, 13)] * 10:
        a = b = word(ascii_lowercase, length)
        for _ in range(rng.randint(0, 4)):
            at = rng.randint(0, len(b))
            b = b[:at] + word(ascii_lowercase, rng.randint(0, 1)) + b[at + rng.randint(0, 1) :]
        yield a, b[:12]
