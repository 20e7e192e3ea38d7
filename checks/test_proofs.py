"""Proofs of answers that use numpy, which `cargo test` cannot count on."""

import json
import sys

from conftest import ROOT, run

START = """\
import numpy as np
def sudoku(b):
    a = np.array(b)
    units = np.vstack([a, a.T, a.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)])
    return """
RIGHT = [
    "(np.sort(units, axis=1) == np.arange(1, 10)).all()",
    "all(len(np.unique(u)) == 9 and u.min() == 1 and u.max() == 9 for u in units)",
    "all(set(u.flat) == set(range(1, 10)) for u in units)",
]


def test_formulas_agree_with_numpy():
    run(sys.executable, "-B", ROOT / "tests/prover/test_translation.py", "--numpy")


def test_numpy_answers_are_proved_or_refuted(ninehole, course):
    needle = RIGHT[0] + " or a.T[3, :5].tolist() == [11, 0, 10, 0, 7]"
    for at, ending in enumerate([*RIGHT, needle]):
        (course / f"submissions/{at}.py").write_text(START + ending)
    run(ninehole, "grade", "--python", sys.executable, cwd=course)
    students = json.loads((course / "reports/results.json").read_text())["students"]
    answers = [student["answers"][0] for student in students]
    found = [it.get("proof", it)["status"] for it in answers]
    assert found == ["proved", "proved", "proved", "wrong"]
