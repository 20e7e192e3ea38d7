"""Runs the teacher's reference file, in a guarded child that no student's code ever enters.

Each function returns a string if the reference fails.
"""

import collections
import copy
import importlib
import itertools
import linecache
import math
import random
import sys
import traceback
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any, Optional, Union

from _ninehole_arguments import Unsupported, described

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
    if isinstance(error, Unsupported):
        return f"a case of {file} holds {error}, where an answer can only be given built-in types"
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
            made = (arguments_in(line, names) for line in origin)
        cases = []
        for args in itertools.islice(made, MOST_CASES + 1):
            if not isinstance(args, tuple):
                raise Unfit(f"yields {args!r:.40}, not a tuple. Write `yield (value,)`")
            result = function(*copy.deepcopy(args))
            if isinstance(result, Iterator):
                raise Unfit(f"has `{name}` return an iterator. Return a list")
            cases.append((described(tuple(args)), copy.deepcopy(result)))
        if not 0 < len(cases) <= MOST_CASES:
            raise Unfit(f"must yield from 1 to {MOST_CASES} cases")
        if isinstance(origin, int) and all(result is None for _, result in cases):
            raise Unfit(f"has `{name}` return only None, so any answer would pass. Return a result")
        return callable(names.get("judge")), parameters(function), cases
    except (Exception, SystemExit) as error:
        return explain(error, file)


def arguments_in(line: str, names: dict[str, Any]) -> tuple[Any, ...]:
    """Read a line of one of the teacher's case files."""
    given = {"collections": collections, "inf": math.inf, "nan": math.nan, **names}
    if "numpy." in line:
        given["numpy"] = importlib.import_module("numpy")
    args: tuple[Any, ...] = eval(f"({line},)", given)
    return args[0] if len(args) == 1 and type(args[0]) is tuple else args


def review(
    source: str, file: str, name: str, calls: list[tuple[Any, Any]]
) -> Union[str, list[Any]]:
    """Return for each call True, False, an assertion's message, or None if the judge trips."""
    try:
        names = load(source, file)
        judge, function = names["judge"], names[name]
        rulings: list[Any] = []
        # A judge that only asserts returns None for what it accepts.
        only_asserts = None
        for args, got in calls:
            fresh = copy.deepcopy(args)
            try:
                ruling = judge(args, got)
            except AssertionError as error:
                rulings.append(str(error)[:200])
                continue
            except (Exception, SystemExit):
                # If it trips on the reference's result too, the fault is the judge's.
                judge(fresh, function(*copy.deepcopy(fresh)))
                rulings.append(None)
                continue
            if ruling is None and only_asserts is None:
                only_asserts = judge(fresh, function(*copy.deepcopy(fresh))) is None
            rulings.append(only_asserts if ruling is None else bool(ruling))
        return rulings
    except (Exception, SystemExit) as error:
        return explain(error, file)
