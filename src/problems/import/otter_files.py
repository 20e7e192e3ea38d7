"""Reads the name and the points of one of otter's test files, in either of its formats."""

from __future__ import annotations

import json
import pprint
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any


def read(encoded: str) -> str:
    """Make a `TestFile` of `otter.rs` from a file's text, or a test in a notebook's metadata."""
    source = json.loads(encoded)
    if not isinstance(source, str):
        source = (
            f"OK_FORMAT = True\n\ntest = {pprint.pformat(source, width=100, sort_dicts=False)}\n"
        )
    cases: list[dict[str, Any]] = []

    def test_case(name: object = None, points: object = None, **_: object) -> Callable[..., None]:
        return lambda function: cases.append({"name": name, "points": points})

    for module in "otter", "otter.test_files":
        vars(sys.modules.setdefault(module, ModuleType(module)))["test_case"] = test_case
    test: dict[str, Any] = {}
    exec(source, test)
    if not cases and "test" in test:
        test = test["test"]
        cases = [case for suite in test["suites"] for case in suite["cases"]]
    names = [case.get("name") or f"{test['name']} - {at}" for at, case in enumerate(cases, 1)]
    points = shared_out(test.get("points"), [case.get("points") for case in cases])
    is_all_or_nothing = bool(test.get("all_or_nothing"))
    fields = {"name": test["name"], "source": source, "is_all_or_nothing": is_all_or_nothing}
    return json.dumps({**fields, "cases": [*zip(names, points)]})


def shared_out(total: Any, given: list[float | None]) -> list[float]:
    """The cases without points share the rest of the total, which is 1 if nothing has points."""
    if isinstance(total, list):
        if len(total) != len(given):
            raise ValueError("its list of points is not as long as its list of cases")
        total, given = None, total
    taken = sum(points or 0 for points in given)
    rest = (0 if taken else 1) if total is None else total - taken
    if rest < -1e-9:
        raise ValueError("its cases have more points than the whole test")
    return [max(rest, 0) / given.count(None) if points is None else points for points in given]
