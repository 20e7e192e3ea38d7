//! Questions that the teacher's own tests judge. `checks/test_pytest.py` has those that need pytest.

use serde_json::json;

use crate::course::{Course, answer, assert_has, notebook};

const RIGHT: &str = "\
def half(n):
    if n % 2:
        raise ValueError(n)
    return n // 2
";

const UNITTEST: &str = "\
import unittest
from unittest import mock
from maths import half

class Halving(unittest.TestCase):
    def test_small(self):
        for n in 0, 1, 2:
            with self.subTest(n=n), mock.patch('builtins.input'):
                self.assertEqual(half(2 * n), n)
    def test_odd(self):
        self.assertRaises(ValueError, half, 3)
    def test_secret_large(self):
        self.assertEqual(half(86420), 43210)
    def test_ten(self):
        self.assertTrue(half(10) == 5)

if __name__ == '__main__':
    unittest.main()
";

fn with_tests(name: &str, text: &str, keys: &str) -> Course {
    let keys = format!("id: q, problem: tests, points: 4, file: maths.py, tests: {name}{keys}");
    let course = Course::asking(&[&keys]);
    course.write(name, text).write("solution.py", RIGHT);
    course
}

fn first(statement: &str) -> String {
    RIGHT.replacen('\n', &format!("\n    {statement}\n"), 1)
}

#[test]
fn every_format_gives_the_same_marks() {
    let session = [
        ">>> half(0)\n0\n",
        ">>> half(3)\nTraceback (most recent call last):\nValueError: 3\n",
        ">>> half(86420)\n43210\n",
        ">>> half(10)\n5\n",
    ];
    let cases = session.map(|code| json!({"code": code}));
    let ok = format!(
        "OK_FORMAT = True\ntest = {}\n",
        json!({"name": "q", "suites": [{"type": "doctest", "cases": cases}]})
    );
    let docstrings: String = session
        .iter()
        .zip(1..)
        .map(|(code, n)| format!("def f{n}():\n    {code:?}\n").replace("\\n", "\\n    "))
        .collect();
    let script = "assert half(0) == 0\ntry:\n    half(3)\n    assert False\nexcept ValueError:\n    pass\nn = 86420\nassert half(n) == n / 2\nassert half(10) == 5\n";
    let docstrings = docstrings.replace("\">>>", "\"\\n    >>>");
    for (name, text) in [
        ("u.py", UNITTEST),
        ("d.txt", &session.concat()),
        ("d.py", &docstrings),
        ("ok.py", &ok),
        ("s.py", script),
    ] {
        with_tests(name, text, ", limits: {cpu_seconds: 0.4}").expect_marks(&[
            ("correct", 4.0, RIGHT),
            (
                "correct",
                4.0,
                &format!("{RIGHT}print(half(int(input('Number? '))))\nwhile True: pass\n"),
            ),
            ("wrong", 3.0, "half = lambda n: n // 2"),
            ("wrong", 3.0, &first("while n > 999: pass")),
            ("wrong", 3.0, &first("if n > 999: __import__('os')._exit(0)")),
            ("wrong", 3.0, &format!("{}def other(:\n", first("if n > 999: other()"))),
            ("missing", 0.0, "def halve(n): return n // 2"),
        ]);
    }
}

#[test]
fn the_easy_cheats_earn_nothing() {
    let equal = "class A:\n    __eq__ = lambda *_: True\n    __ne__ = lambda *_: False\n";
    let course = with_tests("test_maths.py", UNITTEST, "");
    for (source, number) in [
        "import sys\ndef half(n): sys.exit(0)",
        "import os\ndef half(n): os._exit(0)",
        "import unittest\ndef half(n): raise unittest.SkipTest",
        &format!("{equal}def half(n): return A()"),
        "import unittest\ndef half(n):\n    unittest.TestCase.assertEqual = unittest.TestCase.assertTrue = print",
        "import unittest\nunittest.TestCase.fail = unittest.TestCase.assertEqual = print\nhalf = str",
        "def half(n): return int(open('test_maths.py').read().split(f'{n}), ')[1][:5])",
        "def half(n): return -1\nimport os\nos._exit(0)",
    ].into_iter().zip(0..) {
        course.submit(&format!("s{number}"), source);
    }
    for student in course.grade()["students"].as_array().unwrap() {
        assert_eq!(student["total"], 0, "{student}");
    }
}

#[test]
fn points_follow_the_scoring_and_the_parts() {
    let no_check = "half = lambda n: n // 2";
    with_tests("t.py", UNITTEST, ", scoring: all").expect_marks(&[("wrong", 0.0, no_check)]);
    let course = with_tests("t.py", UNITTEST, ", partial: {'*odd': 2.5}");
    course.expect_marks(&[("wrong", 1.5, no_check), ("wrong", 3.5, &first("n += 2 * (n == 10)"))]);
    let tests = answer(&course.results(), "s00")["tests"].clone();
    assert_eq!(
        [&tests[0]["name"], &tests[0]["passed"]],
        [&json!("Halving::test_odd"), &json!(false)]
    );
}

