"""Finds what one top-level statement does with the module's names."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable
from typing import Any

WORD = re.compile(r"[^\W\d]\w*")
# These methods change their object, and these functions change their first argument.
CHANGING_METHODS = set(
    "add append appendleft clear difference_update discard extend fill insert intersection_update "
    "pop popitem popleft register remove reverse rotate setdefault sort update __setitem__".split()
)
CHANGING_FUNCTIONS = set(
    "fill_diagonal heapify heappush insort next setattr setitem shuffle".split()
)
# These can reach names that the syntax does not show.
INDIRECT = {"eval", "exec", "globals", "locals", "vars"}
INDIRECT_ATTRIBUTES = {"__globals__", "f_globals", "modules"}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Effects:
    """Records what some code does with global names."""

    def __init__(self) -> None:
        self.reads: set[str] = set()
        self.binds: set[str] = set()
        # The objects of these names are altered in place.
        self.changes: set[str] = set()
        # A method that may alter these is called on them. For a module that means nothing.
        self.may_change: set[str] = set()
        # This maps each name that is called to the global names among its arguments. Each comes
        # with its position or its keyword, or with None where that cannot be told.
        self.calls: dict[str, set[tuple[int | str | None, str]]] = {}
        self.indirect: set[str] = set()


class Names:
    """Walks a statement in the order in which it runs."""

    def __init__(self, node: ast.stmt, aliases: dict[str, set[str]]) -> None:
        self.now = Effects()
        # Function bodies run only when they are called, so their effects are kept apart.
        self.later = Effects()
        self.imports: set[str] = set()
        self.stars: list[str] = []
        self.strings: list[str] = []
        self.locals: set[str] = set()
        self.changed_parameters: set[str] = set()
        self.annotated = False
        self._effects = self.now
        # These are the names bound in the current scope, and those that it declares global.
        self._bound = self.now.binds
        self._declared: set[str] = set()
        self._parameters: set[str] = set()
        # This maps `row` in `for row in GRID` to the names whose objects it is part of.
        self._aliases = aliases
        self.visit(node)

    def words(self) -> set[str]:
        """Return the names that the statement's strings could be spelling."""
        return set(WORD.findall(" ".join(self.strings))) - self.locals

    def visit(self, node: Any) -> None:
        if isinstance(node, list):
            for item in node:
                self.visit(item)
        elif isinstance(node, ast.AST):
            RULES.get(type(node), Names.children)(self, node)

    def children(self, node: ast.AST) -> None:
        for field in node._fields:
            self.visit(getattr(node, field, None))

    def read(self, name: str) -> None:
        if name not in self._bound or name in self._declared:
            self._effects.reads.add(name)
            if name in INDIRECT and (name not in ("locals", "vars") or self._effects is self.now):
                self._effects.indirect.add(name)

    def bind(self, name: str) -> None:
        (self._effects.binds if name in self._declared else self._bound).add(name)

    def roots(self, node: ast.AST) -> set[str]:
        """Return the names whose objects `node` may be part of. A slice is a copy."""
        while isinstance(node, (ast.Attribute, ast.Subscript, ast.Starred)):
            is_slice = isinstance(getattr(node, "slice", None), ast.Slice)
            if is_slice and isinstance(node.ctx, ast.Load):
                return set()
            node = node.value
        if isinstance(node, (ast.Tuple, ast.List)):
            return {name for item in node.elts for name in self.roots(item)}
        return {node.id, *self._aliases.get(node.id, ())} if isinstance(node, ast.Name) else set()

    def is_global(self, name: str) -> bool:
        return self._effects is self.now or name not in self._bound or name in self._declared

    def change(self, node: ast.AST, into: set[str]) -> None:
        for name in self.roots(node):
            if self.is_global(name):
                into.add(name)
            elif name in self._parameters:
                self.changed_parameters.add(name)

    def assign(self, targets: Iterable[ast.expr], value: ast.expr) -> None:
        self.visit(value)
        roots = self.roots(value)
        for target in targets:
            self.visit(target)
            if isinstance(target, ast.Name):
                self._aliases[target.id] = roots

    def on_name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Load):
            self.read(node.id)
        elif isinstance(node.ctx, ast.Store):
            self.bind(node.id)

    def on_constant(self, node: ast.Constant) -> None:
        if isinstance(node.value, str):
            self.strings.append(node.value)

    def on_part(self, node: ast.Attribute | ast.Subscript) -> None:
        attribute = getattr(node, "attr", None)
        if not isinstance(node.ctx, ast.Load):
            self.change(node.value, self._effects.changes)
        elif attribute in CHANGING_METHODS:
            self.change(node.value, self._effects.may_change)
        if attribute in INDIRECT_ATTRIBUTES:
            self._effects.indirect.add(attribute)
        self.children(node)

    def on_call(self, node: ast.Call) -> None:
        if node.args and called_name(node) in CHANGING_FUNCTIONS:
            self.change(node.args[0], self._effects.changes)
        is_plain = not any(isinstance(argument, ast.Starred) for argument in node.args)
        given: list[tuple[int | str | None, ast.expr]]
        given = [(at if is_plain else None, argument) for at, argument in enumerate(node.args)]
        given += [(keyword.arg, keyword.value) for keyword in node.keywords]
        passed = {(slot, name) for slot, argument in given for name in self.roots(argument)}
        passed = {(slot, name) for slot, name in passed if self.is_global(name)}
        for name in self.roots(node.func):
            self._effects.calls.setdefault(name, set()).update(passed)
        self.strings += [keyword.arg for keyword in node.keywords if keyword.arg]
        self.children(node)

    def on_expression(self, node: ast.Expr) -> None:
        if isinstance(node.value, ast.Call) and isinstance(node.value.func, ast.Attribute):
            self.change(node.value.func, self._effects.may_change)
        self.visit(node.value)

    def on_augmented(self, node: ast.AugAssign) -> None:
        if isinstance(node.target, ast.Name):
            self.read(node.target.id)
        self.visit([node.value, node.target])

    def on_annotated(self, node: ast.AnnAssign) -> None:
        self.annotated = True
        self.visit(node.annotation)
        if node.value:
            self.assign([node.target], node.value)

    def on_for(self, node: ast.For) -> None:
        self.assign([node.target], node.iter)
        self.visit(node.body + node.orelse)

    def on_import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            if alias.name == "*":
                self.stars.append(getattr(node, "module", None) or "")
            else:
                name = alias.asname or alias.name.partition(".")[0]
                self.bind(name)
                self.imports.add(name)
        if "__main__" in (getattr(node, "module", None), node.names[0].name):
            self._effects.indirect.add("__main__")

    def on_capture(self, node: Any) -> None:
        name = getattr(node, "name", None) or getattr(node, "rest", None)
        if name:
            self.bind(name)
        self.children(node)

    def on_comprehension(self, node: Any) -> None:
        outer, aliases = self._bound, self._aliases
        self._bound, self._aliases = set(outer), dict(aliases)
        targets: set[str] = set()
        for loop in node.generators:
            self.assign([loop.target], loop.iter)
            targets |= stored(loop.target)
            self.visit(loop.ifs)
        self.visit([getattr(node, field, None) for field in ("elt", "key", "value")])
        # A walrus binds in the scope outside.
        outer |= self._bound - targets
        if self._effects is self.now:
            self.now.changes -= targets - outer
            self.now.may_change -= targets - outer
        self._bound, self._aliases = outer, aliases

    def on_definition(self, node: Any) -> None:
        decorators = getattr(node, "decorator_list", [])
        self.visit(decorators)
        for decorator in decorators:
            for name in self.roots(getattr(decorator, "func", decorator)):
                self._effects.calls.setdefault(name, set())
        outer = self._effects, self._bound, self._declared, self._aliases
        if isinstance(node, ast.ClassDef):
            self.visit([node.bases, node.keywords])
            self._bound = set(self._bound)
        else:
            self.enter_function(node)
        self.visit(node.body)
        self._effects, self._bound, self._declared, self._aliases = outer
        if not isinstance(node, ast.Lambda):
            self.bind(node.name)

    def enter_function(self, node: Any) -> None:
        given = node.args
        parameters = [*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg]
        annotations = [p.annotation for p in parameters if p] + [getattr(node, "returns", None)]
        self.annotated |= any(annotations)
        self.visit([given.defaults, given.kw_defaults, annotations])
        enclosing = self._bound - self._declared if self._effects is self.later else set()
        self._effects, self._aliases, self._declared = self.later, {}, set()
        own = {p.arg for p in parameters if p}
        self._parameters |= own
        self._bound = enclosing | own | stored(node.body)
        self.locals |= self._bound

    def on_global(self, node: ast.Global) -> None:
        self._declared.update(node.names)


