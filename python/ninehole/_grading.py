"""Checks and grades answers. Their code never runs in this process."""

from __future__ import annotations

import json
import os
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Union

from ninehole import _display
from ninehole._bridge import InputError, ask, check_counts, command

StrPath = Union[str, "os.PathLike[str]"]
Status = Literal[
    "correct", "wrong", "error", "timeout", "memory", "missing", "ungraded", "unmarked", "marked"
]


@dataclass(frozen=True)
class Case:
    """Holds arguments and one right result, as JSON has them."""

    family: str
    args: list[Any]
    expected: Any


@dataclass(frozen=True)
class Counterexample:
    """Holds a call that an answer gets wrong."""

    args: list[Any]
    expected: Any
    got: Any
    subject: str


@dataclass(frozen=True)
class Answer:
    """Is true if it is correct. `points` excludes `bonus`, and both are None without a mark."""

    question: str
    status: Status
    points: float | None
    bonus: float | None
    length: int | None
    reason: str
    flags: list[str]
    counterexample: Counterexample | None = field(repr=False)
    _stored: dict[str, Any] = field(repr=False, compare=False)

    @property
    def tests(self) -> dict[str, bool]:
        """Say which of the teacher's tests passed, for a question that has any."""
        return {test["name"]: test["passed"] for test in self._stored.get("tests", [])}

    def __bool__(self) -> bool:
        return self.status == "correct"

    def _repr_html_(self) -> str:
        return _display.answer(self._stored)


@dataclass(frozen=True)
class Student:
    """`total` is None while any answer is ungraded or unmarked."""

    id: str
    name: str | None
    total: float | None
    answers: list[Answer]


@dataclass(frozen=True)
class Results:
    """Holds a graded class."""

    students: list[Student]

    def _repr_html_(self) -> str:
        head = ["Student", "Question", "Status", "Length", "Points", "Bonus", "Reason", "Flags"]
        rows = [
            [s.id, a.question, a.status, a.length, a.points, a.bonus, a.reason, "; ".join(a.flags)]
            for s in self.students
            for a in s.answers
        ]
        return _display.table(head, rows)


def _answer(stored: dict[str, Any]) -> Answer:
    keys = ("question", "status", "points", "bonus", "length", "reason", "flags")
    found = stored["counterexample"]
    example = found and Counterexample(*(found[k] for k in ("args", "expected", "got", "subject")))
    return Answer(**{key: stored[key] for key in keys}, counterexample=example, _stored=stored)


def _student(stored: dict[str, Any]) -> Student:
    answers = [_answer(answer) for answer in stored["answers"]]
    return Student(stored["id"], stored.get("name"), stored["total"], answers)


def _path(path: StrPath | None) -> str | None:
    return None if path is None else os.fspath(path)


def length(
    source: str,
    function: str = "sudoku",
    *,
    count: Literal["answer", "function", "file"] = "answer",
    unit: Literal["chars", "bytes"] = "chars",
) -> int:
    """Measure source text by the length rule, without running it."""
    rule = {"count": count, "unit": unit}
    measured: int = ask("length", {"source": source, "function": function, "rule": rule})
    return measured


def cases(
    rubric: StrPath | None = None,
    *,
    question: str | None = None,
    seed: int | None = None,
    practice: bool = False,
) -> list[Case]:
    """Return a question's secret suite, or with `practice` one that may be published."""
    text = command("cases", rubric=_path(rubric), question=question, seed=seed, practice=practice)
    return [Case(c["family"], c["args"], c["expected"]) for c in json.loads(text)["cases"]]


def check(
    file: StrPath | None = None,
    *,
    source: str | None = None,
    rubric: StrPath | None = None,
    question: str | None = None,
    practice: bool = False,
) -> Answer:
    """Grade one answer, given as a .py or .ipynb file or as source text."""
    if (file is None) == (source is None) or "\n" in (_path(file) or ""):
        raise InputError("give either a file's path, or the code itself as `source=`")
    if not isinstance(source or "", str):
        raise InputError("`source` must be text. For a function, use `inspect.getsource`")
    options = {"rubric": _path(rubric), "question": question, "practice": bool(practice)}
    text = command("check", _path(file) or "-", given=(source or "").encode(), json=True, **options)
    return _answer(json.loads(text))


def grade(
    *paths: StrPath,
    rubric: StrPath | None = None,
    out: StrPath | None = None,
    jobs: int | None = None,
    no_sandbox: bool = False,
) -> Results:
    """Grade folders or downloads, by default `submissions`. Reports are kept only with `out`.

    `no_sandbox` goes on where answers cannot be kept away from your files, as on Windows.
    """
    check_counts(1, jobs=jobs)
    with tempfile.TemporaryDirectory(prefix="ninehole-") as scratch:
        folder = Path(scratch if out is None else out)
        names = [os.fspath(path) for path in paths]
        options = {"rubric": _path(rubric), "out": folder, "jobs": jobs}
        command("grade", *names, given=b"", no_sandbox=bool(no_sandbox), **options)
        stored = json.loads((folder / "results.json").read_bytes())
    return Results([_student(student) for student in stored["students"]])
