"""Makes the students' copy of a test file, without its hidden tests."""

from __future__ import annotations

import ast
import doctest
import functools
import pprint
import re

from _ninehole_doctests import ok_specification
from _ninehole_testing import WORD, File, Test, Unfit, lines_of, stored_by

# nbgrader's hidden tests and mark schemes lie between such lines.
REGION = re.compile(r"^.*BEGIN (HIDDEN TESTS|MARK SCHEME)(?s:.*?)(END \1.*\n?|\Z)", re.MULTILINE)


def is_in_hidden_region(file: File, test: Test) -> bool:
    line_at = functools.partial(file.source.count, "\n", 0)
    spans = [(line_at(it.start()) + 1, line_at(it.end())) for it in REGION.finditer(file.source)]
    return any(first < test.lines.stop and test.lines.start <= last for first, last in spans)


def public_copy(file: File, kind: str, tests: list[Test], hidden: set[str]) -> str | None:
    """Return None if no test is left."""
    if kind == "cell" and REGION.search(file.source):
        return REGION.sub("", file.source)
    if kind == "ok":
        return public_ok(file, tests, hidden)
    if any(not test.lines for test in tests if test.key in hidden):
        raise Unfit(
            f"a hidden test of {file.name} is not written out in it, so it cannot be cut out"
        )
    # One hidden set of parameters takes its whole function with it.
    cut = {number for test in tests if test.key in hidden for number in test.lines}
    if all(cut.intersection(test.lines) for test in tests):
        return None
    lines = file.source.split("\n")
    if kind == "docstrings":
        return only_docstrings(file.tree, cut)
    if kind == "text":
        cut = with_their_setting_up(lines, cut)
    else:
        cut = with_their_comments(lines, with_what_they_alone_need(file.tree, lines, cut))
    kept = "\n".join(line for number, line in enumerate(lines, 1) if number not in cut)
    return re.sub(r"\n{4,}", "\n\n\n", REGION.sub("", kept))


def with_their_comments(lines: list[str], cut: set[int]) -> set[int]:
    """Add the comments just above the cut lines, and the indented ones that end their blocks."""
    cut = set(cut)
    for number in range(len(lines) - 1, 0, -1):
        cut.update([number] * (number + 1 in cut and lines[number - 1].lstrip()[:1] == "#"))
    depth = None
    for number, line in enumerate(lines, 1):
        code, own = line.lstrip(), len(line) - len(line.lstrip())
        if number in cut:
            depth = own if depth is None else depth
        elif code.startswith("#") and depth is not None and own > depth:
            cut.add(number)
        elif code:
            depth = None
    return cut


def with_their_setting_up(lines: list[str], cut: set[int]) -> set[int]:
    """Add the doctest examples that set a name which only the cut ones go on to use."""
    cut = set(cut)
    for example in reversed(doctest.DocTestParser().get_examples("\n".join(lines))):
        own = range(example.lineno + 1, example.lineno + 1 + example.source.count("\n"))
        body = [] if example.want else ast.parse(example.source).body
        names = {name for node in body for name in filled_by(node) or stored_by(node)}
        used: dict[bool, set[str]] = {True: set(), False: set()}
        for number in range(own.stop, len(lines) + 1):
            if lines[number - 1].lstrip().startswith((">>>", "...")):
                used[number in cut].update(WORD.findall(lines[number - 1]))
        cut.update(own if names & used[True] and not names & used[False] else [])
    return cut


def with_what_they_alone_need(tree: ast.Module, lines: list[str], cut: set[int]) -> set[int]:
    """Add the data, helpers and emptied classes that only the cut lines use."""
    nodes = [
        *tree.body,
        *(it for top in tree.body if isinstance(top, (ast.ClassDef, ast.If)) for it in top.body),
    ]
    variables = set().union(*map(stored_by, tree.body))
    while True:
        before = len(cut)
        for node in reversed(nodes):
            own = set(lines_of(node))
            gone = set(WORD.findall(" ".join(lines[number - 1] for number in cut)))
            filled = filled_by(node) & variables
            names = filled or {getattr(node, "name", ""), *stored_by(node)} - {""}
            is_emptied = isinstance(node, (ast.ClassDef, ast.If)) and all(
                cut.issuperset(lines_of(inner)) for inner in node.body
            )
            if is_emptied or names & gone and not names & read_after(node, nodes, cut):
                cut = cut | own
        if len(cut) == before:
            return cut


def filled_by(node: ast.stmt) -> set[str]:
    """Return the names that a statement or a loop fills, as `a.append(1)` and `a[0] = 1` do."""
    if isinstance(node, ast.For):
        return set().union(*map(filled_by, node.body))
    changed = (
        getattr(getattr(node, "value", None), "func", None) if type(node) is ast.Expr else None
    )
    changed = changed or getattr(node, "targets", [getattr(node, "target", None)])[0]
    if isinstance(changed, ast.Name) and not isinstance(node, ast.AugAssign):
        return set()
    while isinstance(changed, (ast.Attribute, ast.Subscript)):
        changed = changed.value
    return {changed.id} if isinstance(changed, ast.Name) else set()


def read_after(node: ast.stmt, nodes: list[ast.stmt], cut: set[int]) -> set[str]:
    """Return the names that the lines which stay may read of what `node` binds."""
    read = {
        name for name in [getattr(node, "name", "")] if re.match("[Tt]est|setUp|tearDown", name)
    }
    if "autouse" in ast.unparse(node):
        return {getattr(node, "name", "")}
    replaced: set[str] = set()
    for other in nodes:
        if other is not node and not cut.issuperset(lines_of(other)):
            kept = [it for it in ast.walk(other) if getattr(it, "lineno", 0) not in cut]
            kept = [it for it in kept if not isinstance(getattr(it, "ctx", None), ast.Store)]
            words = {
                getattr(it, field, None) for it in kept for field in ("id", "attr", "arg", "value")
            }
            is_later = other.lineno > node.lineno
            if is_later or isinstance(other, (ast.FunctionDef, ast.ClassDef)):
                read |= {word for word in words if isinstance(word, str)} - replaced
            if is_later and isinstance(other, ast.Assign) and other.col_offset == node.col_offset:
                replaced |= stored_by(other)
    return read


def only_docstrings(tree: ast.Module, cut: set[int]) -> str:
    """Keep the public docstrings. The code around them may be a solution."""

    def stripped(body: list[ast.stmt], text: str | None) -> list[ast.stmt]:
        inner = [node for node in body if isinstance(node, (ast.FunctionDef, ast.ClassDef))]
        for node in inner:
            node.body = stripped(node.body, ast.get_docstring(node)) or [ast.Pass()]
        return [*body[: bool(text) and body[0].lineno not in cut], *inner]

    return ast.unparse(ast.Module(stripped(tree.body, ast.get_docstring(tree)), [])) + "\n"


def public_ok(file: File, tests: list[Test], hidden: set[str]) -> str | None:
    specification, keys = ok_specification(file), iter(test.key for test in tests)
    suites = [dict(suite) for suite in specification["suites"]]
    for suite in suites:
        suite["cases"] = [case for case in suite["cases"] if next(keys) not in hidden]
    public = {"name": specification["name"], "suites": [it for it in suites if it["cases"]]}
    text = pprint.pformat(public, width=100, sort_dicts=False)
    return f"OK_FORMAT = True\n\ntest = {text}\n" if public["suites"] else None
