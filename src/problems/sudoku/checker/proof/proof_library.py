"""Models the functions of the standard library that checkers use."""

from __future__ import annotations

import collections
import functools
import itertools
import math
import operator
import string
from collections.abc import Callable, Iterator
from typing import Any

import proof_lists as lists
from proof_arithmetic import factorial, power, shift, times
from proof_builtins import call, certain_values, of_two, on_scalars, reduce, starmap
from proof_iteration import (
    SETS,
    content,
    items,
    order_of,
    refuse,
)
from proof_operators import item
from proof_scalars import (
    is_scalar,
    kinds,
)
from proof_terms import TRUE
from proof_values import (
    Container,
    Content,
    Item,
    Model,
    Order,
    Stream,
)


def _chain(sources: Any, /) -> Stream:
    def chained(found: Iterator[Item]) -> Iterator[Item]:
        for source in certain_values(found):
            yield from items(source)

    return Stream(chained(items(sources)))


def _arranged(function: Callable[..., Any], inputs: int | None) -> Callable[..., Stream]:
    """Model a function of itertools that reads its inputs at once, and only arranges them."""

    def arrange(*arguments: Any, **options: Any) -> Stream:
        sources, rest = arguments[:inputs], arguments[inputs:] if inputs else ()
        if (
            any(type(it) is not int for it in (*rest, *options.values()))
            or Stream in map(type, sources)
            and len(sources) > 1
        ):
            refuse(f"calls `{function.__name__}`")
        found = lists.native(
            function, *[content(source).values() for source in sources], *rest, **options
        )
        return Stream((TRUE, values) for values in found)

    return arrange


def _copy(value: Any, is_deep: bool, copies: dict[int, Any]) -> Any:
    """Copy a value. A deep copy shares its parts as the original does."""
    if type(value) is tuple:
        return tuple(_copy(it, True, copies) for it in value) if is_deep else value
    if type(value) is not Container:
        return value if is_scalar(value) else refuse("copies a value", value)
    if id(value) not in copies:
        own = value.content
        found = [(guard, _copy(it, True, copies) if is_deep else it) for guard, it in own.items]
        copies[id(value)] = Container(
            value.kind,
            Content(found, Order.UNKNOWN if value.kind in SETS else own.order),
            value.default,
        )
    return copies[id(value)]


def _product(source: Any, /, *, start: Any = 1) -> Any:
    if order_of(source) is not Order.KNOWN:
        source = Container(list, Content(content(source).items))
        if not all(is_scalar(it) and kinds(it) <= {int, bool} for _, it in source.content.items):
            refuse("multiplies values in an order that is not known")
    return reduce(of_two(times), source, start)


_OPERATORS = (
    "add",
    "sub",
    "floordiv",
    "mod",
    "and_",
    "or_",
    "xor",
    "eq",
    "ne",
    "lt",
    "le",
    "gt",
    "ge",
    "rshift",
)


_MATHS = (math.sqrt, math.pow, math.floor, math.ceil, math.isqrt, factorial, math.trunc, math.gcd)


class Chain(Model):
    def __call__(self, *sources: Any) -> Stream:
        return _chain(sources)

    def attribute(self, name: str) -> Any:
        return _chain if name == "from_iterable" else self.refuse()


# Each of these modules has models of some of its names.
LIBRARY: dict[str, dict[str, Any]] = {
    "itertools": {
        "chain": Chain(),
        "product": _arranged(itertools.product, None),
        "combinations": _arranged(itertools.combinations, 1),
        "permutations": _arranged(itertools.permutations, 1),
        "starmap": starmap,
    },
    "functools": {
        "reduce": reduce,
        "partial": lambda function, *fixed: functools.partial(
            call, function if callable(function) else refuse("makes a partial function"), *fixed
        ),
    },
    "operator": {
        **{name: of_two(getattr(operator, name)) for name in _OPERATORS},
        **{"mul": of_two(times), "pow": of_two(power), "lshift": of_two(shift), "getitem": item},
        "itemgetter": lambda index, /: lambda container, /: item(container, index),
    },
    "math": {**{it.__name__: on_scalars(it) for it in _MATHS}, "prod": _product, "inf": math.inf},
    "collections": {"Counter": collections.Counter, "defaultdict": collections.defaultdict},
    "copy": {
        "copy": lambda it, /: _copy(it, False, {}),
        "deepcopy": lambda it, /: _copy(it, True, {}),
    },
    "string": {"digits": string.digits},
    "pprint": {"pprint": lambda value, /: None},
}
