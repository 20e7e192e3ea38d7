"""Runs tests that share the answer's namespace: a script of asserts, or one of nbgrader's cells."""

from __future__ import annotations

import ast
import contextlib
import functools
import io
import re
from collections.abc import Callable, Iterator
from typing import Any

from _ninehole_testing import Failed, File, Test, lines_of

# `ninehole import nbgrader` starts each test cell with this line.
CELL = re.compile(r"# nbgrader test cell ([^\s,]+), worth ([\d.]+)")
# The earlier cells that the test builds on come before this line.
OWN_PART = "# The test cell itself starts here."
CHECKING = re.compile("assert|check|expect|verify|^test", re.IGNORECASE)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Lambda)


class Sequence:
    """Holds tests that build on each other. Each is the steps that lead up to one check."""

    def __init__(self, given_up: list[str]) -> None:
        self.given_up = given_up
        self.tests: dict[str, Callable[[], None]] = {}
        self.done: set[str] = set()

    def add(self, key: str, run: Callable[[], None]) -> Callable[[], None]:
        self.tests[key] = run
        return functools.partial(self.run, key)

    def run(self, key: str) -> None:
        """Run one test. A fresh child first catches up on those before it that did not end one."""
        for earlier, run in self.tests.items():
            if earlier == key:
                break
            if earlier not in self.done and earlier not in self.given_up:
                self.done.add(earlier)
                with contextlib.suppress(BaseException):
                    run()
        self.done.add(key)
        self.tests[key]()


def script_tests(file: File, given_up: list[str]) -> Iterator[Test]:
    """Each top-level statement that checks something is a test, with those that lead up to it."""
    body = [inner for node in file.parse().body for inner in without_main_guard(node)]
    functions = [node for node in body if isinstance(node, ast.FunctionDef)]
    checkers: set[str] = set()
    for node in functions * 2:
        checkers.update([node.name] * any(checks(part, checkers) for part in node.body))
    sequence, pending = Sequence(given_up), []
    for statement in body:
        pending.append(statement)
        if checks(statement, checkers):
            key = f"{file.name}::{len(sequence.tests)}"
            called = getattr(getattr(getattr(statement, "value", None), "func", None), "id", "")
            name = called if called.startswith("test_") else f"line {statement.lineno}"
            run = sequence.add(key, functools.partial(run_statements, file, pending))
            # What it imports or defines may serve later tests too.
            lines = range(
                min(lines_of(it)[0] for it in own_part(pending)), lines_of(statement).stop
            )
            yield Test(key, name, run, lines)
            pending = []


def own_part(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Return a test's check, and the calls just before it, whose results no later test can name."""
    count = 1
    while count < len(statements) and isinstance(statements[-count - 1], ast.Expr):
        count += 1
    return statements[-count:]


def without_main_guard(node: ast.stmt) -> list[ast.stmt]:
    is_guard = isinstance(node, ast.If) and ast.unparse(node.test).startswith("__name__ ==")
    return node.body if is_guard and isinstance(node, ast.If) else [node]


def checks(node: ast.AST, checkers: set[str]) -> bool:
    if isinstance(node, (ast.Assert, ast.Raise)):
        return True
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in checkers:
        return True
    calls = [node.value] if isinstance(node, ast.Expr) else []
    calls += [node.context_expr] if isinstance(node, ast.withitem) else []
    called = (getattr(call, "func", None) for call in calls)
    names = (getattr(function, "attr", getattr(function, "id", "")) for function in called)
    if any(CHECKING.search(name) or name == "raises" for name in names):
        return True
    inner = [] if isinstance(node, DEFINITIONS) else ast.iter_child_nodes(node)
    return any(checks(part, checkers) for part in inner)


def run_statements(file: File, statements: list[ast.stmt]) -> None:
    """Run them all, since later tests may need any, and raise the first exception."""
    namespace, first = file.subject.namespace(), None
    for statement in statements:
        try:
            exec(file.compile(ast.Module([statement], [])), namespace)
        except BaseException as error:
            first = first or error
            # A later test must not pass on the value that this one failed to replace.
            for target in getattr(statement, "targets", []):
                namespace.pop(getattr(target, "id", ""), None)
    if first:
        raise first


def cell_test(file: File) -> Iterator[Test]:
    """The whole cell is one test. As in nbgrader, a number that it ends in is its mark."""
    heading = CELL.match(file.source)
    assert heading
    file.parse()

    def run() -> None:
        body, namespace, points = file.parse().body, file.subject.namespace(), float(heading[2])
        start = file.source.count("\n", 0, file.source.find(OWN_PART) + 1)
        with contextlib.suppress(Exception):
            run_statements(file, [node for node in body if node.lineno <= start])
        body = [node for node in body if node.lineno > start]
        last: Any = body.pop() if body and isinstance(body[-1], ast.Expr) else None
        with contextlib.redirect_stderr(io.StringIO()) as complaints:
            exec(file.compile(ast.Module(body, [])), namespace)
            result = last and eval(file.compile(ast.Expression(last.value), "eval"), namespace)
        if complaints.getvalue():
            raise Failed(
                "writes to standard error, which nbgrader takes for a failure", doubt="stderr"
            )
        is_number = isinstance(result, (int, float)) and not isinstance(result, bool)
        if is_number and 0 <= result < points and not file.source.rstrip().endswith(";"):
            raise Failed(f"is given {result:g} of {points:g} points", credit=float(result / points))

    yield Test(file.name, heading[1], run, range(1, file.source.count("\n") + 2))
