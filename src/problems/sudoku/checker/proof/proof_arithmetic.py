"""Applies operators to scalars, and puts them in order. Sums of whole numbers are kept as sums."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

from proof_scalars import (
    MOST_STATES,
    SCALARS,
    WHOLE_NUMBERS,
    Total,
    Varying,
    add_up,
    as_total,
    boolean,
    identity,
    kinds,
    lift,
    listed,
    narrowed,
    numbers,
    options,
    truth,
    varying,
    within,
)
from proof_terms import Rank, Unknown, both, node, variable

Operator = Callable[[Any, Any], Any]

# For each comparison, the difference of its sides must be within these bounds.
_DIFFERENCES: dict[Operator, tuple[float, float]] = {
    operator.eq: (0, 0),
    operator.ne: (0, 0),
    operator.lt: (-math.inf, -1),
    operator.le: (-math.inf, 0),
    operator.gt: (1, math.inf),
    operator.ge: (0, math.inf),
}


def power(base: Any, exponent: Any) -> Any:
    if type(base) is type(exponent) is int:
        _modest((base.bit_length() - 1) * exponent)
    return base ** _modest(exponent)


def shift(value: Any, places: Any) -> Any:
    return value << _modest(places)


def times(one: Any, other: Any) -> Any:
    return (
        one * _modest(other)
        if type(one) is str
        else _modest(one) * other
        if type(other) is str
        else one * other
    )


def factorial(number: Any) -> int:
    return math.factorial(_modest(number))


def _modest(count: Any) -> Any:
    if isinstance(count, int) and count > 4096:
        raise Unknown("could make a huge number or string")
    return count


def _whole_kind(function: Operator, one: Any, other: Any) -> type | None:
    """Return the type of the result, if both operands are whole numbers and it never varies."""
    ones, others = kinds(one), kinds(other)
    if not WHOLE_NUMBERS.issuperset(ones | others):
        return None
    results = {_result_kind(function, a, b) for a in ones for b in others}
    return results.pop() if len(results) == 1 else None


@functools.cache
def _result_kind(function: Operator, one: type, other: type) -> type | None:
    try:
        result = function(one(1), other(1))
    except TypeError:
        return None
    # The sum of two of numpy's truth values is no number.
    is_number = function in _DIFFERENCES or type(result)(2) == 2
    return type(result) if is_number and type(result) in WHOLE_NUMBERS else None


def _is_modest(value: Any) -> bool:
    own = (
        value.options.distinct if type(value) is Varying else [0 if type(value) is Total else value]
    )
    return bool(-(1 << 48) < min(own) and max(own) < 1 << 48)


def operate(function: Operator, one: Any, other: Any) -> Any:
    if type(one) in SCALARS and type(other) in SCALARS:
        return lift(function, one, other)
    one, other = narrowed(one), narrowed(other)
    has_total = type(one) is Total or type(other) is Total
    if function is operator.add or function is operator.sub:
        is_spread = (
            has_total or type(one) is type(other) is Varying and one.variable is not other.variable
        )
        kind = is_spread and _whole_kind(function, one, other)
        if kind and _is_modest(one) and _is_modest(other):
            return add_up(kind, [(one, 1), (other, 1 if function is operator.add else -1)])
    elif has_total:
        if function in _DIFFERENCES:
            one, other = (
                int(it) if type(it) is float and it.is_integer() else it for it in (one, other)
            )
        kind = _whole_kind(function, one, other)
        if kind and _is_modest(one) and _is_modest(other):
            if function in _DIFFERENCES:
                holds = within(add_up(int, [(one, 1), (other, -1)]), *_DIFFERENCES[function])
                return boolean(-holds if function is operator.ne else holds, kind)
            if function is times and (type(one) in SCALARS or type(other) in SCALARS):
                return add_up(
                    kind, [(one, int(other)) if type(one) is Total else (other, int(one))]
                )
            if function is operator.mod and type(other) in SCALARS and 1 < other < MOST_STATES:
                remainder = node("remainder", one.term(0), int(other))
                return Varying(variable(remainder, int(other)), numbers(kind, 0, int(other) - 1))
    return lift(function, one, other)


def holds(function: Operator, one: Any, other: Any) -> int:
    return truth(operate(function, one, other))


def count(conditions: Sequence[int]) -> Any:
    return add_up(int, [(boolean(condition), 1) for condition in conditions])


def possible(values: Sequence[Any]) -> list[Any]:
    """List the values that these scalars can have. No two may be equal and yet differ."""
    lists = {it.options if type(it) is Varying else identity(it): it for it in map(listed, values)}
    every = [
        own
        for it in lists.values()
        for own in (it.options.distinct if type(it) is Varying else [it])
    ]
    found = options(every).distinct if every else []
    if len(set(found)) < len(found) or any(it != it for it in found):
        raise Unknown("mixes equal values of different types")
    return found


def ranked(items: Sequence[tuple[int, Any]], ranks: Sequence[int], descending: bool) -> list[Any]:
    """Return the values at these places once the scalars whose guards hold are sorted."""
    try:
        # Each value is compared with itself too, as Python would if two items had it.
        values = sorted(possible([value for _, value in items]) * 2, reverse=descending)[::2]
    except TypeError:
        raise Unknown("sorts values that have no order") from None
    if len(values) < 2:
        return values * len(ranks)
    is_before = operator.ge if descending else operator.le
    counts = [
        count([both(guard, holds(is_before, it, value)) for guard, it in items])
        for value in values[:-1]
    ]

    def at(rank: int) -> Any:
        order = Rank(len(values), lambda state: within(counts[state], rank + 1, math.inf))
        return varying(order, options(values))

    return list(map(at, ranks))


def unknown_count(most: int, serial: int) -> Total:
    """Return a number from 0 to `most`, of which nothing else is known."""
    return as_total(
        Varying(variable(node("unknown", most, serial), most + 1), numbers(int, 0, most))
    )
