"""Goes through the items of any value, and finds whether two values are equal."""

from __future__ import annotations

import collections
import functools
import operator
from collections.abc import Callable, Iterator
from typing import Any

from proof_arithmetic import count, holds, possible, unknown_count
from proof_paths import HANDLERS, decided
from proof_scalars import SCALARS, Varying, is_scalar, kinds, lift, narrowed, truth
from proof_terms import FALSE, TRUE, Unknown, both, every, pick, some, spend
from proof_values import (
    UNBOUND,
    Container,
    Content,
    Either,
    Item,
    Model,
    Opaque,
    Order,
    Slot,
    Stream,
    certain,
    fenced,
    is_same,
    under,
)

SETS = (set, frozenset)
DICTS = (dict, collections.defaultdict, collections.Counter)
LONGEST_RANGE = 100_000
DEEPEST_DATA = 20
# The size of a set is left open if it would take more comparisons of cells than this.
MOST_COMPARISONS = 4000


def kind_of(value: Any) -> type:
    """Return the type that a container, or a string that depends on the board, has for the code."""
    if type(value) is Varying and len(kinds(value)) == 1:
        return next(iter(kinds(value)))
    return value.kind if type(value) is Container else type(value)


def refuse(doing: str, *values: Any) -> Any:
    for value in values:
        if type(value) is Opaque:
            raise Unknown(f"uses {value.what}")
    names = [
        kind.__name__
        for kind in map(kind_of, values)
        if kind in (list, tuple, range, str, *SETS, *DICTS)
    ]
    raise Unknown(f"{doing} in a way that is not followed" + f" ({', '.join(names)})" * bool(names))


def content(value: Any) -> Content:
    """Return all the items at once. Their order may be unknown."""
    value, kind = narrowed(value), kind_of(value)
    if type(value) is Container:
        own = value.content
        if kind in DICTS:
            return Content([(guard, key) for guard, (key, _) in own.items], own.order)
        return distinct(own) if kind in SETS else own
    if type(value) in (tuple, str) or type(value) is range and len(value) < LONGEST_RANGE:
        return certain(value)
    if type(value) is Stream:
        return Content(list(value), value.order)
    if type(value) is Varying and kind in (str, range):
        return _pieces(value)
    if type(value) is Either:
        sides = [
            (it, under(it, content, side))
            for it, side in ((value.test, value.then), (-value.test, value.otherwise))
        ]
        sides = [(test, side) for test, side in sides if side is not UNBOUND]
        order = (
            Order.KNOWN if all(side.order is Order.KNOWN for _, side in sides) else Order.UNKNOWN
        )
        return Content(
            [(both(test, guard), it) for test, side in sides for guard, it in side.items], order
        )
    found: Content = (
        value.content() if isinstance(value, Model) else refuse("loops over a value", value)
    )
    return found


def _pieces(value: Varying) -> Content:
    """Take apart a string or a range whose length may depend on the board."""
    longest = max(value.options.distinct, key=len)
    if len(longest) > 200:
        refuse("loops over a long range or string")

    def item(at: int) -> Item:
        return value.where(lambda it: len(it) > at), lift(_piece, value, at, longest)

    return Content(map(item, range(len(longest))))


def _piece(whole: Any, at: int, longest: Any) -> Any:
    return (whole if at < len(whole) else longest)[at]


def order_of(value: Any) -> Order:
    if type(value) is Stream:
        return value.order
    if isinstance(value, Model) or type(value) is Container:
        own = content(value)
        return own.order if len(own.items) > 1 else Order.KNOWN
    return Order.KNOWN


def items(value: Any) -> Iterator[Item]:
    """Give the items one by one, as a loop would get them."""
    if type(value) is Stream:
        if value.order is not Order.KNOWN:
            raise Unknown("depends on the order of a set or a dictionary")
        return value
    if type(value) is range:
        return ((TRUE, number) for number in value)
    if type(value) is Container and value.kind is list:
        return _of_list(value)
    return unchanged(value, content(value).in_order())


def _slots(value: Any) -> Iterator[Slot]:
    if type(value) is Either:
        yield from (slot for side in (value.then, value.otherwise) for slot in _slots(side))
    elif type(value) is Stream:
        refuse("loops over one of two iterators")
    elif hasattr(value, "slot"):
        yield value.slot


def unchanged(source: Any, found: list[Item]) -> Iterator[Item]:
    """Give the items that were `found` in a source, which must not change from now on."""
    slots = list(_slots(source))
    versions = [slot.version for slot in slots]

    def checked() -> Iterator[Item]:
        for item in [*found, None]:
            if versions != [slot.version for slot in slots]:
                raise Unknown("changes a container during a loop over it")
            if item:
                yield item

    return checked()


def _of_list(value: Container) -> Iterator[Item]:
    """A list may change during a loop over it, if its length does not depend on the board."""
    own, version, at = value.content, value.slot.version, 0
    while True:
        if version != value.slot.version:
            was_certain, own, version = own.is_certain, value.content, value.slot.version
            if not (was_certain and own.is_certain):
                raise Unknown("changes a list during a loop over it")
        if at >= len(own.in_order()):
            return
        yield own.items[at]
        at += 1


