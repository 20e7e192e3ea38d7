"""Turns cells into plain Python lines, as IPython would read them."""

from __future__ import annotations

import ast
import re
from typing import NamedTuple

# The body of these cell magics is still Python.
PYTHON_BODY = re.compile(r"\s*%%(time|timeit|capture|prun|golf|writefile|file|python3?)\b")
CELL_MARKER = re.compile(r"#\s*In ?\[[\d ]*\]")
EXPORTED_MAGIC = re.compile(r"get_ipython\(\)\.run_cell_magic\((.*)\)\s*$")
TIMED = re.compile(r"^(\s*)%time\s+")
MAGIC = re.compile(r"^(\s*)(%%?\w.*|![^=].*|\?.*|[\w.]+\?\??\s*|[\w, ]+=\s*[!%]\w.*)$")


class Line(NamedTuple):
    cell: int | None
    number: int
    text: str

    def place(self) -> str:
        where = f"line {self.number}"
        return where if self.cell is None else f"cell {self.cell}, {where}"


def is_code(text: str) -> bool:
    return text.strip()[:1] not in ("", "#")


def number_lines(cell: int | None, text: str) -> list[Line]:
    """Split a cell, and bring back the code that an export to .py hid with its cell magic."""
    lines: list[Line] = []
    hidden = False
    for number, line in enumerate(text.replace("\0", "\ufffd").split("\n"), 1):
        after_notice = bool(lines) and lines[-1].text.startswith("# Commented out IPython magic")
        hidden = line[:1] == "#" and (hidden or after_notice and bool(PYTHON_BODY.match(line[1:])))
        if hidden:
            line = line[2:]
        lines += [Line(cell, number, part) for part in exported_body(line).split("\n")]
    return lines


def exported_body(line: str) -> str:
    call = EXPORTED_MAGIC.match(line)
    try:
        name, _, body = ast.literal_eval(call[1]) if call else ("", "", "")
        return body if PYTHON_BODY.match("%%" + name) and isinstance(body, str) else line
    except (SyntaxError, ValueError, TypeError):
        return line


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
