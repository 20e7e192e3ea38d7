"""Whether three kinds of bracket are balanced."""

import random
from collections.abc import Iterator
from itertools import product

CLOSERS = {"(": ")", "[": "]", "{": "}"}
BRACKETS = "()[]{}"


def b(text: str) -> bool:
    awaited = []
    for bracket in text:
        if bracket in CLOSERS:
            awaited.append(CLOSERS[bracket])
        elif not awaited or awaited.pop() != bracket:
            return False
    return not awaited


def valid(text: str) -> bool:
    return type(text) is str and len(text) <= 40 and set(text) <= set(BRACKETS)


def examples() -> list[tuple[str]]:
    return [("{[()]}()",), ("([)]",), ("",), ("(()",)]


def balanced(rng: random.Random, pairs: int) -> str:
    text = ""
    for _ in range(pairs):
        at, opener = rng.randint(0, len(text)), rng.choice("([{")
        text = text[:at] + opener + CLOSERS[opener] + text[at:]
    return text


def cases(rng: random.Random) -> Iterator[tuple[str]]:
    """All short strings, the deepest, and balanced ones with their near misses."""
    for length in range(4):
        for brackets in product(BRACKETS, repeat=length):
            yield ("".join(brackets),)
    for opener, closer in CLOSERS.items():
        yield (opener * 20 + closer * 20,)
        yield (closer * 20 + opener * 20,)
        yield (opener * 21 + closer * 19,)
        yield ((opener + closer) * 20,)
        for other in CLOSERS:
            yield (opener + other + closer + CLOSERS[other],)
    for pairs in [*range(2, 21)] * 8:
        text = balanced(rng, pairs)
        at = rng.randrange(len(text) - 1)
        yield (text,)
        yield (balanced(rng, pairs),)
        yield (text[:at] + text[at + 1] + text[at] + text[at + 2 :],)
        yield (text[:at] + rng.choice(["", *BRACKETS]) + text[at + 1 :],)
