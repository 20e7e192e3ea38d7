"""The exported pytest file, under real pytest."""

import sys

from conftest import example, run


def test_it_passes_a_right_answer_and_fails_a_subtly_wrong_one(ninehole, course):
    run(ninehole, "cases", "--format", "pytest", "--out", "test_sudoku.py", cwd=course)
    run(sys.executable, "-m", "ruff", "check", "--isolated", "test_sudoku.py", cwd=course)
    for name, code in [("golfed", 0), ("pooled", 1), ("remembers", 1)]:
        (course / "solution.py").write_text(example(name) + "assert UNDEFINED\n")
        report = run(sys.executable, "-m", "pytest", "test_sudoku.py", cwd=course, code=code)
        assert ("1 failed" if code else "1 passed") in report
