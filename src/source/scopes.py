"""Finds what the code that an answer can reach uses, by the scope in which each name is read."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple, Union

from names import COMPREHENSIONS, FUNCTIONS, called_name

CONSTRUCTS: dict[object, tuple[str, ...]] = {
    **dict.fromkeys((ast.For, ast.AsyncFor), ("for", "loop")),
    **dict.fromkeys(COMPREHENSIONS, ("comprehension", "loop")),
    **dict.fromkeys((ast.Import, ast.ImportFrom), ("import",)),
    **dict.fromkeys((ast.Try, getattr(ast, "TryStar", None)), ("try",)),
    ast.While: ("while", "loop"),
    ast.Lambda: ("lambda",),
    ast.Global: ("global",),
    ast.ClassDef: ("class",),
}
SCOPES = (*FUNCTIONS, ast.ClassDef, *COMPREHENSIONS)


class Use(NamedTuple):
    # This is spelt as a rule would spell it.
    what: str
    node: Any
    is_sure: bool = True
    # A call of the student's own function meets a requirement, and breaks no ban.
    is_own: bool = False


# A name stands for a function or a class, for an import of this dotted name, or for other data.
Meaning = Union["Scope", str, None]


class Scope:
    def __init__(self, node: Any, parent: Scope | None) -> None:
        self.node, self.parent = node, parent
        self.names: dict[str, Meaning] = {}
        self.uses: list[Use] = []
        # A call comes with its node, and with whether it surely calls that scope.
        self.calls: list[tuple[Scope, Any, bool]] = []
        self.methods: list[Scope] = []

    def meaning(self, name: str) -> tuple[Scope | None, Meaning]:
        """Return the scope that binds a name, if any does, and what it means there."""
        scope: Scope | None = self
        while scope:
            if name in scope.names and (scope is self or not isinstance(scope.node, ast.ClassDef)):
                return scope, scope.names[name]
            scope = scope.parent
        return None, None

    def reached(self, with_methods: bool, only_sure: bool = False) -> list[Scope]:
        """List the scopes that this one leads to. It is among them only if it leads to itself."""
        found: dict[Scope, None] = {}
        pending = [self]
        while pending:
            scope = pending.pop()
            called = [callee for callee, _, sure in scope.calls if sure or not only_sure]
            new = [it for it in called + scope.methods * with_methods if it not in found]
            found.update(dict.fromkeys(new))
            pending += new
        return list(found)


class Reader:
    """Reads one module. `own_modules` are the student's other files."""

    def __init__(self, body: list[ast.stmt], own_modules: Collection[str]) -> None:
        self.own_modules = own_modules
        self.top = Scope(None, None)
        self.scopes: dict[ast.AST, Scope] = {}
        self.bound_so_far: set[str] = set()
        self.declare(self.top, body)
        for statement in body:
            bound = {name for name, _ in self.bindings(self.top, statement)}
            # In `sorted = sorted`, the name is still the built-in function when it is read.
            if not isinstance(statement, (ast.Assign, ast.AnnAssign, ast.FunctionDef)):
                self.bound_so_far |= bound
            self.visit(self.top, statement)
            self.bound_so_far |= bound

    def uses(self, entries: Iterable[str]) -> list[Use]:
        """List the uses in the code that runs at the top level, or is reached from `entries`."""
        entered = (self.top.names.get(name) for name in entries)
        self.top.methods += [scope for scope in entered if isinstance(scope, Scope)]
        found: list[Use] = []
        for scope in [self.top, *self.top.reached(with_methods=True)]:
            found += scope.uses
            for callee, node, is_sure in scope.calls if isinstance(scope.node, FUNCTIONS) else []:
                if callee is scope or scope in callee.reached(False):
                    is_sure &= callee is scope or scope in callee.reached(False, only_sure=True)
                    found.append(Use("recursion", node, is_sure))
        return found

    def scope_of(self, node: Any, parent: Scope) -> Scope:
        if node not in self.scopes:
            scope = self.scopes[node] = Scope(node, parent)
            if isinstance(node, FUNCTIONS):
                given = ast.iter_child_nodes(node.args)
                scope.names.update((each.arg, None) for each in given if isinstance(each, ast.arg))
            self.declare(scope, inside(node))
        return self.scopes[node]

    def declare(self, scope: Scope, body: list[Any]) -> None:
        outer = (
            n for top in body for n in own_nodes(top) if isinstance(n, (ast.Global, ast.Nonlocal))
        )
        declared = {name for node in outer for name in node.names if scope.parent}
        for name, meaning in (pair for top in body for pair in self.bindings(scope, top)):
            if name not in declared:
                scope.names[name] = meaning or scope.names.get(name)

    def bindings(self, scope: Scope, top: ast.AST) -> Iterator[tuple[str, Meaning]]:
        for node in own_nodes(top):
            if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
                yield node.name, self.scope_of(node, scope)
            elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
                names = (target.id for target in node.targets if isinstance(target, ast.Name))
                yield from ((name, self.scope_of(node.value, scope)) for name in names)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                yield node.id, None
            elif isinstance(node, (ast.Import, ast.ImportFrom)):
                for alias, origin in origins(node):
                    first = alias.name.partition(".")[0]
                    is_whole = alias.asname or isinstance(node, ast.ImportFrom)
                    yield alias.asname or first, origin if is_whole else first

    def visit(self, scope: Scope, top: ast.AST) -> None:
        for node in own_nodes(top):
            scope.uses += [Use(what, node) for what in CONSTRUCTS.get(type(node), ())]
            if isinstance(node, SCOPES):
                self.enter(scope, node)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                self.on_name(scope, node)
            elif isinstance(node, ast.Attribute):
                self.on_attribute(scope, node)
            elif isinstance(node, ast.Call):
                self.on_call(scope, node)
            elif isinstance(node, (ast.Import, ast.ImportFrom)):
                for _, origin in origins(node):
                    self.add_import(scope, origin, node)

    def enter(self, scope: Scope, node: Any) -> None:
        inner = self.scope_of(node, scope)
        if isinstance(scope.node, ast.ClassDef) or getattr(node, "decorator_list", None):
            scope.methods.append(inner)
        elif inner not in scope.names.values():
            # It has no name of its own, so it runs as a part of the code around it.
            scope.calls.append((inner, node, True))
        dead = unreachable(node)
        for part in inside(node):
            if part not in dead:
                self.visit(inner, part)

    def on_name(self, scope: Scope, node: ast.Name) -> None:
        name, (owner, meaning) = node.id, scope.meaning(node.id)
        if not owner or scope is self.top and name not in self.bound_so_far:
            scope.uses.append(Use(name, node))
        elif isinstance(meaning, Scope):
            # Making an object of its own class is no recursion of a method.
            is_class = isinstance(meaning.node, ast.ClassDef)
            scope.methods += [meaning] * is_class
            scope.calls += [] if is_class else [(meaning, node, True)]
        if owner and meaning and meaning is not scope and not hasattr(builtins, name):
            scope.uses.append(Use(name, node, is_own=True))

    def on_attribute(self, scope: Scope, node: ast.Attribute) -> None:
        origin = self.origin(scope, node)
        if origin:
            self.add_import(scope, origin, node)
        members = (it for it in self.scopes.values() if getattr(it.node, "name", "") == node.attr)
        own = [it for it in members if it.parent and isinstance(it.parent.node, ast.ClassDef)]
        owner = getattr(node.value, "id", "")
        is_class = isinstance(scope.meaning(owner)[1], Scope)
        is_own = bool(own) and (owner in ("self", "cls") or is_class)
        is_own |= self.origin(scope, node.value).partition(".")[0] in self.own_modules
        scope.uses.append(Use("." + node.attr, node, is_own or not own, is_own))
        scope.uses.append(Use(node.attr, node, is_sure=False, is_own=is_own))
        is_super = isinstance(node.value, ast.Call) and called_name(node.value) == "super"
        for method in [] if is_super else own:
            scope.calls.append((method, node, is_own and len(own) == 1))

    def on_call(self, scope: Scope, node: ast.Call) -> None:
        name, values = called_name(node), [getattr(it, "value", None) for it in node.args[:2]]
        strings = [value for value in values if isinstance(value, str)]
        if name in ("__import__", "import_module"):
            scope.uses.append(Use("import", node))
            for module in strings[:1]:
                self.add_import(scope, module, node)
        elif name in ("getattr", "methodcaller", "attrgetter"):
            scope.uses += [Use(dot + text, node) for text in strings for dot in ("", ".")]
        elif isinstance(node.func, ast.Name) and hasattr(builtins, name):
            # The student's variable of this name may be the built-in function after all.
            owner, meaning = scope.meaning(name)
            scope.uses += [Use(name, node, is_sure=False)] * bool(owner and not meaning)

    def origin(self, scope: Scope, node: ast.expr) -> str:
        """Return the dotted name of an attribute of an imported module."""
        if isinstance(node, ast.Attribute):
            owner = self.origin(scope, node.value)
            return owner and f"{owner}.{node.attr}"
        meaning = scope.meaning(node.id)[1] if isinstance(node, ast.Name) else None
        is_builtins = getattr(node, "id", "") == "__builtins__"
        return meaning if isinstance(meaning, str) else "builtins" * is_builtins

    def add_import(self, scope: Scope, origin: str, node: ast.AST) -> None:
        parts = origin.split(".")
        if parts[0] not in self.own_modules or isinstance(node, ast.Attribute):
            dotted = [".".join(parts[:end]) for end in range(1, len(parts) + 1)]
            is_own = parts[0] in self.own_modules
            scope.uses += [Use(what, node, is_own=is_own) for what in {*dotted, parts[-1]}]


