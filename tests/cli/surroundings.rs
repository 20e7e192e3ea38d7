//! What any question that runs code may have: rules, a prelude, an adapter, files and helpers.

use serde_json::json;

use crate::course::{Course, RIGHT, answer, assert_has};

#[test]
fn a_rule_is_read_by_scope_from_what_the_answer_needs() {
    let course = Course::doubling(", forbid: [sum, .sort, math, while]");
    course.expect_marks(&[
        ("wrong", 0.0, "def f(n):\n    return sum([n, n])"),
        ("wrong", 0.0, "if False:\n    def sum(x): pass\ndef f(n): return sum([n, n])"),
        ("wrong", 0.0, "add = sum\ndef f(n): return add([n, n])"),
        ("wrong", 0.0, "import builtins\ndef f(n): return builtins.sum([n, n])"),
        ("wrong", 0.0, "from math import prod as p\ndef f(n): return p([2, n])"),
        ("wrong", 0.0, "def g(x):\n    x.sort()\n    return x[1]\ndef f(n): return g([0, 2 * n])"),
        ("correct", 2.0, "def sum(a, b): return a + b\ndef f(n): return sum(n, n)"),
        (
            "correct",
            2.0,
            "def f(n):\n    'no sum() or while'\n    sum = n + n  # x.sort()\n    return sum",
        ),
        ("correct", 2.0, "import math\ndef f(n): return 2 * n\nwhile 0: print(sum([math.pi]))"),
    ]);
    assert_eq!(
        answer(&course.results(), "s00")["reason"],
        "uses `sum` at line 2, which the question forbids"
    );
}

#[test]
fn what_is_required_must_be_used_by_the_answer() {
    Course::doubling(", require: [recursion], forbid: [loop]").expect_marks(&[
        ("correct", 2.0, "def f(n): return n and 2 + f(n - 1)"),
        ("correct", 2.0, "def g(n): return 2 + f(n - 1)\ndef f(n): return n and g(n)"),
        ("correct", 2.0, "def f(n):\n    def go(k): return k and 2 + go(k - 1)\n    return go(n)"),
        ("wrong", 0.0, "def f(n): return 2 * n"),
        ("wrong", 0.0, "def f(n):\n    return 2 * n\n    f(n)"),
        ("wrong", 0.0, "def g(n): return g(n)\ndef f(n): return 2 * n"),
        ("wrong", 0.0, "def f(n):\n    for _ in 'x':\n        return n and 2 + f(n - 1)"),
    ]);
    Course::doubling(", require: [twice]").expect_marks(&[
        ("correct", 2.0, "def twice(n): return 2 * n\ndef f(n): return twice(n)"),
        ("wrong", 0.0, "def twice(n): return 2 * n\ndef f(n): return 2 * n"),
    ]);
}

#[test]
fn a_prelude_and_data_files_are_there_and_are_not_counted() {
    let course = Course::doubling(", prelude: pre.py, files: [two.txt]");
    course.write("pre.py", "TWO = int(open('two.txt').read())\n").write("two.txt", "2");
    let spoils = "def f(n):\n    open('two.txt', 'w').write('3')\n    return TWO * n\n";
    let fills = "def f(n):\n    for k in range(99): open(f'{n}-{k}', 'w').write('x' * 10**6)";
    let uses = "f = lambda n: TWO * n\n";
    course.expect_marks(&[("correct", 2.0, spoils), ("correct", 2.0, uses), ("error", 0.0, fills)]);
    assert_eq!(answer(&course.results(), "s01")["length"], uses.len());
    assert_eq!(course.read("two.txt"), "2");
    course.run(&["handout"]).expect(0);
    course.run(&["check", "submissions/s01.py", "--rubric=handout/rubric.yaml"]).expect(0);
    course.write("pre.py", "TWO = 1 / 0\n").run(&["grade"]).expect(3);
}

#[test]
fn an_adapter_calls_whatever_the_student_wrote() {
    let course = Course::new("adapter: adapter.py");
    course.write("adapter.py", "def sudoku(b):\n    return Board(b).verdict() == 'Finished!'\n");
    let class = "class Board:\n    def __init__(self, b): self.b = b\n    def verdict(self): return 'Finished!' * wins(self.b)\n";
    let right = format!("{}{class}", RIGHT.replace("sudoku", "wins"));
    let wrong = format!("wins = bool\n{class}");
    let with_demo = format!("{right}print(Board(eval(input())))\n");
    course.expect_marks(&[
        ("correct", 4.0, &with_demo),
        ("wrong", 0.0, &wrong),
        ("missing", 0.0, RIGHT),
    ]);
    assert_eq!(answer(&course.results(), "s00")["length"], right.len());
}

#[test]
fn a_students_own_modules_run_and_count_and_obey_the_rules() {
    let course = Course::doubling(", forbid: [sum]");
    let (main, tools) =
        ("from lib.tools import g\nf = lambda n: g(n)\n", "def g(n): return 2 * n\n");
    for (id, tools) in [("ada", tools), ("bo", "def g(n): return sum([n, n])\n")] {
        course
            .write(&format!("submissions/{id}/main.py"), main)
            .write(&format!("submissions/{id}/lib/tools.py"), tools);
    }
    course.write("submissions/ada/unused.py", "print(sum([]))");
    let results = course.grade();
    assert_eq!(
        [&answer(&results, "ada")["length"], &answer(&results, "ada")["flags"]],
        [&json!(main.len() + tools.len()), &json!([])]
    );
    assert_has(&answer(&results, "bo")["reason"], "at line 1 of lib/tools.py");
    course.run(&["rank"]).expect(0);
    assert_has(course.read("reports/leaderboard.csv"), &format!(",{},", main.len() + tools.len()));
    course.write("submissions/ada/lib/tools.py", "g = abs\n");
    assert_eq!(answer(&course.grade(), "ada")["status"], "wrong");
}

#[test]
fn a_checker_of_partly_filled_boards_is_asked_only_about_clashes() {
    let no_clash =
        RIGHT.replace("set(u) == set(range(1, 10))", "all(u.count(d) < 2 for d in u if d)");
    let skips_a_row = no_clash.replace("[*b, ", "[*b[1:], ");
    Course::new("blanks: allowed").expect_marks(&[
        ("correct", 5.0, &no_clash),
        ("wrong", 0.0, RIGHT),
        ("wrong", 0.0, &skips_a_row),
    ]);
    Course::new("blanks: allowed\nvalues: integers").expect_marks(&[("wrong", 0.0, &no_clash)]);
}

#[test]
fn a_helpers_own_demo_and_functions_break_no_rule() {
    let course = Course::doubling(", forbid: [loop, .sort]");
    let tools =
        "def sort(n): return 2 * n\nif __name__ == '__main__':\n    for n in 1, 2: sort(n)\n";
    course.write("submissions/ada/tools.py", tools);
    course.write("submissions/ada/main.py", "import tools\ndef f(n): return tools.sort(n)");
    assert_eq!(answer(&course.grade(), "ada")["status"], "correct");
}

#[test]
fn a_failure_inside_the_adapter_is_flagged() {
    let course = Course::doubling(", adapter: a.py");
    course.write("a.py", "def f(n): return double(m)").submit("ada", "double = lambda n: 2 * n");
    assert_has(&answer(&course.grade(), "ada")["flags"], "inside your prelude or adapter");
}
