"""Makes calls, and models Python's built-in functions."""

from __future__ import annotations

import builtins
import collections
import functools
import itertools
import operator
from collections.abc import Callable, Iterator
from typing import Any

import proof_dicts as dicts
import proof_lists as lists
from proof_arithmetic import operate, possible, power, ranked
from proof_iteration import (
    DICTS,
    SETS,
    content,
    is_data,
    items,
    kind_of,
    members,
    new_set,
    refuse,
    size,
    transformed,
    unchanged,
)
from proof_operators import Text, any_passes, binary, first, truth
from proof_paths import fail
from proof_scalars import (
    SCALARS,
    WHOLE_NUMBERS,
    Total,
    add_up,
    boolean,
    is_scalar,
    kinds,
    lift,
    narrowed,
)
from proof_terms import FALSE, TRUE, Unknown, both, some, spend
from proof_values import (
    UNBOUND,
    Container,
    Either,
    Item,
    Model,
    Opaque,
    Order,
    Stream,
    fenced,
    fork,
    merge,
    on_each_side,
    under,
)

# A model takes no other keyword than these, whatever it calls its own parameters.
KEYWORDS = {
    "axes",
    "axis",
    "default",
    "dtype",
    "end",
    "flush",
    "k",
    "key",
    "r",
    "repeat",
    "reverse",
    "sep",
    "start",
}


def call(function: Any, /, *arguments: Any, **options: Any) -> Any:
    """Call one of the code's own functions, or a model of one of Python's."""
    spend(2)
    if type(function) is Either:
        return on_each_side(function, lambda side: call(side, *arguments, **options))
    if type(function) is type:
        if issubclass(function, Exception):
            # These classes look at their arguments, and so may fail or become another class.
            is_fussy = issubclass(function, (OSError, SyntaxError, UnicodeError))
            return refuse("makes an exception") if is_fussy or options else Raised(function)
        function = CONSTRUCTORS.get(function) or refuse(f"calls `{function.__name__}`")
    if not callable(function):
        refuse("calls a value", function)
    is_own = isinstance(function, Model) or getattr(function, "func", None) is call
    if not is_own and not KEYWORDS.issuperset(options):
        refuse("names an argument")
    types = list(map(type, arguments))
    if is_own or Either not in types:
        return function(*arguments, **options)
    at = types.index(Either)
    before, after = arguments[:at], arguments[at + 1 :]
    return on_each_side(
        arguments[at], lambda side: call(function, *before, side, *after, **options)
    )


class Raised(Opaque):
    def __init__(self, kind: type[BaseException]) -> None:
        super().__init__("an exception as a value")
        self.kind = kind
        # Python unbinds the name that a handler gave it, however the handler is left.
        self.is_handled = False