def transformed(source: Any, transform: Callable[[Iterator[Item]], Iterator[Item]]) -> Stream:
    """Make a stream of the items of another value.

    Where their order is unknown, the transformation must not change anything.
    """
    if order_of(source) is Order.KNOWN:
        return Stream(transform(items(source)))
    check = unchanged(() if type(source) is Stream else source, [])

    def all_at_once() -> Iterator[Item]:
        list(check)
        yield from _fenced(transform(iter(content(source).items)))

    return Stream(all_at_once(), Order.UNKNOWN)


def _fenced(found: Iterator[Item]) -> list[Item]:
    """Take all the items, which must not change anything that is there already."""
    failures = len(HANDLERS[-1].arrivals)
    try:
        with fenced():
            taken = list(found)
        # A function or an iterator among them would see the last value of the loop's variable.
        if not all(is_data(value) for _, value in taken):
            raise Unknown("makes functions or iterators in an order that is not known")
        return taken
    finally:
        # An exception that nothing catches must be shown to be impossible, wherever it would come.
        if len(HANDLERS) > 1 and len(HANDLERS[-1].arrivals) > failures:
            raise Unknown("may catch an exception that comes at an unknown point")


def is_data(value: Any, depth: int = 0) -> bool:
    """Tell whether a value holds no code that could run later, and is not deeply nested."""
    spend(1)
    if type(value) is Either:
        return is_data(value.then, depth) and is_data(value.otherwise, depth)
    if type(value) is Container and value.default is None:
        value = tuple(it for _, it in value.content.items)
    if type(value) is tuple:
        return depth < DEEPEST_DATA and all(is_data(it, depth + 1) for it in value)
    return (
        is_scalar(value) or isinstance(value, Opaque) or isinstance(value, Model) and value.is_data
    )


def without_effects(stream: Stream) -> Content:
    """Read a stream whole, where Python may stop early. Nothing may read it afterwards."""
    if not is_same(stream.position.read(), stream.given):
        refuse("reads an iterator twice")
    stream.given = -1
    stream.position.write(0)
    return Content(_fenced(stream.items), stream.order)


def is_fixed_value(value: Any) -> bool:
    return type(value) in SCALARS or type(value) is tuple and all(map(is_fixed_value, value))


def hashable(value: Any) -> Any:
    kind = kind_of(value)
    if type(value) is tuple or type(value) is Container and kind in (tuple, frozenset):
        for _, inner in content(value).items:
            hashable(inner)
    elif not is_scalar(value) and kind is not str:
        refuse("hashes a value", value)
    return value


def new_set(kind: type, own: Content, is_fresh: bool = True) -> Container:
    """A set's content may repeat a value. Only the first that is there counts."""
    found = [(guard, hashable(value)) for guard, value in own.items]
    return Container(kind, Content(found, Order.OF_FRESH_SET if is_fresh else Order.UNKNOWN))


def distinct(own: Content) -> Content:
    """Return a set's items without repeats."""
    if own.is_certain and all(is_fixed_value(value) for _, value in own.items):
        values = list(dict.fromkeys(value for _, value in own.items))
        if own.order is Order.OF_FRESH_SET and comes_out_ascending(values):
            return certain(sorted(values))
    if all(is_scalar(value) for _, value in own.items):
        values = possible([value for _, value in own.items])
        if len(values) < len(own.items) or all(type(value) in SCALARS for _, value in own.items):
            return Content([(contains(own, value), value) for value in values], own.order)
    return Content(_firsts(own), own.order)


def comes_out_ascending(values: list[Any]) -> bool:
    """Tell whether a fresh set of these has a place for each at its own value.

    It starts with 8 places, and has at least 16 once it holds 5 values.
    """
    return all(
        type(value) is int and 0 <= value < (8 if len(values) < 5 else 16) for value in values
    )


def _firsts(own: Content) -> list[Item]:
    found = []
    earlier: dict[Any, list[Item]] = {}
    key = _sorter(own)
    for guard, value in own.items:
        rivals = earlier.setdefault(key(value), [])
        found.append(
            (every([guard, *(-both(it, equal(value, other)) for it, other in rivals)]), value)
        )
        rivals.append((guard, value))
    return found


def _sorter(own: Content) -> Callable[[Any], Any]:
    """Return a key that is the same for any two of these values that can be equal."""
    values = [value for _, value in own.items]
    if all(is_scalar(value) for value in values):
        groups = [frozenset(possible([value])) for value in values]
        shared = list(dict.fromkeys(groups))
        is_disjoint = sum(map(len, shared)) == len(frozenset().union(*shared))
        return (lambda value: frozenset(possible([value]))) if is_disjoint else (lambda _: None)
    if any(type(value) is not tuple for value in values):
        return lambda _: None
    open_places = {
        (len(it), at) for it in values for at, part in enumerate(it) if not is_fixed_value(part)
    }
    return lambda value: tuple(
        None if (len(value), at) in open_places else it for at, it in enumerate(value)
    )


