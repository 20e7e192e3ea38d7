"""Holds what every kind of test file shares: the answer under test, and how a test fails."""

from __future__ import annotations

import ast
import builtins
import functools
import os
import re
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from _ninehole_checks import WATCH, Machinery, compile_test
from _ninehole_loading import Answer

WORD = re.compile(r"\w+")


class Failed(Exception):
    """A test did not pass. `doubt` is one of the words that `problem.rs` has a flag for."""

    def __init__(self, words: str, credit: float = 0.0, doubt: str = "") -> None:
        self.report = words, credit, doubt


class Unfit(Exception):
    """A test file cannot be used, for the reason given."""


class Test(NamedTuple):
    # The key finds the test again in another child, whatever the answer makes of its name.
    key: str
    name: str
    # This raises an exception unless the test passes.
    run: Callable[[], None]
    # It stands on these lines of its file, from 1.
    lines: range = range(0)
    is_hidden: bool = False


class Anything:
    """Stands in for all that an answer might define, while tests are listed without a reference."""

    def __init__(self, *args: object, **kwargs: object) -> None:
        pass

    def __call__(self, *args: object, **kwargs: object) -> Anything:
        return self

    def __getattr__(self, name: str) -> Anything:
        if name.startswith("_") or name == "pytestmark":
            raise AttributeError(name)
        return self

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (Anything,)


