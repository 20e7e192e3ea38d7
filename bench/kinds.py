"""Compares grading a program with starting `python`, and grading by tests with starting `pytest`.

The answers do almost no work, so that the figures are those of the grader.
"""

from __future__ import annotations

import csv
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

from course import require_full_marks
from display import progress, section
from measure import output, timed, typical

PYTEST = "pytest==9.2.0"
ANSWERS, CASES, TESTS, STARTS = 100, 20, 10, 20

PROGRAM = "a, b = map(int, input().split())\nprint(a + b + {number} - {number})\n"
FUNCTION = "def add(a, b):\n    return a + b + {number} - {number}\n"
TEST_FILE = f"""\
import pytest
from answer import add


@pytest.mark.parametrize("n", range({TESTS - 1}))
def test_adds(n):
    assert add(n, 2) == n + 2


def test_refuses_text():
    with pytest.raises(TypeError):
        add(1, "2")
"""


def make_course(scratch: Path, keys: str, answer: str, files: Mapping[str, str]) -> Path:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    everything = {
        "rubric.yaml": f"seed: 1\nquestions:\n- {{id: answer, points: 1, {keys}}}\n",
        "answer.py": answer.format(number=0),
        **{f"submissions/s{n}/answer.py": answer.format(number=n) for n in range(ANSWERS)},
        **files,
    }
    for name, text in everything.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def cpu_to_grade(ninehole: Path, course: Path, python: Path, repeats: int) -> float:
    """Return the CPU seconds of the whole command, with a cold cache."""
    runs = []
    for out in (f"reports-{repeat}" for repeat in range(repeats)):
        runs.append(timed([ninehole, "grade", "--out", out, "--python", python], course))
        with open(course / out / "grades.csv", encoding="utf-8-sig", newline="") as file:
            full = {row["id"]: row["answer status"] == "correct" for row in csv.DictReader(file)}
        require_full_marks("ninehole", [f"s{n}" for n in range(ANSWERS)], full)
    return typical(runs).cpu


def cpu_to_start(command: list[str | Path], course: Path) -> float:
    """Return the CPU seconds of one run, once Python has cached its compiled files."""
    environment = {"PATH": os.defpath}
    output(command, course, environment)
    return typical([timed(command, course, environment) for _ in range(STARTS)]).cpu


def run(ninehole: Path, scratch: Path, base: Path, venvs: Path, repeats: int) -> None:
    progress("kinds: installing pytest")
    python = venvs / "pytest" / "bin" / "python"
    output([base, "-m", "venv", venvs / "pytest"], scratch)
    output([python, "-m", "pip", "install", PYTEST], scratch)

    progress("kinds: programs")
    cases = {f"cases/answer/{n}.in": f"{n} 2\n" for n in range(CASES)}
    cases |= {f"cases/answer/{n}.out": f"{n + 2}\n" for n in range(CASES)}
    course = make_course(scratch, "problem: program", PROGRAM, cases)
    each_case = cpu_to_grade(ninehole, course, python, repeats) / (ANSWERS * CASES)
    bare_python = cpu_to_start([python, "-c", "pass"], course)

    progress("kinds: tests")
    keys = "problem: tests, tests: test_answer.py"
    course = make_course(scratch, keys, FUNCTION, {"test_answer.py": TEST_FILE})
    each_answer = cpu_to_grade(ninehole, course, python, repeats) / ANSWERS
    pytest = cpu_to_start([python, "-m", "pytest", "-q", "test_answer.py"], course)

    section(
        "Programs and tests",
        f"{ANSWERS} answers, with {CASES} cases or {TESTS} pytest tests each. "
        "ninehole's figure is the whole command's CPU time, shared out.",
        ("Work", "ninehole, ms", "Starting the usual command, ms", "Ratio"),
        [
            (label, f"{ours * 1000:.2f}", f"{theirs * 1000:.2f}", f"{ours / theirs:.2f}x")
            for label, ours, theirs in [
                ("One case, against `python -c pass`", each_case, bare_python),
                ("One answer's tests, against `pytest -q`", each_answer, pytest),
            ]
        ],
    )
