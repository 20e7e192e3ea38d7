"""Models dictionaries.

Their keys are fixed, so a key that depends on the board has an entry for each value it can have.
"""

from __future__ import annotations

import collections
import itertools
import operator
from collections.abc import Callable
from typing import Any

from proof_arithmetic import count, operate, possible
from proof_iteration import (
    DICTS,
    contains,
    content,
    equal,
    hashable,
    items,
    kind_of,
    order_of,
    refuse,
)
from proof_paths import STACK, decided, fail, is_current
from proof_scalars import SCALARS, is_scalar
from proof_terms import FALSE, TRUE, Unknown, both, every, some, spend
from proof_values import (
    UNBOUND,
    Container,
    Content,
    Item,
    Model,
    Order,
    changing,
    fork,
    merge,
    under,
)

MOST_KEYS = 2000


def new(kind: type = dict, default: Any = None) -> Container:
    return Container(kind, Content([]), default)


def _alternatives(key: Any) -> list[Item]:
    """List each fixed key that this one can be, with the condition that it is."""
    if type(key) in SCALARS:
        return [(TRUE, key)]
    if is_scalar(key):
        return [(equal(key, value), value) for value in possible([key])]
    if type(key) is not tuple:
        refuse("has a dictionary with keys", key)
    combinations = list(itertools.islice(itertools.product(*map(_alternatives, key)), MOST_KEYS))
    spend(len(combinations))
    if len(combinations) == MOST_KEYS:
        raise Unknown("has a dictionary whose keys hold several cells")
    return [(every(it for it, _ in parts), tuple(it for _, it in parts)) for parts in combinations]


def _entries(table: Container) -> tuple[Order, dict[Any, Item]]:
    """Return each key's entry, and what is known of their order. A merge may have mixed keys."""
    own = table.content
    if not own.entries or not is_current(own.entries[0]):
        entries: dict[Any, Item] = {}
        for guard, (keys, value) in own.items:
            for test, key in _alternatives(keys):
                here = both(guard, test)
                before, (_, old) = entries.get(key, (FALSE, (key, value)))
                entries[key] = (some((before, here)), (key, merge(here, value, old)))
        own.entries = STACK[-1], entries
    is_mixed = [pair[0] for _, pair in own.items] != [
        pair[0] for _, pair in own.entries[1].values()
    ]
    return Order.UNKNOWN if is_mixed else own.order, own.entries[1]


def _replace(table: Container, entries: dict[Any, Item], order: Order) -> None:
    own = Content(entries.values(), order)
    own.entries = STACK[-1], entries
    table.slot.write(own)


def find(table: Container, key: Any) -> Item:
    """Return the condition that the key is there, and its value if so."""
    entries, value = _entries(table)[1], UNBOUND
    tests = []
    for test, fixed in _alternatives(key):
        if fixed in entries:
            guard, (_, own) = entries[fixed]
            tests.append(both(test, guard))
            value = own if value is UNBOUND else merge(test, own, value)
    return decided(some(tests)), value


def get(table: Container, key: Any, otherwise: Callable[[], Any]) -> Any:
    is_there, value = find(table, key)
    return fork(is_there, lambda: value, otherwise)


def look_up(table: Container, key: Any) -> Any:
    def missing() -> Any:
        if table.kind is collections.Counter:
            return 0
        return fail(KeyError) if table.default is None else store(table, key, table.default())

    return get(table, key, missing)


def store(table: Container, key: Any, value: Any) -> Any:
    order, entries = _entries(table)
    entries = dict(entries)
    for test, fixed in _alternatives(key):
        guard, (old_key, old) = entries.get(fixed, (FALSE, (fixed, value)))
        if repr(old_key) != repr(fixed):
            raise Unknown("mixes equal values of different types")
        if guard != TRUE and (test != TRUE or fixed in entries):
            order = Order.UNKNOWN
        entries[fixed] = (some((guard, test)), (fixed, merge(test, value, old)))
    _replace(table, entries, order)
    return value


def discard(table: Container, key: Any) -> None:
    order, entries = _entries(table)
    tests = {fixed: test for test, fixed in _alternatives(key)}
    entries = {
        key: (both(guard, -tests.get(key, FALSE)), pair) for key, (guard, pair) in entries.items()
    }
    _replace(table, entries, order)


def pop(table: Container, key: Any, default: Any = UNBOUND, /) -> Any:
    value = get(table, key, lambda: fail(KeyError) if default is UNBOUND else default)
    discard(table, key)
    return value


def update(table: Container, source: Any = ()) -> Container:
    is_mapping = kind_of(source) in DICTS
    if table.kind is collections.Counter:
        return _count_into(table, source) if not is_mapping else refuse("adds to a counter", source)
    for guard, pair in source.content.in_order() if is_mapping else items(source):
        under(guard, lambda pair: store(table, *_two(content(pair).values())), pair)
    return table


def _two(values: list[Any]) -> list[Any]:
    return values if len(values) == 2 else fail(ValueError)


def _count_into(table: Container, source: Any) -> Container:
    tests: dict[Any, list[int]] = {}
    with changing(table.slot):
        found = content(source).items
    if all(is_scalar(value) for _, value in found):
        possible([value for _, value in found])
    for guard, value in found:
        for test, key in _alternatives(value):
            tests.setdefault(key, []).append(both(guard, test))
    entries = dict(_entries(table)[1])
    for key, own in tests.items():
        guard, (key, old) = entries.get(key, (FALSE, (key, 0)))
        entries[key] = (
            some([guard, *own]),
            (key, operate(operator.add, merge(guard, old, 0), count(own))),
        )
    _replace(table, entries, Order.UNKNOWN)
    return table


def from_keys(keys: Any, value: Any = None, /) -> Container:
    table = new()
    for guard, key in content(keys).items:
        under(guard, store, table, key, value)
    if order_of(keys) is not Order.KNOWN:
        table.slot.write(Content(table.content.items, Order.UNKNOWN))
    return table


class View(Model):
    """A view gives a dictionary's values or its pairs, as they are when it is read."""

    def __init__(self, table: Container, has_keys: bool) -> None:
        self.table, self.has_keys = table, has_keys
        self.slot = table.slot

    def content(self) -> Content:
        own = self.table.content
        return (
            own
            if self.has_keys
            else Content([(guard, it) for guard, (_, it) in own.items], own.order)
        )

    def contains(self, value: Any) -> int:
        return contains(self.content(), hashable(value) if self.has_keys else value)


class Keys(View):
    def content(self) -> Content:
        return content(self.table)


METHODS: dict[str, Callable[..., Any]] = {
    "get": lambda table, key, default=None, /: get(table, key, lambda: default),
    "setdefault": lambda table, key, default=None, /: get(
        table, key, lambda: store(table, key, default)
    ),
    "pop": pop,
    "update": lambda table, source=(), /: update(table, source) and None,
    "keys": lambda table: Keys(table, True),
    "values": lambda table: View(table, False),
    "items": lambda table: View(table, True),
    "clear": lambda table: table.slot.write(Content([])),
    "copy": lambda table: Container(table.kind, table.content, table.default),
}
