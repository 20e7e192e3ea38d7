"""Finds the top-level statements of a file, even where parts of it do not compile."""

from __future__ import annotations

import ast
import re
from typing import NamedTuple

import cells
import pasting
from cells import Line

CONTINUES = re.compile(r"[\s#)\]}]|$|(else|elif|except|finally)\b")
WRITTEN = re.compile(r"%%(?:write)?file\s+(-a\s+)?(\w+)\.py")
USED = re.compile(r"from\s+(\w+)\s+import|%run\s+(?:-i\s+)?(\w+)")
# This finds a test or a definition that has slipped a little to the right.
STRAY = re.compile(r" {1,3}(print|assert|def)\b")
UNFINISHED = re.compile("never closed|EOF|unterminated triple")


class Statement(NamedTuple):
    node: ast.stmt
    # Its whole lines are counted, but only its own part of each runs.
    lines: list[Line]
    source: list[str]


class Broken(NamedTuple):
    lines: list[Line]
    at: Line
    cause: str
    # This many statements come before it.
    position: int
    # Python stopped at a character that no keyboard types, such as a curly quote.
    is_at_odd_character: bool = False


class Program:
    def __init__(self) -> None:
        self.statements: list[Statement] = []
        self.broken: list[Broken] = []
        self.magics: list[Line] = []
        # This many more lines may be parsed in search of a closing bracket.
        self.patience = 200_000
        # %%writefile makes these modules of cells. Their code also counts as the notebook's own.
        self.written: dict[str, list[Line]] = {}
        self.notes: list[str] = []

    def add_cells(self, every: list[list[Line]]) -> None:
        """Add the cells. Code whose names do not last goes first, where it replaces nothing."""
        every = [pasting.repaired(lines, self.notes) for lines in every]
        text = "\n".join(line.text for lines in every for line in lines)
        # A file that the notebook imports names from, or runs, does have a say.
        used = {"".join(names) for names in USED.findall(text)}
        first, then = [], []
        for lines in every:
            writing = WRITTEN.match(lines[0].text)
            is_used = bool(writing and writing[2] in used)
            first.append([line for line in lines if line.magic and not is_used])
            then.append([line for line in lines if not line.magic or is_used])
        for lines in filter(None, first + then):
            self.add_cell(lines)

    def add_cell(self, lines: list[Line]) -> None:
        if writing := WRITTEN.match(lines[0].text):
            before = self.written.get(writing[2], []) if writing[1] else []
            self.written[writing[2]] = before + lines[1:]
        if cells.other_language(lines):
            self.magics.append(lines[0])
        elif self.attempt(lines) is not None:
            for section in filter(None, cells.sections(lines)):
                self.add_blocks(cells.dedented(section))

    def add_blocks(self, lines: list[Line]) -> None:
        """Parse block by block, joining blocks while a bracket or a string is open."""
        starts, decorated = [0], False
        for index, line in enumerate(lines):
            if not CONTINUES.match(line.text):
                if index and not decorated:
                    starts.append(index)
                decorated = line.text[0] == "@"
        starts.append(len(lines))
        first = 0
        while first < len(starts) - 1:
            last = first + 1
            failure = error = self.attempt(lines[starts[first] : starts[last]])
            while error and UNFINISHED.search(error.msg) and last < len(starts) - 1:
                self.patience -= starts[last] - starts[first]
                if self.patience < 0:
                    break
                last += 1
                error = self.attempt(lines[starts[first] : starts[last]])
            if error and failure:
                last = first + 1
                self.give_up(lines[starts[first] : starts[last]], failure)
            first = last

    def give_up(self, block: list[Line], error: SyntaxError) -> None:
        at = min(max(error.lineno or 1, 1), len(block)) - 1
        stray = at and "unindent" in error.msg and STRAY.match(block[at].text)
        if stray and self.attempt(block[:at]) is None:
            block, at = block[at:], 0
        character = (error.text or "")[(error.offset or 1) - 1 :][:1].strip("\t\n")
        odd = not (character.isascii() and character.isprintable() or character.isidentifier())
        self.broken.append(Broken(block, block[at], error.msg, len(self.statements), odd))

    def attempt(self, lines: list[Line]) -> SyntaxError | None:
        """Add the statements in `lines` if they parse, with or without IPython's magics."""
        texts = [line.text for line in lines]
        tree = parse(texts)
        # Only the line complained of is rewritten: `% 3` may just continue an expression.
        while isinstance(tree, SyntaxError):
            index = (tree.lineno or 0) - 1
            if not 0 <= index < len(texts) or cells.without_magic(texts[index]) == texts[index]:
                return tree
            texts[index] = cells.without_magic(texts[index])
            tree = parse(texts)
        self.magics += [line for line, text in zip(lines, texts) if line.text != text]
        for node in tree.body:
            statement = cut(node, lines, texts)
            if isinstance(node, ast.Return):
                cause, position = "'return' outside function", len(self.statements)
                self.broken.append(Broken(statement.lines, statement.lines[0], cause, position))
            elif not self.is_redundant(statement):
                self.statements.append(statement)
        return None

    def is_redundant(self, statement: Statement) -> bool:
        """Tell whether a statement is only being timed, or imports names that are here already."""
        node = statement.node
        if isinstance(node, ast.ImportFrom) and node.module in self.written:
            return not any(alias.asname for alias in node.names)
        return statement.lines[0].magic == "timeit" and isinstance(node, ast.Expr)


def parse(texts: list[str]) -> ast.Module | SyntaxError:
    try:
        return ast.parse("\n".join(texts) + "\n")
    except SyntaxError as error:
        return error
    except (RecursionError, MemoryError):
        return SyntaxError("too deeply nested for Python")
    except ValueError as error:
        return SyntaxError(str(error))


def cut(node: ast.stmt, lines: list[Line], texts: list[str]) -> Statement:
    first, last = node.lineno - 1, node.end_lineno or node.lineno
    decorators = getattr(node, "decorator_list", None)
    if decorators:
        first = decorators[0].lineno - 1
        while first and not texts[first].lstrip().startswith("@"):
            first -= 1
    # A semicolon may put other statements on the same lines. Columns count UTF-8 bytes.
    source = texts[first:last]
    source[-1] = source[-1].encode()[: node.end_col_offset].decode()
    source[0] = source[0].encode()[node.col_offset :].decode()
    return Statement(node, lines[first:last], source)
