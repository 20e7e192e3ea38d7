"""Works out which names are a scope's own, and finds the slot that a name stands for."""

from __future__ import annotations

import ast
import functools
from collections.abc import Iterator
from typing import Any

from proof_values import UNBOUND, Slot

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the node and those in it, but not the bodies of its functions and classes."""
    yield node
    for field, value in ast.iter_fields(node):
        is_foreign = field == "body" and isinstance(node, (*FUNCTIONS, ast.ClassDef))
        if not is_foreign and not (field == "target" and isinstance(node, ast.comprehension)):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from own_nodes(child)


@functools.cache
def has_yield(node: ast.AST) -> bool:
    return any(isinstance(it, (ast.Yield, ast.YieldFrom)) for it in own_nodes(node))


@functools.cache
def names_of(node: Any) -> tuple[list[str], list[str]]:
    """Return the names that a function, class or comprehension binds, and its global ones."""
    if isinstance(node, COMPREHENSIONS):
        targets = [it for clause in node.generators for it in ast.walk(clause.target)]
        return [
            it.id for it in targets if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)
        ], []
    bound, outer, shared = [], [], []
    if isinstance(node, FUNCTIONS):
        given = node.args
        bound += [
            it.arg
            for it in (
                *given.posonlyargs,
                *given.args,
                given.vararg,
                *given.kwonlyargs,
                given.kwarg,
            )
            if it
        ]
    for it in (
        it
        for part in (node.body if isinstance(node.body, list) else [node.body])
        for it in own_nodes(part)
    ):
        if isinstance(it, ast.Name) and not isinstance(it.ctx, ast.Load):
            bound.append(it.id)
        elif isinstance(it, ast.alias):
            bound.append(it.asname or it.name.partition(".")[0])
        elif isinstance(it, (ast.Global, ast.Nonlocal)):
            outer += it.names
            shared += it.names * isinstance(it, ast.Global)
        else:
            # Functions, classes, handlers and patterns keep the name they bind in one of these.
            bound += [
                name
                for name in (getattr(it, "name", None), getattr(it, "rest", None))
                if isinstance(name, str)
            ]
    return [name for name in dict.fromkeys(bound) if name not in outer], shared


class Namespace:
    """A namespace holds a module's names, or an object's attributes. They are as old as it is."""

    def __init__(self) -> None:
        self.slots: dict[str, Slot] = {}
        self.serial = next(Slot.serials)

    def slot(self, name: str) -> Slot:
        if name not in self.slots:
            self.slots[name] = Slot(UNBOUND, self.serial)
        return self.slots[name]


class Scope:
    """A scope is one run of a module, a function, a class's body or a comprehension."""

    __slots__ = ("module", "parent", "slots")

    def __init__(self, module: Namespace, parent: Scope | None = None, node: Any = None) -> None:
        self.module, self.parent = module, parent
        own, shared = names_of(node) if node else ([], [])
        self.slots = {name: Slot() for name in own}
        self.slots.update({name: module.slot(name) for name in shared})

    def slot(self, name: str) -> Slot:
        scope: Scope | None = self
        while scope:
            if name in scope.slots:
                return scope.slots[name]
            scope = scope.parent
        return self.module.slot(name)
