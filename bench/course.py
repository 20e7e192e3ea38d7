"""A course folder, and the ninehole commands that run in it."""

from __future__ import annotations

import csv
import json
import re
import tempfile
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from answers import by_student
from measure import BenchmarkError, Usage, output, timed

Case = tuple[list[list[int]], bool]

RUBRIC = """\
format: 1
title: Benchmark
seed: 2018
questions:
  - id: q1
    problem: checker
    function: sudoku
    points: 1
    prove: false
"""


def require_full_marks(grader: str, students: Collection[str], full: Mapping[str, bool]) -> None:
    short = [student for student in students if not full.get(student)]
    if short:
        raise BenchmarkError(
            f"{grader} did not give full marks to {len(short)} of {len(students)} correct "
            f"answers, among them {', '.join(short[:5])}"
        )


class Course:
    def __init__(self, ninehole: Path, scratch: Path, answers: Sequence[str] = ()) -> None:
        self.ninehole = ninehole
        self.folder = Path(tempfile.mkdtemp(dir=scratch))
        self.students = by_student(answers)
        (self.folder / "rubric.yaml").write_text(RUBRIC)
        (self.folder / "submissions").mkdir()
        for student, answer in self.students.items():
            (self.folder / "submissions" / f"{student}.py").write_text(answer)

    def python(self) -> tuple[str, Path]:
        """Return the version and the executable of the Python in which answers run."""
        report = output([self.ninehole, "doctor"], self.folder)
        found = re.search(r"^Python (\S+) at (.+)$", report, re.MULTILINE)
        if not found:
            raise BenchmarkError("`ninehole doctor` did not name its Python")
        return found[1], Path(found[2])

    def cases(self, count: int | None = None) -> list[Case]:
        """Return the full suite, or the `count` practice boards that catch the most."""
        options = [] if count is None else ["--count", str(count)]
        suite = json.loads(output([self.ninehole, "cases", *options], self.folder))
        return [(case["args"][0], case["expected"]) for case in suite["cases"]]

    def grade(self, out: str, jobs: int) -> Usage:
        """Time the whole command. The cache is in `out`, so it is cold if that is new."""
        usage = timed([self.ninehole, "grade", "--out", out, "--jobs", str(jobs)], self.folder)
        with open(self.folder / out / "grades.csv", encoding="utf-8-sig", newline="") as file:
            full = {
                row["id"]: (row["q1 status"], row["q1 points"]) == ("correct", "1")
                for row in csv.DictReader(file)
            }
        require_full_marks("ninehole", self.students, full)
        return usage
