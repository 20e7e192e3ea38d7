"""Grades Python exam answers and code golf, and solves and makes Sudoku boards.

In a notebook, `%load_ext ninehole` adds the `%%golf` cell magic.
"""

from __future__ import annotations

from typing import Any

from ninehole._boards import Puzzle, Solution, Validation, cages, generate, solve, validate
from ninehole._bridge import GraderError, InputError
from ninehole._grading import (
    Answer,
    Case,
    Counterexample,
    Results,
    Student,
    cases,
    check,
    grade,
    length,
)

__all__ = [
    "Answer",
    "Case",
    "Counterexample",
    "GraderError",
    "InputError",
    "Puzzle",
    "Results",
    "Solution",
    "Student",
    "Validation",
    "cages",
    "cases",
    "check",
    "generate",
    "grade",
    "length",
    "solve",
    "validate",
]


def load_ipython_extension(shell: Any) -> None:
    from ninehole._magic import Golf

    shell.register_magic_function(Golf(shell).run, "cell", "golf")
