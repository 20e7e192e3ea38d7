"""Finds what some statements import: packages, and the student's other files."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from asked import Asked
from cells import number_lines
from names import called_name
from scopes import origins
from statements import Program, Statement, parse

# A string names a package where it is given to `__import__`, or holds code for `exec`.
PACKAGE_IN_STRING = re.compile(r"(?:import\s+|from\s+|^)(\w{1,60})")


def imports(statements: list[ast.stmt], modules: dict[str, str]) -> set[str]:
    """Find the packages that some statements may import, directly or through `modules`."""
    found = set(packages(statements))
    unread = dict(modules)
    while reached := found & unread.keys():
        tree = parse([unread.pop(min(reached))])
        found.update([] if isinstance(tree, SyntaxError) else packages(tree.body))
    return found


def packages(statements: list[ast.stmt]) -> list[str]:
    """List the top-level packages that some statements may import."""
    found: set[str] = set()
    for node in (part for statement in statements for part in ast.walk(statement)):
        if isinstance(node, ast.Import):
            found.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            found.add(node.module or "")
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            found.update(PACKAGE_IN_STRING.findall(node.value))
    return sorted({name.partition(".")[0] for name in found})


def helpers_of(statements: list[Statement], asked: Asked) -> dict[str, Program]:
    """Read the student's other files that some statements import, directly or through others."""
    found: dict[str, Program] = {}
    pending = [statement.node for statement in statements] if asked.helpers else []
    while pending:
        imported = [*imports_in(pending.pop())]
        for name, text in asked.helpers.items():
            if name not in found and any(f"{each}.".startswith(f"{name}.") for each in imported):
                helper = found[name] = Program()
                helper.add_cells([number_lines(None, text)])
                pending += [statement.node for statement in helper.statements]
    return found


def imports_in(statement: ast.stmt) -> Iterator[str]:
    """Yield the dotted names that a statement imports."""
    for node in ast.walk(statement):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            yield from (origin for _, origin in origins(node))
        elif isinstance(node, ast.Call) and called_name(node) in ("__import__", "import_module"):
            yield from (str(getattr(name, "value", "")) for name in node.args[:1])
