"""Right checkers that look as if they should be wrong."""

import re
from functools import reduce
from math import prod
from operator import xor

from known_classic import *


def four_boxes_suffice(b: Board) -> bool:
    """Checks the lines and only the four top-left boxes."""
    return _lines_ok(b) and _all_ok(_box(b, r, c) for r in (0, 3) for c in (0, 3))


def even_boxes_suffice(b: Board) -> bool:
    """Checks the lines and only the corner and centre boxes."""
    return _lines_ok(b) and _all_ok(_boxes(b)[::2])


def two_lines_in_three(b: Board) -> bool:
    """Checks the boxes but skips every third row and every third column."""
    return _all_ok(_boxes(b) + [u for i, u in enumerate(b + _cols(b)) if i % 3])


def distinct_with_two_moments(b: Board) -> bool:
    """Asks for nine different values with the right sum and sum of squares."""
    return _no_repeats(b) and all(sum(u) == 45 and sum(x * x for x in u) == 285 for u in _units(b))


def powers_make_1022(b: Board) -> bool:
    """Adds up powers of two in each unit and expects 1022."""
    return all(sum(2**x for x in u) == 1022 for u in _units(b))


def powers_of_ten(b: Board) -> bool:
    """Adds up powers of ten over row i, column i and box i, each in its own places."""
    totals = (sum(10 ** (10 * k + x) for k, u in enumerate(trio) for x in u) for trio in _trios(b))
    return _in_range(b) and all(total == int("1111111110" * 3) for total in totals)


def trio_intersection(b: Board) -> bool:
    """Intersects row i, column i and box i and expects 1 to 9."""
    return all(set(r) & set(c) & set(x) == _FULL for r, c, x in _trios(b))


def one_big_intersection(b: Board) -> bool:
    """Intersects the digits with all 27 units and counts what survives."""
    return len(_FULL.intersection(*_units(b))) == 9


def empties_the_board(b: Board) -> bool:
    """Appends the columns and boxes to the board, then pops everything off it."""
    b += _cols(b) + _boxes(b)
    while b:
        if not _ok(b.pop()):
            return False
    return True


def sorts_rows_in_place(b: Board) -> bool:
    """Sorts the caller's rows in place after copying the columns and boxes."""
    units = _units(b)
    for unit in units:
        unit.sort()
    return units == [_DIGITS] * 27


def prints_its_verdict(b: Board) -> bool:
    """Prints the number of bad units before answering."""
    bad = sum(not _ok(u) for u in _units(b))
    print("bad units:", bad)
    return bad == 0


def cached_by_joined_text(b: Board, memo: _Memo = {}) -> bool:  # noqa: B006
    """Remembers verdicts under the cells joined with no separator."""
    return _recall(memo, "".join(map(str, _flat(b))), b)


def cached_by_unit_set(b: Board, memo: _Memo = {}) -> bool:  # noqa: B006
    """Remembers each unit's verdict under its set of values."""
    return all(memo.setdefault(frozenset(u), _ok(u)) for u in _units(b))


def product_of_primes(b: Board) -> bool:
    """Maps the digits to primes and compares each unit's product."""
    primes = dict(zip(_DIGITS, (2, 3, 5, 7, 11, 13, 17, 19, 23)))
    return all(prod(primes.get(x, 0) for x in u) == 223092870 for u in _units(b))


def regex_on_units(b: Board) -> bool:
    """Matches each joined unit against a pattern for nine unrepeated digits."""
    return all(re.fullmatch(r"(?!.*(.).*\1)[1-9]{9}", "".join(map(str, u))) for u in _units(b))


def recurses_on_digits(b: Board, digit: int = 9) -> bool:
    """Calls itself once per digit, looking for it in every unit."""
    return digit == 0 or (all(digit in u for u in _units(b)) and recurses_on_digits(b, digit - 1))


def counts_243_tags(b: Board) -> bool:
    """Collects a tag for each digit in each unit and expects 243 of them."""
    return len({(i, x) for i, u in enumerate(_units(b)) for x in u if 0 < x < 10}) == 243


def positive_distinct_45(b: Board) -> bool:
    """Asks for nine different positive values that add up to 45."""
    return all(min(u) > 0 and _distinct(u) and sum(u) == 45 for u in _units(b))


def eight_digits_and_total(b: Board) -> bool:
    """Looks for only 1 to 8 in each unit, plus a sum of 45."""
    return all(sum(u) == 45 and set(u).issuperset(range(1, 9)) for u in _units(b))


def rows_strict_rest_by_size(b: Board) -> bool:
    """Checks the rows properly and the rest only by the size of their sets."""
    return _all_ok(b) and all(len(set(u)) == 9 for u in _cols(b) + _boxes(b))


def only_top_row_strict(b: Board) -> bool:
    """Checks one row properly and chains all the other sets to it."""
    sets = [set(u) for u in _units(b)]
    return sets[1:] == sets[:-1] and sets[0] == _FULL


def nine_never_sought(b: Board) -> bool:
    """Checks the rows properly and looks for only 1 to 8 elsewhere."""
    return _all_ok(b) and all(d in u for u in _cols(b) + _boxes(b) for d in range(1, 9))


def boxes_by_one_sided_total(b: Board) -> bool:
    """Checks the lines, then only that no box's powers of two pass 1022."""
    return _lines_ok(b) and all(sum(1 << x for x in u) <= 1022 for u in _boxes(b))


def removes_until_error(b: Board) -> bool:
    """Removes each digit from a copy of each unit and catches the error."""
    try:
        for unit in map(list, _units(b)):
            for digit in _DIGITS:
                unit.remove(digit)
    except ValueError:
        return False
    return True


def box_pairs_off_line(b: Board) -> bool:
    """Compares box cells only when they differ in both row and column."""
    pairs = [(i, j) for i in range(9) for j in range(i) if i // 3 != j // 3 and i % 3 != j % 3]
    return _lines_ok(b) and all(u[i] != u[j] for u in _boxes(b) for i, j in pairs)


def toggles_bits(b: Board) -> bool:
    """Toggles one bit per cell, trusting nine toggles to light nine bits."""
    return all(reduce(xor, (1 << x for x in u if 0 < x < 10), 0) == 1022 for u in _units(b))
