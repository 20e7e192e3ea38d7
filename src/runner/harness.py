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
from collections.abc import Callable, Iterable, Mapping
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

import _ninehole_failures as failures
from _ninehole_loading import TEACHERS_FILENAMES, Answer

MOST_PRINTED = 1 << 20
# The worker loads these, since answers often import them.
COMMON = ("collections", "copy", "functools", "itertools", "math", "operator", "re")


def prepare() -> tuple[str, str, list[str]]:
    """Set up the worker. Return its version, its executable and its library folders."""
    roots = {sysconfig.get_path("stdlib"), *site.getsitepackages()}
    roots.add(sysconfig.get_path("platstdlib", vars={"platbase": sys.base_exec_prefix}))
    if site.ENABLE_USER_SITE:
        roots.add(site.getusersitepackages())
    if os.name == "nt":
        # There the whole installation is listed too, but not the folder of its C modules.
        roots = roots - {sys.prefix, sys.base_prefix} | {os.path.join(sys.base_exec_prefix, "DLLs")}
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


def preload(modules: list[tuple[str, str]]) -> None:
    """Import modules. If an installed one is not there, the answer's own import will say so."""
    for name, source in modules:
        if source:
            module = sys.modules[name] = ModuleType(name)
            exec(compile(source, f"<{name}>", "exec"), vars(module))
        else:
            with contextlib.suppress(Exception):
                importlib.import_module(name)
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


class Printed(Output):
    """Keeps all that one call prints, where the question is about that.

    It is kept in the file that descriptor 1 leads to, so that `os.write(1, ...)` counts too.
    """

    def start(self) -> None:
        self.file = os.dup(1)
        vars(sys).update(stdout=self.stream, __stdout__=self.stream)

    def write(self, data: Any) -> int:
        if os.lseek(self.file, 0, os.SEEK_CUR) > MOST_PRINTED:
            raise SystemExit
        return os.write(self.file, data)

    def take(self) -> bytes:
        size = os.lseek(self.file, 0, os.SEEK_CUR)
        os.lseek(self.file, 0, os.SEEK_SET)
        printed = os.read(self.file, size)
        os.ftruncate(self.file, os.lseek(self.file, 0, os.SEEK_SET))
        # An answer that opened descriptor 1 for itself has closed it again.
        os.dup2(self.file, 1)
        return printed


OUTPUT = Output()
PRINTED = Printed()
# A child has one answer.
LOADED: list[Answer] = []
# Loading went on past these exceptions.
TOLERATED: list[BaseException] = []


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
    job: dict[str, Any], keeps_printed: bool, keep: Callable[[bytes], bool]
) -> list[tuple[str, object]]:
    """Run the job's code, or start its driver, and return each definition."""
    OUTPUT.keep = keep
    random.seed(0)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(0)
    if "tempfile" in sys.modules:
        vars(sys.modules["tempfile"])["tempdir"] = os.getcwd()
    if keeps_printed:
        PRINTED.start()
    answer, driver = Answer(job, TOLERATED.append), sys.modules.get("_ninehole_driver")
    LOADED.append(answer)
    names = driver.start(answer, job["settings"]) if driver else answer.definitions()
    if keeps_printed:
        PRINTED.take()
    return [(name, names[name]) for name in job["definitions"]]


def take_printed() -> str | None:
    """Return what has been printed since the last time, or None if that is too much."""
    printed = PRINTED.take()
    return None if len(printed) > MOST_PRINTED else printed.decode(errors="replace")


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
    return failures.describe(error, LOADED[0].file, TEACHERS_FILENAMES)


@functools.cache
def maker(module: str, before: str, after: str) -> Callable[[object], object]:
    """Return the function that makes an argument by a `Recipe`, as in `model/value.rs`."""
    names = {module: importlib.import_module(module)} if module else {}
    made: Callable[[object], object] = eval(f"lambda value: {before}value{after}", names)
    return made
