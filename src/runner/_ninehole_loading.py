"""Runs a job's code in a module of its own, between the teacher's prelude and adapter."""

from __future__ import annotations

import ast
import builtins
import linecache
import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

TEACHERS_FILENAMES = ("<prelude>", "<adapter>")


class ForbiddenImport(Exception):
    """Not an ImportError, so that it does not pass for a missing package."""


class Answer:
    """Holds a `Job`, as `job.rs` describes it, and imports its modules from their text."""

    def __init__(self, job: dict[str, Any], tolerate: Callable[[BaseException], None]) -> None:
        self.job = job
        self.tolerate = tolerate
        self.file = "<answer>"
        self.sources: dict[str, str] = {**job["helpers"], **job["modules"]}
        # The student's code runs in the namespaces that have these identities.
        self.namespaces: set[int] = set()
        # As at home, the student's `queue.py` comes before a library's.
        for name in job["helpers"]:
            sys.modules.pop(name, None)
        if self.sources:
            sys.meta_path.insert(0, self)
        given = [name[:-3] for name in os.listdir() if name.endswith(".py")]
        if given:
            sys.path.insert(0, os.getcwd())
        if job["allowed_imports"] is not None:
            own = [name.partition(".")[0] for name in self.sources]
            self.restrict_imports({*job["allowed_imports"], *own, *given, "__future__"})

    def new_module(self, is_main: bool, file: str = "answer.py") -> ModuleType:
        """Make a module that is registered, since dataclasses and pickle look classes up in it."""
        module = ModuleType("__main__" if is_main else "answer")
        sys.modules["__main__"] = sys.modules[module.__name__] = module
        vars(module).update(__file__=file, __builtins__=builtins)
        return module

    def run(self, namespace: dict[str, Any]) -> BaseException | None:
        """Run the answer, and return the first exception that was tolerated."""
        source, tolerated = self.job["source"], None
        self.namespaces.add(id(namespace))
        if self.job["prelude"]:
            exec(compiled(self.job["prelude"], "<prelude>"), namespace)
        if self.job["is_tolerant"]:
            # otter seeds the random numbers at each cell, and its `import` writes such a prelude.
            before_cell = namespace.pop("_before_each_cell", lambda: None)
            before_cell()
            steps = dict.fromkeys(self.job["cell_starts"], before_cell)
            tolerated = run_tolerantly(source, self.file, namespace, steps)
            before_cell()
        else:
            exec(compiled(source, self.file), namespace)
        if tolerated:
            self.tolerate(tolerated)
        if self.job["adapter"]:
            exec(compiled(self.job["adapter"], "<adapter>"), namespace)
        return tolerated

    def definitions(self) -> dict[str, Any]:
        """Run the answer, and return its names, which must hold the job's definitions."""
        namespace = vars(self.new_module(self.job["is_main"]))
        tolerated = self.run(namespace)
        for name in self.job["definitions"]:
            if name not in namespace:
                raise tolerated or NameError(f"name '{name}' is not defined")
        return namespace

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        is_package = any(other.startswith(name + ".") for other in self.sources)
        loader: Any = self
        found = name in self.sources or is_package
        return ModuleSpec(name, loader, is_package=is_package) if found else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name, namespace = module.__name__, vars(module)
        namespace["__file__"] = f"{name}.py"
        if name in self.job["modules"]:
            exec(compiled(self.sources[name], f"<{name}>"), namespace)
            return
        self.namespaces.add(id(namespace))
        # A demo or a question to the user costs nothing here either.
        if error := run_tolerantly(self.sources.get(name, ""), f"<{name}>", namespace, {}):
            self.tolerate(error)

    def restrict_imports(self, allowed: set[str]) -> None:
        """Refuse the answer's own imports of other modules. Libraries may import what they need."""
        real_import = builtins.__import__

        def checked_import(name: str, *args: Any, **kwargs: Any) -> ModuleType:
            # C code imports on behalf of whichever frame called it, with an empty list of names.
            from_c = len(args) > 2 and args[2] == []
            is_relative = len(args) > 3 and args[3] > 0
            frame = sys._getframe(1)
            file = frame.f_code.co_filename
            is_teachers = file in TEACHERS_FILENAMES or file.startswith("<test ")
            own = id(frame.f_globals) in self.namespaces and not is_teachers
            if own and not from_c and not is_relative and name.partition(".")[0] not in allowed:
                raise ForbiddenImport(name)
            return real_import(name, *args, **kwargs)

        builtins.__import__ = checked_import


def compiled(source: str, file: str) -> CodeType:
    return compile(source, file, "exec", dont_inherit=True)


def run_tolerantly(
    source: str, file: str, namespace: dict[str, Any], steps: dict[int, Callable[[], None]]
) -> BaseException | None:
    """Run each top-level statement, going on past any that raises. Return the first exception.

    Each of `steps` is taken once, on reaching its line.
    """
    # A test may ask `inspect` for a function's source.
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    pending, first = ast.parse(source, file).body, None
    future = sys.modules["__future__"]
    lazy = any(isinstance(s, ast.ImportFrom) and s.module == "__future__" for s in pending)
    flags = future.annotations.compiler_flag if lazy else 0
    while pending:
        statement = pending.pop(0)
        for line in [line for line in steps if line <= statement.lineno]:
            steps.pop(line)()
        try:
            exec(compile(ast.Module([statement], []), file, "exec", flags, True), namespace)
        except (MemoryError, ForbiddenImport):
            raise
        except BaseException as error:
            first = first or error
            inner = error.__traceback__ and error.__traceback__.tb_next
            pending[:0] = statements_after(statement, inner.tb_lineno if inner else 0)
    return first


def statements_after(statement: ast.stmt, line: int) -> list[ast.stmt]:
    """List what a statement's blocks had yet to run after `line`. A loop is not resumed."""
    if isinstance(statement, (ast.If, ast.Try, ast.With)):
        for block in statement.body, getattr(statement, "orelse", []):
            for at, inner in enumerate(block):
                if inner.lineno <= line <= (inner.end_lineno or 0):
                    return statements_after(inner, line) + list(block[at + 1 :])
    return []
