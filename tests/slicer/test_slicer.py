"""Tests the slicer by itself. `cargo test` runs this file, which `python3` can also run alone."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "src/source"))

import queries


def script(text):
    return {"coding": None, "cells": [{"number": None, "text": text, "code": True}]}


def found(text):
    return queries.slice_of(script(text), {"function": "f"})["found"]


def plans(text):
    """Give the numbers of the lines that each plan counts."""
    further = queries.further(script(text), {"function": "f"})
    lines = {plan["kind"]: plan["counted"] for plan in further}
    return {kind: [line["place"]["line"] for line in each] for kind, each in lines.items()}


class Slicing(unittest.TestCase):
    def test_what_is_needed_is_counted_and_nothing_else(self):
        for text, lines in [
            ("import os\nimport math\nf = lambda x: math.pi\nprint(f(1))", [2, 3]),
            ("def f(x):\n    return g(x)\ndef h(): pass\ndef g(x): return x", [1, 2, 4]),
            ("T = []\nfor i in range(3):\n    T.append(i)\nprint(T)\nf = lambda: T", [1, 2, 3, 5]),
            ("x = 1\ndef f(x): return x", [2]),
            ("T = [1]\ndef put(a, b): a.append(b)\nput([], T)\nf = lambda: T", [1, 4]),
            ("T = [1]\ndef put(a, b): b.append(a)\nput(1, b=T)\nf = lambda: T", [1, 2, 3, 4]),
            ("def other(:\n    pass\n%matplotlib inline\ndef f(): return 1", [4]),
            ("def f(x): return sum(x)\nsum = 0\nf = [[0]]", [1]),
        ]:
            with self.subTest(text):
                self.assertEqual(plans(text)["needed"], lines)

    def test_what_later_lines_undid_is_offered_apart(self):
        self.assertEqual(plans("f = lambda: 1\nf = lambda: 2")["earlier_definition"], [1])
        reused = plans("n = 1\nf = lambda: n\nn = 2")
        self.assertEqual((reused["needed"], reused["earlier_names"]), ([2, 3], [1, 2]))

    def test_a_statement_runs_without_its_neighbours_on_the_line(self):
        plan = found("n = 'é'; input()\nf = lambda: n")["answer"]["plan"]
        self.assertEqual(plan["source"], "n = 'é'\nf = lambda: n\n")
        self.assertEqual(plan["counted"][0]["text"], "n = 'é'; input()")

    def test_the_shape_ignores_names_and_comments_but_not_code(self):
        texts = ("def f(a): return a + 1", "def f(b):  # é\n  return b+1", "def f(a): return a - 1")
        one, renamed, other = (found(text)["answer"]["shape"] for text in texts)
        self.assertTrue(one == renamed != other)

    def test_packages_come_from_imports_and_not_from_comments(self):
        for text, uses_numpy in [
            ("def f():\n    from numpy.linalg import det", True),
            ("f = lambda: __import__('numpy')", True),
            ("exec('import numpy as n;f=n.sum')", True),
            ("import numpy\ndef f(): pass  # numpy", False),
        ]:
            with self.subTest(text):
                packages = found(text)["answer"]["plan"]["packages"]
                self.assertEqual("numpy" in packages, uses_numpy)

    def test_a_syntax_error_has_its_line_and_says_if_it_came_of_pasting(self):
        for text, line, pasted in [
            ("x = 1\ndef f(x)\n    return x", 2, False),
            ("def f(x):\n    return “x”", 2, True),
            ("def f(é):\n    return é é", 2, False),
        ]:
            with self.subTest(text):
                broken = found(text)["broken"]
                self.assertEqual((broken["place"]["line"], broken["seems_pasted"]), (line, pasted))

    def test_an_absent_function_is_looked_for_elsewhere(self):
        nested = {"name": "f", "elsewhere": {"nested": "C"}, "functions": ["C"], "unused": ["C"]}
        self.assertEqual(found("class C:\n    def f(self): pass")["missing"], nested)
        self.assertEqual(found("# def f(): pass")["missing"]["elsewhere"], "in_comment")

    def test_presence_goes_by_syntax(self):
        for text, presence in [
            ("if True:\n    f: object = print", "defined"),
            ("def f(:", "defined"),
            ("from answer import f", "mentioned"),
            ("# def f(x): pass\nprint(f=1)", "mentioned"),
            ("exec(bytes('..', 'u16')[2:])", "packed"),
            ("def fizz(): 'exec'", "absent"),
        ]:
            with self.subTest(text):
                self.assertEqual(queries.presence(script(text), {"function": "f"}), presence)


if __name__ == "__main__":
    unittest.main()
