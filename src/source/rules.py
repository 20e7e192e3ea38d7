"""Holds an answer to the question's `forbid` and `require`."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from typing import Any

from asked import Asked
from names import WORD
from scopes import Reader, Use
from statements import Program, Statement

# Through these, code can use something without naming it.
HIDING = "eval exec __builtins__ globals vars getattr __import__ importlib .__dict__".split()


def check(
    asked: Asked, statements: list[Statement], entries: Iterable[str], helpers: dict[str, Program]
) -> tuple[dict[str, Any] | None, list[object]]:
    """Return the first `Breach`, and the `Flag`s for an answer that is otherwise correct."""
    if not asked.forbid and not asked.require:
        return None, []
    files = {"": statements, **{name: program.statements for name, program in helpers.items()}}
    # A helper's own tests and demo are no part of the answer.
    files.update((name, [it for it in files[name] if not is_trial(it.node)]) for name in helpers)
    own_modules = {name.partition(".")[0] for name in helpers}
    found: list[tuple[Use, dict[str, Any]]] = []
    for name, own in files.items():
        # A helper's function counts if any other file has its name.
        others = (s for other, them in files.items() if other != name for s in them)
        words = WORD.findall(" ".join(text for each in others for text in each.source))
        uses = Reader([each.node for each in own], own_modules).uses(words if name else entries)
        places = places_of(own)
        uses.sort(key=lambda use: places[use.node][0])
        file = name.replace(".", "/") + ".py" if name else None
        found += [(use, {"place": places[use.node][1], "file": file}) for use in uses]

    banned = [(use, where) for use, where in found if use.what in asked.forbid and not use.is_own]
    for use, where in banned:
        if use.is_sure:
            return {"rule": use.what, **where}, []
    flags: list[object] = [{"MayBreakRule": [use.what, at["place"]]} for use, at in banned[:1]]
    for rule in asked.require:
        meeting = [(use, where) for use, where in found if use.what == rule]
        if not meeting:
            return {"rule": rule, "place": None, "file": None}, []
        if not any(use.is_sure or use.is_own or is_own_method(use) for use, _ in meeting):
            flags.append({"MayBreakRule": [rule, meeting[0][1]["place"]]})
    hiding = [use.what for use, _ in found if use.what in HIDING and use.is_sure and not use.is_own]
    return None, flags + [{"HidesFromRules": what} for what in hiding[:1] if asked.forbid]


def is_trial(node: ast.stmt) -> bool:
    is_guarded = isinstance(node, ast.If) and ast.unparse(node.test).startswith("__name__ ==")
    is_print = isinstance(node, ast.Expr) and ast.unparse(node).startswith("print(")
    return is_guarded or is_print or isinstance(node, ast.Assert)


def is_own_method(use: Use) -> bool:
    """Tell whether a call such as `self.left.insert()` can only be a recursion."""
    owner = getattr(use.node, "value", None)
    is_built_in = any(hasattr(it, getattr(use.node, "attr", "")) for it in (list, dict, set, str))
    return use.what == "recursion" and (not is_built_in or isinstance(owner, ast.Attribute))


def places_of(statements: list[Statement]) -> dict[ast.AST, tuple[tuple[int, int], object]]:
    """Map each node to its position among the statements, and to its place in the file."""
    places: dict[ast.AST, tuple[tuple[int, int], object]] = {}
    for index, (top, lines, _) in enumerate(statements):
        first = (top.end_lineno or 0) - len(lines) + 1
        for node in ast.walk(top):
            offset = max(getattr(node, "lineno", 0) - first, 0)
            places[node] = (index, offset), lines[offset].as_place()
    return places
