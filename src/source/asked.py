"""Finds which of a student's names the teacher's adapter or tests use."""

from __future__ import annotations

import ast
import builtins
import functools
import re
from dataclasses import dataclass, field

from names import WORD, Names
from statements import Program, Statement, parse

# A function of this name is added to the file. It uses all that the teacher's code does.
STAND_IN = "_asked_"
EXAMPLE = re.compile(r"^[ \t]*>>> ?(.*(?:\n[ \t]*\.\.\.(?: .*)?$)*)", re.MULTILINE)


@dataclass
class Asked:
    """Holds the fields of `Asked` in `asked.rs`."""

    function: str = ""
    users: list[str] = field(default_factory=list)
    module: str = ""
    prelude: str | None = None
    is_whole: bool = False
    modules: dict[str, str] = field(default_factory=dict)
    helpers: dict[str, str] = field(default_factory=dict)
    forbid: list[str] = field(default_factory=list)
    require: list[str] = field(default_factory=list)

    def is_program(self) -> bool:
        return not self.function and not self.users

    def sure_names(self) -> list[str]:
        """List the names that the answer is expected to define."""
        if not self.users:
            return [self.function]
        tree = parse([self.prelude or ""])
        given = [] if isinstance(tree, SyntaxError) else tree.body
        bound = {name for node in given for name in Names(node, {}).now.binds}
        used = {name for source in self.users for name in names_in(source, self.module)[0]}
        return sorted(used - bound)

    def names(self, program: Program) -> set[str]:
        """Return the sure names, and the program's functions and classes that may be meant."""
        maybe = {name for source in self.users for name in names_in(source, self.module)[1]}
        defined = {name for each in program.statements for name in defined_by(each.node)}
        return maybe & defined | set(self.sure_names())


def defined_by(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
        return [target.id for target in node.targets if isinstance(target, ast.Name)]
    return [node.name] if isinstance(node, (ast.FunctionDef, ast.ClassDef)) else []


def stand_in(names: set[str]) -> Statement:
    """Make a statement that needs these names, and is neither run nor counted."""
    uses = "".join(f"{name}(), " for name in sorted(names))
    return Statement(ast.parse(f"def {STAND_IN}(): ({uses})").body[0], [], [])


@functools.lru_cache(maxsize=256)
def names_in(source: str, module: str) -> tuple[set[str], set[str]]:
    """Return the names that the source surely takes from the answer, and those that it may."""
    tree = parse([source])
    nodes = [] if isinstance(tree, SyntaxError) else list(ast.walk(tree))
    strings = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    bodies = [] if isinstance(tree, SyntaxError) else [tree.body]
    bodies += [examples(text) for text in (strings if nodes else [source]) if ">>>" in text]
    sure = {name for body in bodies for name in taken_by(body, module)}
    maybe = {word for text in strings if len(text) < 80 for word in WORD.findall(text)}
    for node in (part for body in bodies for top in body for part in ast.walk(top)):
        if isinstance(node, ast.Attribute):
            maybe.add(node.attr)
        elif isinstance(node, ast.FunctionDef) and "test_case" in map(name_of, node.decorator_list):
            # otter passes such a test the answer's values by the names of its parameters.
            sure.update(each.arg for each in node.args.args if each.arg != "env")
    ordinary = {name for name in sure if hasattr(builtins, name) or name.startswith("__")}
    return sure - ordinary, maybe | ordinary


def name_of(decorator: ast.expr) -> str:
    return getattr(getattr(decorator, "func", decorator), "id", "")


def examples(text: str) -> list[ast.stmt]:
    sources = (re.sub(r"\n[ \t]*\.\.\. ?", "\n", source) for source in EXAMPLE.findall(text))
    trees = (parse([source]) for source in sources)
    return [node for tree in trees if not isinstance(tree, SyntaxError) for node in tree.body]


def taken_by(body: list[ast.stmt], module: str) -> set[str]:
    """Return what some statements read without binding it, or take from `module`."""
    taken: set[str] = set()
    later: set[str] = set()
    bound: set[str] = set()
    for node in body:
        names = Names(node, {})
        taken |= names.now.reads - bound
        later |= names.later.reads
        bound |= names.now.binds | names.later.binds
    nodes = [part for node in body for part in ast.walk(node)]
    imports = [alias for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    aliases = {alias.asname or module for alias in imports if alias.name == module}
    for part in nodes:
        if isinstance(part, ast.ImportFrom) and part.module == module:
            taken.update(alias.name for alias in part.names if alias.name != "*")
        elif isinstance(part, ast.Attribute) and getattr(part.value, "id", None) in aliases:
            taken.add(part.attr)
    return taken | later - bound
