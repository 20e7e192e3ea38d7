"""Models lists, tuples, and strings that are made of many cells."""

from __future__ import annotations

import contextlib
import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

from proof_arithmetic import count, holds, operate, possible, ranked
from proof_iteration import (
    SETS,
    by_value,
    content,
    equal,
    is_fixed_value,
    items,
    kind_of,
    refuse,
    size,
)
from proof_paths import Junction, fail, fail_if, leave_if
from proof_scalars import WHOLE_NUMBERS, Varying, is_scalar, kinds, lift, listed, within
from proof_terms import FALSE, TRUE, Unknown, both, some, spend
from proof_values import (
    UNBOUND,
    Container,
    Content,
    Order,
    Stream,
    arrive,
    certain,
    changing,
    fork,
    merge,
    under,
)

# Joined strings that can be more than this many different ones are kept as their characters.
MOST_STRINGS = 200


def new(kind: type, own: Content) -> Any:
    if kind is not list and own.is_certain and own.order is Order.KNOWN:
        values = own.values()
        if kind is tuple or all(type(value) is str for value in values):
            return tuple(values) if kind is tuple else "".join(values)
    return Container(kind, own)


def of(values: Any) -> Container:
    return Container(list, certain(values))


def for_each_value(value: Any, work: Callable[[Any], Any]) -> Any:
    """Do some work for each value that a scalar can have, on the boards where it has that value."""
    value = listed(value)
    if type(value) is not Varying:
        return work(value)
    first = value.options.distinct[0]
    is_first = value.where(lambda it: it == first)
    if len(possible([value])) > 100:
        raise Unknown("slices or repeats by a number that can have many values")
    return fork(
        is_first,
        lambda: work(first),
        lambda: for_each_value(lift(_other_than, value, first, value.options.distinct[1]), work),
    )


def _other_than(value: Any, unwanted: Any, stand_in: Any) -> Any:
    return stand_in if value == unwanted else value


def _places(own: Content, index: Any) -> list[int]:
    """Return for each item the condition that the index is its own. Raise where it is nobody's."""
    if (
        not is_scalar(index)
        or not kinds(index) <= WHOLE_NUMBERS
        or any(it(2) != 2 for it in kinds(index) - {bool})
    ):
        refuse("takes an index", index)
    guards = [guard for guard, _ in own.in_order()]
    if own.is_certain:
        place = lift(operator.getitem, range(len(guards)), index)
        possible_places = set(possible([place]))
        return [equal(place, at) if at in possible_places else FALSE for at in range(len(guards))]
    counts = [
        (count(guards[:at]), operate(operator.sub, 0, count(guards[at:])))
        for at in range(len(guards))
    ]
    sides = [
        side
        for side, is_used in enumerate((holds(operator.ge, index, 0), holds(operator.lt, index, 0)))
        if is_used != FALSE
    ]
    tests = [
        both(guard, some(equal(index, it[side]) for side in sides))
        for guard, it in zip(guards, counts)
    ]
    fail_if(-some(tests), IndexError)
    return tests


def at(own: Content, index: Any) -> Any:
    if type(index) is int and own.is_certain:
        found = own.in_order()
        return found[index][1] if -len(found) <= index < len(found) else fail(IndexError)
    if own.is_certain and is_scalar(index) and all(type(value) is int for value in own.values()):
        return lift(_Lookup(own.values()), index)
    value = UNBOUND
    for test, (_, item) in zip(_places(own, index), own.items):
        if test != FALSE:
            value = item if value is UNBOUND else merge(test, item, value)
    return value


class _Lookup(tuple[int, ...]):
    """This is a function of an index, and equal to any other with the same values."""

    def __call__(self, index: Any) -> int:
        return self[index]  # type: ignore[no-any-return]


def store(own: Container, index: Any, value: Any) -> None:
    before = own.content
    if type(index) is slice:
        added = content(value).values()
        values = own.content.values()
        native(values.__setitem__, index, added)
        own.slot.write(certain(values))
    elif type(index) is int and before.is_certain:
        at(before, index)
        found = list(before.items)
        found[index] = (TRUE, value)
        own.slot.write(Content(found))
    else:
        pairs = zip(_places(before, index), before.items)
        own.slot.write(
            Content(
                [it if test == FALSE else (it[0], merge(test, value, it[1])) for test, it in pairs]
            )
        )


def delete(own: Container, index: Any = -1) -> Any:
    before = own.content
    if type(index) is slice:
        values = before.values()
        native(values.__delitem__, index)
        return own.slot.write(certain(values))
    value, pairs = at(before, index), zip(_places(before, index), before.items)
    own.slot.write(Content([(both(guard, -test), it) for test, (guard, it) in pairs]))
    return value


