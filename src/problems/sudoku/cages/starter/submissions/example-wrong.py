"""An example answer, which never uses a 9. Remove it before you grade a class."""

from itertools import combinations


def cages(n: int, total: int) -> list[tuple[int, ...]]:
    return [digits for digits in combinations(range(1, 9), n) if sum(digits) == total]
