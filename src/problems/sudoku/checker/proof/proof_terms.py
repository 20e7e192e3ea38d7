"""Builds the terms of a formula over a board's cells, as `sudoku/proof/formula.rs` reads them.

A term is a node's number. A condition is a term that is 0 or 1, and its negative is its negation.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

TRUE, FALSE = 1, -1
# A conjunction with more members than this is not copied into another.
MOST_FLATTENED = 40


class Unknown(BaseException):
    """The code does something whose meaning is not known here. This says what, after "it"."""


class Budget:
    """A translation has this many steps left. Until one starts, they serve the imports."""

    left = 1000


def spend(steps: int) -> None:
    Budget.left -= steps
    if Budget.left < 0:
        raise Unknown("takes more steps than a proof may")


NODES: list[tuple[Any, ...]] = [("constant", 0), ("constant", 1)]
TABLES: dict[tuple[int, ...], int] = {}
_NUMBERS: dict[tuple[Any, ...], int] = {}
# Each of these conditions says that a variable is in one of the states whose bits are set.
AMONG: dict[int, tuple[Variable, int]] = {}


def node(*parts: Any) -> int:
    number = _NUMBERS.get(parts)
    if number is None:
        spend(3)
        number = _NUMBERS[parts] = len(NODES)
        NODES.append(parts)
    return number


def table(entries: Iterable[int]) -> int:
    return TABLES.setdefault(tuple(entries), len(TABLES))


def members(condition: int) -> tuple[int, ...]:
    """Return the conditions of which this is the conjunction, or none if it is no conjunction."""
    parts = NODES[condition] if condition > 0 else ("",)
    return parts[1] if parts[0] == "all" else ()


def every(conditions: Iterable[int]) -> int:
    found: set[int] = set()
    for condition in conditions:
        if condition == FALSE:
            return FALSE
        inner = members(condition)
        if 0 < len(inner) <= MOST_FLATTENED:
            found.update(inner)
        elif condition != TRUE:
            found.add(condition)
    if len(found) < 2:
        return found.pop() if found else TRUE
    spend(len(found) // 2)
    masks: dict[Variable, int] = {}
    others = []
    for condition in found:
        if condition in AMONG:
            variable, mask = AMONG[condition]
            masks[variable] = masks.get(variable, mask) & mask
        elif -condition in found:
            return FALSE
        else:
            others.append(condition)
    others += [variable.among(mask) for variable, mask in masks.items()]
    if FALSE in others:
        return FALSE
    return others[0] if len(others) == 1 else node("all", tuple(sorted(others)))


def some(conditions: Iterable[int]) -> int:
    return -every([-condition for condition in conditions])


def both(one: int, other: int) -> int:
    return other if one == TRUE else one if other == TRUE else every((one, other))


def pick(test: int, then: int, otherwise: int) -> int:
    """Return the condition that is `then` where the test holds, and `otherwise` elsewhere."""
    if then == otherwise:
        return then
    if abs(then) == TRUE:
        return -both(-test, -otherwise) if then == TRUE else both(-test, otherwise)
    if abs(otherwise) == TRUE:
        return pick(-test, otherwise, then)
    return every((-both(test, -then), -both(-test, -otherwise)))


class Variable:
    """A variable is a term whose value is one of a few states, which are numbered from 0."""

    __slots__ = ("conditions", "size", "term")

    def __init__(self, term: int, size: int) -> None:
        self.term, self.size = term, size
        self.conditions: dict[int, int] = {0: FALSE, (1 << size) - 1: TRUE}

    def among(self, mask: int) -> int:
        """Return the condition that it is in one of the states whose bits are set."""
        if mask not in self.conditions:
            opposite = (1 << self.size) - 1 - mask
            condition = self.make_condition(opposite if mask & 1 else mask)
            self.conditions[mask] = -condition if mask & 1 else condition
            self.conditions[opposite] = -self.conditions[mask]
        return self.conditions[mask]

    def make_condition(self, mask: int) -> int:
        if self.size == 2:
            return self.term
        condition = self.mapped([bit == "1" for bit in f"{mask:0{self.size}b}"[::-1]])
        AMONG[condition] = (self, mask)
        AMONG[-condition] = (self, (1 << self.size) - 1 - mask)
        return condition

    def mapped(self, results: Sequence[int]) -> int:
        """Return the term that has one of these results in each state."""
        spend(self.size // 10)
        if all(state == result for state, result in enumerate(results)):
            return self.term
        return node("map", self.term, table(map(int, results)))


class Rank(Variable):
    """A rank is a variable that is known by a condition for being at most each state."""

    __slots__ = ("at_most",)

    def __init__(self, size: int, at_most: Callable[[int], int]) -> None:
        self.at_most = [*map(at_most, range(size - 1)), TRUE, FALSE]
        above = tuple(-condition for condition in self.at_most[:-2])
        super().__init__(node("sum", above), size)

    def make_condition(self, mask: int) -> int:
        starts = [state for state in range(self.size) if (mask & ~(mask << 1)) >> state & 1]
        ends = [state for state in range(self.size) if (mask & ~(mask >> 1)) >> state & 1]
        return some(both(-self.at_most[a - 1], self.at_most[b]) for a, b in zip(starts, ends))


class Choice(Variable):
    """A choice is a variable that is known by a condition for being in any set of states."""

    __slots__ = ("is_among",)

    def __init__(self, term: int, size: int, is_among: Callable[[int], int]) -> None:
        super().__init__(term, size)
        self.is_among = is_among

    def make_condition(self, mask: int) -> int:
        return self.is_among(mask)


_VARIABLES: dict[tuple[int, int], Variable] = {}


def variable(term: int, size: int) -> Variable:
    if (term, size) not in _VARIABLES:
        _VARIABLES[term, size] = Variable(term, size)
    return _VARIABLES[term, size]


def export(accepts: int, failures: list[int]) -> dict[str, object]:
    """Return the formula with only the nodes and tables that these conditions need."""
    operands = {"map": 1, "pair": 2, "choose": 3, "within": 1, "remainder": 1}
    needed = {abs(term) for term in (accepts, *failures)}
    for number in range(len(NODES) - 1, TRUE, -1):
        if number in needed:
            kind, *parts = NODES[number]
            needed.update(
                map(abs, parts[0] if kind in ("all", "sum") else parts[: operands.get(kind, 0)])
            )
    order = sorted(needed | {TRUE})
    numbers = {sign * old: sign * new for new, old in enumerate(order, 1) for sign in (1, -1)}
    nodes: list[object] = []
    tables: dict[int, int] = {}
    for number in order[1:]:
        kind, *parts = NODES[number]
        if kind in ("all", "sum"):
            parts = [[numbers[term] for term in parts[0]]]
        elif kind in ("map", "pair"):
            parts[-1] = tables.setdefault(parts[-1], len(tables))
        for at in range(operands.get(kind, 0)):
            parts[at] = numbers[parts[at]]
        nodes.append({kind: parts if len(parts) > 1 else parts[0]})
    entries = list(TABLES)
    return {
        "nodes": nodes,
        "tables": [entries[number] for number in tables],
        "accepts": numbers[accepts],
        "failures": [numbers[failure] for failure in failures],
    }
