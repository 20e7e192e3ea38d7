"""Measure how many of the catalogue's wrong checkers some sets of boards catch.

    python3 tools/catch_rates.py                                # a Markdown table
    python3 tools/catch_rates.py --seeds 100 [--values digits]  # the suites of seeds 1..100

With --seeds, exits 1 if any suite misses a wrong entry or fails a right one. Exits 2 if the
run itself fails.
"""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

Board = list[list[int]]

ROOT = Path(__file__).resolve().parent.parent
SEED = 2018
RUBRIC = """\
format: 1
title: Catch rates
seed: {seed}
questions:
  - {{ id: q, problem: checker, function: sudoku, points: 1, values: {values} }}
"""


def stop(message: str) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(2)


@dataclass
class Course:
    """A temporary folder with a rubric and no cases of its own."""

    ninehole: Path
    folder: Path
    jobs: int | None

    def run(self, *words: str) -> Any:
        command = [str(self.ninehole), *words]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")
        # An audit exits with 1 when it has findings.
        if done.returncode not in (0, 1) or not done.stdout:
            stop(f"ninehole {' '.join(words)} exited with {done.returncode}\n{done.stderr}")
        return json.loads(done.stdout)

    def audit(self, *words: str) -> Any:
        jobs = ["--jobs", str(self.jobs)] if self.jobs else []
        return self.run("audit", "--json", *jobs, *words)

    def save(self, name: str, boards: list[Board]) -> str:
        (self.folder / name).write_text(json.dumps(boards))
        return name


def random_edits(course: Course) -> list[Board]:
    """100 winning boards, each followed by a copy with one cell changed to another digit."""
    rng = random.Random(SEED)
    cases = course.run("cases", "--practice")["cases"]
    winning = [case["args"][0] for case in cases if case["family"] == "winning"]
    boards = []
    for board in rng.sample(winning, 100):
        edited = [list(row) for row in board]
        row, column = rng.randrange(9), rng.randrange(9)
        edited[row][column] = rng.choice([d for d in range(1, 10) if d != board[row][column]])
        boards += [board, edited]
    return boards


def table(course: Course) -> int:
    strongest = [case["args"][0] for case in course.run("cases", "--count", "20")["cases"]]
    rows = {
        "Hand-picked (`cases/lecture.txt`)": [str(ROOT / "cases/lecture.txt")],
        "Random edits": [course.save("edits.json", random_edits(course))],
        "`ninehole cases --count 20`": [course.save("strongest.json", strongest)],
        f"The full suite (seed {SEED})": [],
    }
    print("| Boards | Count | Wrong checkers caught | Right checkers passed |")
    print("| --- | ---: | ---: | ---: |")
    for title, files in rows.items():
        audit = course.audit(*files)
        caught, wrong, right = audit["caught"], audit["wrong"], audit["right"]
        # Rounded down, so that 100% means all of them.
        rate = f"{caught} of {wrong} ({100 * caught // wrong}%)"
        passed = f"{right - len(audit['failed'])} of {right}"
        print(f"| {title} | {audit['cases']} | {rate} | {passed} |", flush=True)
    return 0


def sweep(course: Course, seeds: int, values: str) -> int:
    faulty = 0
    for seed in range(1, seeds + 1):
        audit = course.audit("--seed", str(seed))
        faults = [f"misses {entry['name']}" for entry in audit["missed"]]
        faults += [f"fails {entry['name']}" for entry in audit["failed"]]
        if faults:
            faulty += 1
            print(f"Seed {seed}: {', '.join(faults)}", flush=True)
    print(f"{faulty} of {seeds} seeds miss a wrong entry or fail a right one (values: {values}).")
    return int(faulty > 0)


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure catch rates on the catalogue.")
    parser.add_argument("--ninehole", type=Path, default=ROOT / "target/release/ninehole")
    parser.add_argument("--seeds", type=int, metavar="N", help="audit the suites of seeds 1..N")
    parser.add_argument("--values", choices=["integers", "digits"], default="integers")
    parser.add_argument("--jobs", type=int, help="passed on to `ninehole audit`")
    options = parser.parse_args()
    if options.seeds is not None and options.seeds < 1:
        parser.error("--seeds must be at least 1")
    if not options.ninehole.is_file():
        stop(f"{options.ninehole} is missing; run `cargo build --release` or pass --ninehole")
    with tempfile.TemporaryDirectory() as folder:
        course = Course(options.ninehole.resolve(), Path(folder), options.jobs)
        (course.folder / "rubric.yaml").write_text(RUBRIC.format(seed=SEED, values=options.values))
        return sweep(course, options.seeds, options.values) if options.seeds else table(course)


if __name__ == "__main__":
    sys.exit(main())
