"""Translates a checker into a formula over the 81 cells. None of its code runs for real here.

proof_statements, proof_expressions   read the syntax tree, with proof_scopes and proof_objects
proof_library, proof_numpy            model the modules that it imports
proof_builtins                        makes calls, and models the built-in functions
proof_operators                       hands each operator to proof_lists, proof_sets or proof_dicts
proof_iteration                       goes through containers, and compares them
proof_values                          keeps values in slots, and merges them where paths meet
proof_arithmetic, proof_scalars       hold numbers and strings that depend on the board
proof_paths                           knows on which boards the code that is being read would run
proof_terms                           builds the formula
"""

from __future__ import annotations

import ast
import gc
import importlib
import json
import sys
from collections.abc import Callable
from typing import Any

import proof_lists as lists
from proof_builtins import call
from proof_library import LIBRARY
from proof_objects import Library, Module
from proof_operators import truth
from proof_paths import HANDLERS, STACK, STATES, Dead, fail, fail_if, whole_condition
from proof_scalars import SCALARS, Varying, boolean, is_scalar, listed, options
from proof_scopes import Namespace, Scope
from proof_statements import Runner
from proof_terms import FALSE, Budget, Unknown, export, node, variable
from proof_values import Either, Slot, on_each_side

CELL_VALUES = range(-1, 12)
# Importing one of these changes nothing that the code could notice.
HARMLESS = """
__future__ bisect collections.abc dataclasses enum heapq inspect json numpy os random re statistics
sys time typing unittest
"""


class Loader:
    """Finds what an import gives: a module of the student's or the course's, or a library."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.settings = settings
        self.modules: dict[str, Any] = {}

    def __call__(self, name: str) -> Any:
        top, allowed = name.partition(".")[0], self.settings["allowed_imports"]
        is_own = name in self.settings["modules"]
        if allowed is not None and top not in [*allowed, "__future__"] and not is_own:
            raise Unknown(f"imports {name}, which is not allowed")
        if name not in self.modules:
            is_known = name in LIBRARY or name in HARMLESS.split()
            if is_own and "." not in name and not is_known and not Slot.call_start:
                self.modules[name] = Module(names := Namespace())
                self.run(self.settings["modules"][name], names, name)
            elif (
                is_known
                and top not in self.settings["modules"]
                and f"{top}.py" not in self.settings["files"]
            ):
                models = (
                    importlib.import_module("proof_numpy").MODELS
                    if name == "numpy"
                    else LIBRARY.get(name, {})
                )
                self.modules[name] = Library(importlib.import_module(name), models)
            else:
                raise Unknown(f"imports {name}")
        return self.modules[name]

    def run(self, source: str, names: Namespace, name: str) -> None:
        names.slot("__name__").write(name)
        Runner(Scope(names), self).block(ast.parse(source).body)


def _board(least: int, most: int) -> Any:
    cells = [
        Varying(variable(node("cell", at), len(CELL_VALUES)), options(CELL_VALUES))
        for at in range(81)
    ]
    if (least, most) != (CELL_VALUES[0], CELL_VALUES[-1]):
        mask = options(CELL_VALUES).mask(lambda value: least <= value <= most)
        STATES.update({cell.variable: mask for cell in cells})
    return lists.of(lists.of(cells[start : start + 9]) for start in range(0, 81, 9))


def _verdict(result: Any, accepted: Callable[[Any], bool]) -> Any:
    """Raise where the result is no verdict by the rubric, and return whether it is a true one."""
    if type(result) is Either:
        return on_each_side(result, lambda side: _verdict(side, accepted))
    if is_scalar(result):
        result = listed(result)
        fail_if(
            result.where(lambda it: not accepted(it))
            if type(result) is Varying
            else truth(not accepted(result)),
            TypeError,
        )
    elif not accepted(result):
        fail(TypeError)
    return boolean(truth(result))


def translate(settings: dict[str, Any], least: int, most: int) -> dict[str, object]:
    loader, names = Loader(settings), Namespace()
    try:
        for source in filter(None, settings["sources"]):
            loader.run(source, names, "__main__" if settings["is_main"] else "answer")
    except Dead:
        raise Unknown("raises an exception while it is loaded") from None
    Slot.call_start = next(Slot.serials)
    function = names.slot(settings["function"]).read()
    try:
        result = _verdict(call(function, _board(least, most)), VERDICTS[settings["returns"]])
        ends = whole_condition(STACK[-1])
        accepts = node("all", (ends, truth(result)))
    except Dead:
        ends = accepts = FALSE
    failures = [whole_condition(path) for path, _ in HANDLERS[0].arrivals]
    # If nothing raises, every board must have come to the end. One that was lost is not rejected.
    return export(accepts, failures or [-ends])


VERDICTS: dict[str, Callable[[Any], bool]] = {
    "bool": lambda result: type(result) in SCALARS and type(result).__name__ in ("bool", "bool_"),
    "truthy": lambda _: True,
}


def start(_: object, settings: str) -> dict[str, Any]:
    def attempt(least: int, most: int, steps: int) -> str:
        """Return the formula as JSON, or else what stopped the translation."""
        Budget.left = steps
        gc.disable()
        sys.setrecursionlimit(6000)
        try:
            return json.dumps(
                {"formula": translate(json.loads(settings), least, most)}, separators=(",", ":")
            )
        except Unknown as unknown:
            return json.dumps({"unknown": str(unknown)})
        except (
            ArithmeticError,
            AttributeError,
            LookupError,
            TypeError,
            ValueError,
            RecursionError,
        ):
            # A model raises where it is used in a way that it does not provide for.
            return json.dumps({"unknown": "uses Python in a way that is not followed"})

    return {"translate": attempt}