def on_scalars(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *values: (
        lift(function, *values)
        if all(map(is_scalar, values))
        else refuse(f"calls `{function.__name__}`", *values)
    )


def to_text(value: Any = "") -> Any:
    if kind_of(value) in (str, Text):
        return value
    if is_scalar(value):
        return lift(str, value)
    return Text() if is_data(value) else refuse("makes a string of a value", value)


def _to_int(*values: Any) -> Any:
    if len(values) == 1 and type(values[0]) is Total:
        return add_up(int, [(values[0], 1)])
    return on_scalars(int)(*values)


def _set_of(kind: type, source: Any = (), /) -> Container:
    own = members(source)
    is_fresh = kind_of(source) not in SETS or own.order is Order.OF_FRESH_SET
    return new_set(kind, own, is_fresh)


def _sequence_of(kind: type, source: Any = (), /) -> Any:
    return lists.new(kind, content(source))


def total(source: Any, /, start: Any = 0) -> Any:
    if kind_of(start) in (str, Text):
        refuse("adds up strings")
    if not is_scalar(start):
        return reduce(functools.partial(binary, operator.add), source, start)
    own = content(source)
    values = [narrowed(value) for _, value in own.items]
    if not all(
        is_scalar(value) and kinds(value) <= WHOLE_NUMBERS | {float} for value in [start, *values]
    ):
        return (
            reduce(functools.partial(binary, operator.add), Container(list, own), start)
            if all(isinstance(it, Model) for it in values)
            else refuse("adds up values")
        )
    if float in kinds(start).union(*map(kinds, values)):
        _require_exact(values + [start])
    for (guard, _), value in zip(own.items, values):
        if guard != TRUE and kinds(value) <= {int, bool}:
            start = operate(operator.add, start, merge(guard, operate(operator.add, 0, value), 0))
        else:
            start = merge(guard, operate(operator.add, start, value), start)
    return start


def _require_exact(values: list[Any]) -> None:
    """How a sum of floats is rounded depends on their order and on the version of Python."""
    numbers = [it for value in values for it in possible([value])]
    if not all(abs(it) < 1 << 30 and (it * 1024.0).is_integer() for it in numbers):
        raise Unknown("adds up fractions")


def _extreme(is_max: bool, *values: Any, key: Any = None, default: Any = UNBOUND) -> Any:
    if len(values) != 1 and (default is not UNBOUND or not values):
        fail(TypeError)
    own = content(values[0] if len(values) == 1 else values)
    if key is None and all(is_scalar(value) for _, value in own.items):
        is_any = some(guard for guard, _ in own.items)
        return fork(
            is_any,
            lambda: ranked(own.items, [0], is_max)[0],
            lambda: fail(ValueError) if default is UNBOUND else default,
        )
    if kind_of(values[0]) is Stream and key is not None or not own.values():
        refuse("takes an extreme by a key")
    with fenced():
        best, *rest = [(it, it if key is None else call(key, it)) for it in own.values()]
    for other in rest:
        best = merge(
            truth(binary(operator.gt if is_max else operator.lt, other[1], best[1])), other, best
        )
    return best[0]


def _sorted(source: Any, /, *, key: Any = None, reverse: Any = False) -> Container:
    return Container(
        list, lists.in_order(source, None if key is None else functools.partial(call, key), reverse)
    )


def reduce(function: Any, source: Any, start: Any = UNBOUND, /) -> Any:
    for guard, value in items(source):
        if start is UNBOUND:
            start = (
                value
                if guard == TRUE
                else refuse("reduces a list whose length depends on the board")
            )
        else:
            start = fork(guard, lambda: call(function, start, value), lambda: start)  # noqa: B023
    return fail(TypeError) if start is UNBOUND else start


def _each(found: Iterator[Item], work: Callable[[Any], Any]) -> Iterator[tuple[int, Any, Any]]:
    for guard, value in found:
        result = under(guard, work, value)
        if result is not UNBOUND:
            yield guard, value, result


def _map(function: Any, *sources: Any) -> Stream:
    if len(sources) > 1:
        return starmap(function, _zip(*sources))
    work = functools.partial(call, function)
    return transformed(
        sources[0], lambda found: ((guard, it) for guard, _, it in _each(found, work))
    )


def starmap(function: Any, source: Any, /) -> Stream:
    return _map(lambda values: call(function, *content(values).values()), source)


def _filter(function: Any, source: Any, /) -> Stream:
    test = truth if function is None else lambda value: truth(call(function, value))
    return transformed(
        source,
        lambda found: ((both(guard, passes), it) for guard, it, passes in _each(found, test)),
    )


def certain_values(found: Iterator[Item]) -> Iterator[Any]:
    for guard, value in found:
        if guard != FALSE:
            yield value if guard == TRUE else refuse("pairs up items that may or may not be there")


def _zip(*sources: Any) -> Stream:
    def zipped(each: list[Iterator[Any]]) -> Iterator[Item]:
        while each:
            values = tuple(
                itertools.takewhile(
                    lambda it: it is not UNBOUND, (next(it, UNBOUND) for it in each)
                )
            )
            if len(values) < len(each):
                # Python would take from those again whenever the spent zip is read.
                if Stream in map(type, sources[: len(values)]):
                    refuse("zips an iterator with something shorter")
                return
            yield TRUE, values

    return Stream(zipped([certain_values(items(source)) for source in sources]))


def _enumerate(source: Any, start: Any = 0) -> Stream:
    def numbered(found: Iterator[Item], number: Any) -> Iterator[Item]:
        for guard, value in found:
            yield guard, (number, value)
            number = operate(operator.add, number, boolean(guard))

    return Stream(
        numbered(items(source), start if type(start) is int else refuse("enumerates", start))
    )


def _iter(source: Any, /) -> Stream:
    return source if type(source) is Stream else transformed(source, iter)


def _next(stream: Any, default: Any = UNBOUND, /) -> Any:
    found = items(stream if type(stream) is Stream else refuse("calls `next`", stream))
    at_end = lambda: refuse("may run an iterator dry") if default is UNBOUND else default  # noqa: E731
    return first(found, lambda _: TRUE, lambda it: it, at_end)


def _reversed(source: Any, /) -> Stream:
    if kind_of(source) not in (list, tuple, str, range):
        refuse("reverses a value", source)
    return Stream(unchanged(source, content(source).in_order()[::-1]))


def _type_of(value: Any, /) -> Any:
    own = kinds(value) if is_scalar(value) else {kind_of(value)}
    known = len(own) == 1 and own <= {*SCALARS, list, tuple, *SETS, *DICTS}
    return next(iter(own)) if known else refuse("takes the type of a value", value)


def _is_instance(value: Any, classes: Any, /) -> Any:
    if any(type(it) is not type for it in (classes if type(classes) is tuple else [classes])):
        refuse("calls `isinstance`", classes)
    if type(value) is not Total and is_scalar(value):
        return lift(_InstanceTest(classes if type(classes) is tuple else [classes]), value)
    return issubclass(_type_of(value), classes)


class _InstanceTest(tuple[type, ...]):
    def __call__(self, value: Any) -> bool:
        return isinstance(value, tuple(self))


def _print(*values: Any, sep: Any = None, end: Any = None, flush: Any = False) -> None:
    if (
        any(it is not None and kind_of(it) is not str for it in (sep, end))
        or type(flush) is not bool
    ):
        refuse("prints")
    if not all(isinstance(it, Stream) or is_data(it) for it in values):
        refuse("prints a value")


def _default_dict(factory: Any = None, /) -> Container:
    if factory is not None and not callable(factory):
        refuse("makes a default dictionary")
    return dicts.new(collections.defaultdict, None if factory is None else lambda: call(factory))


def of_two(function: Any) -> Callable[[Any, Any], Any]:
    return lambda one, other, /: binary(function, one, other)


CONSTRUCTORS: dict[type, Callable[..., Any]] = {
    int: _to_int,
    float: on_scalars(float),
    range: on_scalars(range),
    bool: lambda value=False, /: boolean(truth(value)),
    str: to_text,
    list: functools.partial(_sequence_of, list),
    tuple: functools.partial(_sequence_of, tuple),
    set: functools.partial(_set_of, set),
    frozenset: functools.partial(_set_of, frozenset),
    dict: lambda source=(), /: dicts.update(dicts.new(), source),
    collections.Counter: lambda source=(), /: dicts.update(dicts.new(collections.Counter), source),
    collections.defaultdict: _default_dict,
    type: _type_of,
}
BUILTINS: dict[str, Any] = {
    **{kind.__name__: kind for kind in CONSTRUCTORS if kind.__module__ == "builtins"},
    **{
        name: it
        for name, it in vars(builtins).items()
        if type(it) is type and issubclass(it, BaseException) and "Group" not in name
    },
    **{
        function.__name__: on_scalars(function)
        for function in (abs, bin, chr, hex, oct, ord, repr, round, format)
    },
    "object": object,
    "len": lambda value, /: size(value),
    "sum": total,
    "min": functools.partial(_extreme, False),
    "max": functools.partial(_extreme, True),
    "any": lambda source, /: boolean(any_passes(source, truth)),
    "all": lambda source, /: boolean(-any_passes(source, lambda value: -truth(value))),
    "sorted": _sorted,
    "divmod": lambda one, other, /: (
        binary(operator.floordiv, one, other),
        binary(operator.mod, one, other),
    ),
    "pow": of_two(power),
    "map": _map,
    "filter": _filter,
    "zip": _zip,
    "enumerate": _enumerate,
    "reversed": _reversed,
    "iter": _iter,
    "next": _next,
    "isinstance": _is_instance,
    "print": _print,
    "slice": lambda *bounds: lists.native(slice, *bounds),
}
