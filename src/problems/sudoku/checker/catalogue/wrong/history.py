"""Wrong checkers whose answer depends on the boards they saw before."""

from collections.abc import Iterable
from math import prod

Board = list[list[int]]
_Memo = dict[object, bool]
_FULL = set(range(1, 10))


def _flat(b: Board) -> list[int]:
    return [x for row in b for x in row]


def _cols(b: Board) -> Board:
    return [list(col) for col in zip(*b)]


def _box(b: Board, top: int, left: int) -> list[int]:
    return [x for row in b[top : top + 3] for x in row[left : left + 3]]


def _boxes(b: Board) -> Board:
    return [_box(b, top, left) for top in (0, 3, 6) for left in (0, 3, 6)]


def _units(b: Board) -> Board:
    return b + _cols(b) + _boxes(b)


def _ok(unit: list[int]) -> bool:
    return set(unit) == _FULL


def _all_ok(units: Iterable[list[int]]) -> bool:
    return all(map(_ok, units))


def _lines_ok(b: Board) -> bool:
    return _all_ok(b) and _all_ok(_cols(b))


def _wins(b: Board) -> bool:
    return _all_ok(_units(b))


def _recall(memo: _Memo, key: object, b: Board) -> bool:
    if key not in memo:
        memo[key] = _wins(b)
    return memo[key]


def failure_sticks(b: Board, bad: Board = []) -> bool:  # noqa: B006
    """Keeps its list of bad units between calls, so one loss spoils later boards."""
    bad.extend(u for u in _units(b) if not _ok(u))
    return not bad


def good_count_carries_over(b: Board, good: list[bool] = []) -> bool:  # noqa: B006
    """Keeps counting good units from call to call and expects exactly 27."""
    good.extend(True for u in _units(b) if _ok(u))
    return len(good) == 27


def boxes_from_first_call(b: Board, kept: Board = []) -> bool:  # noqa: B006
    """Appends boxes to a lasting list but always checks the first nine."""
    if len(kept) < 9:
        kept.extend(_boxes(b))
    return _lines_ok(b) and _all_ok(kept)


def box_sets_stay_full(b: Board, seen: dict[int, set[int]] = {}) -> bool:  # noqa: B006
    """Never empties its box sets, so boxes pass once an earlier board filled them."""
    if not _lines_ok(b):
        return False
    for i, box in enumerate(_boxes(b)):
        seen.setdefault(i, set()).update(box)
    return all(digits == _FULL for digits in seen.values())


def cached_by_top_row(b: Board, memo: _Memo = {}) -> bool:  # noqa: B006
    """Remembers each verdict under the board's top row."""
    return _recall(memo, tuple(b[0]), b)


def cached_by_80_cells(b: Board, memo: _Memo = {}) -> bool:  # noqa: B006
    """Remembers each verdict under all the cells but the last."""
    return _recall(memo, tuple(_flat(b)[:-1]), b)


def cached_by_row_set(b: Board, memo: _Memo = {}) -> bool:  # noqa: B006
    """Remembers each verdict under the set of rows, whatever their order."""
    return _recall(memo, frozenset(map(tuple, b)), b)


def cached_by_line_contents(b: Board, memo: _Memo = {}) -> bool:  # noqa: B006
    """Remembers each verdict under the digits of every line, ignoring the boxes."""
    return _recall(memo, tuple(frozenset(u) for u in b + _cols(b)), b)


def cached_by_checksum(b: Board, memo: _Memo = {}) -> bool:  # noqa: B006
    """Remembers each verdict under a position-weighted sum of the cells."""
    return _recall(memo, sum(i * x for i, x in enumerate(_flat(b), 1)), b)


def units_cached_by_moments(b: Board, memo: _Memo = {}) -> bool:  # noqa: B006
    """Remembers each unit's verdict under its sum and product."""
    return all(memo.setdefault((sum(u), prod(u)), _ok(u)) for u in _units(b))


def rechecks_changed_rows(b: Board, last: Board = []) -> bool:  # noqa: B006
    """Rechecks only lines when at most two rows differ from the last winner."""
    near = bool(last) and sum(old != new for old, new in zip(last, b)) <= 2
    good = _lines_ok(b) if near else _wins(b)
    if good:
        last[:] = [row[:] for row in b]
    return good


def refuses_a_repeat(b: Board, visited: set[str] = set()) -> bool:  # noqa: B006
    """Marks each board as visited and turns it down the second time."""
    fresh = str(b) not in visited
    visited.add(str(b))
    return fresh and _wins(b)


def stale_flag_on_box_fault(b: Board, verdict: list[bool] = [False]) -> bool:  # noqa: B006
    """Forgets to store the verdict on a box fault, and repeats the previous one."""
    if not _lines_ok(b):
        verdict[0] = False
    elif _all_ok(_boxes(b)):
        verdict[0] = True
    return verdict[0]
