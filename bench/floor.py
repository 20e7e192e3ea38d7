"""Compares `ninehole grade` with the cost of merely running the answers."""

from __future__ import annotations

import json
from pathlib import Path

from course import Course, require_full_marks
from display import progress, section
from measure import Usage, output, typical

BARE = "Bare CPython loop (the floor)"
ONE_JOB = "`ninehole grade --jobs 1`"
TWO_JOBS = "`ninehole grade --jobs 2`"
WARM = "`ninehole grade --jobs 1`, warm cache"


def bare_loop(course: Course, python: Path, job: Path) -> Usage:
    script = Path(__file__).resolve().with_name("bare_loop.py")
    result = json.loads(output([python, "-I", script, job], course.folder))
    require_full_marks("the bare loop", course.students, result["full"])
    return Usage(result["wall"], result["cpu"])


def run(course: Course, python: Path, repeats: int) -> Usage:
    """Print the table, and return the typical cold run with one job."""
    cases = course.cases()
    job = course.folder / "floor.json"
    job.write_text(json.dumps({"answers": course.students, "cases": cases}))

    runs: dict[str, list[Usage]] = {BARE: [], ONE_JOB: [], TWO_JOBS: [], WARM: []}
    for repeat in range(repeats):
        progress(f"floor: repeat {repeat + 1} of {repeats}")
        runs[BARE].append(bare_loop(course, python, job))
        runs[ONE_JOB].append(course.grade(f"one-job-{repeat}", jobs=1))
        runs[TWO_JOBS].append(course.grade(f"two-jobs-{repeat}", jobs=2))
        runs[WARM].append(course.grade(f"one-job-{repeat}", jobs=1))

    middles = {label: typical(usages) for label, usages in runs.items()}
    section(
        "Floor",
        f"{len(course.students):,} answers on {len(cases):,} boards, median of {repeats}. "
        "The floor is timed inside its process; ninehole is the whole command, guards on.",
        ("Run", "Wall s", "CPU s", "Wall / floor", "CPU / floor", "Speed-up over 1 job"),
        [
            (
                label,
                f"{usage.wall:.2f}",
                f"{usage.cpu:.2f}",
                f"{usage.wall / middles[BARE].wall:.2f}x",
                f"{usage.cpu / middles[BARE].cpu:.2f}x",
                "" if label == BARE else f"{middles[ONE_JOB].wall / usage.wall:.2f}x",
            )
            for label, usage in middles.items()
        ],
    )
    return middles[ONE_JOB]
