"""Time the marking desk's actions on 1,000 students and ten questions, four of them written.

Every written answer has been marked already, so each action rewrites a file of over 4,000 rows. The
floor is one write and sync of that file's bytes.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from display import section
from grading import build, count, executable, hardware
from measure import BenchmarkError

from contest import ask

CODED, WRITTEN, REPEATS = 6, 4, 30
PROSE = "Each of the $\\log_2 n$ levels takes **linear** time, so $T(n) = O(n \\log n)$.\n\n" * 5
HEADER = "id,question,points,reason,marker,items,line,seen,time,action\n"


def make_course(folder: Path, students: int) -> None:
    """Half of the coded answers are wrong. Most are alike, and the rest in small groups."""
    rubric = "seed: 1\nquestions:\n"
    for q in range(CODED):
        rubric += (
            f"- {{id: f{q}, problem: custom, function: f{q}, reference: f{q}.py, points: 2}}\n"
        )
        reference = f"def f{q}(n):\n    return 2 * n\ndef cases(rng):\n    return zip(range(30))\n"
        (folder / f"f{q}.py").write_text(reference)
    rubric += "".join(f"- {{id: why{q}, problem: manual, points: 4}}\n" for q in range(WRITTEN))
    (folder / "rubric.yaml").write_text(rubric)
    (folder / "submissions").mkdir()
    for student in range(students):
        slip = [0, 0, 0, 0, 0, 1, 1, 1, 1, 2 + student % 47][student % 10]
        code = [f"def f{q}(n):\n    return 2 * n + {slip}\n" for q in range(CODED)]
        cells = [{"cell_type": "code", "source": source} for source in code]
        cells += [{"cell_type": "markdown", "source": f"# why{q}\n{PROSE}"} for q in range(WRITTEN)]
        (folder / f"submissions/example{student}.ipynb").write_text(json.dumps({"cells": cells}))


class Page:
    """Makes the requests that the page does, and times each."""

    def __init__(self, link: str) -> None:
        self.link = link
        self.view: dict[str, Any] = {"at": None}
        self.seconds: dict[str, list[float]] = {}

    def send(self, name: str, **request: Any) -> None:
        body = json.dumps({"marker": "bench", "at": self.view["at"], **request})
        start = time.perf_counter()
        self.view = ask(self.link, "desk", body)
        self.seconds.setdefault(name, []).append(time.perf_counter() - start)

    def change(self, name: str, change: Any) -> None:
        command = {"at": self.view["at"], "version": self.view["version"], "change": change}
        self.send(name, command={"change": command})


def act(page: Page, students: int) -> None:
    for question in range(CODED):
        page.send("", at={"question": question, "student": wrong_student(students)})
        page.change("", {"define_item": {"points": "-1", "text": "Is one too many"}})
    group = f"a group of {page.view['members']}"
    for turn in range(REPEATS):
        page.send("Open an answer", at={"question": 0, "student": wrong_student(students)})
        page.change(f"Apply or remove an item, on {group}", {"toggle_item": "bench#1"})
        version = page.view["marks"].split('data-version="')[1].split('"')[0]
        item = {
            "name": "bench#1",
            "version": version,
            "points": f"-0.{turn + 10}",
            "text": "Is 1 off",
        }
        page.change("Change an item", {"edit_item": item})
        page.change(f"Comment on {group}", {"give": {"points": "", "text": "See the notes"}})
        page.send("Undo that", command="undo")
        page.send("Open an answer", at={"question": CODED, "student": turn})
        page.change("Mark a written answer", {"give": {"points": "3", "text": "Nearly"}})
        page.send("Go to the next task", step="next_open")
        page.send("Search for a student", search=f"example{turn}")
        page.send("Open the tab for finishing", tab="finish")


def wrong_student(students: int) -> int:
    """Return the position in the results of a student who made the usual slip."""
    return sorted(f"example{student}" for student in range(students)).index("example5")


def floor(path: Path) -> float:
    content, times = path.read_bytes(), []
    for _ in range(REPEATS):
        start = time.perf_counter()
        with open(path.parent.parent / "floor", "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        times.append(time.perf_counter() - start)
    return sorted(times)[REPEATS // 2]


def measure(ninehole: Path, folder: Path, students: int) -> None:
    make_course(folder, students)
    marks = folder / "overrides/bench.csv"
    marks.parent.mkdir()
    cells = "2,Says too little about the depth,bench,,,,2027-03-02T09:00:00.000Z,"
    rows = (f"example{s},why{q},{cells}\n" for s in range(students) for q in range(WRITTEN))
    marks.write_text(HEADER + "".join(rows))
    review = [str(ninehole), "review", "--port=0"]
    with subprocess.Popen(review, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            page = Page(next(iter(server.stdout or ())).split()[-1])
            act(page, students)
        finally:
            server.kill()
    least, table = floor(marks), []
    for name, times in page.seconds.items():
        median = sorted(times)[len(times) // 2]
        row = [name, f"{1000 * median:.0f}", f"{1000 * max(times):.0f}", f"{median / least:.0f}x"]
        table += [row] if name else []
    print(f"# Desk benchmark\n\n- Hardware: {hardware()}")
    lines = len(marks.read_text().splitlines())
    about = f"The marker's file has {lines:,} rows. The floor is {1000 * least:.1f} ms."
    section("Actions", about, ["Action", "Median ms", "Longest ms", "Against the floor"], table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ninehole", type=executable, help="the binary (default: build one)")
    parser.add_argument("--students", type=count, default=1000)
    options = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory(prefix="ninehole-bench-") as scratch:
            measure(options.ninehole or build(), Path(scratch), options.students)
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
