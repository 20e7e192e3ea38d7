"""Finds the numbers and the strings that some code mentions, as `Constants` in `inputs/vary.rs`."""

from __future__ import annotations

import ast
from collections import defaultdict
from typing import Any

LONGEST_STRING = 60


def strings_in(nodes: list[Any]) -> list[str]:
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return [it for it in values if isinstance(it, str) and it.isprintable()]


def constants(tree: ast.Module) -> dict[str, list[Any]]:
    nodes = list(ast.walk(tree))
    docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    numbers: list[float] = []
    vocabularies: list[list[str]] = []
    # Whatever one name is compared with belongs together.
    compared: dict[str, list[str]] = defaultdict(list)
    for node in nodes:
        is_negative = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub)
        value = getattr(getattr(node, "operand", node), "value", None)
        if type(value) in (int, float) and abs(value or 0) < 1e15:
            numbers.append(-(value or 0) if is_negative else value or 0)
        elif isinstance(node, (ast.List, ast.Tuple, ast.Set)):
            vocabularies.append(strings_in(node.elts))
        elif isinstance(node, ast.Dict):
            vocabularies += strings_in(node.keys), strings_in(node.values)
        elif isinstance(node, ast.Compare) and isinstance(node.left, ast.Name):
            members = [each for it in node.comparators for each in getattr(it, "elts", [it])]
            compared[node.left.id] += strings_in(members)
    strings = strings_in([node for node in nodes if id(node) not in docstrings])
    return {
        "numbers": sorted(set(numbers)),
        "strings": sorted({it for it in strings if 0 < len(it) <= LONGEST_STRING}),
        "vocabularies": [it for it in [*vocabularies, *compared.values()] if len(it) > 1],
    }
