"""Times making a suite, and then having it again, which for a solver comes from the cache."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path
from statistics import median

from display import progress, section
from measure import timed

SEEDS = 9
QUESTIONS = (
    "checker",
    "checker, variant: killer",
    "checker, size: 16",
    "solver",
    "solver, variant: diagonal",
    "solver, variant: killer",
    "solver, variant: killer, size: 6",
    "solver, size: 16",
    "solver, variant: diagonal, size: 16",
    "reduce",
)


def seconds_to_make(ninehole: Path, scratch: Path, keys: str, seed: int) -> list[float]:
    """Return the seconds of a first run and of a second."""
    course = Path(tempfile.mkdtemp(dir=scratch))
    question = f"{{id: q, points: 1, problem: {keys}}}"
    (course / "rubric.yaml").write_text(f"seed: {seed}\nquestions: [{question}]\n")
    env = {**os.environ, "XDG_CACHE_HOME": str(course / "cache")}
    return [timed([ninehole, "cases"], course, env).wall for _ in range(2)]


def run(ninehole: Path, scratch: Path) -> None:
    progress("suites")
    rows = []
    for keys in QUESTIONS:
        first, again = zip(*(seconds_to_make(ninehole, scratch, keys, at) for at in range(SEEDS)))
        figures = (median(first), max(first), median(again))
        rows.append([f"`{keys}`", *(f"{seconds:.3f}" for seconds in figures)])
    caption = f"The whole of `ninehole cases`, with each of {SEEDS} seeds."
    section("Making a suite", caption, ("Seconds", "Median", "Most", "Median when repeated"), rows)
