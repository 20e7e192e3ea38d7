"""The value of a Roman numeral."""

import random
import re
from collections.abc import Iterator

VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}


def r(numeral: str) -> int:
    total = previous = 0
    for symbol in reversed(numeral):
        value = VALUES[symbol]
        total += -value if value < previous else value
        previous = value
    return total


def valid(numeral: str) -> bool:
    standard = r"M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})"
    return type(numeral) is str and numeral != "" and bool(re.fullmatch(standard, numeral))


def examples() -> list[tuple[str]]:
    return [("XIV",), ("MCMXCVIII",), ("I",), ("CDXLIX",)]


def written(number: int) -> str:
    shapes = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
    numeral = "M" * (number // 1000)
    for place, symbols in ((100, "CDM"), (10, "XLC"), (1, "IVX")):
        numeral += shapes[number // place % 10].translate(str.maketrans("IVX", symbols))
    return numeral


def cases(rng: random.Random) -> Iterator[tuple[str]]:
    """The small numbers, every hundred, the longest numeral, the largest, and a sample."""
    numbers = {*range(1, 100), *range(100, 4000, 100), 444, 999, 3888, 3999}
    numbers.update(rng.sample(range(100, 4000), 500))
    for number in sorted(numbers):
        yield (written(number),)
