"""Holds numbers, truth values and short strings that depend on the board.

Python's own operators are applied to each value that is possible, so their meaning is exact.
"""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from proof_paths import STATES, Dead, decided, fail, fail_if
from proof_terms import (
    FALSE,
    TRUE,
    Choice,
    Unknown,
    Variable,
    every,
    node,
    pick,
    spend,
    table,
    variable,
)

# Values of these types cannot change. numpy's are added when it is imported.
SCALARS: set[type] = {int, bool, float, str, type(None), range}
WHOLE_NUMBERS: set[type] = {int, bool}
LARGEST_SUM = 1 << 60
MOST_STATES = 20_000


class Raises:
    """This stands in a table where an operation raises an exception."""

    def __init__(self, kind: type[BaseException]) -> None:
        self.kind = kind


def identity(value: Any) -> Any:
    """Return a key that tells apart values which are merely equal, such as 1, 1.0 and True."""
    kind = type(value)
    if kind is int or kind is str:
        return value
    if kind is Raises:
        return (Raises, value.kind)
    return (kind, value if kind is bool else repr(value))


class Options:
    """Lists a value for each state of a variable. Equal lists are one object."""

    __slots__ = ("classes", "distinct", "failures", "kinds", "results", "truthy", "values")

    def __init__(self, values: Sequence[Any], keys: Sequence[Any]) -> None:
        numbers: dict[Any, int] = {}
        self.values = values
        # States with the same value are in one class, and each class has one of `distinct`.
        self.classes = [numbers.setdefault(key, len(numbers)) for key in keys]
        self.distinct = list(dict(zip(self.classes, values)).values())
        self.kinds = set(map(type, self.distinct))
        self.failures = dict.fromkeys(it.kind for it in self.distinct if type(it) is Raises)
        self.truthy = self.mask(bool)
        self.results: dict[Any, Any] = {}

    def mask(self, test: Callable[[Any], object]) -> int:
        return int("".join(["1" if test(value) else "0" for value in reversed(self.values)]), 2)


_OPTIONS: dict[tuple[Any, ...], Options] = {}


