//! `ninehole import`.

use serde_json::{Value, json};

use crate::course::{Course, assert_has, notebook, student, zip};

/// Makes a notebook of cells that each have an nbgrader id, a role, and a text.
fn with_roles(cells: &[(&str, &str, &str)]) -> String {
    let cell = |&(id, role, text): &(&str, &str, &str)| {
        let (grade, solution) =
            (["test", "essay"].contains(&role), ["answer", "essay"].contains(&role));
        let marks = json!({"grade_id": id, "grade": grade, "solution": solution, "locked": role == "given", "points": 2});
        let kind = if role == "essay" { "markdown" } else { "code" };
        json!({"cell_type": kind, "metadata": {"nbgrader": marks}, "source": text})
    };
    json!({"cells": Vec::from_iter(cells.iter().map(cell)), "nbformat": 4}).to_string()
}

fn points(results: &Value, id: &str) -> Value {
    student(results, id)["answers"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["points"].clone())
        .collect()
}

#[test]
fn nbgraders_notebooks_are_graded_with_the_teachers_own_cells() {
    let test =
        "assert f(1) == 3\n### BEGIN HIDDEN TESTS\nassert f(777) == 2331\n### END HIDDEN TESTS\n";
    let work = |given, answer, test| {
        with_roles(&[
            ("k", "given", given),
            ("f", "answer", answer),
            ("t1", "test", test),
            ("x", "answer", "x = f(2)"),
            ("t2", "test", "assert x == 6"),
            ("why", "essay", "So."),
        ])
    };
    let course = Course::empty();
    let (given, right) =
        ("%matplotlib inline\nK = int(open('k.txt').read())", "def f(n): return K * n");
    course.write("source/ps1/p.ipynb", work(given, right, test)).write("source/ps1/k.txt", "3");
    course
        .write("submitted/ada/ps1/p.ipynb", work(given, right, ""))
        .write("submitted/ada/ps2/p.ipynb", work("", "", ""));
    course.write("submitted/bo/ps1/p.ipynb", work(given, "def f(n): return 3 * n % 100", "pass"));
    course.write("submitted/cy/ps1/p.ipynb", work("K = 1", "def f(n): return 3 * K * n", "pass"));
    course.run(&["import", "nbgrader", "source/ps1", "--out", "c"]).expect(0);
    course.run(&["grade", "submitted", "--rubric=c/rubric.yaml"]).expect(0);
    let marks = ["ada", "bo", "cy"].map(|id| points(&course.results(), id));
    assert_eq!(json!(marks), json!([[2, 2, null], [0, 2, null], [0, 0, null]]));
    course.run(&["handout", "--rubric=c/rubric.yaml"]).expect(0);
    let shown = course.all_in("handout") + &course.all_in("reports/feedback");
    assert!(shown.contains("f(1) == 3") && !shown.contains("f(777)"));
    assert_has(course.run(&["import", "nbgrader", "source/ps1", "--out", "c"]).expect(2).err, "c");
    assert_has(
        course.run(&["import", "nbgrader", "source", "--out", "d"]).expect(2).err,
        "source/ps1",
    );
}

#[test]
fn otters_points_are_shared_out_as_otter_does() {
    let ok = |name: &str, keys: &str, points: [&str; 3]| {
        let cases = points
            .iter()
            .zip(1..)
            .map(|(points, n)| format!("{{'code': '>>> f({n})\\n{n}', 'points': {points}}},"));
        format!(
            "OK_FORMAT = True\ntest = {{'name': '{name}', {keys} 'suites': [{{'cases': [{}]}}]}}",
            String::from_iter(cases)
        )
    };
    let none = ["None"; 3];
    let functions = "from otter.test_files import test_case\nname = 'e'\n@test_case(points=2)\ndef a(f): assert f(1) == 1\n@test_case(points=1, hidden=True)\ndef b(env): assert env['f'](3) == 3\n";
    let files = [
        ("tests/a.py", ok("a", "", none)),
        ("tests/b.py", ok("b", "'points': 5,", ["None", "None", "4"])),
        ("tests/c.py", ok("c", "'points': [0, 1, 2],", none)),
        ("tests/d.py", ok("d", "'points': 3, 'all_or_nothing': True,", none)),
        ("tests/e.py", functions.into()),
    ];
    let course = Course::empty();
    course.write(
        "autograder.zip",
        zip(&Vec::from_iter(files.iter().map(|(name, text)| (*name, text.as_bytes())))),
    );
    course.run(&["import", "otter", "autograder.zip", "--out", "c"]).expect(0);
    let start = "import otter\ngrader = otter.Notebook()";
    course.write("submissions/ada.ipynb", notebook(&[start, "f = abs", "grader.check(\"a\")"]));
    course.write(
        "submissions/bo.ipynb",
        notebook(&[start, "f = lambda n: n % 3", "grader.check(\"a\")"]),
    );
    course.run(&["grade", "--rubric=c/rubric.yaml"]).expect(0);
    let marks = ["ada", "bo"].map(|id| points(&course.results(), id));
    assert_eq!(json!(marks), json!([[1, 5, 3, 3, 3], [0.67, 1, 1, 0, 2]]));
}

#[test]
fn otters_seed_is_set_before_each_cell() {
    let test = "test = {'name': 'q', 'suites': [{'cases': [{'code': '>>> a, b\\n(81, 81)'}]}]}";
    for (config, draw) in [
        (r#"{"seed": 42}"#, "random.randrange(100)"),
        (r#"{"seed": 42, "seed_variable": "s"}"#, "random.Random(s).randrange(100)"),
    ] {
        let course = Course::empty();
        course.write("otter/tests/q.py", test).write("otter/otter_config.json", config);
        course.run(&["import", "otter", "otter", "--out", "c"]).expect(0);
        let cells = ["import random\ns = 1", &format!("a = {draw}"), &format!("b = {draw}")];
        course.write("submissions/ada.ipynb", notebook(&cells));
        course.run(&["grade", "--rubric=c/rubric.yaml"]).expect(0);
        assert_eq!(json!(points(&course.results(), "ada")), json!([1]));
    }
}

#[test]
fn a_test_cell_sees_what_earlier_ones_left() {
    let work = |answer, hidden| {
        with_roles(&[
            ("d", "given", "data = [3, 1, 2]"),
            ("f", "answer", answer),
            ("t1", "test", &format!("assert top(data) == 3\n{hidden}")),
            ("t2", "test", "assert data == [3, 1, 2]"),
            ("t3", "test", "assert top(more) == 9"),
        ])
    };
    let (course, hidden) =
        (Course::empty(), "### BEGIN HIDDEN TESTS\nmore = [9]\n### END HIDDEN TESTS");
    course.write("source/ps1/p.ipynb", work("top = max", hidden));
    course.write("submitted/ada/ps1/p.ipynb", work("top = max", ""));
    course
        .write("submitted/bo/ps1/p.ipynb", work("def top(x):\n    x.sort()\n    return x[-1]", ""));
    course.run(&["import", "nbgrader", "source/ps1", "--out", "c"]).expect(0);
    course.run(&["grade", "submitted", "--rubric=c/rubric.yaml"]).expect(0);
    let marks = ["ada", "bo"].map(|id| points(&course.results(), id));
    assert_eq!(json!(marks), json!([[2, 2, 2], [2, 0, 2]]));
}
