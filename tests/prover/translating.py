"""Gives a checker's formula, and what the checker itself does with a board."""

import json
import os
import sys
from pathlib import Path

SUDOKU = Path(__file__).parents[2] / "src/problems/sudoku"
sys.path[:0] = [str(SUDOKU / "checker/proof"), str(SUDOKU / "helpers")]
import proof_driver

MODULES = {"known_classic": (SUDOKU / "helpers/known_classic.py").read_text()}


def translated(source, values=(-1, 11)):
    """Translate in a child, since a translation leaves its terms behind."""
    settings = {"sources": [source], "function": "sudoku", "returns": "bool", "is_main": False}
    settings |= {"modules": MODULES, "files": [], "allowed_imports": None}
    reader, writer = os.pipe()
    if os.fork() == 0:
        try:
            with os.fdopen(writer, "w") as out:
                out.write(
                    proof_driver.start(None, json.dumps(settings))["translate"](*values, 900_000)
                )
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as reply:
        text = reply.read()
    os.wait()
    assert text, f"the translation of this died:\n{source}"
    return json.loads(text).get("formula")


def by_python(function, cells):
    try:
        result = function([cells[start : start + 9] for start in range(0, 81, 9)])
    except Exception:
        return "fails"
    return bool(result) if type(result).__name__ in ("bool", "bool_") else "fails"
