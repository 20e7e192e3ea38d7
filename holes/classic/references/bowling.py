"""The score of a game of ten-pin bowling."""

import random
from collections.abc import Iterator


def w(rolls: list[int]) -> int:
    score = at = 0
    for _ in range(10):
        if rolls[at] == 10:
            score += 10 + rolls[at + 1] + rolls[at + 2]
            at += 1
        elif rolls[at] + rolls[at + 1] == 10:
            score += 10 + rolls[at + 2]
            at += 2
        else:
            score += rolls[at] + rolls[at + 1]
            at += 2
    return score


def valid(rolls: list[int]) -> bool:
    """Whether the rolls are exactly one legal game."""
    if type(rolls) is not list or not all(type(pins) is int and 0 <= pins <= 10 for pins in rolls):
        return False
    rest = rolls
    for _ in range(9):
        length = 1 if rest[:1] == [10] else 2
        if sum(rest[:length]) > 10:
            return False
        rest = rest[length:]
    if rest[:1] == [10]:
        return len(rest) == 3 and (rest[1] == 10 or rest[1] + rest[2] <= 10)
    pins = sum(rest[:2])
    return pins <= 10 and len(rest) == (3 if pins == 10 else 2)


def examples() -> list[tuple[list[int]]]:
    return [
        ([10, 7, 3, 4, 2, 0, 0, 0, 10, 5, 1, 10, 10, 8, 1, 9, 1, 6],),
        ([10] * 12,),
        ([0] * 20,),
        ([5] * 21,),
    ]


def game(rng: random.Random, skill: float) -> list[int]:
    """A game in which each roll has at least the chance `skill` of clearing the pins."""

    def roll(standing: int) -> int:
        return standing if rng.random() < skill else rng.randint(0, standing)

    def frame() -> list[int]:
        first = roll(10)
        return [10] if first == 10 else [first, roll(10 - first)]

    rolls = [pins for _ in range(9) for pins in frame()]
    last = frame()
    if sum(last) == 10:
        last = (last + frame() + frame())[:3]
    return rolls + last


def cases(rng: random.Random) -> Iterator[tuple[list[int]]]:
    """Each kind of ending after each kind of frame, and games at every level of skill."""
    endings = [[0, 0], [9, 0], [0, 10, 0], [1, 9, 10], [10, 0, 0], [10, 0, 10], [10, 10, 0]]
    for frame in ([0, 0], [0, 10], [9, 0], [9, 1], [10]):
        for ending in endings:
            yield (frame * 9 + ending,)
    for skill in (0.0, 0.2, 0.5, 0.7):
        for _ in range(75):
            yield (game(rng, skill),)
