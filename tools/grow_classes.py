"""Measure `grow` and the search for edits on the real classes of the Refactory data set.

    python3 tools/grow_classes.py NINEHOLE DATA [--seed N] [--keep DIR]

DATA is the unpacked `data.zip` of github.com/githubhuyang/refactory. The instructor's tests are
the examples. What is truly right is decided apart from `grow`, by thousands of cases from the
generators below, which a model wrote from the questions' own words.
"""

from __future__ import annotations

import argparse
import collections
import tempfile
import time
from pathlib import Path

from growing import Course, examples, passing, print_row

NUMBERS = "[rng.randint(-most, most) for _ in range(rng.randint(0, 8))]"
BIRTHDAYS = "tuple({(rng.choice(MONTHS), rng.choice(DAYS)): 0 for _ in range(rng.randint(1, 7))})"
GENERATOR = """
MONTHS = ["January", "February", "May", "June"]
DAYS = ["1", "2", "10", "11", "12", "21"]

def cases(rng):
    for _ in range(3000):
        most = rng.choice([2, 5, 30])
        items = {items}
        yield {arguments}
"""
# Each function has its question's number, and the source of the items and the arguments of a case.
QUESTIONS = {
    "search": (1, NUMBERS, "rng.randint(-most, most), rng.choice([list, tuple])(sorted(items))"),
    "unique_day": (2, BIRTHDAYS, "rng.choice(DAYS), items"),
    "unique_month": (2, BIRTHDAYS, "rng.choice(MONTHS), items"),
    "contains_unique_day": (2, BIRTHDAYS, "rng.choice(MONTHS), items"),
    "remove_extras": (3, NUMBERS, "(items,)"),
    "sort_age": (
        4,
        "rng.sample(range(1, 100), rng.randint(0, 8))",
        "([(rng.choice('MF'), age) for age in items],)",
    ),
    "top_k": (5, NUMBERS, "items, rng.randint(0, len(items))"),
}
COLUMNS = [
    *("Pass", "Falsely", "Exposed by saved", "By all", "Right, failed", "Saved", "Proposed"),
    *("Seconds", "Wrong", "With an edit", "In 20 groups"),
]


def measure(course: Course, data: Path, function: str, seed: int) -> list[float]:
    number, items, arguments = QUESTIONS[function]
    question = data / f"question_{number}"
    reference = (question / "code/reference/reference.py").read_text() + "\n"
    prelude = "".join(file.read_text() for file in question.glob("code/global.py"))
    calls = (file.read_text().strip() for file in sorted(question.glob("ans/input_*")))
    tests = examples(f"{it[len(function) : -1]},)" for it in calls if it.startswith(f"{function}("))
    answers = [*question.glob("code/correct/*.py"), *question.glob("code/wrong/*.py")]
    course.write({f"submissions/{file.name}": file.read_text() for file in answers})

    generator = GENERATOR.format(items=items, arguments=arguments)
    course.set_question(function, reference + tests + generator, prelude, seed)
    right = passing(course.grade())
    course.set_question(function, reference + tests, prelude, seed)
    graded = course.grade()
    start = time.monotonic()
    cases = course.grow()
    seconds = time.monotonic() - start

    saved = [case for case in cases if case["outside"] is None]
    by_saved, by_all = ({it for case in some for it in case["fails"]} for some in (saved, cases))
    false = passing(graded) - right
    wrong = [answer for answer in graded.values() if answer["status"] not in ("correct", "missing")]
    groups = collections.Counter(answer["group"] for answer in wrong if "group" in answer)
    return [
        *map(len, (passing(graded), false, false & by_saved, false & by_all, right & by_saved)),
        *(len(saved), len(cases), round(seconds), len(wrong)),
        sum("fix" in answer for answer in wrong),
        sum(count for _, count in groups.most_common(20)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ninehole", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="make the courses here, and keep them")
    options, rows = parser.parse_args(), []
    print_row("Function", *COLUMNS)
    print_row("---", *["--:"] * len(COLUMNS))
    with tempfile.TemporaryDirectory() as scratch:
        for function in QUESTIONS:
            course = Course(options.ninehole.resolve(), (options.keep or Path(scratch)) / function)
            rows.append(measure(course, options.data, function, options.seed))
            print_row(f"`{function}`", *rows[-1])
    print_row("All", *map(sum, zip(*rows)))


if __name__ == "__main__":
    main()
