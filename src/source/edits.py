"""Lists small edits of some code, each of one line. The replies are `Edit`s of `replies.rs`.

Edits of a wrong answer may mend it, and edits of a reference are its mutants.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import Any

MOST_EDITS = 600
# Each edit is compiled with all of the code. Long code gets fewer, and very long code none.
MOST_CHARACTERS_IN_ALL, LONGEST_SOURCE = 2_000_000, 30_000
# Each operator may become any of the others in its group.
OPERATORS = [
    ["<", "<=", ">", ">=", "==", "!="],
    ["+", "-", "*"],
    ["/", "//", "%"],
    ["&", "|", "^"],
    ["and", "or"],
    ["in", "not in"],
]
OTHER_OPERATORS = {"is": ["==", "is not"], "is not": ["!=", "is"], "**": ["*"], "^": ["**"]}
# So may each name or keyword.
WORDS = [
    ["True", "False"],
    ["min", "max"],
    ["any", "all"],
    ["int", "float", "round"],
    ["list", "tuple"],
    ["append", "extend"],
    ["pop", "remove"],
    ["lower", "upper"],
    ["break", "continue"],
]
# An edit's rank says how likely it is to be what was meant. The likeliest has the lowest.
OPERATOR, BY_ONE, STATEMENT, NAME, RESULT, REMOVAL = range(6)
# A change is a rank, a line from 1, the first and the last byte to replace, and the new text.
Change = tuple[int, int, int, int, str]


def others(word: str, groups: list[list[str]]) -> list[str]:
    return [other for group in groups if word in group for other in group if other != word]


class Editor:
    def __init__(self, source: str, tree: ast.Module) -> None:
        self.tree = tree
        # Python counts columns in bytes.
        self.lines = [b""] + [line.encode() for line in source.split("\n")]

    def text(self, node: Any) -> str:
        """Give the source of a node, or of its first line."""
        end = node.end_col_offset if node.lineno == node.end_lineno else None
        line: bytes = self.lines[node.lineno]
        return line[node.col_offset : end].decode()

    def swap(self, rank: int, node: Any, *texts: str) -> Iterator[Change]:
        """Put each text in the place of a node, if that is on one line. `@` stands for the node."""
        for text in texts if node.lineno == node.end_lineno else []:
            new = text.replace("@", self.text(node))
            yield rank, node.lineno, node.col_offset, node.end_col_offset, new

    def operator(self, left: Any, right: Any) -> Iterator[Change]:
        if left.end_lineno != right.lineno:
            return
        start = left.end_col_offset
        between = self.lines[right.lineno][start : right.col_offset]
        if found := re.search(rb"[^\s()](?:[^()]*[^\s()])?", between):
            old = found[0].decode()
            # The operator of `+=` is changed like that of `+`, or dropped.
            plain = old.removesuffix("=") if re.fullmatch(r"[-+*/%&|^]+=", old) else old
            news = others(plain, OPERATORS) + OTHER_OPERATORS.get(plain, [])
            news = [f"{it}=" for it in ["", *news]] if plain != old else news
            for new in ["+="] if old == "=" else news:
                yield OPERATOR, right.lineno, start + found.start(), start + found.end(), new

    def by_one(self, node: Any) -> Iterator[Change]:
        if isinstance(node, (ast.Name, ast.Call, ast.BinOp, ast.Subscript)):
            yield from self.swap(BY_ONE, node, "@ + 1", "@ - 1")

    def in_expression(self, node: ast.AST, names: list[str]) -> Iterator[Change]:
        if isinstance(node, ast.Compare):
            for left, right in zip([node.left, *node.comparators], node.comparators):
                yield from self.operator(left, right)
                yield from self.by_one(right)
        elif isinstance(node, ast.BoolOp):
            for left, right in zip(node.values, node.values[1:]):
                yield from self.operator(left, right)
            yield from self.swap(REMOVAL, node, *map(self.text, node.values))
        elif isinstance(node, ast.BinOp):
            yield from self.operator(node.left, node.right)
            is_offset = isinstance(node.right, ast.Constant)
            yield from self.swap(OPERATOR if is_offset else BY_ONE, node, self.text(node.left))
            yield from self.swap(RESULT, node, "(@)", self.text(node.right))
        elif isinstance(node, ast.UnaryOp):
            yield from self.swap(OPERATOR, node, self.text(node.operand))
        elif isinstance(node, ast.Constant) and type(node.value) is int:
            yield from self.swap(BY_ONE, node, str(node.value + 1), str(node.value - 1))
            yield from self.swap(NAME, node, "0", "1", "-1", *names)
        elif isinstance(node, ast.Constant) and not isinstance(node.value, (str, bytes)):
            yield from self.swap(OPERATOR, node, *others(self.text(node), WORDS))
        elif isinstance(node, ast.Name):
            yield from self.swap(OPERATOR, node, *others(node.id, WORDS))
            yield from self.swap(NAME, node, *names)
        elif isinstance(node, ast.Attribute):
            owner = self.text(node.value)
            yield from self.swap(NAME, node, *(f"{owner}.{it}" for it in others(node.attr, WORDS)))
            yield from self.swap(NAME, node, "@()")
        elif isinstance(node, ast.Slice):
            for end in node.lower, node.upper:
                yield from self.by_one(end)
        elif isinstance(node, ast.Subscript):
            yield from self.by_one(node.slice)
            yield from self.swap(RESULT, node, self.text(node.value))
        elif isinstance(node, ast.Call):
            yield from self.in_call(node)

    def in_call(self, node: ast.Call) -> Iterator[Change]:
        function, arguments = self.text(node.func), [self.text(it) for it in node.args]
        for argument in node.args if function == "range" else []:
            yield from self.by_one(argument)
        if len(arguments) == 1:
            yield from self.swap(RESULT, node, arguments[0], f"{function}([{arguments[0]}])")
        elif len(arguments) == 2 and not node.keywords:
            yield from self.swap(NAME, node, f"{function}({arguments[1]}, {arguments[0]})")
        if function.endswith((".sort", "sorted")) and "reverse" not in self.text(node):
            comma = ", " if node.args or node.keywords else ""
            yield from self.swap(RESULT, node, f"{self.text(node)[:-1]}{comma}reverse=True)")

    def in_statement(self, node: ast.stmt, names: list[str]) -> Iterator[Change]:
        if isinstance(node, ast.AugAssign):
            yield from self.operator(node.target, node.value)
        elif isinstance(node, ast.Assign):
            yield from self.operator(node.targets[-1], node.value)
            if isinstance(node.value, ast.Name):
                yield from self.swap(RESULT, node.value, "@[:]")
        elif isinstance(node, (ast.If, ast.While)):
            yield from self.swap(STATEMENT, node.test, "not (@)")
        elif isinstance(node, ast.For):
            yield from self.swap(RESULT, node.iter, "range(len(@))", "range(@)", "@[:]", "@[::-1]")
        elif isinstance(node, (ast.Break, ast.Continue)):
            yield from self.swap(OPERATOR, node, *others(self.text(node), WORDS))
        elif isinstance(node, ast.Return) and node.value:
            yield from self.by_one(node.value)
            results = ["list(@)", "tuple(@)", "@[::-1]", "not @", "0", "[]", "False", *names]
            yield from self.swap(RESULT, node.value, *results, *(f"len({it})" for it in names))
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            printed = node.value.args if self.text(node.value.func) == "print" else []
            returned = [self.text(it) for it in printed[-1:]] or ["@"]
            yield from self.swap(STATEMENT, node, *(f"return {it}" for it in returned))
        is_needed = isinstance(node, (ast.Import, ast.ImportFrom, ast.Pass)) or hasattr(
            node, "body"
        )
        if not is_needed and not isinstance(getattr(node, "value", None), ast.Constant):
            yield from self.swap(REMOVAL, node, "pass")

    def indentation(self, node: ast.stmt) -> str:
        return self.lines[node.lineno][: node.col_offset].decode()

    def moves(self, block: list[ast.stmt], outer: list[ast.stmt]) -> Iterator[Change]:
        """Move a statement into the block before it, or out of those that it ends."""
        for at, node in enumerate(block):
            targets = list(outer) if node is block[-1] and at > 0 else []
            before: Any = block[at - 1] if at > 0 else None
            while hasattr(before, "body") and not isinstance(before, ast.FunctionDef):
                before = (getattr(before, "orelse", None) or before.body)[-1]
                targets.append(before)
            is_alone = not self.indentation(node).strip() and node.lineno == node.end_lineno
            for target in targets if is_alone else []:
                yield STATEMENT, node.lineno, 0, node.col_offset, self.indentation(target)
            ended = [*outer, node] if node is block[-1] else [node]
            for inner in getattr(node, "body", []), getattr(node, "orelse", []):
                yield from self.moves(inner, ended)
            if isinstance(node, ast.If) and node.orelse:
                # An `else` may have been meant for the loop around its `if`.
                line = node.orelse[0].lineno - 1
                for target in ended[:-1] if self.lines[line].strip() == b"else:" else []:
                    yield STATEMENT, line, 0, node.col_offset, self.indentation(target)

    def added_return(self, function: ast.FunctionDef, names: list[str]) -> Iterator[Change]:
        last = function.body[-1]
        line, end = last.end_lineno or 0, len(self.lines[last.end_lineno or 0])
        results = [*names, *(f"len({name})" for name in names), "True", "False", "0", "-1", "[]"]
        for result in [] if isinstance(last, ast.Return) else results:
            yield STATEMENT, line, end, end, f"\n{self.indentation(last)}return {result}"

    def changes(self) -> Iterator[Change]:
        functions = [it.name for it in self.tree.body if isinstance(it, ast.FunctionDef)]
        yield from self.moves(self.tree.body, [])
        for top in self.tree.body:
            names = bound_in(top if isinstance(top, ast.FunctionDef) else self.tree)
            in_strings = (
                it for node in ast.walk(top) if is_template(node) for it in ast.walk(node)
            )
            skipped = set(map(id, in_strings))
            called = {id(node.func) for node in ast.walk(top) if isinstance(node, ast.Call)}
            for node in (node for node in ast.walk(top) if id(node) not in skipped):
                if isinstance(node, ast.FunctionDef):
                    yield from self.added_return(node, bound_in(node))
                elif isinstance(node, ast.stmt):
                    yield from self.in_statement(node, names)
                else:
                    yield from self.in_expression(node, functions if id(node) in called else names)


def is_template(node: ast.AST) -> bool:
    """Older Pythons do not know the positions of what is within an f-string."""
    return isinstance(node, ast.JoinedStr)


def bound_in(scope: ast.AST) -> list[str]:
    nodes = list(ast.walk(scope))
    names = [it.arg for it in nodes if isinstance(it, ast.arg)]
    names += [it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)]
    return list(dict.fromkeys(names))[:12]


def edits(source: str, tree: ast.Module) -> list[dict[str, Any]]:
    """List the edits, the likeliest first. Some of them do not compile."""
    if not 0 < len(source) <= LONGEST_SOURCE:
        return []
    editor, most = Editor(source, tree), min(MOST_EDITS, MOST_CHARACTERS_IN_ALL // len(source))
    found: dict[tuple[int, bytes], int] = {}
    for rank, line, start, end, text in sorted(editor.changes(), key=lambda it: it[:3]):
        old = editor.lines[line]
        new = old[:start] + text.encode() + old[end:]
        if new != old:
            found.setdefault((line, new), rank)
    return [
        {"line": line, "text": text.decode(), "is_slip": rank in (OPERATOR, BY_ONE, REMOVAL)}
        for (line, text), rank in list(found.items())[:most]
    ]
