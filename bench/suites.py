"""Times making a suite, which every `check` and `grade` does anew."""

from __future__ import annotations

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


def seconds_to_make(ninehole: Path, scratch: Path, keys: str, seed: int) -> float:
    course = Path(tempfile.mkdtemp(dir=scratch))
    question = f"{{id: q, points: 1, problem: {keys}}}"
    (course / "rubric.yaml").write_text(f"seed: {seed}\nquestions: [{question}]\n")
    return timed([ninehole, "cases"], course).wall


def run(ninehole: Path, scratch: Path) -> None:
    progress("suites")
    rows = []
    for keys in QUESTIONS:
        seconds = [seconds_to_make(ninehole, scratch, keys, seed) for seed in range(SEEDS)]
        rows.append([f"`{keys}`", f"{median(seconds):.2f}", f"{max(seconds):.2f}"])
    caption = f"The whole of `ninehole cases`, with each of {SEEDS} seeds."
    section("Making a suite", caption, ("Seconds", "Median", "Most"), rows)
