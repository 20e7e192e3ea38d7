"""Says why a file has no definition of the function."""

from __future__ import annotations

import ast
import re
from typing import Any

from needs import Needs
from statements import Program


def defining(function: str) -> re.Pattern[str]:
    """Return a pattern for a line that sets out to define the function."""
    name = re.escape(function)
    return re.compile(rf"^\W*(def\s+{name}\b|{name}\s*=\s*lambda\b)", re.MULTILINE | re.ASCII)


def explain(
    program: Program, needs: Needs, cells: list[dict[str, Any]], function: str
) -> dict[str, Any]:
    """Return where the function seems to be instead, and the functions that are defined."""
    names = []
    elsewhere: object = None
    for statement in filter(lambda each: each.lines, program.statements):
        node = statement.node
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
            names += [target.id for target in node.targets if isinstance(target, ast.Name)]
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            names.append(node.name)
            if any(isinstance(n, ast.FunctionDef) and n.name == function for n in ast.walk(node)):
                elsewhere = {"nested": node.name}
    for cell in cells:
        if elsewhere is None and defining(function).search(cell["text"]):
            elsewhere = "in_comment" if cell["code"] else {"in_prose": cell["number"]}
    used = {name for each in needs.names for name in each.later.reads - each.now.binds}
    unused = [name for name in names if name not in used]
    return {"name": function, "elsewhere": elsewhere, "functions": names, "unused": unused}
