"""Tells the kinds of test file apart by their content."""

from __future__ import annotations

import ast
import re

from _ninehole_scripts import CELL, checks, without_main_guard
from _ninehole_testing import File


def format_of(file: File) -> str:
    has_examples = ">>>" in file.source
    if CELL.match(file.source):
        return "cell"
    if has_examples and (not file.name.endswith(".py") or file.source.lstrip().startswith(">>>")):
        return "text"
    body = file.tree.body
    assigned = {ast.unparse(node.targets[0]) for node in body if isinstance(node, ast.Assign)}
    if "test" in assigned and "suites" in file.source:
        return "ok"
    if re.search(r"^from otter\S* import .*test_case", file.source, re.MULTILINE):
        return "otter"

    functions = {
        it.name for it in body if isinstance(it, ast.FunctionDef) and it.name[:4] == "test"
    }
    classes = [node for node in body if isinstance(node, ast.ClassDef)]
    plain_classes = [node for node in classes if node.name.startswith("Test") and not node.bases]
    has_cases = any("TestCase" in ast.unparse(base) for node in classes for base in node.bases)
    has_cases |= bool(
        re.search(r"^(import|from) unittest\b(?!.*mock)", file.source, re.MULTILINE) and classes
    )
    uses_pytest = re.search(r"^\s*(import|from) pytest\b", file.source, re.MULTILINE)
    statements = [inner for node in body for inner in without_main_guard(node)]
    runs_itself = any(checks(statement, functions) for statement in statements)
    if has_cases and not (uses_pytest or functions or plain_classes):
        return "unittest"
    if (functions or plain_classes or has_cases) and (uses_pytest or not runs_itself):
        return "pytest"
    if runs_itself or not has_examples:
        return (
            "pytest" if not runs_itself and any(n.name[:4] == "Test" for n in classes) else "script"
        )
    return "docstrings"
