"""Right answers that list a cage's digits. The first is the known-good answer."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from known_boards import _SIZE


def filter_combinations(n: int, total: int) -> list[tuple[int, ...]]:
    """Keeps the combinations that have the right sum."""
    return [way for way in combinations(range(1, _SIZE + 1), n) if sum(way) == total]


def _descending(n: int, total: int, top: int) -> Iterator[list[int]]:
    if n == 0 and total == 0:
        yield []
    elif n > 0 and total <= n * top:
        for digit in range(min(top, total), n - 1, -1):
            for rest in _descending(n - 1, total - digit, digit - 1):
                yield [digit, *rest]


def largest_first(n: int, total: int) -> Iterator[list[int]]:
    """Yields lists in descending order, by recursion."""
    yield from _descending(n, total, _SIZE)


@cache
def _table() -> dict[tuple[int, int], set[frozenset[int]]]:
    table: dict[tuple[int, int], set[frozenset[int]]] = {}
    for mask in range(1 << _SIZE):
        digits = frozenset(bit + 1 for bit in range(_SIZE) if mask >> bit & 1)
        table.setdefault((len(digits), sum(digits)), set()).add(digits)
    return table


def table_of_subsets(n: int, total: int) -> set[frozenset[int]]:
    """Files every subset by its size and sum, and returns a set of frozensets."""
    return set(_table().get((n, total), ()))


def last_digit_by_subtraction(n: int, total: int) -> tuple[set[int], ...]:
    """Chooses all but the largest digit and works that one out; returns a tuple of sets."""
    ways = ((start, total - sum(start)) for start in combinations(range(1, _SIZE), n - 1))
    return tuple({*start, last} for start, last in ways if max(start, default=0) < last <= _SIZE)
