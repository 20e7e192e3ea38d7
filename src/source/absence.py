"""Says why a file has no definition of the function."""

from __future__ import annotations

import ast
import re
from typing import Any

from statements import Program


def defining(function: str) -> re.Pattern[str]:
    """Matches a line that sets out to define the function."""
    name = re.escape(function)
    return re.compile(rf"^\W*(def\s+{name}\b|{name}\s*=\s*lambda\b)", re.MULTILINE | re.ASCII)


def explain(program: Program, cells: list[dict[str, Any]], function: str) -> dict[str, Any]:
    """Return a reason, whether the answer seems to be there anyway, and the names defined."""
    names = []
    reason = None
    for statement in program.statements:
        node = statement.node
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
            names += [target.id for target in node.targets if isinstance(target, ast.Name)]
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            names.append(node.name)
            if any(isinstance(n, ast.FunctionDef) and n.name == function for n in ast.walk(node)):
                reason = f"`{function}` is inside `{node.name}`, not at the top level"
    for cell in cells:
        if reason is None and defining(function).search(cell["text"]):
            if cell["code"]:
                reason = f"`{function}` is only in a comment or a string, so it never runs"
            else:
                where = f"cell {cell['number']}, which is a markdown or raw cell"
                reason = f"`{function}` is in {where}, not a code cell"
    return {"reason": reason, "names": names}