def size(value: Any) -> Any:
    if type(value) is Container and value.kind in SETS:
        own = value.content
        if len(own.items) > 81 and not all(is_scalar(it) for _, it in own.items):
            groups = collections.Counter(map(_sorter(own), (it for _, it in own.items)))
            if sum(number * number // 2 for number in groups.values()) > MOST_COMPARISONS:
                return unknown_count(len(own.items), next(Slot.serials))
    elif type(value) in (Stream, Either):
        refuse("takes the length of a value", value)
    elif is_scalar(value):
        return lift(len, value)
    elif hasattr(value, "length"):
        return value.length()
    own = content(value)
    return len(own.items) if own.is_certain else count([decided(guard) for guard, _ in own.items])


def contains(own: Content, value: Any) -> int:
    return some([both(guard, equal(it, value)) for guard, it in own.items])


def members(value: Any) -> Content:
    """Return the items, of which a set may repeat some."""
    return value.content if type(value) is Container and value.kind in SETS else content(value)


def by_value(own: Content) -> Content:
    """Return a set's items with values that do not depend on the board, if that can be done."""
    if not all(is_scalar(value) for _, value in own.items):
        return own
    return Content(
        [(contains(own, it), it) for it in possible([it for _, it in own.items])], own.order
    )


def is_subset(part: Content, whole: Content) -> int:
    is_fixed = whole.is_certain and all(is_fixed_value(value) for _, value in whole.items)
    return every(
        [
            -both(guard, -contains(whole, value))
            for guard, value in (part if is_fixed else by_value(part)).items
        ]
    )


def equal(one: Any, other: Any) -> int:
    """Return the condition that `==` holds between values inside containers."""
    spend(1)
    if type(one) is int and type(other) is int:
        return TRUE if one == other else FALSE
    if is_scalar(one) and is_scalar(other):
        if float in kinds(one):
            possible([one])
        return decided(holds(operator.eq, one, other))
    for side, rest in ((one, other), (other, one)):
        if type(side) is Either:
            return pick(side.test, equal(side.then, rest), equal(side.otherwise, rest))
    kind, other_kind = kind_of(one), kind_of(other)
    if kind is other_kind is type:
        return TRUE if one is other else FALSE
    if kind in SETS and other_kind in SETS:
        return both(is_subset(one.content, other.content), is_subset(other.content, one.content))
    if (
        kind in DICTS
        and other_kind in DICTS
        and (kind is not collections.Counter or other_kind is not kind)
    ):
        return both(*(is_subset(a.content, b.content) for a, b in ((one, other), (other, one))))
    if kind is other_kind is collections.Counter:
        # Since Python 3.10, a missing key counts as 0.
        sides = [
            Content([(both(guard, truth(pair[1])), pair) for guard, pair in it.content.items])
            for it in (one, other)
        ]
        return both(is_subset(*sides), is_subset(*reversed(sides)))
    if kind is other_kind and kind in (list, tuple, str):
        return _equal_sequences(content(one), content(other))
    plain = {list, tuple, str, *SETS, *DICTS, int, bool, float, type(None)}
    is_plain = all(
        kind_of(it) in plain or is_scalar(it) and kinds(it) <= plain - {str} for it in (one, other)
    )
    return FALSE if is_plain else int(refuse("compares values", one, other))


def _equal_sequences(one: Content, other: Content) -> int:
    for own, fixed in ((one, other), (other, one)):
        if own.order is Order.OF_FRESH_SET and fixed.order is Order.KNOWN and fixed.is_certain:
            values = fixed.values()
            if (
                comes_out_ascending(values)
                and values == sorted(set(values))
                and all(kinds(it) == {int} for _, it in own.items)
            ):
                return both(is_subset(own, fixed), is_subset(fixed, own))
    ones, others = one.in_order(), other.in_order()
    if one.is_certain and other.is_certain:
        return (
            every(equal(a, b) for (_, a), (_, b) in zip(ones, others))
            if len(ones) == len(others)
            else FALSE
        )
    for own, fixed in ((one, other), (other, one)):
        if fixed.is_certain and len(own.items) <= len(fixed.items):
            pairs = [both(guard, equal(a, b)) for (guard, a), (_, b) in zip(own.items, fixed.items)]
            return every(pairs) if len(own.items) == len(fixed.items) else FALSE

    @functools.cache
    def rest(at: int, other_at: int) -> int:
        if at == len(ones) or other_at == len(others):
            return every(-guard for guard, _ in ones[at:] + others[other_at:])
        (guard, a), (other_guard, b) = ones[at], others[other_at]
        matched = equal(a, b)
        matched = matched if matched == FALSE else both(matched, rest(at + 1, other_at + 1))
        here = (
            matched if other_guard == TRUE else pick(other_guard, matched, rest(at, other_at + 1))
        )
        return here if guard == TRUE else pick(guard, here, rest(at + 1, other_at))

    return rest(0, 0)
