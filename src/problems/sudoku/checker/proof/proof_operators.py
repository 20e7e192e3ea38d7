"""Applies Python's operators to any value, by handing them to the model of its type."""

from __future__ import annotations

import functools
import operator
import re
from collections.abc import Callable
from typing import Any

import proof_dicts as dicts
import proof_lists as lists
import proof_scalars as scalars
import proof_sets as sets
from proof_arithmetic import Operator, holds, operate, possible, times
from proof_iteration import (
    DICTS,
    SETS,
    contains,
    content,
    equal,
    hashable,
    is_fixed_value,
    items,
    kind_of,
    members,
    refuse,
    without_effects,
)
from proof_paths import Junction, leave_if
from proof_scalars import SCALARS, boolean, is_scalar, kinds, lift
from proof_terms import FALSE, TRUE, Unknown, both, pick, some
from proof_values import (
    UNBOUND,
    Container,
    Content,
    Either,
    Item,
    Model,
    Opaque,
    Order,
    Stream,
    arrive,
    on_each_side,
    under,
)

ORDERINGS = (operator.lt, operator.le, operator.gt, operator.ge)
SET_OPERATORS = (operator.or_, operator.and_, operator.sub, operator.xor)
SEQUENCES = (list, tuple, str)


def truth(value: Any) -> int:
    if is_scalar(value):
        return scalars.truth(value)
    if type(value) is Container:
        return some([guard for guard, _ in value.content.items])
    if type(value) is Either:
        return scalars.truth(on_each_side(value, lambda side: boolean(truth(side))))
    if type(value) is tuple or type(value) is Stream:
        return TRUE if value else FALSE
    return int(value.truth() if isinstance(value, Model) else refuse("tests a value", value))


def binary(function: Operator, one: Any, other: Any) -> Any:
    """Apply an arithmetic operator or a comparison."""
    kind, other_kind = kind_of(one), kind_of(other)
    if function is operator.add and kind is other_kind and kind in SEQUENCES:
        return lists.joined(kind, [one, other])
    if is_scalar(one) and is_scalar(other):
        return operate(function, one, other)
    if kind is Either:
        return on_each_side(one, lambda side: binary(function, side, other))
    if other_kind is Either:
        return on_each_side(other, lambda side: binary(function, one, side))
    if isinstance(one, Model) or isinstance(other, Model):
        return (one if isinstance(one, Model) else other).operate(function, one, other)
    if function is operator.or_ and {kind, other_kind} & {type, Opaque}:
        return _type_name(function, one, other)
    if function in (operator.eq, operator.ne):
        return boolean(equal(one, other) * (1 if function is operator.eq else -1))
    if kind in SETS and other_kind in SETS and function in ORDERINGS:
        return boolean(sets.compare(function, one.content, other.content))
    if kind in SETS and other_kind in SETS and function in SET_OPERATORS:
        return Container(kind, sets.combine(function, one.content, other.content))
    if function is times and (kind in SEQUENCES or other_kind in SEQUENCES):
        return lists.repeated(*((other, one) if is_scalar(one) else (one, other)))
    if function is operator.mod and type(one) is str and type(other) is tuple:
        if all(map(is_scalar, other)):
            return formatted(_percent, one, *other)
    elif function in ORDERINGS and kind is other_kind and kind in (list, tuple):
        return boolean(_in_order(function, content(one).values(), content(other).values()))
    if function is operator.add and {kind, other_kind} <= {str, Text}:
        return Text()
    return refuse(f"applies `{function.__name__.strip('_')}`", one, other)


class Text(Opaque):
    """This is a string that is fit only to be printed."""

    def __init__(self) -> None:
        super().__init__("a string that was made of several values")


def _percent(layout: str, *values: Any) -> str:
    return layout % values


def formatted(function: Callable[..., str], *values: Any) -> Any:
    """Make a string of scalars. With many that depend on the board, it must not be able to fail."""
    if sum(type(value) not in SCALARS for value in values) < 2:
        return lift(function, *values)
    for value in values:
        if type(value) not in SCALARS and not (
            len(kinds(value)) == 1 and kinds(value) <= scalars.WHOLE_NUMBERS
        ):
            refuse("formats several values")
    if type(values[0]) is not str or re.search(r"[%:][^a-z%{}]*[c*{]", values[0]):
        refuse("formats several values")
    lift(function, *[possible([value])[0] for value in values])
    return Text()


def _in_order(function: Operator, ones: list[Any], others: list[Any]) -> int:
    result = TRUE if function(len(ones), len(others)) else FALSE
    for one, other in reversed(list(zip(ones, others))):
        if not (is_scalar(one) and is_scalar(other) and kinds(one) | kinds(other) <= {int, bool}):
            refuse("orders lists", one, other)
        result = pick(equal(one, other), result, holds(function, one, other))
    return result


