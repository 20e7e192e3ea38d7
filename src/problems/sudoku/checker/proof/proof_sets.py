"""Models the operators and methods of sets."""

from __future__ import annotations

import contextlib
import functools
import operator
from collections.abc import Callable
from typing import Any

from proof_arithmetic import possible
from proof_iteration import (
    by_value,
    contains,
    equal,
    hashable,
    is_subset,
    items,
    members,
    without_effects,
)
from proof_paths import fail_if
from proof_scalars import boolean, is_scalar
from proof_terms import TRUE, both, some
from proof_values import Container, Content, Order, Stream, changing, under


def _of(source: Any) -> Content:
    own = members(source)
    for _, value in own.items:
        hashable(value)
    return own


def _keep(one: Content, other: Content, sign: int) -> list[tuple[int, Any]]:
    return [
        (both(guard, sign * contains(other, value)), value) for guard, value in by_value(one).items
    ]


def combine(function: Any, one: Content, other: Content) -> Content:
    """Apply `|`, `&`, `-` or `^`."""
    if function is operator.or_:
        return Content(one.items + other.items, Order.UNKNOWN)
    if function is operator.and_:
        # Which of two equal values is kept depends on the sizes, so it must not matter.
        possible([value for _, value in one.items + other.items if is_scalar(value)])
    found = _keep(one, other, 1 if function is operator.and_ else -1)
    return Content(
        found + (_keep(other, one, -1) if function is operator.xor else []), Order.UNKNOWN
    )


def compare(function: Any, one: Content, other: Content) -> int:
    """Apply `<`, `<=`, `>` or `>=`."""
    if function in (operator.gt, operator.ge):
        one, other = other, one
    is_proper = function in (operator.lt, operator.gt)
    return both(is_subset(one, other), -is_subset(other, one) if is_proper else TRUE)


def add(own: Container, value: Any) -> None:
    own.slot.write(Content([*own.content.items, (TRUE, hashable(value))], Order.UNKNOWN))


def discard(own: Container, value: Any) -> None:
    hashable(value)
    kept = [(both(guard, -equal(it, value)), it) for guard, it in own.content.items]
    own.slot.write(Content(kept, Order.UNKNOWN))


def _remove(own: Container, value: Any) -> None:
    fail_if(-contains(own.content, hashable(value)), KeyError)
    discard(own, value)


def _combined(function: Any, own: Container, *sources: Any) -> Container:
    found = Content(own.content.items, Order.UNKNOWN)
    for source in sources:
        found = combine(function, found, _whole(source))
    return Container(own.kind, found)


def _whole(source: Any) -> Content:
    """Some methods stop reading an iterator early, which matters only if reading it has effects."""
    return _of(Container(list, without_effects(source)) if type(source) is Stream else source)


def _change(function: Any, own: Container, *sources: Any) -> None:
    for source in sources:
        if function is operator.or_ and type(source) is Stream and source.order is Order.KNOWN:
            for guard, value in items(source):
                under(guard, add, own, value)
        else:
            with changing(own.slot) if type(source) is Stream else contextlib.nullcontext():
                found = _whole(source)
            own.slot.write(combine(function, own.content, found))


_OPERATORS = {
    "union": operator.or_,
    "intersection": operator.and_,
    "difference": operator.sub,
    "symmetric_difference": operator.xor,
}
FROZEN_METHODS: dict[str, Callable[..., Any]] = {
    **{name: functools.partial(_combined, function) for name, function in _OPERATORS.items()},
    "issubset": lambda own, other, /: boolean(is_subset(own.content, _whole(other))),
    "issuperset": lambda own, other, /: boolean(is_subset(_whole(other), own.content)),
    "isdisjoint": lambda own, other, /: boolean(
        -some(it for it, _ in _keep(own.content, _whole(other), 1))
    ),
    "copy": lambda own: Container(own.kind, own.content),
}
METHODS: dict[str, Callable[..., Any]] = {
    **FROZEN_METHODS,
    "update": functools.partial(_change, operator.or_),
    "intersection_update": functools.partial(_change, operator.and_),
    "difference_update": functools.partial(_change, operator.sub),
    "add": add,
    "discard": discard,
    "remove": _remove,
    "clear": lambda own: own.slot.write(Content([], Order.UNKNOWN)),
}
