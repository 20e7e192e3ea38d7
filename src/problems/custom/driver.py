"""Runs the teacher's reference file, in a guarded child that no student's code ever enters.

Each function returns a string if the reference fails.
"""

import collections
import copy
import importlib
import inspect
import itertools
import linecache
import math
import random
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from types import ModuleType
from typing import Any, Optional, Union

from _ninehole_arguments import Unsupported, described

MOST_CASES = 10_000


class Unfit(Exception):
    """The reference runs, but is not what a reference must be."""


def load(sources: list[str], file: str) -> dict[str, Any]:
    prelude, source = sources
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    module = sys.modules["reference"] = ModuleType("reference")
    exec(compile(prelude, "the prelude", "exec"), vars(module))
    exec(compile(source, file, "exec"), vars(module))
    return vars(module)


def explain(error: BaseException, file: str) -> str:
    if isinstance(error, Unfit):
        return f"{file} {error}"
    if isinstance(error, Unsupported):
        return f"a case of {file} holds {error}, where an answer can only be given built-in types"
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename in (file, "the prelude")
    ]
    places = [f"{f.filename}, line {f.lineno}, in {f.name}: {f.line}" for f in frames[-4:]]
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


def takes(function: Any, count: int) -> bool:
    """Tell whether this is a function that can be called with so many arguments."""
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def groups(names: dict[str, Any], seed: int) -> Iterator[tuple[str, bool, Iterable[Any]]]:
    """Yield each source of cases, with its family and whether that is a part."""
    if callable(names.get("cases")):
        yield "reference", False, names["cases"](random.Random(seed))
    for name, maker in list(names.items()):
        if name.startswith("cases_") and takes(maker, 1):
            yield name[6:], True, maker(random.Random(f"{seed} {name}"))
    if takes(names.get("examples"), 0):
        yield "examples", True, names["examples"]()


def result_of(function: Callable[..., Any], args: Any, compared: str) -> Any:
    """Call the reference. `compared` names the aspects of the call that count."""
    try:
        result = function(*copy.deepcopy(args))
    except (NameError, ImportError):
        raise
    except (Exception, SystemExit) as error:
        if "raised" in compared:
            return None
        vars(error)["advice"] = ". If it should raise this, add `raised` to `compare`"
        raise
    if isinstance(result, Iterator):
        raise Unfit(f"has `{function.__name__}` return an iterator. Return a list")
    return copy.deepcopy(result) if "result" in compared else None


def produce(
    sources: list[str], file: str, name: str, origin: Union[int, list[str]], compared: str
) -> Union[str, tuple[bool, str, list[tuple[str, bool, Any, Any]]]]:
    """Return whether there is a judge, the parameters, and the cases of a seed or of some lines."""
    try:
        names = load(sources, file)
        function = needed(names, name, "the question's function")
        others = {other: value for other, value in names.items() if other != name}
        if isinstance(origin, int):
            made = list(groups(others, origin))
        else:
            made = [("teacher", False, (arguments_in(line, names) for line in origin))]
        cases: list[tuple[str, bool, Any, Any]] = []
        for family, is_part, group in made:
            before = len(cases)
            for args in itertools.islice(group, MOST_CASES + 1):
                if not isinstance(args, tuple):
                    raise Unfit(f"yields {args!r:.40}, not a tuple. Write `yield (value,)`")
                is_outside = family == "teacher" and is_invalid(others.get("valid"), args)
                result = result_of(function, args, compared)
                cases.append(
                    ("outside" if is_outside else family, is_part, described(tuple(args)), result)
                )
            if not before < len(cases) <= MOST_CASES:
                raise Unfit(f"must yield from 1 to {MOST_CASES} cases")
        is_silent = cases and all(case[-1] is None for case in cases) and compared == '["result"]'
        if isinstance(origin, int) and is_silent:
            advice = "Return a result, or add `printed` or `arguments` to `compare`"
            raise Unfit(f"has `{name}` return only None, so any answer would pass. {advice}")
        return callable(names.get("judge")), parameters(function), cases
    except (Exception, SystemExit) as error:
        return explain(error, file) + str(getattr(error, "advice", ""))


def is_invalid(valid: Any, args: tuple[Any, ...]) -> bool:
    """Tell whether the reference's `valid` refuses these arguments."""
    try:
        return takes(valid, len(args)) and not valid(*copy.deepcopy(args))
    except Exception:
        return True


def arguments_in(line: str, names: dict[str, Any]) -> tuple[Any, ...]:
    """Read a line of one of the teacher's case files."""
    given = {"collections": collections, "inf": math.inf, "nan": math.nan, **names}
    if "numpy." in line:
        given["numpy"] = importlib.import_module("numpy")
    args: tuple[Any, ...] = eval(f"({line},)", given)
    return args[0] if len(args) == 1 and type(args[0]) is tuple else args


def review(
    sources: list[str], file: str, name: str, calls: list[tuple[Any, Any]]
) -> Union[str, list[Any]]:
    """Return for each call True, False, an assertion's message, or None if the judge trips."""
    try:
        names = load(sources, file)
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
