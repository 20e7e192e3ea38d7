"""Models numpy's arrays of integers and truth values, as long as the code does not change them.

An array's elements are numpy's own scalars, or depend on the board. They are kept in a real array
of objects, so numpy itself does all the slicing and reshaping.
"""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
import proof_lists as lists
from proof_arithmetic import count, operate, possible, power, ranked, shift, times
from proof_builtins import total
from proof_iteration import by_value, content, equal, is_fixed_value, kind_of, refuse, size
from proof_paths import fail
from proof_scalars import (
    SCALARS,
    WHOLE_NUMBERS,
    Total,
    add_up,
    boolean,
    identity,
    is_scalar,
    kinds,
    lift,
    truth,
)
from proof_terms import TRUE, Unknown, both, every, some, spend
from proof_values import Container, Content, Model, Order, Stream, certain

SCALARS.update((np.int64, np.bool_, np.float64))
WHOLE_NUMBERS.update((np.int64, np.bool_))
np.seterr(all="ignore")


def _native(function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    """An array of objects may fail where one of numbers would not, so no failure is believed."""
    try:
        return function(*arguments, **options)
    except Exception:
        raise Unknown("uses numpy in a way that may fail") from None


def _converted(kind: type, value: Any) -> Any:
    if kinds(value) == {kind}:
        return value
    if type(value) is not Total and not all(abs(int(it)) < 1 << 62 for it in possible([value])):
        refuse("gives numpy a huge number")
    return (
        add_up(kind, [(value, 1)])
        if type(value) is Total and kind in (int, np.int64)
        else lift(kind, value)
    )


def _objects(values: list[Any], shape: tuple[int, ...]) -> Any:
    spend(len(values) // 4)
    cells = np.empty(len(values), object)
    for at, value in enumerate(values):
        cells[at] = value
    return cells.reshape(shape)


def _flat(cells: Any) -> list[Any]:
    return list(cells.flat)


def _cells(value: Any) -> Any:
    """Return the elements of what `np.asarray` would make of a value."""
    if type(value) is Array:
        return value.cells
    if is_scalar(value) and type(value) is not range:
        cells = _objects([value], ())
    elif kind_of(value) in (list, tuple, range):
        parts = list(map(_cells, content(value).values()))
        if len({part.shape for part in parts}) != 1:
            refuse("makes an empty or a ragged array")
        cells = _objects([it for part in parts for it in part.flat], (len(parts), *parts[0].shape))
    else:
        return refuse("makes an array of a value", value)
    own = [kinds(it) for it in cells.flat]
    if np.dtype(int) != np.int64 or any(len(it) > 1 or not it <= WHOLE_NUMBERS for it in own):
        refuse("makes an array of values that are not whole numbers")
    kind = np.bool_ if set().union(*own) <= {bool, np.bool_} else np.int64
    return _objects([_converted(kind, it) for it in cells.flat], cells.shape)


def _wrapped(result: Any) -> Any:
    if isinstance(result, np.ndarray):
        return (
            Array(result) if result.ndim and result.size else refuse("makes an array with no rows")
        )
    return lists.of(map(_wrapped, result)) if type(result) is list else result


def _fixed(value: Any) -> Any:
    """Return an index, a shape or an axis as numpy takes it. It must not depend on the board."""
    if type(value) is slice:
        return slice(*map(_fixed, (value.start, value.stop, value.step)))
    if type(value) is Array:
        return np.array(list(map(_fixed, value.cells.flat))).reshape(value.cells.shape)
    if kind_of(value) in (list, tuple):
        return kind_of(value)(map(_fixed, content(value).values()))
    return (
        value
        if is_fixed_value(value)
        else refuse("gives numpy an index or an axis that depends on the board")
    )


def _rearranging(function: Callable[..., Any], takes_several: bool = False) -> Callable[..., Any]:
    def rearrange(source: Any, /, *arguments: Any, **options: Any) -> Any:
        if not options.keys() <= {"axis", "axes", "k"} or str in map(type, arguments):
            refuse("gives numpy an order or a type")
        cells = list(map(_cells, _sequence(source))) if takes_several else _cells(source)
        if takes_several and len({kind for it in cells for kind in kinds(it.flat[0])}) > 1:
            refuse("joins arrays of different types")
        fixed = {name: _fixed(value) for name, value in options.items()}
        return _wrapped(_native(function, cells, *map(_fixed, arguments), **fixed))

    return rearrange


def _sequence(source: Any) -> list[Any]:
    return (
        content(source).values()
        if kind_of(source) in (list, tuple, Array)
        else refuse("joins arrays", source)
    )


def _along(
    work: Callable[[list[Any]], Any], source: Any, axis: Any, keeps_lines: bool = False
) -> Any:
    """Apply a function to each line of elements along some axes, or to all of them together."""
    cells, axis = _cells(source), _fixed(axis)
    if axis is None:
        result = work(_flat(cells))
        return Array(_objects(result, (cells.size,))) if keeps_lines else result
    axes = axis if type(axis) is tuple and not keeps_lines else (axis,)
    if {type(it) for it in axes} != {int}:
        refuse("gives numpy an axis")
    moved = _native(np.moveaxis, cells, axes, range(-len(axes), 0))
    shape = moved.shape[: -len(axes)]
    results = [work(_flat(moved[index])) for index in np.ndindex(*shape)]
    if keeps_lines:
        return Array(
            np.moveaxis(_objects([it for line in results for it in line], moved.shape), -1, axis)
        )
    return Array(_objects(results, shape)) if shape else results[0]


def _reducing(work: Callable[[list[Any]], Any]) -> Callable[..., Any]:
    def reduce(source: Any, /, axis: Any = None) -> Any:
        if type(source) is Selection and axis is None and work is _sum:
            return total(Container(list, source.own), np.int64(0))
        return _along(work, source, axis)

    return reduce


def _whole(line: list[Any]) -> list[Any]:
    return line if kinds(line[0]) <= WHOLE_NUMBERS else refuse("reduces an array of fractions")


def _sum(line: list[Any]) -> Any:
    return add_up(np.int64, [(value, 1) for value in _whole(line)])


def _ranks(line: list[Any], ranks: Any, descending: bool = False) -> list[Any]:
    return ranked([(TRUE, value) for value in _whole(line)], ranks, descending)


def _sort(source: Any, /, axis: Any = -1) -> Any:
    if type(source) is Selection and identity(axis) == -1:
        return Selection(lists.in_order(Container(list, source.own)))
    return _along(lambda line: _ranks(line, range(len(line))), source, axis, True)


def _unique(source: Any, /) -> Selection:
    own = source.own if type(source) is Selection else certain(_whole(_flat(_cells(source))))
    return Selection(Content(sorted(by_value(own).items, key=lambda item: item[1])), own)


def _array_equal(one: Any, other: Any, /) -> Any:
    if Selection in (type(one), type(other)):
        lines = [it.own if type(it) is Selection else certain(_line(it)) for it in (one, other)]
        return boolean(equal(*(Container(list, line) for line in lines)))
    ones, others = _cells(one), _cells(other)
    return ones.shape == others.shape and boolean(every(map(equal, ones.flat, others.flat)))


def _line(value: Any) -> list[Any]:
    cells = _cells(value)
    return _flat(cells) if cells.ndim == 1 else refuse("compares arrays of different shapes")


def _is_in(elements: Any, choices: Any, /) -> Any:
    cells, allowed = _cells(elements), _flat(_cells(choices))
    return _wrapped(
        _objects(
            [boolean(some(equal(it, other) for other in allowed), np.bool_) for it in cells.flat],
            cells.shape,
        )
    )


def _set_difference(source: Any, unwanted: Any, /) -> Selection:
    others = _flat(_cells(unwanted))
    found = _unique(source).own.items
    return Selection(
        Content(
            [(every([guard, *(-equal(it, other) for other in others)]), it) for guard, it in found]
        )
    )


def _logical(function: Any) -> Callable[..., Any]:
    return lambda one, other, /: _elementwise(
        function, *[_elementwise(operator.ne, it, 0) for it in (one, other)]
    )


def _array(source: Any, /, dtype: Any = None) -> Any:
    cells = _cells(source)
    if dtype is not None:
        kind = (
            np.int64
            if dtype in (int, np.int64)
            else np.bool_
            if dtype is bool
            else refuse("gives numpy a type", dtype)
        )
        cells = _objects([_converted(kind, it) for it in _whole(_flat(cells))], cells.shape)
    return _wrapped(cells)


def _elementwise(function: Any, *operands: Any) -> Any:
    parts = _native(np.broadcast_arrays, *map(_cells, operands))
    has_truths = any(kinds(part.flat[0]) == {np.bool_} for part in parts)
    if has_truths and function in (power, shift, operator.rshift, operator.floordiv, operator.mod):
        refuse("computes with an array of truth values")
    work = lift if len(operands) == 1 else operate
    results = [work(function, *values) for values in zip(*(part.flat for part in parts))]
    return Array(_objects(results, parts[0].shape)) if parts[0].ndim else results[0]


def _plain(value: Any) -> Any:
    if type(value) is Array:
        return lists.of(_plain(it) for it in value.content().values())
    (kind,) = kinds(value)
    return _converted(type(kind(1).item()), value)


class Array(Model):
    noun, is_data = "an array", True

    def __init__(self, cells: Any) -> None:
        self.cells = cells

    def content(self) -> Content:
        return certain(map(_wrapped, self.cells))

    def item(self, index: Any) -> Any:
        if (
            type(index) is Array
            and kinds(index.cells.flat[0]) == {np.bool_}
            and index.cells.shape == self.cells.shape
        ):
            return Selection(Content(zip(map(truth, index.cells.flat), self.cells.flat)))
        return _wrapped(_native(self.cells.__getitem__, _fixed(index)))

    def operate(self, function: Any, *operands: Any) -> Any:
        return _elementwise(function, *operands)

    def truth(self) -> int:
        return truth(self.cells.flat[0]) if self.cells.size == 1 else fail(ValueError)

    def contains(self, value: Any) -> int:
        return some(map(truth, _elementwise(operator.eq, self, value).cells.flat))

    def attribute(self, name: str) -> Any:
        if name in ("shape", "size", "ndim", "T"):
            return _wrapped(getattr(self.cells, name))
        if name == "flat":
            return Stream((TRUE, value) for value in _flat(self.cells))
        return functools.partial(METHODS.get(name) or refuse(f"uses `.{name}` of an array"), self)


class Selection(Model):
    """A selection is an array of one dimension, whose length depends on the board."""

    noun, is_data = "an array whose length depends on the board", True

    def __init__(self, own: Content, source: Content | None = None) -> None:
        self.own = own
        # If it holds the different values of these items, its length is simpler to get from them.
        self.source = source

    def content(self) -> Content:
        return self.own

    def length(self) -> Any:
        return size(
            Container(list, self.own)
            if self.source is None
            else Container(set, Content(self.source.items, Order.UNKNOWN))
        )

    def contains(self, value: Any) -> int:
        return (
            some(both(guard, equal(it, value)) for guard, it in self.own.items)
            if is_scalar(value)
            else self.refuse()
        )

    def attribute(self, name: str) -> Any:
        if name in ("size", "shape"):
            return self.length() if name == "size" else (self.length(),)
        if name == "tolist":
            return lambda: Container(
                list, Content([(guard, _plain(it)) for guard, it in self.own.items])
            )
        return functools.partial(METHODS["sum"], self) if name == "sum" else self.refuse()


REDUCTIONS = {
    "sum": _reducing(_sum),
    "prod": _reducing(
        lambda line: functools.reduce(functools.partial(operate, times), _whole(line), np.int64(1))
    ),
    "all": _reducing(lambda line: boolean(every(map(truth, line)), np.bool_)),
    "any": _reducing(lambda line: boolean(some(map(truth, line)), np.bool_)),
    "min": _reducing(lambda line: _ranks(line, [0])[0]),
    "max": _reducing(lambda line: _ranks(line, [0], True)[0]),
}
METHODS: dict[str, Callable[..., Any]] = {
    **REDUCTIONS,
    **{
        name: _rearranging(getattr(np.ndarray, name))
        for name in ("reshape", "flatten", "ravel", "transpose", "swapaxes", "copy")
    },
    "tolist": _plain,
    "astype": lambda source, kind, /: _array(source, kind or refuse("gives numpy a type")),
}
_REARRANGING = """
reshape ravel transpose swapaxes moveaxis rot90 flip fliplr flipud split array_split hsplit vsplit
copy
"""
MODELS: dict[str, Any] = {
    **REDUCTIONS,
    **{name: _rearranging(getattr(np, name)) for name in _REARRANGING.split()},
    **{
        name: _rearranging(getattr(np, name), True)
        for name in ("concatenate", "stack", "hstack", "vstack")
    },
    "shape": lambda source, /: _cells(source).shape,
    "size": lambda source, /: source.length() if type(source) is Selection else _cells(source).size,
    "array": _array,
    "asarray": _array,
    "arange": lambda *bounds: _array(_native(range, *map(_fixed, bounds))),
    "sort": _sort,
    "unique": _unique,
    "array_equal": _array_equal,
    "isin": _is_in,
    "in1d": lambda elements, choices, /: _is_in(MODELS["ravel"](elements), choices),
    "setdiff1d": _set_difference,
    "logical_and": _logical(operator.and_),
    "logical_or": _logical(operator.or_),
    "logical_not": lambda source, /: _elementwise(operator.eq, source, 0),
    "count_nonzero": lambda source, /: _converted(
        type(np.count_nonzero([1])), count(list(map(truth, _cells(source).flat)))
    ),
    "amin": REDUCTIONS["min"],
    "amax": REDUCTIONS["max"],
    "int64": np.int64,
}
