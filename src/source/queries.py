"""Answers the questions in `parser.rs`. The replies have the shapes in `replies.rs`."""

from __future__ import annotations

import ast
import json
import sys
from collections.abc import Callable
from typing import Any

import doubts
import plans
from asked import Asked
from cells import number_lines
from constants import constants
from edits import edits
from imports import packages
from names import WORD, Names
from statements import Program, parse

# Long chains of operators make deep trees.
sys.setrecursionlimit(9000)


def decode(document: dict[str, Any], notes: list[str]) -> str | None:
    """Decode a script that has a coding line, in place, and return its text."""
    if not document["coding"]:
        return None
    data: bytes = document["cells"][0]["text"].encode("latin-1")
    try:
        text = data.decode(document["coding"]).encode().decode()
    except (LookupError, ValueError):
        # A comment such as "Encoding: ANSI" is no reason to lose a mark.
        text = data.decode("utf-8", "replace")
        notes.append("the coding line does not fit the file, and was ignored")
    text = document["cells"][0]["text"] = text.replace("\r\n", "\n").replace("\r", "\n")
    return text


def program_of(document: dict[str, Any]) -> Program:
    program = Program()
    code = (cell for cell in document["cells"] if cell["code"])
    program.add_cells([number_lines(cell["number"], cell["text"]) for cell in code])
    return program


def slice_of(document: dict[str, Any], asked: dict[str, Any]) -> dict[str, Any]:
    notes: list[str] = []
    decoded, program = decode(document, notes), program_of(document)
    found = plans.find(program, document["cells"], Asked(**asked))
    notes += program.notes
    return {
        "decoded": decoded,
        "notes": notes,
        "found": found,
        "doubts": doubts.about_file(program),
    }


def further(document: dict[str, Any], asked: dict[str, Any]) -> list[dict[str, Any]]:
    decode(document, [])
    return plans.further(program_of(document), Asked(**asked))


def presence(document: dict[str, Any], asked: dict[str, Any]) -> str:
    wanted = set(Asked(**asked).sure_names())
    decode(document, [])
    words = {word for cell in document["cells"] for word in WORD.findall(cell["text"])}
    # This spares parsing the libraries that students zip along.
    if not words & {*wanted, "exec"}:
        return "absent"
    program = program_of(document)
    uses = [Names(statement.node, {}) for statement in program.statements]
    bound = any(wanted & (names.now.binds | names.later.binds) - names.imports for names in uses)
    attempts = (
        plans.defines(it, name, or_assigns=True) for it in program.broken for name in wanted
    )
    if bound or any(attempts):
        return "defined"
    if wanted & words:
        return "mentioned"
    packed = any("exec" in names.now.indirect | names.later.indirect for names in uses)
    return "packed" if packed else "absent"


def outline(source: str) -> dict[str, Any]:
    tree = parse([source])
    body = [] if isinstance(tree, SyntaxError) else tree.body
    error = f"line {tree.lineno}: {tree.msg}" if isinstance(tree, SyntaxError) else None
    names = {name for node in body for name in Names(node, {}).now.binds}
    defined = (node for node in body if isinstance(node, ast.FunctionDef))
    functions = [(node.name, ast.get_docstring(node) or "") for node in defined]
    return {
        "packages": packages(body),
        "functions": functions,
        "names": sorted(names),
        "error": error,
    }


def tree_of(source: str) -> ast.Module:
    """Code that does not compile has an empty tree."""
    tree = parse([source])
    return ast.Module([], []) if isinstance(tree, SyntaxError) else tree


QUERIES: dict[str, Callable[..., object]] = {
    "slice": slice_of,
    "further": further,
    "presence": presence,
    "outline": outline,
    "constants": lambda source: constants(tree_of(source)),
    "edits": lambda source: edits(source, tree_of(source)),
}


def answer(query: str, arguments: str) -> str:
    return json.dumps(QUERIES[query](*json.loads(arguments)))
