"""Compares ninehole's CPU time for one answer with that of the notebook graders."""

from __future__ import annotations

from pathlib import Path

from answers import generate
from course import Course
from display import progress, section
from measure import BenchmarkError, Usage, output
from notebook_graders import Nbgrader, NotebookGrader, Otter

BOARDS = 8


def require_kernel_cpu(grader: NotebookGrader, answer: str) -> None:
    """Make the kernel alone burn more than a whole ordinary run, and look for it in the total."""
    burn = 1.5 * grader.grade([answer]).cpu
    busy = f"import time\nwhile time.process_time() < {burn}:\n    pass\n{answer}"
    counted = grader.grade([busy]).cpu
    if counted < burn:
        raise BenchmarkError(
            f"{grader.package}'s kernel used {burn:.1f} s of CPU, but {counted:.1f} s was counted"
        )


def run(course: Course, ours: Usage, python: Path, venvs: Path, count: int) -> None:
    """Print the table, given what ninehole took over `course` with one job."""
    answers, cases = generate(count), course.cases(BOARDS)
    our_cpu = ours.cpu / len(course.students)

    def row(name: str, graded: int, boards: int, usage: Usage) -> list[str]:
        cpu = usage.cpu / graded
        times = f"{usage.wall / graded:.3f}", f"{cpu:.3f}", f"{cpu / our_cpu:.1f}x"
        return [name, f"{graded:,}", f"{boards:,}", *times]

    version = output([course.ninehole, "--version"], course.folder).strip()
    rows = [row(version, len(course.students), len(course.cases()), ours)]
    for kind in (Otter, Nbgrader):
        progress(f"peers: installing {kind.package}")
        grader = kind(python, venvs, course.folder.parent, cases)
        progress(f"peers: checking that the CPU time of {kind.package}'s kernel is counted")
        require_kernel_cpu(grader, answers[0])
        progress(f"peers: grading with {kind.package}")
        rows.append(row(f"{kind.package} {kind.version}", count, len(cases), grader.grade(answers)))

    section(
        "Peers",
        "One answer at a time, without Docker: an `otter run` for each answer, and one "
        "`nbgrader autograde` for all. CPU includes kernels. Setting up the assignment is untimed.",
        ("Grader", "Answers", "Boards", "Wall s per answer", "CPU s per answer", "CPU / ninehole"),
        rows,
    )