def options(values: Sequence[Any]) -> Options:
    spend(1 + len(values) // 2)
    keys = tuple(map(identity, values))
    if keys not in _OPTIONS:
        _OPTIONS[keys] = Options(values, keys)
    return _OPTIONS[keys]


class Varying:
    """A varying value has one of its options for each state of a variable."""

    __slots__ = ("options", "variable")

    def __init__(self, variable: Variable, options: Options) -> None:
        self.variable, self.options = variable, options

    def where(self, test: Callable[[Any], object]) -> int:
        return self.variable.among(self.options.mask(test))


class Total:
    """A total is a whole number of one `kind`: a constant, plus a weight for each variable."""

    __slots__ = ("constant", "kind", "weights")

    def __init__(self, kind: type, constant: int, weights: dict[Variable, tuple[int, ...]]) -> None:
        self.kind, self.constant, self.weights = kind, constant, weights
        spend(1 + len(weights) // 20)

    def bounds(self) -> tuple[int, int]:
        spend(len(self.weights) // 3)
        own = self.weights.values()
        return self.constant + sum(map(min, own)), self.constant + sum(map(max, own))

    def term(self, offset: int) -> int:
        terms = [variable.mapped(weights) for variable, weights in self.weights.items()]
        return node("sum", (*terms, node("constant", self.constant + offset)))


def is_scalar(value: Any) -> bool:
    return type(value) in SCALARS or type(value) is Varying or type(value) is Total


def kinds(value: Any) -> set[type]:
    kind = type(value)
    return value.options.kinds if kind is Varying else {value.kind if kind is Total else kind}


def varying(variable: Variable, options: Options) -> Any:
    return options.distinct[0] if len(options.distinct) == 1 else Varying(variable, options)


_BOOLEAN = options((False, True))


def boolean(condition: int, kind: type = bool) -> Any:
    if abs(condition) == TRUE:
        return kind(condition == TRUE)
    return Varying(
        variable(condition, 2), _BOOLEAN if kind is bool else options((kind(0), kind(1)))
    )


def _keeping(own: Options, mask: int) -> Options:
    """Give each state that is not in the mask the value of one that is."""
    if mask not in own.results:
        kept = [
            bit == "1" for bit in f"{mask & (1 << len(own.values)) - 1:0{len(own.values)}b}"[::-1]
        ]
        stand_in = own.values[kept.index(True)]
        own.results[mask] = options(
            [it if keep else stand_in for it, keep in zip(own.values, kept)]
        )
    kept_options: Options = own.results[mask]
    return kept_options


def narrowed(value: Any) -> Any:
    """Return a value that is the same on the current path, without options that it rules out."""
    if type(value) is not Varying:
        return value
    if value.variable.size == 2:
        state = decided(value.variable.among(2))
        return value if abs(state) != TRUE else value.options.values[state == TRUE]
    mask = STATES.get(value.variable, -1)
    return value if mask == -1 else varying(value.variable, _keeping(value.options, mask))


def truth(value: Any) -> int:
    if type(value) is Varying:
        return value.variable.among(value.options.truthy)
    if type(value) is Total:
        return -within(value, 0, 0)
    return TRUE if value else FALSE


def as_total(value: Any, kind: type = int) -> Total:
    if type(value) is Total:
        return value
    if type(value) is not Varying:
        return Total(kind, int(value), {})
    own = value.options
    if Total not in own.results:
        own.results[Total] = tuple(map(int, own.values))
    return Total(kind, 0, {value.variable: own.results[Total]})


def add_up(kind: type, parts: Iterable[tuple[Any, int]]) -> Any:
    """Add whole numbers, each times a factor."""
    constant, weights = 0, dict[Variable, tuple[int, ...]]()
    for value, factor in parts:
        total = as_total(value)
        constant += factor * total.constant
        if factor == 1 and not weights:
            weights.update(total.weights)
            continue
        spend(len(total.weights))
        for part, own in total.weights.items():
            if factor != 1:
                own = tuple([factor * weight for weight in own])
            if part in weights:
                own = tuple(map(operator.add, own, weights.pop(part)))
            if min(own) == max(own):
                constant += own[0]
            elif max(own) - min(own) + abs(own[0]) > LARGEST_SUM >> 10:
                raise Unknown("adds up very large numbers")
            else:
                weights[part] = own
    if abs(constant) > LARGEST_SUM >> 10:
        raise Unknown("adds up very large numbers")
    if len(weights) == 1:
        ((part, own),) = weights.items()
        return varying(part, options([kind(constant + weight) for weight in own]))
    return Total(kind, constant, weights) if weights else kind(constant)


def within(value: Any, least: float, most: float) -> int:
    """Return the condition that a whole number is from the one bound to the other."""
    if type(value) is not Total:
        if type(value) is Varying:
            return value.where(lambda number: least <= number <= most)
        return truth(least <= value <= most)
    low, high = value.bounds()
    least, most = max(least, low), min(most, high)
    if least > most or (least, most) == (low, high):
        return FALSE if least > most else TRUE
    if least == high or most == low:
        # A sum is at an extreme only if each of its terms is.
        extreme = max if least == high else min
        return every(
            variable.among(sum(1 << at for at, it in enumerate(own) if it == extreme(own)))
            for variable, own in value.weights.items()
        )
    if (least, most) in ((low + 1, high), (low, high - 1)):
        return -within(value, *[low if least > low else high] * 2)
    return node("within", value.term(0), int(least), int(most))


@functools.cache
def numbers(kind: type, least: int, most: int) -> Options:
    return options(list(map(kind, range(least, most + 1))))


def listed(value: Any) -> Any:
    """Turn a total into a value whose options are listed."""
    if type(value) is not Total:
        return narrowed(value)
    low, high = value.bounds()
    if high - low < MOST_STATES:
        return Varying(variable(value.term(-low), high - low + 1), numbers(value.kind, low, high))
    result = value.kind(value.constant)
    for part, weights in value.weights.items():
        result = lift(operator.add, result, Varying(part, options(weights)))
    return result


def _attempt(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        result = function(*arguments)
    except (ArithmeticError, LookupError, TypeError, ValueError, AttributeError) as error:
        return Raises(type(error))
    if type(result) not in SCALARS:
        raise Unknown(f"makes a `{type(result).__name__}` in a way that is not followed")
    return bounded(result)


def bounded(value: Any) -> Any:
    """Work on a huge value would take more time than its steps, and printing it could fail."""
    if (
        type(value) is int
        and value.bit_length() > 2048
        or type(value) is str
        and len(value) > 10_000
    ):
        raise Unknown("makes a huge number or string")
    return value


def _without_failures(variable: Variable, own: Options) -> Any:
    for kind in own.failures:
        mask = own.mask(lambda it, kind=kind: type(it) is Raises and it.kind is kind)  # type: ignore[misc]
        fail_if(variable.among(mask), kind)
    if own.kinds == {Raises}:
        raise Dead
    return varying(
        variable,
        _keeping(own, own.mask(lambda it: type(it) is not Raises)) if own.failures else own,
    )


def lift(function: Callable[..., Any], *arguments: Any) -> Any:
    """Apply a function that has no effects to scalars, of which at most two depend on the board."""
    values = [it if type(it) in SCALARS else listed(it) for it in arguments]
    places = [at for at, value in enumerate(values) if type(value) is Varying]
    if not places:
        result = _attempt(function, *values)
        return fail(result.kind) if type(result) is Raises else result
    if len(places) > 2:
        raise Unknown("combines three values of the board in one operation")
    places.sort(key=lambda at: abs(values[at].variable.term))
    first, last = values[places[0]], values[places[-1]]
    is_single = first.variable is last.variable
    key = (
        type(function),
        function,
        is_single,
        places[0],
        *[it.options if type(it) is Varying else identity(it) for it in values],
    )

    def result_for(one: Any, other: Any) -> Any:
        values[places[0]], values[places[-1]] = one, other
        return _attempt(function, *values)

    results = first.options.results
    if is_single:
        if key not in results:
            results[key] = options(list(map(result_for, first.options.values, last.options.values)))
        return _without_failures(first.variable, results[key])
    ones, others = first.options.distinct, last.options.distinct
    if key not in results:
        spend(len(ones) * len(others))
        pairs = [result_for(one, other) for one in ones for other in others]
        seen: dict[Any, int] = {}
        classes = [seen.setdefault(identity(it), len(seen)) for it in pairs]
        results[key] = (table(classes), classes, options(list(dict(zip(classes, pairs)).values())))
    number, classes, own = results[key]
    spend(3)
    if len(ones) == len(others) == 2 and len(own.values) <= 2:
        # Conditions stay conditions, however they are combined.
        tests = [
            it.variable.among(sum(c << at for at, c in enumerate(it.options.classes)))
            for it in (first, last)
        ]
        rows = [pick(tests[1], truth(classes[at + 1]), truth(classes[at])) for at in (0, 2)]
        term = pick(tests[0], rows[1], rows[0])
    else:
        term = node("pair", _classes(first), _classes(last), len(others), number)
    return _without_failures(variable(term, len(own.values)), own)


def _classes(value: Varying) -> int:
    own = value.options
    is_plain = len(own.distinct) == len(own.values)
    return value.variable.term if is_plain else value.variable.mapped(own.classes)


def choose(test: int, then: Any, otherwise: Any) -> Any:
    """Return the scalar that is `then` where the test holds, and `otherwise` elsewhere."""
    sides = (then, otherwise)
    kind, *more = kinds(then) | kinds(otherwise)
    is_shared = type(then) is type(otherwise) is Varying and then.variable is otherwise.variable
    if (
        not more
        and kind in WHOLE_NUMBERS
        and kind(2) == 2
        and (is_shared or Total in map(type, sides))
    ):
        # A counter that is raised under a condition stays a sum.
        change = add_up(int, [(then, 1), (otherwise, -1)])
        if type(change) is not Total:
            return add_up(kind, [(otherwise, 1), (_choose_listed(test, change, 0), 1)])
        total = as_total(change)
        parts = [total.constant, *(Varying(it, options(own)) for it, own in total.weights.items())]
        return add_up(
            kind, [(otherwise, 1), *((_choose_listed(test, part, 0), 1) for part in parts)]
        )
    return _choose_listed(test, *(listed(it) if type(it) is Total else it for it in sides))


@functools.cache
def _union(one: Options, other: Options) -> tuple[Options, list[list[int]]]:
    """Return the values of both, and for each state of either the place of its value among them."""
    own = options(options([*other.values, *one.values]).distinct)
    states = {identity(value): state for state, value in enumerate(own.values)}
    return own, [[states[identity(value)] for value in side.values] for side in (one, other)]


def _choose_listed(test: int, *sides: Any) -> Any:
    own, maps = _union(
        *[side.options if type(side) is Varying else options([side]) for side in sides]
    )

    def is_among(mask: int) -> int:
        conditions = []
        for side, results in zip(sides, maps):
            states = sum((mask >> result & 1) << state for state, result in enumerate(results))
            conditions.append(
                side.variable.among(states) if type(side) is Varying else truth(states)
            )
        return pick(test, *conditions)

    size = len(own.values)
    if size <= 2:
        return narrowed(varying(variable(is_among(0b10), size), own))
    terms = [
        side.variable.mapped(results) if type(side) is Varying else node("constant", results[0])
        for side, results in zip(sides, maps)
    ]
    term = node("choose", test, *terms)
    # Truth values of several types, such as None and True, are tested as the conditions they are.
    is_mixed = size <= 4 and len(own.kinds) > 1
    return narrowed(
        varying(Choice(term, size, is_among) if is_mixed else variable(term, size), own)
    )
