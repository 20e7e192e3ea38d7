"""Questions whose tests need pytest, which `cargo test` cannot count on."""

import json
import sys
import venv

import pytest
from conftest import run

RIGHT = """\
def half(n):
    if n % 2:
        raise ValueError("odd")
    return n / 2

def ask():
    print(half(int(input("Number? "))))

def save(path):
    with open(path, "w") as file:
        file.write("saved")
"""

TESTS = """\
import pytest
from maths import ask, half, save
from tools import TEN

@pytest.mark.parametrize("n, wanted", [(2, 1), (TEN, 5)])
def test_even(n, wanted):
    assert half(n) == pytest.approx(wanted)

class TestOthers:
    def test_odd(self, three):
        with pytest.raises(ValueError, match="odd"):
            half(three)

    def test_ask(self, capsys, monkeypatch):
        monkeypatch.setattr("builtins.input", lambda _: "8")
        ask()
        assert capsys.readouterr().out == "4.0\\n"

def test_save(tmp_path):
    save(tmp_path / "f")
    assert (tmp_path / "f").read_text() == "saved"

@pytest.mark.skip
def test_unfinished():
    assert False
"""


def first(statement):
    return RIGHT.replace("\n", f"\n    {statement}\n", 1)


ANSWERS = {
    "right": (5, RIGHT),
    "demo": (5, RIGHT + "ask()\n"),
    "lacks-one": (4, RIGHT.replace("def save", "def keep")),
    "hangs": (4, first("while n == 10: pass")),
    "crashes": (4, first("if n == 10: __import__('ctypes').string_at(0)")),
    "skips": (1, first("__import__('pytest').skip()")),
    "xfails": (1, first("__import__('pytest').xfail()")),
    "exits": (1, first("__import__('pytest').exit('', 0)")),
    "equals-all": (1, first("return __import__('unittest.mock').mock.ANY")),
    "patches": (1, first("__import__('pytest').approx = lambda _: None; return")),
}


@pytest.fixture
def exam(course):
    keys = "tests: test_maths.py, file: maths.py, files: [conftest.py, tools.py]"
    question = f"{{id: q, problem: tests, points: 5, {keys}, limits: {{cpu_seconds: 1}}}}"
    (course / "rubric.yaml").write_text(f"seed: 1\nquestions: [{question}]\n")
    (course / "test_maths.py").write_text(TESTS)
    (course / "tools.py").write_text("TEN = 10\n")
    (course / "conftest.py").write_text("import pytest\n@pytest.fixture\ndef three(): return 3\n")
    for name, (_, source) in ANSWERS.items():
        (course / f"submissions/{name}.py").write_text(source)
    return course


def students(course):
    return json.loads((course / "reports/results.json").read_text())["students"]


def test_each_test_counts_by_itself(ninehole, exam):
    run(ninehole, "grade", "--python", sys.executable, cwd=exam)
    totals = {student["id"]: student["total"] for student in students(exam)}
    assert totals == {name: points for name, (points, _) in ANSWERS.items()}


def test_without_pytest_nobody_loses_a_mark(ninehole, exam, tmp_path):
    venv.create(tmp_path / "bare", symlinks=True)
    run(ninehole, "grade", "--python", tmp_path / "bare/bin/python", cwd=exam, code=3)
    for student in students(exam):
        (answer,) = student["answers"]
        assert answer["status"] == "ungraded" and "pip install pytest" in answer["reason"]


def test_unittests_classes_and_pytests_rarer_fixtures_work_too(ninehole, exam):
    (exam / "test_maths.py").write_text("""\
import unittest
from maths import half

class Halving(unittest.TestCase):
    def test_each(self):
        for n in 2, 10:
            with self.subTest(n=n):
                self.assertEqual(half(n), n / 2)

def test_noted(record_property):
    record_property("result", half(2))
""")
    (exam / "submissions/subtest.py").write_text(first("if n == 10: return 0"))
    paths = ["submissions/right.py", "submissions/subtest.py"]
    run(ninehole, "grade", *paths, "--python", sys.executable, cwd=exam)
    assert [student["total"] for student in students(exam)] == [5, 2.5]
