"""Wrong checkers that fail only when a cell lies outside 1 to 9."""

from math import prod

from known_classic import *


def nine_different(b: Board) -> bool:
    """Asks only for nine different values in every unit."""
    return _no_repeats(b)


def set_adds_to_45(b: Board) -> bool:
    """Adds up the different values of each unit and expects 45. [settled]"""
    return all(sum(set(u)) == 45 for u in _units(b))


def no_upper_limit(b: Board) -> bool:
    """Rejects repeats and anything below 1, but sets no upper limit. [settled]"""
    return _no_repeats(b) and min(_flat(b)) >= 1


def zero_allowed(b: Board) -> bool:
    """Rejects repeats and anything outside 0 to 9, so lets a blank through."""
    return _no_repeats(b) and all(0 <= x <= 9 for x in _flat(b))


def nine_in_a_run(b: Board) -> bool:
    """Accepts any run of nine consecutive numbers."""
    return all(_distinct(u) and max(u) - min(u) == 8 for u in _units(b))


def different_with_product(b: Board) -> bool:
    """Asks for nine different values up to 9 whose product is nine factorial. [settled]"""
    return _no_repeats(b) and all(max(u) == 9 and prod(u) == 362880 for u in _units(b))


def tally_wraps_round(b: Board) -> bool:
    """Ticks digits off in a list, where a negative value wraps round to the end. [settled]"""
    for unit in _units(b):
        seen = [False] * 10
        for x in unit:
            if x > 9 or x == 0:
                return False
            seen[x] = True
        if not all(seen[1:]):
            return False
    return True


def shift_by_negative(b: Board) -> bool:
    """Shifts a bit by each cell, which raises an error on a negative value. [settled]"""
    return all(sum(1 << x for x in u) == 1022 for u in _units(b))


def digits_in_text(b: Board) -> bool:
    """Looks for each digit in the printed unit, so 19 counts as both 1 and 9. [settled]"""
    return all(d in text for text in map(str, _units(b)) for d in "123456789")


def joined_characters(b: Board) -> bool:
    """Rejects repeats, then compares the set of characters in each joined unit. [settled]"""
    return _no_repeats(b) and all(set("".join(map(str, u))) == set("123456789") for u in _units(b))


def range_test_misses_corner(b: Board) -> bool:
    """Rejects repeats, but checks the range of only the first 80 cells."""
    return _no_repeats(b) and _FULL.issuperset(_flat(b)[:80])


def range_test_on_text(b: Board) -> bool:
    """Compares cells as text with "1" and "9", so 10 to 89 look like digits. [settled]"""
    return _no_repeats(b) and all("1" <= str(x) <= "9" for x in _flat(b))


def shift_count_masked(b: Board) -> bool:
    """Masks the shift count to five bits, so 33 stands in for 1. [settled]"""
    return all(sum(1 << (x & 31) for x in u) == 1022 for u in _units(b))


def different_with_grand_total(b: Board) -> bool:
    """Rejects repeats and blanks, and expects the whole board to total 405. [settled]"""
    return _no_repeats(b) and all(_flat(b)) and sum(_flat(b)) == 405


def range_of_extreme_rows(b: Board) -> bool:
    """Checks the range of only the rows that sort first and last. [settled]"""
    return _no_repeats(b) and _FULL.issuperset(min(b) + max(b))


def seven_digits_and_total(b: Board) -> bool:
    """Looks for the digits 1 to 7 and trusts the sum for the other two. [settled]"""
    return all(sum(u) == 45 and set(u).issuperset(range(1, 8)) for u in _units(b))
