"""The Python side of the runner. The worker imports it once; each child calls `load`."""

from __future__ import annotations

import ast
import builtins
import contextlib
import errno
import gc
import importlib
import importlib.util
import io
import os
import random
import site
import sys
import sysconfig
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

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
    gc.freeze()
    return sys.version.split()[0], sys.executable, libraries


def preload(packages: list[str]) -> None:
    """Import the packages that are there. For any other, the answer's own import will say so."""
    for package in packages:
        with contextlib.suppress(Exception):
            # numpy loads its generator only on demand, and `load` must be able to seed it.
            importlib.import_module("numpy.random" if package == "numpy" else package)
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


def statements(source: str) -> list[CodeType]:
    """Compile each top-level statement alone."""
    body = ast.parse(source, FILENAME).body
    future = sys.modules["__future__"]
    lazy = any(isinstance(s, ast.ImportFrom) and s.module == "__future__" for s in body)
    flags = future.annotations.compiler_flag if lazy else 0
    return [compile(ast.Module([s], []), FILENAME, "exec", flags, True) for s in body]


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
        for statement in statements(source):
            try:
                exec(statement, namespace)
            except (MemoryError, ForbiddenImport):
                raise
            except BaseException as error:
                tolerated = tolerated or error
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
    """Return the fields of `Raised` in `model/execution.rs`."""
    line = 0
    if isinstance(error, SyntaxError) and error.filename == FILENAME:
        line, message = error.lineno or 0, error.msg
    else:
        message = str(error)
    frame, module = error.__traceback__, None
    while frame:
        module = frame.tb_frame.f_globals.get("__name__")
        if frame.tb_frame.f_code.co_filename == FILENAME:
            line = frame.tb_lineno or 0
        frame = frame.tb_next
    package = ""
    if isinstance(error, ModuleNotFoundError) and error.name and error.name.isidentifier():
        miscased = error.name.lower() != error.name and importlib.util.find_spec(error.name.lower())
        if not miscased and importlib.util.find_spec(error.name) is None:
            package = error.name
    # A library such as urllib wraps the system's error in one of its own.
    numbers = [getattr(each, "errno", None) for each in (error, error.__context__)]
    denied = isinstance(error, OSError) and (errno.ENOSYS in numbers or errno.EACCES in numbers)
    refused = denied or isinstance(error, RuntimeError) and module == "threading"
    return [type(error).__name__[:60], message[:300], line, package[:60], refused]