def origins(node: ast.Import | ast.ImportFrom) -> list[tuple[ast.alias, str]]:
    module = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
    return [(alias, module + alias.name) for alias in node.names]


def inside(node: Any) -> list[Any]:
    """List the parts of a function, class or comprehension that run in its own scope."""
    if isinstance(node, COMPREHENSIONS):
        return list(ast.iter_child_nodes(node))
    return node.body if isinstance(node.body, list) else [node.body]


def own_nodes(top: ast.AST) -> Iterator[Any]:
    """Walk a tree in the order of its source, but not what runs in an inner scope."""
    pending = [top]
    while pending:
        node = pending.pop()
        yield node
        inner = set(inside(node)) if isinstance(node, SCOPES) else set()
        inner.update(unreachable(node))
        pending += reversed([part for part in ast.iter_child_nodes(node) if part not in inner])


def unreachable(node: Any) -> list[ast.stmt]:
    """List the statements of a node's blocks that follow a `return`, or stand under `if False`."""
    test = getattr(node, "test", None)
    never = (
        isinstance(node, (ast.If, ast.While)) and isinstance(test, ast.Constant) and not test.value
    )
    found = list(node.body) if never else []
    for block in getattr(node, "body", None), getattr(node, "orelse", None):
        if isinstance(block, list):
            ends = [at for at, it in enumerate(block) if isinstance(it, (ast.Return, ast.Raise))]
            found += block[ends[0] + 1 :] if ends else []
    return found
