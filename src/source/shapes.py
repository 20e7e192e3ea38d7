"""Tells when two answers differ only in names, spacing and comments."""

from __future__ import annotations

import ast
import builtins
from typing import Any

NAMING = {"id", "arg", "name", "asname"}


def shape(nodes: list[ast.stmt]) -> str:
    """Spell out the syntax tree, with the student's own names numbered as they appear."""
    parts: list[str] = []
    numbers: dict[str, str] = {}
    pending: list[Any] = nodes[::-1]
    while pending:
        node = pending.pop()
        parts.append(type(node).__name__)
        for field in getattr(node, "_fields", ()):
            value = getattr(node, field, None)
            if isinstance(value, list):
                # Docstrings count as comments, so they are left out.
                items = [
                    v for v in value if type(v) is not ast.Expr or type(v.value) is not ast.Constant
                ]
                parts.append(str(len(items)))
                pending += items
            elif isinstance(value, ast.AST):
                if field != "ctx":
                    pending.append(value)
            elif field in NAMING and value and not hasattr(builtins, value):
                parts.append(numbers.setdefault(value, f"v{len(numbers)}"))
            else:
                parts.append(hex(value) if type(value) is int else ascii(value))
    return " ".join(parts)
