"""Defines the values that code can hold, and the slots that it keeps them in.

A slot remembers the path of each write. A read merges the writes that the current path leaves
in doubt.
"""

from __future__ import annotations

import contextlib
import enum
import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar

from proof_paths import (
    HANDLERS,
    STACK,
    Dead,
    Junction,
    Path,
    assume,
    decided,
    is_current,
    move_to,
    on_any,
)
from proof_scalars import SCALARS, Total, choose, identity, is_scalar
from proof_terms import FALSE, TRUE, Unknown, both, pick, spend

# An item is there only where its guard holds, and only there does its value mean anything.
Item = tuple[int, Any]
UNBOUND = object()
# No more than this many writes are checked for covering the current path between them.
MOST_COVERING = 8


class Order(enum.Enum):
    KNOWN = enum.auto()
    # The items were put into a fresh set, and so small whole numbers come out in ascending order.
    OF_FRESH_SET = enum.auto()
    UNKNOWN = enum.auto()


class Content:
    """Holds a container's items at one moment. A dictionary's are pairs of a key and a value."""

    __slots__ = ("entries", "is_certain", "items", "order")

    def __init__(self, items: Iterable[Item], order: Order = Order.KNOWN) -> None:
        self.items = [item for item in items if item[0] != FALSE]
        self.is_certain = all([guard == TRUE for guard, _ in self.items])
        self.order = order
        # A dictionary keeps its items by key here, with the path on which they were worked out.
        self.entries: tuple[Path, dict[Any, Item]] | None = None
        spend(1 + len(self.items) // 10)

    def values(self) -> list[Any]:
        """Return the values in order, which needs both their number and their order to be known."""
        if not self.is_certain:
            raise Unknown("uses the positions in a list whose length depends on the board")
        return [value for _, value in self.in_order()]

    def in_order(self) -> list[Item]:
        if self.order is not Order.KNOWN and len(self.items) > 1:
            raise Unknown("depends on the order of a set or a dictionary")
        return self.items


def certain(values: Iterable[Any]) -> Content:
    return Content([(TRUE, value) for value in values])


class Either:
    """This is one value where the test holds, and another elsewhere, when they cannot be merged."""

    def __init__(self, test: int, then: Any, otherwise: Any) -> None:
        self.test, self.then, self.otherwise = test, then, otherwise


class Opaque:
    """This is a value that can be passed around and printed, and of which nothing else is known."""

    def __init__(self, what: str, real: Any = UNBOUND) -> None:
        # The real object is kept where it may serve as the name of a type.
        self.what, self.real = what, real


def is_same(one: Any, other: Any) -> bool:
    return (
        one is other
        or type(one) in SCALARS
        and type(other) in SCALARS
        and identity(one) == identity(other)
    )


def merge(test: int, then: Any, otherwise: Any) -> Any:
    if test == FALSE:
        return otherwise
    if test == TRUE or is_same(then, otherwise):
        return then
    if is_scalar(then) and is_scalar(otherwise):
        return choose(test, then, otherwise)
    if type(then) is type(otherwise) is tuple and len(then) == len(otherwise):
        return tuple(merge(test, *pair) for pair in zip(then, otherwise))
    if type(then) is type(otherwise) is Content:
        return _merge_contents(test, then, otherwise)
    return Either(test, then, otherwise)


def _merge_contents(test: int, then: Content, otherwise: Content) -> Content:
    """Items at one position are merged if both sides are equally long, or hold the same value."""
    items, is_alike = [], len(then.items) == len(otherwise.items)
    for one, other in zip(then.items, otherwise.items):
        if one is not other and not is_alike and not is_same(one[1], other[1]):
            break
        items.append(
            one if one is other else (pick(test, one[0], other[0]), merge(test, one[1], other[1]))
        )
    rests = [
        (both(sign * test, guard), value)
        for sign, side in ((1, then), (-1, otherwise))
        for guard, value in side.items[len(items) :]
    ]
    return Content(items + rests, then.order if then.order is otherwise.order else Order.UNKNOWN)


def arrive(junction: Junction) -> Any:
    """Go on from a junction, and return the value that each board has brought there."""
    arrivals = junction.join()
    groups: dict[Any, tuple[Any, list[Path]]] = {}
    for path, value in arrivals:
        key = identity(value) if type(value) in SCALARS else (id(value),)
        groups.setdefault(key, (value, []))[1].append(path)
    merged, _ = groups.pop(next(reversed(groups)))
    for value, paths in reversed(groups.values()):
        merged = merge(on_any(paths), value, merged)
    return merged


def fork(test: int, then: Callable[[], Any], otherwise: Callable[[], Any]) -> Any:
    test = decided(test)
    if abs(test) == TRUE:
        return then() if test == TRUE else otherwise()
    junction = Junction()
    for fact, side in ((test, then), (-test, otherwise)):
        move_to(junction.start)
        assume(fact)
        junction.run(side)
    if len(junction.arrivals) == 2:
        (_, one), (_, other) = junction.join()
        return merge(test, one, other)
    return junction.join()[0][1]


def under(guard: int, work: Callable[..., Any], *arguments: Any) -> Any:
    """Do some work only where the guard holds. Return UNBOUND if no such board gets through it."""
    if guard == TRUE:
        return work(*arguments)
    results = [UNBOUND]
    fork(guard, lambda: results.append(work(*arguments)), lambda: None)
    return results[-1]


def on_each_side(value: Either, work: Callable[[Any], Any]) -> Any:
    return fork(value.test, lambda: work(value.then), lambda: work(value.otherwise))


class Slot:
    """A slot is a variable, an attribute, or the content of a container."""

    __slots__ = ("last", "serial", "uses", "version")
    # Python would be changing these slots item by item just now, so they must not be read.
    changing: ClassVar[list[Slot]] = []
    serials = itertools.count(1)
    # Slots with a lower serial outlast the call, and this is 0 until the call begins.
    call_start = 0
    # Slots with a lower serial must not be written to for now.
    fence = 0

    def __init__(self, value: Any = UNBOUND, serial: int | None = None) -> None:
        self.serial = next(Slot.serials) if serial is None else serial
        # A write is its path, its value, the write before it, and whether it preceded the call.
        self.last: Any = (
            STACK[0],
            value,
            None,
            not Slot.call_start or self.serial < Slot.call_start,
        )
        self.version = self.uses = 0

    def write(self, value: Any) -> None:
        if self.serial < Slot.fence:
            raise Unknown("changes something in an order that is not known")
        if self.serial < Slot.call_start:
            self.note_use(1)
        self.version += 1
        self.last = (STACK[-1], value, self.last, not Slot.call_start)

    def note_use(self, use: int) -> None:
        self.uses |= use
        if self.uses == 3:
            raise Unknown("keeps something from one call to the next")

    def read(self) -> Any:
        if Slot.changing and self in Slot.changing:
            raise Unknown("reads a container while that is being filled")
        if type(self.last[1]) is Total and not is_current(self.last[0]) and len(STACK) > 1:
            # A counter is merged outside the branch that reads it, for the next one to use.
            branch = STACK[-1]
            move_to(branch.parent)
            self.merged()
            move_to(branch)
        return self.merged()

    def merged(self) -> Any:
        path, value, earlier, is_older = self.last
        doubtful: list[tuple[int, Any]] = []
        paths: list[Path] = []
        while not is_current(path):
            run = [path]
            while is_same(earlier[1], value) and not is_current(earlier[0]):
                run.append(earlier[0])
                earlier = earlier[2]
            test = on_any(run)
            paths += run
            if (
                test == TRUE
                or test != FALSE
                and 0 < len(doubtful) < MOST_COVERING
                and on_any(paths) == TRUE
            ):
                break
            if test != FALSE:
                doubtful.append((test, value))
            path, value, earlier, is_older = earlier
        if is_older and Slot.call_start:
            self.note_use(2)
        if paths:
            for test, written in reversed(doubtful):
                value = merge(test, written, value)
            self.last = (STACK[-1], value, self.last, False)
        return value


@contextlib.contextmanager
def changing(slot: Slot) -> Iterator[None]:
    """Forbid reading a slot, while the items that go into it are taken all at once."""
    Slot.changing.append(slot)
    try:
        yield
    finally:
        Slot.changing.pop()


@contextlib.contextmanager
def fenced() -> Iterator[None]:
    """Forbid changing anything that is there already."""
    fence, Slot.fence = Slot.fence, next(Slot.serials)
    try:
        yield
    finally:
        Slot.fence = fence


class Container:
    """A container is a list, a set, a dictionary, or a tuple or string whose items are in doubt."""

    __slots__ = ("default", "kind", "slot")

    def __init__(self, kind: type, content: Content, default: Any = None) -> None:
        self.kind, self.slot = kind, Slot(content)
        # A `defaultdict` calls this for a key that it lacks.
        self.default = default

    @property
    def content(self) -> Content:
        content: Content = self.slot.read()
        return content


class Stream:
    """A stream is an iterator. It gives items as they are asked for, and each only once."""

    __slots__ = ("broken", "given", "items", "order", "position")

    def __init__(self, items: Iterator[Item], order: Order = Order.KNOWN) -> None:
        self.items, self.order = items, order
        self.given, self.position = 0, Slot(0)
        # On these paths it has raised an exception that the code may catch.
        self.broken: list[Path] = []

    def __iter__(self) -> Stream:
        return self

    def __next__(self) -> Item:
        if not is_same(self.position.read(), self.given):
            raise Unknown(
                "goes on with an iterator after stopping it at a point that depends on the board"
            )
        if self.broken and on_any(self.broken) != FALSE:
            raise Unknown("goes on with an iterator that has raised an exception")
        spend(1)
        self.given += 1
        self.position.write(self.given)
        raised = HANDLERS[-1].arrivals if len(HANDLERS) > 1 else []
        before = len(raised)
        try:
            return next(self.items)
        except Dead:
            self.given = -1
            raise
        finally:
            self.broken += [path for path, _ in raised[before:]]


class Model:
    """A model is a value that says itself how it behaves, such as an array or an instance."""

    noun = "an object"
    # Plain data holds no code that could run later.
    is_data = False

    def refuse(self, *_: Any) -> Any:
        raise Unknown(f"uses {self.noun} in a way that is not followed")

    attribute = item = operate = content = truth = contains = refuse

    def assign(self, name: str, value: Any) -> None:
        self.refuse()
