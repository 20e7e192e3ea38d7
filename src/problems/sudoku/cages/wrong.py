"""Wrong answers that list a cage's digits."""

from collections.abc import Iterator
from itertools import islice, permutations

from known_boards import _SIZE

# Some mistakes would list millions of sets. No right answer is this long.
_MOST = 600


def _walk(n: int, total: int, low: int, high: int, gap: int) -> Iterator[list[int]]:
    spread = gap * n * (n - 1) // 2
    if not n * low + spread <= total <= n * high - spread:
        return
    if n == 0:
        yield []
        return
    for digit in range(low, high + 1):
        for rest in _walk(n - 1, total - digit, digit + gap, high, gap):
            yield [digit, *rest]


def _ways(n: int, total: int, low: int = 1, high: int = _SIZE, gap: int = 1) -> list[list[int]]:
    """List the rising runs of digits from low to high, each at least `gap` above the one before."""
    return list(islice(_walk(n, total, low, high, gap), _MOST))


def largest_digit_left_out(n: int, total: int) -> object:
    """Stops its range of digits one short."""
    return _ways(n, total, high=_SIZE - 1)


def zero_is_a_digit(n: int, total: int) -> object:
    """Starts its range of digits at 0."""
    return _ways(n, total, low=0)


def last_digit_unbounded(n: int, total: int) -> object:
    """Works out the last digit by subtraction and lets it be too large."""
    return [way for way in _ways(n, total, high=_SIZE + 2) if max(way[:-1], default=0) <= _SIZE]


def digits_may_repeat(n: int, total: int) -> object:
    """Lets a digit appear more than once."""
    return _ways(n, total, gap=0)


def neighbours_skipped(n: int, total: int) -> object:
    """Adds 1 twice when it recurses, so never uses two consecutive digits."""
    return _ways(n, total, gap=2)


def every_order(n: int, total: int) -> object:
    """Lists each set once for every order of its digits."""
    return list(islice((p for way in _ways(n, total) for p in permutations(way)), _MOST))


def first_set_only(n: int, total: int) -> object:
    """Stops at the first set that it finds."""
    return _ways(n, total)[:1]


def any_number_of_digits(n: int, total: int) -> object:
    """Accepts a set as soon as it reaches the total, even with too few digits."""
    return [way for count in range(1, n + 1) for way in _ways(count, total)]


def total_itself_excluded(n: int, total: int) -> object:
    """Tries only digits below the total, so misses the cage of one cell."""
    return _ways(n, total, high=min(_SIZE, total - 1))


def largest_total_refused(n: int, total: int) -> object:
    """Rules out the largest possible total along with the impossible ones."""
    return [] if total >= sum(range(_SIZE - n + 1, _SIZE + 1)) else _ways(n, total)


def smallest_total_refused(n: int, total: int) -> object:
    """Rules out the smallest possible total along with the impossible ones."""
    return [] if total <= n * (n + 1) // 2 else _ways(n, total)


def keeps_the_working_list(n: int, total: int) -> object:
    """Stores its working list without copying it, so every set ends up empty."""
    return [[] for _ in _ways(n, total)]


def raises_when_empty(n: int, total: int) -> object:
    """Raises where it should return no sets."""
    if ways := _ways(n, total):
        return ways
    raise ValueError("no such cage")


def nine_digits_assumed(n: int, total: int) -> object:
    """Uses the digits 1 to 9 whatever the size of the board. [six]"""
    return _ways(n, total, high=9)
