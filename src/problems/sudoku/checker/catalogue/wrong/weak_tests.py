"""Wrong checkers that put every unit through a test that is too easy."""

from functools import reduce
from math import prod
from operator import mul, xor

from known_classic import *


def totals_45(b: Board) -> bool:
    """Asks only that every row, column and box adds up to 45."""
    return all(sum(u) == 45 for u in _units(b))


def factorial_product(b: Board) -> bool:
    """Asks only that every unit multiplies to nine factorial."""
    return all(prod(u) == 362880 for u in _units(b))


def total_and_product(b: Board) -> bool:
    """Compares the sum and the product of every unit with those of 1 to 9."""
    return all(sum(u) == 45 and prod(u) == 362880 for u in _units(b))


def mean_and_variance(b: Board) -> bool:
    """Compares the sum and the sum of squares of every unit."""
    return all(sum(u) == 45 and sum(x * x for x in u) == 285 for u in _units(b))


def total_and_cubes(b: Board) -> bool:
    """Compares the sum, the sum of cubes and the extremes of every unit."""
    summaries = ((sum(u), sum(x**3 for x in u), min(u), max(u)) for u in _units(b))
    return all(summary == (45, 2025, 1, 9) for summary in summaries)


def total_and_xor(b: Board) -> bool:
    """Compares the sum and the xor of every unit."""
    return all(sum(u) == 45 and reduce(xor, u) == 1 for u in _units(b))


def sorted_ends_make_ten(b: Board) -> bool:
    """Sorts each unit and asks that it runs from 1 and its ends pair up to 10."""
    units = map(sorted, _units(b))
    return all(s[0] == 1 and all(s[i] + s[~i] == 10 for i in range(5)) for s in units)


def odd_counts_and_total(b: Board) -> bool:
    """Asks for a sum of 45 and that no digit appears an even number of times."""
    return all(sum(u) == 45 and all(u.count(x) % 2 for x in u) for u in _units(b))


def no_gaps_from_one(b: Board) -> bool:
    """Asks that each sorted unit starts at 1 and never climbs by more than one."""
    return all(set(u) == set(range(1, len(set(u)) + 1)) for u in _units(b))


def same_as_top_row(b: Board) -> bool:
    """Compares every sorted unit with the sorted top row, which must total 45."""
    return sum(b[0]) == 45 and all(sorted(u) == sorted(b[0]) for u in _units(b))


def looks_for_one_to_eight(b: Board) -> bool:
    """Looks for the digits 1 to 8 in every unit but never for the 9."""
    return all(d in u for u in _units(b) for d in range(1, 9))


def odd_and_even_totals(b: Board) -> bool:
    """Wants odd cells totalling 25, even cells 20 and at least seven values per unit."""
    odd_totals = {sum(x for x in u if x % 2) for u in _units(b)}
    return odd_totals == {25} and all(sum(u) == 45 and len(set(u)) > 6 for u in _units(b))


def weighted_sorted_total(b: Board) -> bool:
    """Weights each sorted unit by 1 to 9 and compares that total and the plain sum."""
    return totals_45(b) and all(sum(map(mul, _DIGITS, sorted(u))) == 285 for u in _units(b))