def native(function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    """Call one of Python's own functions, which must not look inside any value that is modelled."""
    try:
        return function(*arguments, **options)
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        fail(type(error))


def joined(kind: type, parts: Sequence[Any]) -> Any:
    """Concatenate lists, tuples or strings."""
    if (
        kind is str
        and all(map(is_scalar, parts))
        and math.prod(len(possible([it])) for it in parts) <= MOST_STRINGS
    ):
        whole = ""
        for part in parts:
            whole = lift(operator.add, whole, part)
        return whole
    contents = [own for own in map(content, parts) if own.items]
    order = Order.KNOWN if all(own.order is Order.KNOWN for own in contents) else Order.UNKNOWN
    return new(kind, Content([item for own in contents for item in own.items], order))


def repeated(value: Any, times: Any) -> Any:
    if not is_scalar(times) or not kinds(times) <= {int, bool}:
        refuse("repeats a list", times)

    def repeat(times: int) -> Any:
        spend(max(times, 0))
        return joined(kind_of(value), [value] * times)

    return for_each_value(times, repeat)


def extend(own: Container, source: Any) -> None:
    if type(source) is Stream and source.order is Order.KNOWN:
        for guard, value in items(source):
            under(guard, _append, own, value)
    else:
        with changing(own.slot) if type(source) is Stream else contextlib.nullcontext():
            added = Container(list, content(source))
        own.slot.write(joined(list, [own, added]).content)


def _append(own: Container, value: Any) -> None:
    before = own.content
    own.slot.write(
        Content(
            [*before.items, (TRUE, value)],
            Order.KNOWN if before.order is Order.KNOWN else Order.UNKNOWN,
        )
    )


def _insert(own: Container, index: Any, value: Any, /) -> None:
    values = own.content.values()
    values.insert(index if type(index) is int else refuse("inserts", index), value)
    own.slot.write(certain(values))


def _remove(own: Container, value: Any, /) -> None:
    before = own.content
    matches = [both(guard, equal(it, value)) for guard, it in before.items]
    fail_if(-some(matches), ValueError)
    fixed = [it for _, it in before.items if is_fixed_value(it)]
    is_unique = len(set(fixed)) == len(before.items)
    kept = []
    for at, (guard, it) in enumerate(before.items):
        is_first = equal(it, value) if is_unique else both(equal(it, value), -some(matches[:at]))
        kept.append((both(guard, -is_first), it))
    own.slot.write(Content(kept, Order.KNOWN if before.order is Order.KNOWN else Order.UNKNOWN))


def _index(own: Any, value: Any, /) -> Any:
    found, junction = content(own).in_order(), Junction()

    def search() -> None:
        for at, (guard, it) in enumerate(found):
            leave_if(
                both(guard, equal(it, value)), junction, count([guard for guard, _ in found[:at]])
            )
        fail(ValueError)

    junction.run(search)
    return arrive(junction)


def occurrences(own: Any, value: Any, /) -> Any:
    return count([both(guard, equal(it, value)) for guard, it in content(own).items])


def in_order(source: Any, key: Any = None, reverse: Any = False) -> Content:
    if type(reverse) not in (bool, int):
        refuse("sorts", reverse)
    own = content(source)
    if key is None and own.items and all(is_scalar(value) for _, value in own.items):
        if kind_of(source) in SETS or own.order is Order.OF_FRESH_SET:
            own = by_value(source.content if kind_of(source) in SETS else own)
        if not all(is_fixed_value(value) for _, value in own.items):
            length, ranks = size(Container(list, own)), range(len(own.items))
            return Content(
                zip(
                    [within(length, rank + 1, math.inf) for rank in ranks],
                    ranked(own.items, ranks, reverse),
                )
            )
        possible([value for _, value in own.items])
    keys = [value for _, value in own.items] if key is None else list(map(key, own.values()))
    if not all(map(is_fixed_value, keys)):
        refuse("sorts by keys or lists that depend on the board")
    try:
        order = sorted(range(len(keys)), key=keys.__getitem__, reverse=reverse)
    except TypeError:
        raise Unknown("sorts values that have no order") from None
    return Content([own.items[at] for at in order])


def _sort(own: Container, *, key: Any = None, reverse: Any = False) -> None:
    own.slot.write(
        in_order(own, None if key is None else refuse("sorts in place by a key"), reverse)
    )


TUPLE_METHODS: dict[str, Callable[..., Any]] = {"count": occurrences, "index": _index}
METHODS: dict[str, Callable[..., Any]] = {
    **TUPLE_METHODS,
    "append": _append,
    "extend": extend,
    "insert": _insert,
    "remove": _remove,
    "pop": lambda own, index=-1, /: delete(
        own, index if is_scalar(index) else refuse("pops", index)
    ),
    "sort": _sort,
    "reverse": lambda own: own.slot.write(Content(own.content.in_order()[::-1])),
    "clear": lambda own: own.slot.write(Content([])),
    "copy": lambda own: Container(list, own.content),
}
