"""Makes small courses and runs ninehole on them, for `grow_classes.py` and `grow_functions.py`."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

RUBRIC = """\
seed: {seed}
questions:
  - id: q
    problem: custom
    function: {function}
    reference: reference.py
    prelude: prelude.py
    points: 1
    limits: {{ cpu_seconds: 1 }}
"""


class Refused(Exception):
    """ninehole could not do what was asked."""


@dataclass
class Course:
    ninehole: Path
    folder: Path

    def write(self, files: Mapping[str, str]) -> None:
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)

    def set_question(self, function: str, reference: str, prelude: str, seed: int) -> None:
        rubric = RUBRIC.format(function=function, seed=seed)
        self.write({"rubric.yaml": rubric, "reference.py": reference, "prelude.py": prelude})

    def run(self, *arguments: str) -> str:
        done = subprocess.run(
            [self.ninehole, *arguments], cwd=self.folder, capture_output=True, text=True
        )
        if done.returncode > 1 and not (arguments[0] == "grade" and done.returncode == 3):
            raise Refused(done.stderr.strip())
        return done.stdout

    def grade(self) -> dict[str, dict[str, Any]]:
        """Return each student's answer, as results.json has it."""
        self.run("grade")
        students = json.loads((self.folder / "reports/results.json").read_text())["students"]
        return {student["id"]: student["answers"][0] for student in students}

    def grow(self, *options: str) -> list[dict[str, Any]]:
        return list(json.loads(self.run("grow", "--json", *options))["questions"][0]["cases"])


def passing(answers: Mapping[str, dict[str, Any]]) -> set[str]:
    return {student for student, answer in answers.items() if answer["status"] == "correct"}


def examples(calls: Iterable[str]) -> str:
    """Spell `examples()`, given each tuple of arguments as Python."""
    return f"\n\ndef examples():\n    return [{', '.join(calls)}]\n"


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