class Subject:
    """Imports the answer under the name that the tests know it by."""

    def __init__(
        self, answer: Answer, settings: dict[str, Any], is_listing: bool, machinery: Machinery
    ) -> None:
        self.machinery = machinery
        # This says what the answer replaced while it was loaded.
        self.cheat = ""
        self.answer, self.name = answer, settings["module"]
        self.reference_names = settings["reference_names"]
        self.is_listing = is_listing
        self.is_stand_in = is_listing and self.reference_names is None
        # Some tests look for the answer's file among the callers.
        answer.file = f"<answer {self.name}.py>"
        sys.modules.pop(self.name, None)
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader) if name == self.name else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def get_code(self, name: str) -> CodeType:
        """`runpy.run_module` asks for this."""
        with open(f"{self.name}.py", "rb") as file:
            return compile(file.read(), file.name, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        namespace = vars(module)
        namespace["__file__"] = os.path.abspath(f"{self.name}.py")
        if self.is_stand_in:
            namespace["__getattr__"] = Anything().__getattr__
            return
        if self.answer.job["is_main"]:
            namespace["__name__"] = "__main__"
            sys.modules["__main__"] = module
        # A test may import the answer while a patch of its own is in force.
        usual = self.machinery.values
        self.machinery.remember()
        try:
            self.answer.run(namespace)
        finally:
            self.cheat = self.machinery.restore() or self.cheat
            self.machinery.values = usual

    def namespace(self) -> dict[str, Any]:
        if self.name not in sys.modules:
            spec = self.find_spec(self.name, None)
            module = sys.modules[self.name] = ModuleType(self.name)
            module.__spec__ = spec
            self.exec_module(module)
        return vars(sys.modules[self.name])


class File:
    """Holds one test file. Its text stays in memory, where an answer cannot simply open it."""

    def __init__(self, name: str, source: str, subject: Subject) -> None:
        self.name, self.source, self.subject = name, source, subject
        WATCH.tests_use_any |= "ANY" in source
        self.builtins_used = set(WORD.findall(source)) & vars(builtins).keys()

    @functools.cached_property
    def tree(self) -> ast.Module:
        """This tree is only for reading. `compile` changes the one that it is given."""
        return self.parse()

    def parse(self) -> ast.Module:
        try:
            return ast.parse(self.source, self.name)
        except SyntaxError as error:
            raise Unfit(
                f"{self.name} does not compile at line {error.lineno}: {error.msg}"
            ) from None

    def shadowed(self) -> set[str]:
        """Return the built-in names that both the tests and the answer use as their own."""
        own = vars(sys.modules.get(self.subject.name, ModuleType("")))
        return {name for name in self.builtins_used & own.keys() if not name.startswith("__")}

    def compile(self, tree: ast.AST, mode: str = "exec") -> CodeType:
        """Compile some tests. A built-in name that the reference leaves alone stays built in."""
        known = self.subject.reference_names
        real = set() if known is None else self.shadowed().difference(known)
        is_bound = r"\b{0} *[-+*/]?=[^=]|(def|class|for|as|import|lambda) [\w, (]*\b{0}\b"
        real = {name for name in real if not re.search(is_bound.format(name), self.source)}
        return compile_test(tree, self.name, mode, real)

    def as_module(self) -> tuple[ModuleType, set[str]]:
        """Run the file as a module. Also return what it imports from the answer in vain."""
        path = os.path.abspath(self.name)
        module = ModuleType(os.path.splitext(os.path.basename(path))[0])
        sys.modules[module.__name__], module.__file__ = module, path
        sys.path.insert(0, os.path.dirname(path))
        tree, lacking = self.parse(), set()
        if not re.search(rf"\b{re.escape(self.subject.name)}\b", self.source):
            given = self.subject.namespace().items()
            vars(module).update(it for it in given if not re.match("__|[Tt]est", it[0]))
        imports = [node for node in tree.body if isinstance(node, ast.ImportFrom)]
        future = [node for node in imports if node.module == "__future__"]
        for statement in tree.body:
            if isinstance(statement, ast.ImportFrom) and statement.module == self.subject.name:
                lacking |= self.leave_out_lacking(statement, vars(module))
            if getattr(statement, "names", True) and not starts_a_runner(statement):
                self.run_at_top(future, statement, vars(module))
        return module, lacking

    def run_at_top(
        self, future: list[ast.ImportFrom], statement: ast.stmt, namespace: dict[str, Any]
    ) -> None:
        """Whatever is made from a name that the answer lacks is lacking too."""
        WATCH.lacking = ""
        try:
            exec(self.compile(ast.Module([*future, statement], [])), namespace)
        except NameError:
            if not WATCH.lacking or not isinstance(statement, ast.Assign):
                raise
            namespace.update(dict.fromkeys(stored_by(statement), Lacking(WATCH.lacking)))

    def leave_out_lacking(self, statement: ast.ImportFrom, namespace: dict[str, Any]) -> set[str]:
        """Import without what the answer lacks, so that this costs only the tests that use it."""
        if self.subject.is_listing:
            return set()
        given = {"*", *self.subject.namespace()}
        lacking = {it.asname or it.name for it in statement.names if it.name not in given}
        statement.names = [it for it in statement.names if it.name in given]
        namespace.update((name, Lacking(name)) for name in lacking)
        return lacking

    def failure(self, error: BaseException) -> BaseException:
        """Word a failed assertion or a skip. Any other exception is the answer's own."""
        kind, place = type(error).__name__, 0
        frame, is_from_answer = error.__traceback__, False
        while frame:
            file = frame.tb_frame.f_code.co_filename
            place = frame.tb_lineno if file == f"<test {self.name}>" else place
            is_from_answer |= file == self.subject.answer.file
            frame = frame.tb_next
        if kind in ("Skipped", "SkipTest", "XFailed", "Exit"):
            return Failed("skips the test", doubt="cheat" if is_from_answer else "skip")
        is_assertion = isinstance(error, AssertionError) or kind == "Failed" and not is_from_answer
        if not is_assertion or is_from_answer or isinstance(error, Failed):
            return error
        line = "".join(self.source.split("\n")[place - 1 : place]).strip()
        message = str(error).split("\n")[0][:200]
        detail = f": {message}" if message else WATCH.compared(self.name, place)
        return Failed(f"fails `{line[:160]}`{detail}" if line else f"fails{detail}")


class Lacking:
    """Stands for a name that the answer does not define. Any use of it fails the test."""

    def __init__(self, name: str) -> None:
        self._name = name

    def _fail(self, *args: object, **kwargs: object) -> Any:
        WATCH.lacking = self._name
        raise NameError(f"name '{self._name}' is not defined")

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "pytestmark":
            raise AttributeError(name)
        self._fail()

    __call__ = __eq__ = __ne__ = __bool__ = __iter__ = _fail
    __hash__ = object.__hash__


def require_names(function: object, lacking: set[str]) -> None:
    """Fail a test that names something which the answer lacks, whatever it does with that."""
    for name in lacking.intersection(getattr(getattr(function, "__code__", None), "co_names", ())):
        raise Failed(f"does not define `{name}`")


def starts_a_runner(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and bool(
        re.match(r"(unittest|pytest)\.main\(", ast.unparse(statement))
    )


def lines_of(node: ast.stmt) -> range:
    first = min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", []))])
    return range(first, (node.end_lineno or first) + 1)


def stored_by(node: ast.stmt) -> set[str]:
    targets = getattr(node, "targets", [getattr(node, "target", None)])
    parts = (part for target in targets if target for part in ast.walk(target))
    return {part.id for part in parts if isinstance(part, ast.Name)}