def in_place(function: Operator, one: Any, other: Any) -> Any:
    """Apply an operator such as `+=`, which changes a list or a set itself."""
    if type(one) is Either:
        return on_each_side(one, lambda side: in_place(function, side, other))
    if type(other) is Either:
        return on_each_side(other, lambda side: in_place(function, one, side))
    if (
        isinstance(one, Model)
        or kind_of(one) in DICTS
        or isinstance(other, Model)
        and kind_of(one) in (list, set)
    ):
        refuse("changes a value in place", one, other)
    if kind_of(one) is list and function is operator.add:
        lists.extend(one, other)
    elif kind_of(one) in (list, set):
        result = binary(function, one, other)
        one.slot.write(
            result.content if type(result) is Container else refuse("repeats a list in place")
        )
    else:
        return binary(function, one, other)
    return one


def is_identical(one: Any, other: Any) -> int:
    for side, rest in ((one, other), (other, one)):
        if type(side) is Either:
            return pick(
                side.test, is_identical(side.then, rest), is_identical(side.otherwise, rest)
            )
    if is_scalar(one) and is_scalar(other):
        return scalars.truth(lift(_identical, one, other))
    for side, rest in ((one, other), (other, one)):
        # Python may share two equal values that cannot change, but no two of these.
        is_unique = (
            side is None or type(side) in (bool, type) or kind_of(side) in (list, set, *DICTS)
        )
        if is_unique and not isinstance(rest, Opaque):
            return TRUE if one is other else FALSE
    return int(refuse("uses `is`", one, other))


def _identical(one: Any, other: Any) -> bool:
    if type(one) is not type(other) or one is None or one != other and one == one:
        return one is other
    if type(one) is bool or type(one) is int and -5 <= one <= 256:
        return True
    raise Unknown("uses `is` on values that Python may or may not share")


def first(
    found: Any,
    test: Callable[[Any], int],
    result: Callable[[Any], Any],
    otherwise: Callable[[], Any],
) -> Any:
    """Take items until one passes the test."""
    junction = Junction()

    def search() -> Any:
        for guard, value in found:
            passes = under(guard, test, value)
            if passes is not UNBOUND:
                leave_if(both(guard, passes), junction, result(value))
        return otherwise()

    junction.run(search)
    return arrive(junction)


def any_passes(source: Any, test: Callable[[Any], int]) -> int:
    if type(source) is Stream and source.order is Order.KNOWN:
        return truth(first(source, test, lambda _: True, lambda: False))
    found: list[Item] = (
        without_effects(source) if type(source) is Stream else members(source)
    ).items
    if not all(is_scalar(value) or type(value) in (tuple, Container) for _, value in found):
        return truth(first(items(source), test, lambda _: True, lambda: False))
    return some([both(guard, test(value)) for guard, value in found])


def has(container: Any, value: Any) -> int:
    """Apply `in`."""
    kind = kind_of(container)
    if kind is Either:
        return truth(on_each_side(container, lambda side: boolean(has(side, value))))
    if is_scalar(container) and is_scalar(value):
        return truth(lift(operator.contains, container, value))
    if kind in DICTS:
        return dicts.find(container, value)[0]
    if kind is str:
        return contains(content(container), _character(value))
    if isinstance(container, Model):
        return int(container.contains(value))
    if kind in SETS:
        hashable(value)
    return any_passes(container, lambda item: equal(item, value))


def _character(value: Any) -> Any:
    if not is_scalar(value) or any(type(it) is not str or len(it) != 1 for it in possible([value])):
        refuse("searches a string of many cells for more than a character")
    return value


def item(container: Any, index: Any) -> Any:
    kind = kind_of(container)
    if kind is Either:
        return on_each_side(container, lambda side: item(side, index))
    if isinstance(container, Model):
        return container.item(index)
    if kind in DICTS:
        return dicts.look_up(container, index)
    if type(index) is slice and (kind in SEQUENCES or kind is range):
        return _sliced(container, [index.start, index.stop, index.step])
    if is_scalar(container) and is_scalar(index):
        return lift(operator.getitem, container, index)
    if kind is type or kind is Opaque:
        return _type_name(operator.getitem, container, index)
    return (
        lists.at(content(container), index)
        if kind in SEQUENCES
        else refuse("takes an item", container)
    )


def _type_name(function: Operator, *operands: Any) -> Opaque:
    """Make the name of a type, such as `list[int]`, by Python's own means."""

    def real(value: Any) -> Any:
        if kind_of(value) in (list, tuple):
            return kind_of(value)(map(real, content(value).values()))
        if type(value) is Opaque and value.real is not UNBOUND:
            own = value.real
            is_name = (
                isinstance(own, type) or own is ... or type(own).__module__ in ("typing", "types")
            )
            return own if is_name else refuse("", value)
        return value if type(value) in (type, *SCALARS) else refuse("names a type", value)

    reals = list(map(real, operands))
    try:
        return Opaque("the name of a type", function(*reals))
    except Exception:
        raise Unknown("names a type in a way that fails") from None


