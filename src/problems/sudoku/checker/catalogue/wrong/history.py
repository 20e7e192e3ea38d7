"""Wrong checkers whose answer depends on the boards they saw before."""

# The mutable defaults are the mistakes.
# ruff: noqa: B006

from math import prod

from known_classic import *


def failure_sticks(b: Board, bad: Board = []) -> bool:
    """Keeps its list of bad units between calls, so one loss spoils later boards."""
    bad.extend(u for u in _units(b) if not _ok(u))
    return not bad


def good_count_carries_over(b: Board, good: list[bool] = []) -> bool:
    """Keeps counting good units from call to call and expects exactly 27."""
    good.extend(True for u in _units(b) if _ok(u))
    return len(good) == 27


def boxes_from_first_call(b: Board, kept: Board = []) -> bool:
    """Appends boxes to a lasting list but always checks the first nine."""
    if len(kept) < 9:
        kept.extend(_boxes(b))
    return _lines_ok(b) and _all_ok(kept)


def box_sets_stay_full(b: Board, seen: dict[int, set[int]] = {}) -> bool:
    """Never empties its box sets, so boxes pass once an earlier board filled them."""
    if not _lines_ok(b):
        return False
    for i, box in enumerate(_boxes(b)):
        seen.setdefault(i, set()).update(box)
    return all(digits == _FULL for digits in seen.values())


def cached_by_top_row(b: Board, memo: _Memo = {}) -> bool:
    """Remembers each verdict under the board's top row."""
    return _recall(memo, tuple(b[0]), b)


def cached_by_80_cells(b: Board, memo: _Memo = {}) -> bool:
    """Remembers each verdict under all the cells but the last."""
    return _recall(memo, tuple(_flat(b)[:-1]), b)


def cached_by_row_set(b: Board, memo: _Memo = {}) -> bool:
    """Remembers each verdict under the set of rows, whatever their order."""
    return _recall(memo, frozenset(map(tuple, b)), b)


def cached_by_line_contents(b: Board, memo: _Memo = {}) -> bool:
    """Remembers each verdict under the digits of every line, ignoring the boxes."""
    return _recall(memo, tuple(frozenset(u) for u in b + _cols(b)), b)


def cached_by_checksum(b: Board, memo: _Memo = {}) -> bool:
    """Remembers each verdict under a position-weighted sum of the cells."""
    return _recall(memo, sum(i * x for i, x in enumerate(_flat(b), 1)), b)


def units_cached_by_moments(b: Board, memo: _Memo = {}) -> bool:
    """Remembers each unit's verdict under its sum and product."""
    return all(memo.setdefault((sum(u), prod(u)), _ok(u)) for u in _units(b))


def rechecks_changed_rows(b: Board, last: Board = []) -> bool:
    """Rechecks only lines when at most two rows differ from the last winner."""
    near = bool(last) and sum(old != new for old, new in zip(last, b)) <= 2
    good = _lines_ok(b) if near else _wins(b)
    if good:
        last[:] = [row[:] for row in b]
    return good


def refuses_a_repeat(b: Board, visited: set[str] = set()) -> bool:
    """Marks each board as visited and turns it down the second time."""
    fresh = str(b) not in visited
    visited.add(str(b))
    return fresh and _wins(b)


def stale_flag_on_box_fault(b: Board, verdict: list[bool] = [False]) -> bool:
    """Forgets to store the verdict on a box fault, and repeats the previous one."""
    verdict[0] = _lines_ok(b) and (_all_ok(_boxes(b)) or verdict[0])
    return verdict[0]
