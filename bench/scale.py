"""Shows how time and memory grow with the class, when few files may be open."""

from __future__ import annotations

import csv
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from answers import CHEAPEST, by_student, generate
from display import progress, section
from kinds import FUNCTION, PROGRAM
from measure import BenchmarkError, Usage, timed

OPEN_FILES = 256

REFERENCE = """\
def place(x, items):
    return sum(item < x for item in items)


def examples():
    return [(4, [1, 5, 9]), (9, [2, 3]), (1, [2, 4, 6, 8]), (6, [3, 5, 7])]
"""
GENERATOR = """
def cases(rng):
    return [(rng.randrange(9), sorted(rng.sample(range(9), 5))) for _ in range(100)]
"""
PLACE = "def place(x, items):\n    return sum(item {} x for item in items) + {n} - {n}\n"
TESTS = "import unittest, answer\n\nclass Adding(unittest.TestCase):\n" + "".join(
    f"    def test_{n}(self):\n        assert answer.add({n}, 2) == {n + 2}\n" for n in range(10)
)
CASES = {
    f"cases/answer/{n}.{end}": text
    for n in range(5)
    for end, text in [("in", f"{n} 2\n"), ("out", f"{n + 2}\n")]
}


@dataclass(frozen=True)
class Work:
    """A kind of question, with a class of any size and the statuses that it must get."""

    label: str
    keys: str
    answers: Callable[[int], list[str]]
    files: Mapping[str, str] = field(default_factory=dict)
    statuses: tuple[str, ...] = ("correct",)
    command: tuple[str, ...] = ("grade",)
    file: str = "answer.py"


def checkers(size: int) -> list[str]:
    return generate(size, [CHEAPEST])


def places(size: int) -> list[str]:
    """Every fifth answer has a slip, which the reference's examples do not show."""
    return [PLACE.format("<" if n % 5 else "<=", n=n) for n in range(size)]


def numbered(text: str) -> Callable[[int], list[str]]:
    return lambda size: [text.format(number=n) for n in range(size)]


CUSTOM = "custom, function: place, reference: reference.py"
WORKS = (
    Work("`checker`", "checker, prove: false", checkers),
    Work("`checker`, with proofs", "checker", checkers),
    Work(
        "`custom`, 104 cases, a fifth wrong",
        CUSTOM,
        places,
        {"reference.py": REFERENCE + GENERATOR},
        statuses=("correct", "wrong"),
    ),
    Work("`program`, 5 cases", "program", numbered(PROGRAM), CASES),
    Work(
        "`tests`, 10 tests", "tests, tests: test_it.py", numbered(FUNCTION), {"test_it.py": TESTS}
    ),
    Work(
        "`manual`",
        "manual",
        numbered("This is example answer {number}.\n"),
        statuses=("unmarked",),
        file="answer.md",
    ),
    Work("`grow`", CUSTOM, places, {"reference.py": REFERENCE}, command=("grow", "--save")),
)


def measure(ninehole: Path, scratch: Path, work: Work, size: int) -> Usage:
    course = Path(tempfile.mkdtemp(dir=scratch))
    answers = by_student(work.answers(size))
    files = {
        "rubric.yaml": f"seed: 2018\nquestions: [{{id: answer, points: 1, problem: {work.keys}}}]",
        **{f"submissions/{student}/{work.file}": text for student, text in answers.items()},
        **work.files,
    }
    for name, text in files.items():
        (course / name).parent.mkdir(parents=True, exist_ok=True)
        (course / name).write_text(text)
    usage = timed([ninehole, *work.command], course, open_files=OPEN_FILES, watch_memory=True)
    if "grow" in work.command:
        if not any(course.glob("cases/answer/grown-*")):
            raise BenchmarkError("`grow` did not expose the slip")
    else:
        with open(course / "reports/grades.csv", encoding="utf-8-sig", newline="") as file:
            statuses = Counter(row["answer status"] for row in csv.DictReader(file))
        if set(statuses) != set(work.statuses) or sum(statuses.values()) != size:
            raise BenchmarkError(f"{work.label} gave {dict(statuses)}")
    shutil.rmtree(course)
    return usage


def run(ninehole: Path, scratch: Path, sizes: Sequence[int]) -> None:
    rows = []
    for work in WORKS:
        for size in sorted(set(sizes)):
            progress(f"scale: {work.label}, {size:,} answers")
            usage = measure(ninehole, scratch, work, size)
            times = (f"{usage.wall:.1f}", f"{usage.wall / size * 1000:.1f}")
            peaks = (f"{peak / 2**20:.0f}" for peak in (usage.peak_bytes, usage.family_bytes))
            rows.append((work.label, f"{size:,}", *times, *peaks))
    section(
        "Scale",
        f"One cold run on all cores under `ulimit -n {OPEN_FILES}`. Memory is the peak of the "
        "`ninehole` process, and the largest sample of all its processes together.",
        ("Work", "Answers", "Seconds", "ms each", "Peak MiB", "With all processes"),
        rows,
    )
