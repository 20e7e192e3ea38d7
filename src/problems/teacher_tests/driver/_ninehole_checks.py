"""Stops the easy ways in which an answer can get past tests that share its process."""

from __future__ import annotations

import ast
import builtins
import itertools
import operator
import re
import reprlib
import sys
from collections.abc import Iterable
from types import CodeType, ModuleType, WrapperDescriptorType
from typing import Any

PLAIN = {bool, int, float, str, bytes, type(None)}
# No honest object equals all the members of one of these groups.
PROBES: list[tuple[object, ...]] = [
    (object(), object()),
    (-987654321, 123456789, 123456790),
    (-9876.5, 1234.25, 1235.25),
    ("?x", "y!!"),
    ([0.5], ["?", 7]),
    ((0.5,), ("?", 7)),
    ({0.5: 1}, {"?": 7}),
]
MOST_ITEMS_PROBED = 2000
ASSERTING = re.compile("assert|equal|close|check|expect|compare|verify", re.IGNORECASE)
GUARDED = re.compile(r"(builtins|math|doctest|unittest|_?pytest|_ninehole_\w+)(\.\w+)*")
# Tests and the grader itself replace these in the ordinary course of things.
REPLACEABLE = {"input", "print", "open", "display", "exit", "quit", "_", "__import__"}

BRIEF = reprlib.Repr()
BRIEF.maxstring = BRIEF.maxother = 80
BRIEF.maxlist = BRIEF.maxtuple = BRIEF.maxset = BRIEF.maxdict = 12


class Watch:
    """Follows the values that the running test compares."""

    def __init__(self) -> None:
        self.cheat = ""
        # The test used this name, which the answer does not define.
        self.lacking = ""
        self.values: dict[int, object] = {}
        self.place: tuple[str, int] = ("", 0)
        self.tests_use_any = False

    def seen(self, value: Any, file: str, line: int, position: int) -> Any:
        if self.place != (file, line):
            self.place, self.values = (file, line), {}
        self.values[position] = value
        if type(value) not in PLAIN and any(map(self.equals_everything, objects_in(value))):
            self.cheat = "gives an object that is equal to everything"
        return value

    def equals_everything(self, value: object) -> bool:
        equality, home = type(value).__eq__, str(type(value).__module__)
        is_teachers = getattr(equality, "__code__", self.seen.__code__).co_filename[:6] == "<test "
        is_teachers |= self.tests_use_any and home == "unittest.mock"
        if is_teachers or isinstance(equality, WrapperDescriptorType) or home[:7] == "pandas.":
            return False
        return any(all(says_equal(value, probe) for probe in group) for group in PROBES)

    def compared(self, file: str, line: int) -> str:
        """Say which two values a line compared, if it compared just two."""
        if self.place != (file, line) or sorted(self.values) != [0, 1]:
            return ""
        return f" (it compared {BRIEF.repr(self.values[0])} with {BRIEF.repr(self.values[1])})"


WATCH = Watch()
vars(builtins)["_ninehole_seen"] = WATCH.seen


def says_equal(value: object, probe: object) -> bool:
    try:
        return bool(value == probe)
    except Exception:
        return False


def objects_in(value: object) -> Iterable[object]:
    """Yield a value and those in its containers, as far as they are not plain."""
    pending = [value]
    for item in itertools.islice(pending, MOST_ITEMS_PROBED):
        yield item
        if isinstance(item, (list, tuple, set, frozenset, dict)):
            members = [*item, *item.values()] if isinstance(item, dict) else item
            if not PLAIN.issuperset(map(type, members)):
                pending += members


class Watching(ast.NodeTransformer):
    """Makes the teacher's code show `WATCH` whatever it compares.

    `real` are the built-in names that must not be taken from the answer.
    """

    def __init__(self, file: str, real: set[str]) -> None:
        self.file, self.real = file, real
        self.line, self.count = 0, 0

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.stmt):
            self.line, self.count = node.lineno, 0
        return super().visit(node)

    def watched(self, value: ast.expr) -> ast.expr:
        if isinstance(value, ast.Starred):
            return value
        place = [ast.Constant(self.file), ast.Constant(self.line), ast.Constant(self.count)]
        self.count += 1
        call = ast.Call(ast.Name("_ninehole_seen", ast.Load()), [value, *place], [])
        return ast.copy_location(call, value)

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        node.left, *node.comparators = map(self.watched, [node.left, *node.comparators])
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if ASSERTING.search(getattr(node.func, "attr", getattr(node.func, "id", ""))):
            node.args = [*map(self.watched, node.args)]
        return node

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self.real:
            return node
        real = ast.Attribute(ast.Name("_ninehole_builtins", ast.Load()), node.id, ast.Load())
        return ast.copy_location(real, node)


vars(builtins)["_ninehole_builtins"] = builtins


def compile_test(tree: ast.AST, file: str, mode: str, real: set[str]) -> CodeType:
    watching = ast.fix_missing_locations(Watching(file, real).visit(tree))
    code: CodeType = compile(watching, f"<test {file}>", mode, dont_inherit=True)
    return code


class Machinery:
    """Remembers the functions and classes that make tests fail, to notice when one is replaced."""

    def __init__(self) -> None:
        modules = [module for name, module in sys.modules.items() if GUARDED.fullmatch(name)]
        classes = {
            value
            for module in modules
            for value in vars(module).values()
            if isinstance(value, type) and value.__module__ == module.__name__ != "builtins"
        }
        owners: list[type | ModuleType] = [*modules, *classes]
        self.entries = [
            (owner, name)
            for owner in owners
            for name, value in vars(owner).items()
            if callable(value) and name not in REPLACEABLE
        ]
        self.spaces = [vars(owner) for owner, _ in self.entries]
        self.names = [name for _, name in self.entries]
        self.tools = all, map, operator.is_, operator.getitem
        self.remember()

    def remember(self) -> None:
        """Accept things as they are, since pytest and the teacher's files may replace some."""
        self.values = [space.get(name) for space, name in zip(self.spaces, self.names)]

    def restore(self) -> str:
        """Put back whatever was replaced, and say so if anything was."""
        every, each, same, item = self.tools
        try:
            if every(each(same, each(item, self.spaces, self.names), self.values)):
                return ""
        except KeyError:
            pass
        replaced = ""
        for (owner, name), value, space in zip(self.entries, self.values, self.spaces):
            if space.get(name) is not value:
                setattr(owner, name, value)
                replaced = f"replaces `{owner.__name__}.{name}`, which the tests rely on"
        return replaced
