"""Describes a case's arguments as plain data, from which they can be built again exactly."""

from __future__ import annotations

import collections
from typing import Any

# A tuple that starts with this is a `Recipe`, as `model/value.rs` describes it.
RECIPE = b"\0recipe"
FACTORIES = (bool, dict, float, int, list, set, str)
# A named tuple has these without any of the teacher's own.
TUPLE_METHODS = {"count", "index"}


class Unsupported(Exception):
    """An argument is of a type that would reach the answer as another."""


def described(value: Any) -> Any:
    kind = type(value)
    if kind in (list, tuple, set):
        return kind(map(described, value))
    if kind is dict:
        return {described(key): described(item) for key, item in value.items()}
    if kind is str and not value.isascii() and value.encode(errors="replace").decode() != value:
        raise Unsupported("a string with half of a surrogate pair")
    if value is None or kind in (bool, int, float, str, bytes):
        return value
    module, before, inner, after = recipe(value)
    # The set of a frozen set stays frozen here, since it may be a key.
    inner = frozenset(map(described, value)) if kind is frozenset else described(inner)
    return (RECIPE, module, before, inner, after)


def recipe(value: Any) -> tuple[str, str, Any, str]:
    """Return a module, and the source that stands before and after plain data to make the value."""
    kind, name = type(value), type(value).__name__
    if kind is frozenset:
        return "", "frozenset(", None, ")"
    if kind in (collections.Counter, collections.OrderedDict):
        return "collections", f"collections.{name}(", dict(value), ")"
    if kind is collections.deque:
        limit = "" if value.maxlen is None else f", {value.maxlen}"
        return "collections", "collections.deque(", list(value), f"{limit})"
    if kind is collections.defaultdict:
        factory = source_of_factory(value.default_factory)
        return "collections", f"collections.defaultdict({factory}, ", dict(value), ")"
    if is_plain_named_tuple(value):
        maker = f"collections.namedtuple({name!r}, {' '.join(value._fields)!r})"
        return "collections", f"{maker}(*", tuple(value), ")"
    if kind.__module__ == "numpy" and getattr(value, "dtype", None) is not None:
        if value.dtype.kind in "biufU" and name == "ndarray":
            shape = "" if value.size else f".reshape({value.shape})"
            dtype = value.dtype.str if value.dtype.kind == "U" else value.dtype.name
            return "numpy", "numpy.array(", value.tolist(), f", {dtype!r}){shape}"
        if value.dtype.kind in "biufU" and value.ndim == 0 and type(value.item()) is not kind:
            return "numpy", f"numpy.{name}(", value.item(), ")"
    raise Unsupported(f"a `{name}`")


def source_of_factory(factory: Any) -> str:
    if factory is None or factory in FACTORIES:
        return str(getattr(factory, "__name__", None))
    first = factory()
    if type(first) not in (bool, int, str) or factory() != first:
        raise Unsupported("a `defaultdict` whose default is no built-in type or constant")
    return f"lambda: {first!r}"


def is_plain_named_tuple(value: Any) -> bool:
    if not isinstance(value, tuple) or not hasattr(value, "_fields"):
        return False
    public = {name for name in dir(value) if not name.startswith("_")}
    return public == TUPLE_METHODS.union(value._fields)