def called_name(call: ast.Call) -> str:
    """Return `f` for both `f()` and `module.f()`."""
    return getattr(call.func, "attr", getattr(call.func, "id", ""))


def stored(node: Any) -> set[str]:
    """Return the names that a function's body or a loop's target binds in its own scope."""
    found: set[str] = set()
    pending = list(node) if isinstance(node, list) else [node]
    while pending:
        item = pending.pop()
        if isinstance(item, ast.Name):
            if isinstance(item.ctx, ast.Store):
                found.add(item.id)
        elif isinstance(item, (*FUNCTIONS, ast.ClassDef)):
            found.add(getattr(item, "name", ""))
        elif not isinstance(item, COMPREHENSIONS):
            pending += ast.iter_child_nodes(item)
    return found


RULES: dict[object, Any] = {
    ast.Name: Names.on_name,
    ast.Constant: Names.on_constant,
    ast.Attribute: Names.on_part,
    ast.Subscript: Names.on_part,
    ast.Call: Names.on_call,
    ast.Expr: Names.on_expression,
    ast.Assign: lambda names, node: names.assign(node.targets, node.value),
    ast.NamedExpr: lambda names, node: names.assign([node.target], node.value),
    ast.AugAssign: Names.on_augmented,
    ast.AnnAssign: Names.on_annotated,
    ast.For: Names.on_for,
    ast.Import: Names.on_import,
    ast.ImportFrom: Names.on_import,
    ast.Global: Names.on_global,
    ast.ExceptHandler: Names.on_capture,
    **{getattr(ast, f"Match{kind}", None): Names.on_capture for kind in ("As", "Star", "Mapping")},
    **dict.fromkeys(COMPREHENSIONS, Names.on_comprehension),
    **dict.fromkeys((*FUNCTIONS, ast.ClassDef), Names.on_definition),
}
