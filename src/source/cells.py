"""Turns cells into plain Python lines, as IPython would read them."""

from __future__ import annotations

import ast
import re
from typing import NamedTuple

# The body of these cell magics is still Python.
PYTHON_BODY = re.compile(r"\s*%%(time|timeit|capture|prun|golf|writefile|file|python3?)\b")
CELL_MARKER = re.compile(r"#\s*In ?\[[\d ]*\]")
EXPORTED_MAGIC = re.compile(r"get_ipython\(\)\.run_cell_magic\((.*)\)\s*$")
EXPORTED_LINE = re.compile(r"(\s*(?:[\w, ]+=\s*)?)get_ipython\(\)\.run_line_magic\((.*)\)\s*$")
# What a cell under one of these defines is gone when the cell ends, or is only written to a file.
PASSING = re.compile(r"\s*%%(timeit|python3?|writefile|file)\b")
TIMED = re.compile(r"^(\s*(?:[\w, ]+=\s*)?)%time\s+")
MAGIC = re.compile(r"^(\s*)(%%?\w.*|![^=].*|\?.*|[\w.]+\?\??\s*|[\w, ]+=\s*[!%]\w.*)$")


class Line(NamedTuple):
    cell: int | None
    number: int
    text: str
    # The line is under this one of the `PASSING` magics.
    magic: str = ""

    def as_place(self) -> dict[str, int | None]:
        return {"cell": self.cell, "line": self.number}

    def place(self) -> str:
        where = f"line {self.number}"
        return where if self.cell is None else f"cell {self.cell}, {where}"


def is_code(text: str) -> bool:
    return text.strip()[:1] not in ("", "#")


def number_lines(cell: int | None, text: str) -> list[Line]:
    """Split a cell, and bring back the code that an export to .py hid with its cell magic."""
    lines: list[Line] = []
    hidden, passing = False, None
    for number, line in enumerate(text.replace("\0", "\ufffd").split("\n"), 1):
        after_notice = bool(lines) and lines[-1].text.startswith("# Commented out IPython magic")
        hidden = line[:1] == "#" and (hidden or after_notice and bool(PYTHON_BODY.match(line[1:])))
        if hidden:
            line = line[2:]
        passing = (passing or PASSING.match(line)) if hidden or cell is not None else None
        magic, code = as_in_notebook(line) if "get_ipython" in line else ("", line)
        under = passing or PASSING.match(magic)
        lines += [Line(cell, number, part, under[1] if under else "") for part in code.split("\n")]
    return lines


def as_in_notebook(line: str) -> tuple[str, str]:
    """Undo an export's call of `get_ipython`. Return the cell magic, if any, and the code."""
    try:
        if call := EXPORTED_MAGIC.match(line):
            name, _, body = ast.literal_eval(call[1])
            if PYTHON_BODY.match("%%" + name) and isinstance(body, str):
                return "%%" + name, body
        elif call := EXPORTED_LINE.match(line):
            name, argument = ast.literal_eval(call[2])
            return "", f"{call[1]}%{name} {argument}"
    except (SyntaxError, ValueError, TypeError):
        pass
    return "", line


def sections(lines: list[Line]) -> list[list[Line]]:
    """Cut an exported script where its cells began."""
    found: list[list[Line]] = [[]]
    for line in lines:
        if line.cell is None and (CELL_MARKER.match(line.text) or PYTHON_BODY.match(line.text)):
            found.append([])
        found[-1].append(line)
    return found


def other_language(lines: list[Line]) -> bool:
    """Tell whether this is a notebook cell under a magic such as %%bash."""
    first = next((line.text.strip() for line in lines if line.text.strip()), "")
    return lines[0].cell is not None and first[:2] == "%%" and not PYTHON_BODY.match(first)


def dedented(lines: list[Line]) -> list[Line]:
    """Remove the first statement's indentation from every line."""
    code = (line.text for line in lines if is_code(line.text) and not PYTHON_BODY.match(line.text))
    first = next(code, "")
    indent = first[: len(first) - len(first.lstrip(" \t"))]
    return [line._replace(text=line.text.removeprefix(indent)) for line in lines]


def without_magic(text: str) -> str:
    return MAGIC.sub(r"\1pass", TIMED.sub(r"\1", text))
