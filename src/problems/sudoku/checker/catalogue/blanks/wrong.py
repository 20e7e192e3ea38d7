"""Wrong checkers of partly filled boards."""

from known_boards import *


def _digits(b: Board, unit: Unit) -> list[int]:
    return [x for x in _read(b, unit) if x]


def _in_range(b: Board) -> bool:
    return all(0 <= x <= _SIZE for row in b for x in row)


def _sound(b: Board, units: list[Unit] = _UNITS) -> bool:
    return _in_range(b) and all(len(set(d := _digits(b, unit))) == len(d) for unit in units)


def wants_a_full_board(b: Board) -> bool:
    """Rejects every blank."""
    return _sound(b) and all(map(all, b))


def takes_two_blanks_for_a_clash(b: Board) -> bool:
    """Treats 0 as one more digit."""
    return _in_range(b) and all(len(set(_read(b, unit))) == _SIZE for unit in _UNITS)


def checks_only_full_units(b: Board) -> bool:
    """Passes over every unit that has a blank."""
    return _sound(b, [unit for unit in _UNITS if all(_read(b, unit))])


def stops_at_a_blank(b: Board) -> bool:
    """Leaves a unit at its first blank."""
    return _sound(b, [unit[: [*_read(b, unit), 0].index(0)] for unit in _UNITS])


def counts_on_a_blank(b: Board) -> bool:
    """Takes one from the size of each unit's set, as if it always had a blank."""
    return _in_range(b) and all(len(set(_read(b, u))) - 1 == len(_digits(b, u)) for u in _UNITS)


def forgets_the_boxes(b: Board) -> bool:
    """Never checks the boxes."""
    return _sound(b, _ROWS + _COLUMNS + _DIAGONALS)


def forgets_the_diagonals(b: Board) -> bool:
    """Never checks the diagonals. [diagonal]"""
    return _sound(b, _ROWS + _COLUMNS + _BOXES)


def skips_the_last_row(b: Board) -> bool:
    """Leaves out one row, which the other units imply only on a full board."""
    return _sound(b, [unit for unit in _UNITS if unit != _ROWS[-1]])


def skips_the_last_digit(b: Board) -> bool:
    """Counts every digit but the highest."""
    return _in_range(b) and all(_read(b, u).count(x) < 2 for u in _UNITS for x in _DIGITS[:-1])


def looks_for_exactly_two(b: Board) -> bool:
    """Misses a digit that stands three times."""
    return _in_range(b) and all(_read(b, u).count(x) != 2 for u in _UNITS for x in _DIGITS)


def compares_neighbours(b: Board) -> bool:
    """Finds a repeat only where no other digit stands between the two."""
    lines = (_digits(b, unit) for unit in _UNITS)
    return _in_range(b) and all(x != y for line in lines for x, y in zip(line, line[1:]))


def wants_room_in_every_blank(b: Board) -> bool:
    """Also rejects a board that has no clash but cannot be finished."""
    for cell in [(r, c) for r, c in _CELLS if not b[r][c]][:3]:
        if {x for unit in _UNITS if cell in unit for x in _read(b, unit)}.issuperset(_DIGITS):
            return False
    return _sound(b)


def wants_a_digit(b: Board) -> bool:
    """Rejects the empty board."""
    return _sound(b) and any(map(any, b))


def takes_any_value(b: Board) -> bool:
    """Never checks the range. [integers]"""
    return all(len(set(d := _digits(b, unit))) == len(d) for unit in _UNITS)
