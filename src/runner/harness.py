"""The Python side of the runner. The worker imports it once; each child calls `load`."""

from __future__ import annotations

import ast
import builtins
import contextlib
import functools
import gc
import importlib
import io
import os
import random
import site
import sys
import sysconfig
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

import _ninehole_failures as failures

FILENAME = "<answer>"
# The worker loads these, since answers often import them.
COMMON = ("collections", "copy", "functools", "itertools", "math", "operator", "re")


def prepare() -> tuple[str, str, list[str]]:
    """Set up the worker. Return its version, its executable and its library folders."""
    roots = {sysconfig.get_path("stdlib"), *site.getsitepackages()}
    roots.add(sysconfig.get_path("platstdlib", vars={"platbase": sys.base_exec_prefix}))
    if site.ENABLE_USER_SITE:
        roots.add(site.getusersitepackages())
    libraries = sorted({os.path.realpath(root) for root in roots if os.path.isdir(root)})
    # The current folder and editable installs could hold the course itself.
    inside = tuple(library + os.sep for library in libraries)
    sys.path[:] = [p for p in sys.path if p and (os.path.realpath(p) + os.sep).startswith(inside)]
    sys.dont_write_bytecode = True
    sys.argv[:] = ["answer.py"]
    # Golf spellings such as `1for` warn.
    warnings.simplefilter("ignore")
    for name in COMMON:
        importlib.import_module(name)
    # The first compilation builds Python's syntax tree types.
    ast.parse("0")
    sys.stdout = sys.stderr = OUTPUT.stream
    vars(builtins)["display"] = display
    sys.meta_path.insert(0, NumpySeeder())
    gc.freeze()
    return sys.version.split()[0], sys.executable, libraries


def preload(packages: list[str]) -> None:
    """Import the packages that are there. For any other, the answer's own import will say so."""
    for package in packages:
        with contextlib.suppress(Exception):
            importlib.import_module(package)
    gc.freeze()


class Output(io.RawIOBase):
    """Keeps the start of what is printed, then makes printing cost next to nothing."""

    def __init__(self) -> None:
        self.keep: Callable[[bytes], bool] | None = None
        self.print = builtins.print
        raw: Any = self
        self.stream = io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        if self.keep and not self.keep(bytes(data[:4096])):
            self.keep = None
            self.stream.reconfigure(write_through=False)
            if builtins.print is self.print:
                builtins.print = self.print_elsewhere
        return len(data)

    def print_elsewhere(self, *values: object, file: Any = None, **options: Any) -> None:
        """Print only where the answer could read it back."""
        if (sys.stdout if file is None else file) is not self.stream:
            self.print(*values, file=file, **options)


OUTPUT = Output()


class CourseModules:
    """Imports modules from text, since the child can read no course file."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self.sources else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        exec(compile(self.sources[name], f"<{name}>", "exec", dont_inherit=True), vars(module))


class ForbiddenImport(Exception):
    """Not an ImportError, so that it does not pass for a missing package."""


def restrict_imports(allowed: set[str], namespace: dict[str, Any]) -> None:
    """Refuse the answer's own imports of other modules. Libraries may import what they need."""
    real_import = builtins.__import__

    def checked_import(name: str, *args: Any, **kwargs: Any) -> ModuleType:
        # C code imports on behalf of whichever frame called it, with an empty list of names.
        from_c = len(args) > 2 and args[2] == []
        own = sys._getframe(1).f_globals is namespace and not from_c
        if own and name.partition(".")[0] not in allowed:
            raise ForbiddenImport(name)
        return real_import(name, *args, **kwargs)

    builtins.__import__ = checked_import


def run_tolerantly(source: str, namespace: dict[str, Any]) -> BaseException | None:
    """Run each top-level statement, going on past any that raises. Return the first exception."""
    pending, first = ast.parse(source, FILENAME).body, None
    future = sys.modules["__future__"]
    lazy = any(isinstance(s, ast.ImportFrom) and s.module == "__future__" for s in pending)
    flags = future.annotations.compiler_flag if lazy else 0
    while pending:
        statement = pending.pop(0)
        try:
            exec(compile(ast.Module([statement], []), FILENAME, "exec", flags, True), namespace)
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


class NumpySeeder:
    """Seeds numpy's generator when it is imported, by whatever route, so that runs repeat."""

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec and spec.loader:
            loader: Any = spec.loader
            run = loader.exec_module
            loader.exec_module = lambda module: (run(module), module.seed(0))
        return spec


def display(*values: object, **options: object) -> None:
    """Stands in for IPython's, which notebooks call without importing it."""
    for value in values:
        builtins.print(value)


def load(
    source: str,
    definitions: list[str],
    modules: dict[str, str],
    imports: Sequence[str] | None,
    main: bool,
    tolerant: bool,
    keep: Callable[[bytes], bool],
) -> tuple[list[tuple[str, object]], BaseException | None]:
    """Run `source`. Return each definition, and the first exception that was tolerated."""
    OUTPUT.keep = keep
    random.seed(0)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(0)
    # The module is registered, since dataclasses and pickle look their classes up in it.
    module = ModuleType("__main__" if main else "answer")
    sys.modules["__main__"] = sys.modules[module.__name__] = module
    namespace = vars(module)
    namespace.update(__file__="answer.py", __builtins__=builtins)
    if modules:
        sys.meta_path.insert(0, CourseModules(modules))
    if imports is not None:
        restrict_imports({*imports, *modules, "__future__"}, namespace)

    tolerated = None
    if tolerant:
        tolerated = run_tolerantly(source, namespace)
    else:
        exec(compile(source, FILENAME, "exec", dont_inherit=True), namespace)
    for name in definitions:
        if name not in namespace:
            raise tolerated or NameError(f"name '{name}' is not defined")
    return [(name, namespace[name]) for name in definitions], tolerated


class TooLarge(BaseException):
    """A value is too large, or too deep, to be made plain."""


def plain(value: object, consume_iterators: bool, room: int) -> object:
    """Return `value` in built-in types, as far as it has a plain meaning."""

    def convert(item: Any, depth: int) -> object:
        nonlocal room
        room -= 4
        if room < 0 or depth > 32:
            raise TooLarge
        if type(item).__module__ == "numpy" and getattr(item, "size", 0) <= room:
            item = item.tolist()
        simple: Any
        for simple in (bool, int, float, str, bytes):
            if isinstance(item, simple):
                return simple(item)
        if isinstance(item, Mapping):
            return {convert(k, depth + 1): convert(v, depth + 1) for k, v in item.items()}
        for container in (list, tuple, set, frozenset):
            if isinstance(item, container):
                return container(convert(member, depth + 1) for member in item)
        if consume_iterators and isinstance(item, Iterable):
            return tuple(convert(member, depth + 1) for member in item)
        return item

    try:
        return convert(value, 0)
    except TooLarge:
        return value


def describe(error: BaseException) -> list[str | int]:
    return failures.describe(error, FILENAME)


@functools.cache
def maker(module: str, before: str, after: str) -> Callable[[object], object]:
    """Return the function that makes an argument by a `Recipe`, as in `model/value.rs`."""
    names = {module: importlib.import_module(module)} if module else {}
    made: Callable[[object], object] = eval(f"lambda value: {before}value{after}", names)
    return made