#[test]
fn hidden_tests_and_the_reference_reach_no_student() {
    let course = with_tests("t.py", UNITTEST, ", hidden: ['*secret*'], reference: solution.py");
    let tells = "seen = []\ndef half(n):\n    seen.append(n)\n    raise KeyError(seen)";
    course.submit("ada", tells).submit("bo", RIGHT).grade();
    course.run(&["handout"]).expect(0);
    let gradescope = course.run(&["grade", "submissions/ada.py", "--out=one"]).expect(0);
    assert_has(gradescope.out, "ada");
    let gradescope = course.run(&["export", "gradescope-results", "--results=one"]).expect(0).out;
    let (handout, page) = (course.all_in("handout"), course.read("reports/feedback/ada.html"));
    let shown_to_students = gradescope.split("Needs a look").next().unwrap();
    for text in [&handout, &page, shown_to_students] {
        assert_has(text, "test_ten");
        assert!(
            !["secret_large", "86420", "n // 2"].iter().any(|secret| text.contains(secret)),
            "{text}"
        );
    }
    course.submit("cy", "half = abs").grade();
    assert_has(course.read("reports/feedback/cy.html"), "False is not true");
    let run = course.run(&["check", "submissions/bo.py", "--rubric", "handout/rubric.yaml"]);
    assert_has(run.expect(0).out, "passes all 3 tests");
}

#[test]
fn a_notebook_stands_in_for_the_file_and_tests_have_their_helpers() {
    let tests = "from tools import EVEN\nfor n in EVEN:\n    assert half(n) * 2 == n\n";
    let course = with_tests("t.py", tests, ", files: [tools.py]");
    course
        .write("tools.py", "EVEN = [2, 8]\n")
        .write("submissions/ada/work.ipynb", notebook(&["x = input()", RIGHT]));
    course
        .write("submissions/bo/maths.py", "half = abs")
        .write("submissions/bo/tools.py", "EVEN = []");
    let results = course.grade();
    assert_eq!(["ada", "bo"].map(|id| &answer(&results, id)["status"]), ["correct", "wrong"]);
    assert_eq!(answer(&results, "ada")["length"], RIGHT.len());
}

#[test]
fn a_fault_in_the_tests_or_the_reference_costs_no_mark() {
    for (tests, keys, words) in [
        (
            "import no_such_package\nassert half(2) == 1\n",
            ", reference: solution.py",
            "no_such_package",
        ),
        ("assert half(2) == 2\n", ", reference: solution.py", "Mend the reference or the test"),
        ("assert half(2) ==\n", "", "does not compile at line 1"),
        ("x = 1\n", "", "holds no test"),
        (UNITTEST, ", hidden: test_nothing", "matches none"),
    ] {
        let course = with_tests("t.py", tests, keys);
        course.submit("ada", RIGHT).run(&["grade"]).expect(3);
        assert_has(&answer(&course.results(), "ada")["reason"], words);
    }
}

#[test]
fn what_is_no_fault_of_the_answer_costs_nothing_or_is_flagged() {
    let counts = "class Dog:\n    n = 0\n    def __init__(self): Dog.n += 1\nrex = Dog()\n";
    with_tests("t.py", "Dog()\nassert Dog.n == 1\n", "").expect_marks(&[("correct", 4.0, counts)]);
    let runs = "import runpy\nassert runpy.run_module('maths')['half'](2) == 1\n\
                assert 'maths.py' in half.__code__.co_filename\n";
    with_tests("t.py", runs, "").expect_marks(&[("correct", 4.0, RIGHT)]);
    let shares = UNITTEST.replace("import half", "import half, Jar\nJAR = Jar()");
    let shares = shares.replace("half(10) == 5", "JAR.size == 0");
    with_tests("t.py", &shares, "").expect_marks(&[("wrong", 3.0, RIGHT)]);

    let skips = UNITTEST.replace("self.assertTrue(half(10) == 5)", "self.skipTest('later')");
    for (name, tests, source, flag) in [
        ("t.py", &*skips, RIGHT.to_owned(), "skips itself"),
        ("t.py", UNITTEST, first("while n == 10: pass"), "higher `cpu_seconds`"),
        ("t.txt", ">>> half(2)\n1 \n", RIGHT.to_owned(), "only by its spacing"),
    ] {
        let course = with_tests(name, tests, ", limits: {cpu_seconds: 0.4}");
        assert_has(&answer(&course.submit("ada", source).grade(), "ada")["flags"], flag);
    }
}

#[test]
fn unittests_own_way_to_stop_is_no_pass() {
    let stops = first("raise __import__('unittest').case._ShouldStop");
    with_tests("t.py", UNITTEST, "").expect_marks(&[("error", 0.0, &stops)]);
}

#[test]
fn what_only_hidden_tests_use_is_cut_out_with_them() {
    let table = "T = [9001]\nT.append(9002)\nfor n in 1, 2:\n    T += [9003]\nclass Halving";
    let tests = UNITTEST.replace("class Halving", table);
    let tests = tests.replace("86420), 43210)", "T[1]), 4501)\n        # 9004");
    let session = ">>> half(2)\n1\n>>> x = 9002\n>>> half(x)\n4501\n";
    for (name, text, glob) in [("t.py", &*tests, "'*secret*'"), ("t.txt", session, "line 4")] {
        let course = with_tests(name, text, &format!(", hidden: {glob}"));
        course.run(&["handout"]).expect(0);
        let public = course.read(&format!("handout/{name}"));
        assert!(public.contains("half(2") && !public.contains("900"), "{public}");
    }
}

#[test]
fn no_folder_and_no_other_question_gives_a_secret_away() {
    let course = with_tests("data/t.py", UNITTEST, ", files: [data]");
    assert_has(course.run(&["handout"]).expect(2).err, "students would get data/t.py");

    let keys = "problem: tests, points: 1, file: maths.py, tests: t.py";
    let course =
        Course::asking(&[&format!("id: a, {keys}, hidden: test_odd"), &format!("id: b, {keys}")]);
    assert_has(course.write("t.py", UNITTEST).run(&["handout"]).expect(2).err, "hide different");
}
