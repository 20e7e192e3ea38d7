"""The helpers that the catalogues of the classic 9x9 checker share."""

from collections.abc import Iterable

__all__ = ["Board", "_DIGITS", "_FULL", "_flat", "_cols", "_box", "_boxes", "_units", "_trios"]
__all__ += ["_ok", "_all_ok", "_lines_ok", "_wins", "_distinct", "_no_repeats", "_in_range"]
__all__ += ["_Memo", "_recall"]

Board = list[list[int]]
_Memo = dict[object, bool]
_DIGITS = list(range(1, 10))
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


def _trios(b: Board) -> list[tuple[list[int], list[int], list[int]]]:
    return list(zip(b, _cols(b), _boxes(b)))


def _ok(unit: list[int]) -> bool:
    return set(unit) == _FULL


def _all_ok(units: Iterable[list[int]]) -> bool:
    return all(map(_ok, units))


def _lines_ok(b: Board) -> bool:
    return _all_ok(b) and _all_ok(_cols(b))


def _wins(b: Board) -> bool:
    return _all_ok(_units(b))


def _distinct(cells: list[int]) -> bool:
    return len(set(cells)) == len(cells)


def _no_repeats(b: Board) -> bool:
    return all(map(_distinct, _units(b)))


def _in_range(b: Board) -> bool:
    return all(1 <= x <= 9 for row in b for x in row)


def _recall(memo: _Memo, key: object, b: Board) -> bool:
    return memo.setdefault(key, _wins(b))
