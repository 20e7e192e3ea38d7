"""Runs the teacher's reference file, in a guarded child that no student's code ever enters.

Each function returns a string if the reference fails.
"""

import ast
import copy
import functools
import itertools
import linecache
import random
import sys
import traceback
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any, Optional, Union

MOST_CASES = 10_000


class Unfit(Exception):
    """The reference runs, but is not what a reference must be."""


def load(source: str, file: str) -> dict[str, Any]:
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    module = sys.modules["reference"] = ModuleType("reference")
    exec(compile(source, file, "exec"), vars(module))
    return vars(module)


def explain(error: BaseException, file: str) -> str:
    if isinstance(error, Unfit):
        return f"{file} {error}"
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file
    ]
    places = [f"{file}, line {f.lineno}, in {f.name}: {f.line}" for f in frames[-4:]]
    return "Traceback: " + " -> ".join([*places, f"{type(error).__name__}: {error}"])


def needed(names: dict[str, Any], name: str, role: str) -> Callable[..., Any]:
    function: Optional[Callable[..., Any]] = names.get(name)
    if not callable(function):
        raise Unfit(f"does not define `{name}`, {role}")
    return function


def parameters(function: Any) -> str:
    """Name a plain function's parameters. A default or an annotation could give something away."""
    function = getattr(function, "__wrapped__", function)
    code = getattr(function, "__code__", None)
    variadic = 0x0C
    if code is None or function.__defaults__ or code.co_kwonlyargcount or code.co_flags & variadic:
        return "*args"
    return ", ".join(code.co_varnames[: code.co_argcount])


def produce(
    source: str, file: str, name: str, origin: Union[int, list[str]]
) -> Union[str, tuple[bool, str, list[tuple[Any, Any]]]]:
    """Return whether there is a judge, the parameters, and the cases of a seed or of some lines."""
    try:
        names = load(source, file)
        function = needed(names, name, "the question's function")
        if isinstance(origin, int):
            made = needed(names, "cases", "which yields argument tuples")(random.Random(origin))
        else:
            made = (ast.literal_eval(f"({line},)") for line in origin)
            made = (a[0] if len(a) == 1 and isinstance(a[0], tuple) else a for a in made)
        cases = []
        for args in itertools.islice(made, MOST_CASES + 1):
            if not isinstance(args, tuple):
                raise Unfit(f"yields {args!r:.40}, not a tuple. Write `yield (value,)`")
            result = function(*copy.deepcopy(args))
            if isinstance(result, Iterator):
                raise Unfit(f"has `{name}` return an iterator. Return a list")
            cases.append(copy.deepcopy((args, result)))
        if not 0 < len(cases) <= MOST_CASES:
            raise Unfit(f"must yield from 1 to {MOST_CASES} cases")
        if isinstance(origin, int) and all(result is None for _, result in cases):
            raise Unfit(f"has `{name}` return only None, so any answer would pass. Return a result")
        return callable(names.get("judge")), parameters(function), cases
    except (Exception, SystemExit) as error:
        return explain(error, file)


def review(source: str, file: str, calls: list[tuple[Any, Any]]) -> Union[str, list[Any]]:
    """Return for each call True or False, or the message of the judge's failed assertion."""
    rulings: list[Any] = []
    failure = None
    try:
        judge = load(source, file)["judge"]
    except (Exception, SystemExit) as error:
        return explain(error, file)
    for args, got in calls:
        try:
            ruling = judge(args, got)
            # A judge that only asserts returns None.
            rulings.append(ruling is None and asserts_only(source) or bool(ruling))
        except AssertionError as error:
            rulings.append(str(error)[:200])
        except (Exception, SystemExit) as error:
            failure = failure or explain(error, file)
            rulings.append(True)
    # An answer that is wrong elsewhere is wrong, whatever it did to the judge here.
    return failure if failure and all(ruling is True for ruling in rulings) else rulings


@functools.cache
def asserts_only(source: str) -> bool:
    """Tell whether the judge has assertions and no `return` with a value."""
    body = ast.parse(source).body
    judges = [s for s in body if isinstance(s, ast.FunctionDef) and s.name == "judge"]
    nodes = [node for judge in judges for node in ast.walk(judge)]
    returns = any(isinstance(node, ast.Return) and node.value for node in nodes)
    return not returns and any(isinstance(node, ast.Assert) for node in nodes)
