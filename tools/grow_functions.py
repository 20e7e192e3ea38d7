"""Measure `grow` and the search for edits on the functions of HumanEval and QuixBugs.

    python3 tools/grow_functions.py NINEHOLE QUIXBUGS HUMANEVAL_PLUS HUMANEVAL_PACK [--keep DIR]

QUIXBUGS is a checkout of github.com/jkoppel/QuixBugs. HUMANEVAL_PLUS is `HumanEvalPlus.jsonl.gz`
from github.com/evalplus/humanevalplus_release, whose contracts say which inputs are within each
question. HUMANEVAL_PACK is the Python `humanevalpack.jsonl` from
github.com/bigcode-project/octopack, which has one bug for each function.

The examples are up to five tests that the bug passes, so that it is a false pass. ninehole is not
told of the contracts. This runs their code unguarded, so give it only these files.
"""

from __future__ import annotations

import argparse
import collections
import gzip
import json
import signal
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from growing import Course, Refused, examples, print_row

EXAMPLES = 5
FAILED = object()
COLUMNS = [
    *("Bugs", "With an edit", "Pass 3 to 5 tests", "Exposed by saved", "By all"),
    *("Cases saved with no class", "Outside the contract"),
]


@dataclass
class Function:
    name: str
    reference: str
    bug: str
    tests: list[tuple[Any, ...]]
    # This defines a function of the same name, which raises for inputs outside the question.
    contract: str = ""

    def allows(self, call: str) -> bool:
        return result(self.contract, call) is not FAILED

    def hides_bug(self, test: tuple[Any, ...]) -> bool:
        wanted, got = (result(it, f"{self.name}(*{test!r})") for it in (self.reference, self.bug))
        return wanted is not FAILED and repr(wanted) == repr(got)


def result(source: str, call: str) -> object:
    names: dict[str, Any] = {}
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    try:
        exec(source, names)
        return eval(call, names)
    except (Exception, KeyboardInterrupt):
        return FAILED
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def quixbugs(folder: Path) -> Iterator[Function]:
    for file in sorted(folder.glob("json_testcases/*.json")):
        tests = [tuple(json.loads(line)[0]) for line in file.read_text().splitlines() if line]
        reference, bug = (
            (folder / f"{prefix}python_programs/{file.stem}.py").read_text()
            for prefix in ("correct_", "")
        )
        yield Function(file.stem, reference, bug, tests)


def humaneval(plus: Path, pack: Path) -> Iterator[Function]:
    for line, other in zip(gzip.open(plus), pack.read_text().splitlines()):
        task, packed = json.loads(line), json.loads(other)
        yield Function(
            task["entry_point"],
            packed["declaration"] + packed["canonical_solution"],
            packed["declaration"] + packed["buggy_solution"],
            [tuple(arguments) for arguments in task["base_input"]],
            task["prompt"] + task["contract"],
        )


def measure(course: Course, function: Function) -> dict[str, int]:
    def set_examples(tests: list[tuple[Any, ...]]) -> None:
        course.set_question(function.name, function.reference + examples(map(repr, tests)), "", 1)

    counts = dict.fromkeys(COLUMNS, 0)
    if function.contract:
        set_examples(function.tests[:EXAMPLES])
        saved = [case["python"] for case in course.grow() if case["outside"] is None]
        counts["Cases saved with no class"] = len(saved)
        counts["Outside the contract"] = sum(not function.allows(call) for call in saved)
    course.write({"submissions/bug.py": function.bug})
    set_examples(function.tests)
    answer = course.grade()["bug"]
    if answer["status"] in ("correct", "ungraded"):
        return counts
    counts.update({"Bugs": 1, "With an edit": "fix" in answer})
    passed = [test for test in function.tests[:20] if function.hides_bug(test)][:EXAMPLES]
    if len(passed) >= 3:
        set_examples(passed)
        cases = course.grow()
        counts["Pass 3 to 5 tests"], counts["By all"] = 1, bool(cases)
        counts["Exposed by saved"] = any(case["outside"] is None for case in cases)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "ninehole", "quixbugs", "humaneval_plus", "humaneval_pack":
        parser.add_argument(name, type=Path)
    parser.add_argument("--keep", type=Path, help="make the courses here, and keep them")
    options = parser.parse_args()
    print_row("Set", *COLUMNS, "Refused")
    print_row("---", *["--:"] * (len(COLUMNS) + 1))
    sets = {
        "QuixBugs": quixbugs(options.quixbugs),
        "HumanEval": humaneval(options.humaneval_plus, options.humaneval_pack),
    }
    with tempfile.TemporaryDirectory() as scratch:
        for name, functions in sets.items():
            totals: collections.Counter[str] = collections.Counter()
            for number, function in enumerate(functions):
                folder = (options.keep or Path(scratch)) / f"{name}-{number}-{function.name}"
                course = Course(options.ninehole.resolve(), folder)
                try:
                    counts = measure(course, function)
                except Refused:
                    counts = {"Refused": 1}
                course.write({"counts.json": json.dumps(counts)})
                totals.update(counts)
            print_row(name, *(int(totals[column]) for column in [*COLUMNS, "Refused"]))


if __name__ == "__main__":
    main()
