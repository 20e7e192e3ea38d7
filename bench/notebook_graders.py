"""Installs otter-grader and nbgrader, and grades notebooks with their ordinary commands."""

from __future__ import annotations

import csv
import json
import os
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path

from answers import by_student
from course import Case, require_full_marks
from measure import Usage, output, timed


def cell(name: str, source: str, **metadata: object) -> dict[str, object]:
    return {
        "cell_type": "code",
        "id": name,
        "metadata": metadata,
        "source": source,
        "execution_count": None,
        "outputs": [],
    }


def write_notebook(path: Path, *cells: dict[str, object]) -> None:
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook))


class NotebookGrader(ABC):
    package: str
    version: str

    def __init__(self, python: Path, venvs: Path, scratch: Path, cases: Sequence[Case]) -> None:
        self.scratch = scratch
        self.assertions = [f"assert sudoku({board}) is {verdict}" for board, verdict in cases]
        venv = venvs / f"{self.package}-{self.version}"
        self.bin = venv / "bin"
        if not (self.bin / "pip").exists():
            output([python, "-m", "venv", venv], scratch)
        install = ["-m", "pip", "install", f"{self.package}=={self.version}", "ipykernel"]
        output([self.bin / "python", *install], scratch)
        # The user's own kernels, profiles and start-up files would change what is timed.
        homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        self.env = {
            **os.environ,
            **{name: tempfile.mkdtemp(dir=scratch) for name in homes},
            "PATH": os.pathsep.join([str(self.bin), *os.get_exec_path()]),
        }

    def grade(self, answers: Sequence[str]) -> Usage:
        students = by_student(answers)
        usage, full = self.grade_in(Path(tempfile.mkdtemp(dir=self.scratch)), students)
        require_full_marks(self.package, students, full)
        return usage

    @abstractmethod
    def grade_in(self, folder: Path, students: Mapping[str, str]) -> tuple[Usage, dict[str, bool]]:
        """Return the cost of grading, without the set-up, and who got full marks."""


class Otter(NotebookGrader):
    package = "otter-grader"
    version = "7.0.0"

    def grade_in(self, folder: Path, students: Mapping[str, str]) -> tuple[Usage, dict[str, bool]]:
        otter = self.bin / "otter"
        test = "from otter.test_files import test_case\nOK_FORMAT = False\nname = 'q1'\n"
        test += "@test_case(points=1)\ndef test_boards(sudoku):\n"
        test += "".join(f"    {assertion}\n" for assertion in self.assertions)
        (folder / "tests").mkdir()
        (folder / "tests" / "q1.py").write_text(test)
        output([otter, "generate"], folder, self.env)

        runs, full = [], {}
        for student, answer in students.items():
            notebook = folder / student / "exam.ipynb"
            write_notebook(notebook, cell("answer", answer))
            runs.append(timed([otter, "run", "--output-dir", student, notebook], folder, self.env))
            tests = json.loads((folder / student / "results.json").read_text())["tests"]
            full[student] = [test["score"] for test in tests if test["name"] == "q1"] == [1]
        return Usage(sum(run.wall for run in runs), sum(run.cpu for run in runs)), full


class Nbgrader(NotebookGrader):
    package = "nbgrader"
    version = "0.9.6"

    def grade_in(self, folder: Path, students: Mapping[str, str]) -> tuple[Usage, dict[str, bool]]:
        nbgrader = self.bin / "nbgrader"
        common = {"schema_version": 3, "task": False}
        solution = dict(common, grade_id="answer", solution=True, grade=False, locked=False)
        tests = dict(common, grade_id="tests", solution=False, grade=True, locked=True, points=1)
        write_notebook(
            folder / "source" / "exam" / "exam.ipynb",
            cell("answer", "### BEGIN SOLUTION\n### END SOLUTION", nbgrader=solution),
            cell("tests", "\n".join(self.assertions), nbgrader=tests),
        )
        (folder / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'bench'\n")
        output([nbgrader, "generate_assignment", "exam"], folder, self.env)

        blank, test = json.loads((folder / "release" / "exam" / "exam.ipynb").read_text())["cells"]
        for student, answer in students.items():
            notebook = folder / "submitted" / student / "exam" / "exam.ipynb"
            write_notebook(notebook, {**blank, "source": answer}, test)
        usage = timed([nbgrader, "autograde", "exam"], folder, self.env)

        output([nbgrader, "export"], folder, self.env)
        with open(folder / "grades.csv", newline="") as file:
            full = {row["student_id"]: float(row["score"]) == 1 for row in csv.DictReader(file)}
        return usage, full
