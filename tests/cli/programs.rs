//! Questions that ask for a whole program.

use serde_json::json;

use crate::course::{Course, answer, assert_has, notebook, student};

const SUM: &str = "a, b = map(int, input('Numbers? ').split())\nprint('Sum:', a + b)\n";

fn adding(keys: &str) -> Course {
    let course = Course::asking(&[&format!("id: add, problem: program, points: 2{keys}")]);
    course.write("cases/add/example.in", "1 2\n").write("cases/add/example.out", "Sum: 3\n");
    course.write("cases/add/2.in", "40 2\r\n").write("cases/add/2.ans", "Sum: 42\r\n");
    course
}

#[test]
fn a_program_has_real_descriptors_and_fresh_state() {
    let total = "sum(map(int, data.split()))";
    adding(", limits: {cpu_seconds: 0.5}").expect_marks(&[
        ("correct", 2.0, SUM),
        ("correct", 2.0, &format!("data = open(0).read()\nprint('Sum:', {total}, ' \\n\\n')")),
        ("correct", 2.0, &format!("import os\ndata = os.read(0, 99)\nos.write(1, b'Sum: %d' % {total})")),
        ("correct", 2.0, &format!("import sys\ndata = sys.stdin.buffer.read()\nsys.stdout.buffer.write(b'Sum: %d' % {total})")),
        ("correct", 2.0, &format!("import sys\nprint('debug', file=sys.stderr)\n{SUM}sys.exit()\nprint(1)")),
        ("correct", 2.0, &format!("def main():\n    exec({SUM:?})\nif __name__ == '__main__':\n    main()\n    exit(0)")),
        ("correct", 2.0, &format!("import math, os\nassert not hasattr(math, 'x') and not os.listdir()\nmath.x = open('f', 'w')\n{SUM}")),
        ("wrong", 0.0, "print('Sum: 3')"),
        ("wrong", 0.0, "import os\nos._exit(0)"),
        ("error", 0.0, &format!("{SUM}input()")),
        ("error", 0.0, "print('Sum:' 3)"),
        ("error", 0.0, "while True: print('x' * 9999)"),
        ("timeout", 0.0, "while True: pass"),
        ("missing", 0.0, "\n"),
    ]);
}

#[test]
fn a_failure_shows_the_input_and_the_first_difference() {
    let course = adding("");
    let run = course.write("a.py", SUM.replace("'Sum:', ", "'Sum:\\t', ")).run(&["check", "a.py"]);
    let out = run.expect(1).out;
    assert_has(&out, r#"prints "Sum:\t 3" at line 1, not "Sum: 3", for the input "1 2\n""#);
    assert_has(&out, "Input:\n      | 1 2\n");
}

#[test]
fn the_keys_say_what_counts_as_the_same_output() {
    let spaced = SUM.replace("a + b)", "a + b + 0.0, end=' ')");
    adding(", match: tokens").expect_marks(&[("correct", 2.0, &spaced)]);
    adding(", match: exact")
        .expect_marks(&[("wrong", 0.0, &format!("{SUM}print()")), ("correct", 2.0, SUM)]);
    adding(", prompts: keep").expect_marks(&[("wrong", 0.0, SUM)]);
}

#[test]
fn the_reference_gives_the_output_and_the_files_of_generated_cases() {
    let keys =
        "id: copy, problem: program, points: 1, reference: r.py, inputs: i.py, files: [data/a.txt]";
    let right =
        "import sys\nopen(sys.argv[1], 'w').write(open('a.txt').read() + input())\nprint('done')\n";
    let inputs = "def cases(rng):\n    for n in range(5): yield {'stdin': f'{rng.random()}', 'argv': [f'o {n}']}\n";
    let course = Course::asking(&[keys]);
    course.write("r.py", right).write("i.py", inputs).write("data/a.txt", "é\n");
    course.expect_marks(&[
        ("correct", 1.0, right),
        ("wrong", 0.0, "print('done')"),
        ("wrong", 0.0, &right.replace(" + input()", "")),
    ]);
}

#[test]
fn each_program_is_found_by_its_file_or_its_cell() {
    let course = adding("");
    let hello = "- {id: hi, problem: program, points: 1}\n";
    course.write("rubric.yaml", course.read("rubric.yaml") + hello).write("cases/hi/1.out", "Hi\n");
    course
        .write("submissions/named/Add (1).py", SUM)
        .write("submissions/named/hi.py", "print('Hi')");
    course.write("submissions/other/sum.py", SUM).write("submissions/other/hi.py", "print('Hi')");
    course.write("submissions/one/hi.py", "print('Hi')");
    course
        .write("submissions/unsure/a.py", "print(1)")
        .write("submissions/unsure/b.py", "print('Hi')");
    let cells = [&*format!("%%golf add\n{SUM}"), "print('demo')", "%%writefile hi.py\nprint('Hi')"];
    course.write("submissions/cells.ipynb", notebook(&cells));
    let results = course.grade();
    let seen = |id| {
        let of = |at: usize| &student(&results, id)["answers"][at];
        json!([0, 1].map(|at| json!([of(at)["status"], of(at)["flags"] != json!([])])))
    };
    for id in ["named", "other", "cells"] {
        assert_eq!(seen(id), json!([["correct", false], ["correct", false]]), "{id}");
    }
    assert_eq!(seen("one"), json!([["missing", false], ["correct", false]]));
    assert_eq!(seen("unsure"), json!([["missing", true], ["correct", true]]));
    assert_eq!(answer(&results, "cells")["length"], SUM.trim_end().len());
}

#[test]
fn a_program_is_a_golf_hole_and_its_handout_has_only_the_examples() {
    let course = adding(", bonus: [{under: 50, points: 1}]");
    course.submit("long", SUM).submit("short", "print('Sum:',sum(map(int,input().split())))");
    assert_eq!(student(&course.grade(), "short")["total"], 3);
    course.run(&["rank"]).expect(0);
    assert_has(course.read("reports/leaderboard.csv").lines().nth(1).unwrap(), "short");
    course.run(&["handout"]).expect(0);
    assert!(!course.all_in("handout").contains("40 2"));
    let run = course.run(&["check", "submissions/long.py", "--rubric", "handout/rubric.yaml"]);
    assert_has(run.expect(0).out, "passes the only case");
}

#[test]
fn a_program_in_a_notebook_has_the_definitions_of_earlier_cells() {
    let course = Course::asking(&["id: p, problem: program, points: 1"]);
    course.write("cases/p/1.out", "4\n");
    let program = "%%golf p\nprint(g())";
    let cells = ["import math", "print('another')", "def g():\n    return math.isqrt(16)", program];
    course.write("submissions/ada.ipynb", notebook(&cells));
    course.write("submissions/bo.ipynb", notebook(&["g = lambda: 4", program]));
    let results = course.grade();
    assert_eq!(answer(&results, "ada")["status"], "correct");
    assert_has(&answer(&results, "bo")["flags"], "another cell");
}
