"""An example answer, which is right. Remove it before you grade a class."""

from itertools import combinations


def cages(n: int, total: int) -> list[tuple[int, ...]]:
    return [digits for digits in combinations(range(1, 10), n) if sum(digits) == total]