def _sliced(container: Any, bounds: list[Any]) -> Any:
    for at, bound in enumerate(bounds):
        if type(bound) not in SCALARS:
            again = lambda value: _sliced(container, [*bounds[:at], value, *bounds[at + 1 :]])  # noqa: B023, E731
            return (
                lists.for_each_value(bound, again) if is_scalar(bound) else refuse("slices", bound)
            )
    if is_scalar(container):
        return lift(_slice, container, *bounds)
    own = content(container)
    if bounds[:2] == [None, None] and bounds[2] in (None, -1) and type(bounds[2]) is not float:
        return lists.new(kind_of(container), Content(own.in_order()[::-1]) if bounds[2] else own)
    own.values()
    return lists.new(
        kind_of(container), Content(lists.native(own.items.__getitem__, slice(*bounds)))
    )


def _slice(value: Any, *bounds: Any) -> Any:
    return value[slice(*bounds)]


def set_item(container: Any, index: Any, value: Any) -> None:
    """Assign to an item, or delete it if the value is UNBOUND."""
    kind = kind_of(container)
    if kind is Either:
        on_each_side(container, lambda side: set_item(side, index, value))
    elif kind in DICTS and value is UNBOUND:
        dicts.pop(container, index, *[0] * (kind is DICTS[-1]))
    elif kind in DICTS:
        dicts.store(container, index, value)
    elif (
        kind is not list
        or type(index) is slice
        and not is_fixed_value((index.start, index.stop, index.step))
    ):
        refuse("assigns to an item", container)
    elif value is UNBOUND:
        lists.delete(container, index)
    else:
        lists.store(container, index, value)


def _join(separator: Any, source: Any, /) -> Any:
    found = content(source).in_order()
    if any(kind_of(value) is Text for _, value in found):
        return (
            Text() if all(kind_of(it) in (str, Text) for _, it in found) else refuse("joins values")
        )
    if type(separator) is not str or any(kind_of(value) is not str for _, value in found):
        refuse("joins values")
    if all(guard == TRUE for guard, _ in found):
        return lists.joined(str, [part for _, value in found for part in (separator, value)][1:])
    if separator:
        return Text()
    return lists.new(
        str,
        Content(
            [
                (both(guard, inner), it)
                for guard, value in found
                for inner, it in content(value).items
            ]
        ),
    )


def _string_method(name: str, text: Any, /, *arguments: Any) -> Any:
    if name == "join":
        return _join(text, *arguments)
    if name == "count" and not is_scalar(text):
        return lists.occurrences(text, _character(*arguments))
    if name == "format" and type(text) is str and not all(map(is_scalar, arguments)):
        return (
            Text()
            if text.count("{}") == text.count("{") == text.count("}") <= len(arguments)
            else refuse("formats values")
        )
    if (
        not all(map(is_scalar, (text, *arguments)))
        or name.startswith("_")
        or not hasattr(str, name)
    ):
        refuse(f"calls `.{name}` on a string of many cells")
    if name == "split" and is_fixed_value((text, *arguments)):
        return lists.of(lists.native(text.split, *arguments))
    return (formatted if name == "format" else lift)(getattr(str, name), text, *arguments)


METHODS: dict[type, dict[str, Callable[..., Any]]] = {
    list: lists.METHODS,
    tuple: lists.TUPLE_METHODS,
    set: sets.METHODS,
    frozenset: sets.FROZEN_METHODS,
    **dict.fromkeys(DICTS, dicts.METHODS),
}


def attribute(value: Any, name: str) -> Any:
    kind = kind_of(value)
    if kind is Either:
        return on_each_side(value, lambda side: attribute(side, name))
    if isinstance(value, Model):
        return value.attribute(name)
    if name in METHODS.get(kind, ()):
        return functools.partial(METHODS[kind][name], value)
    if kind is str and hasattr(str, name):
        return functools.partial(_string_method, name, value)
    if kind is type and (name in METHODS.get(value, ()) or value is str and hasattr(str, name)):
        return lambda own, *rest: attribute(
            own if kind_of(own) is value else refuse("calls a method", own), name
        )(*rest)
    if value is dict and name == "fromkeys":
        return dicts.from_keys
    if (
        is_scalar(value)
        and name in SCALAR_METHODS
        and all(hasattr(it, name) for it in kinds(value))
    ):
        return lambda: lift(SCALAR_METHODS[name], value)
    return refuse(f"uses `.{name}`", value)


SCALAR_METHODS = {
    name: operator.methodcaller(name)
    for name in ("bit_length", "bit_count", "is_integer", "item", "all", "any")
}
