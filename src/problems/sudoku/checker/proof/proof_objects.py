"""Models modules, and plain classes with their instances."""

from __future__ import annotations

import functools
from types import ModuleType
from typing import Any

from proof_builtins import Raised, call
from proof_iteration import content
from proof_paths import fail
from proof_scopes import Namespace
from proof_terms import TRUE, Unknown
from proof_values import UNBOUND, Either, Model, Opaque


class Routine(Model):
    """A routine is a function that the code defines. In a class, it binds as a method does."""

    def truth(self) -> int:
        return TRUE


class Static(Model):
    def __init__(self, function: Any) -> None:
        self.function = function


def make_static(function: Any, /) -> Static:
    return Static(function)


class Object(Model):
    """An object is anything that has attributes of its own."""

    def __init__(self, names: Namespace) -> None:
        self.names = names

    def own(self, name: str) -> Any:
        value = self.names.slot(name).read()
        if is_special(name) or may_be_unbound(value) and value is not UNBOUND:
            raise Unknown(f"uses `.{name}` in a way that is not followed")
        return value

    def attribute(self, name: str) -> Any:
        value = self.own(name)
        return (
            self.missing(name)
            if value is UNBOUND
            else value.function
            if type(value) is Static
            else value
        )

    def missing(self, name: str) -> Any:
        raise Unknown(f"uses `.{name}`, which may not be there")

    def assign(self, name: str, value: Any) -> None:
        if is_special(name):
            raise Unknown(f"sets `.{name}`")
        self.names.slot(name).write(value)

    def truth(self) -> int:
        return TRUE


def is_special(name: str) -> bool:
    return name.startswith("__") and name != "__init__"


def may_be_unbound(value: Any) -> bool:
    if type(value) is Raised:
        return value.is_handled
    return (
        value is UNBOUND
        or type(value) is Either
        and any(map(may_be_unbound, (value.then, value.otherwise)))
    )


class Module(Object):
    """A module is one of the student's own files, or one of the course's."""

    public = Object.attribute

    def public_names(self) -> list[str]:
        names = [name for name, slot in self.names.slots.items() if slot.read() is not UNBOUND]
        if "__all__" in names:
            return content(self.names.slot("__all__").read()).values()
        return [name for name in names if not name.startswith("_")]


class Library(Model):
    """A library is an installed module, of which some names have models."""

    def __init__(self, module: ModuleType, models: dict[str, Any]) -> None:
        self.module, self.models = module, models

    def attribute(self, name: str) -> Any:
        if not hasattr(self.module, name):
            raise Unknown(f"uses `{self.module.__name__}.{name}`, which may not be there")
        return self.public(name)

    def public(self, name: str) -> Any:
        if name in self.models:
            return self.models[name]
        return Opaque(f"`{self.module.__name__}.{name}`", vars(self.module).get(name, UNBOUND))

    def public_names(self) -> list[str]:
        return list(
            getattr(self.module, "__all__", None)
            or [it for it in vars(self.module) if it[0] != "_"]
        )


class Class(Object):
    def __call__(self, *arguments: Any, **options: Any) -> Instance:
        instance = Instance(self)
        if self.own("__init__") is not UNBOUND:
            if call(instance.missing("__init__"), *arguments, **options) is not None:
                raise Unknown("returns a value from `__init__`")
        elif arguments or options:
            fail(TypeError)
        return instance


class Instance(Object):
    def __init__(self, kind: Class) -> None:
        super().__init__(Namespace())
        self.kind = kind

    def missing(self, name: str) -> Any:
        value = self.kind.own(name)
        if isinstance(value, Routine):
            return functools.partial(call, value, self)
        return super().missing(name) if type(value) is Either else self.kind.attribute(name)
