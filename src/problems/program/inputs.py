"""Runs the teacher's `inputs` file, in a guarded child that no student's code ever enters."""

from __future__ import annotations

import itertools
import random
from typing import Any

MOST_CASES = 10_000
SHAPE = '{"stdin": text, "argv": [text, ...]}'


def produce(source: str, seed: int) -> list[tuple[str, list[str]]] | str:
    """Return the input and the arguments of each case, or what is wrong with the file."""
    names: dict[str, Any] = {"__name__": "inputs"}
    exec(compile(source, "<inputs>", "exec"), names)
    if not callable(names.get("cases")):
        return "does not define `cases(rng)`"
    found = []
    for case in itertools.islice(names["cases"](random.Random(seed)), MOST_CASES + 1):
        if not isinstance(case, dict) or case.keys() - {"stdin", "argv"}:
            return f"yields {case!r:.60}, not {SHAPE}"
        stdin, argv = case.get("stdin", ""), case.get("argv", [])
        if not isinstance(argv, (list, tuple)) or not all(
            isinstance(s, str) for s in [stdin, *argv]
        ):
            return f"yields {case!r:.60}, not {SHAPE}"
        found.append((stdin, list(argv)))
    return found if 0 < len(found) <= MOST_CASES else f"must yield from 1 to {MOST_CASES} cases"
