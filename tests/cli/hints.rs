//! The smallest counterexample, the group and the edit that a wrong answer gets.

use serde_json::json;

use crate::course::{Course, answer, assert_has, notebook};

const REFERENCE: &str = "\
def f(items):
    return sum(item > 50 for item in items)
def cases(rng):
    for _ in range(40):
        yield (sorted(rng.sample(range(30, 70), rng.randint(8, 20))),)
";
const RIGHT: &str = "\
def f(items):
    count = 0
    for at in range(len(items)):
        if items[at] > 50:
            count += 1
    return count
";

fn course(reference: &str) -> Course {
    let course = Course::asking(&[
        "id: q, problem: custom, function: f, reference: ref.py, points: 1, limits: {cpu_seconds: 1}",
    ]);
    course.write("ref.py", reference);
    course
}

#[test]
fn one_edit_is_found_for_each_kind_of_slip_and_only_staff_see_it() {
    let course = course(REFERENCE);
    let slips = [
        ("> 50", ">= 50", 4, "        if items[at] > 50:"),
        ("len(items)", "len(items) - 1", 3, "    for at in range(len(items)):"),
        ("return count", "return at", 6, "    return count"),
        ("    return count\n", "", 5, "            count += 1\n    return count"),
        ("    return count", "        return count", 6, "    return count"),
        ("+= 1", "= 1", 5, "            count += 1"),
    ];
    for ((right, wrong, ..), id) in slips.iter().zip(0..) {
        course.submit(&format!("s{id}"), RIGHT.replace(right, wrong));
    }
    course.submit("hopeless", "def f(items):\n    return 3\n");
    course.write("submissions/cells.ipynb", notebook(&["x = 1", &RIGHT.replace("= 0", "= 1")]));
    let results = course.grade();
    for ((.., line, to), id) in slips.iter().zip(0..) {
        let fix = &answer(&results, &format!("s{id}"))["fix"];
        assert_eq!((&fix["line"], &fix["to"]), (&json!(line), &json!(to)));
    }
    assert!(answer(&results, "hopeless").get("fix").is_none());
    let fix = json!({"cell": 2, "line": 2, "from": "    count = 1", "to": "    count = 0"});
    assert_eq!(answer(&results, "cells")["fix"], fix);
    assert_eq!(course.grade()["students"], results["students"], "the cache keeps the edits");

    assert_has(course.read("reports/index.html"), "It passes if cell 2, line 2");
    let page = course.read("reports/feedback/cells.html");
    assert!(page.contains("change at cell 2, line 2") && !page.contains("count = 0"));
    course
        .write("rubric.yaml", format!("feedback: verdict\n{}", course.read("rubric.yaml")))
        .grade();
    assert!(!course.read("reports/feedback/cells.html").contains("change at"));
}

#[test]
fn an_edit_must_pass_the_counterexample_that_is_shown() {
    let course = course(
        "def f(n):\n    return n >= 60\ndef examples():\n    return [(42,), (65,), (95,)]\n",
    );
    course.submit("a", "def f(n):\n    return n >= 66\n");
    let results = course.grade();
    assert_eq!(answer(&results, "a")["counterexample"]["args"], json!([60]));
    assert!(answer(&results, "a").get("fix").is_none());
}

#[test]
fn an_edit_must_keep_the_rules() {
    let course = Course::doubling(", require: [abs]");
    course.submit("a", "def f(n):\n    return 2 * n + abs(n)\n");
    assert!(
        answer(&course.grade(), "a")
            .get("fix")
            .is_none_or(|fix| fix["to"].to_string().contains("abs"))
    );
}

#[test]
fn counterexamples_shrink_within_the_question() {
    let shown = |reference: &str, source: &str| {
        let course = course(reference);
        course.write("a.py", source);
        course.run(&["check", "a.py", "--json"]).expect(1).json()["counterexample"]["args"].clone()
    };
    let inclusive = RIGHT.replace("> 50", ">= 50");
    assert_eq!(shown(REFERENCE, &inclusive), json!([[50]]));
    assert_eq!(
        shown(
            &format!(
                "{REFERENCE}def valid(items):\n    return len(items) > 2 and min(items) > 4\n"
            ),
            &inclusive
        ),
        json!([[5, 6, 50]])
    );
    // The examples never repeat an item or fall, so neither does the smallest case.
    assert_eq!(shown(REFERENCE, &RIGHT.replace("= 0", "= len(items) // 3")), json!([[1, 2, 3]]));
    assert_eq!(
        shown(REFERENCE, &RIGHT.replace("    return", "    while count: pass\n    return")),
        json!([[51]])
    );
    let judged = format!("{REFERENCE}def judge(args, got):\n    return abs(got - f(*args)) < 2\n");
    assert_eq!(shown(&judged, "def f(items):\n    return 0\n"), json!([[51, 52]]));
}

#[test]
fn answers_that_behave_alike_share_a_group() {
    let course = course(REFERENCE);
    course
        .submit("a", RIGHT.replace("> 50", ">= 50"))
        .submit("b", "f = lambda x: len([n for n in x if n > 49])");
    course.submit("c", RIGHT.replace("> 50", "> 51")).submit("right", RIGHT);
    let results = course.grade();
    let [a, b, c, right] = ["a", "b", "c", "right"].map(|id| answer(&results, id).get("group"));
    assert!(a.is_some() && a == b && a != c && right.is_none());
    assert_has(course.read("reports/index.html"), "2 students, alike on every case");
}

/// Python reports no line in such a loop, so counting lines alone would never stop it.
#[test]
fn an_edit_is_found_past_a_loop_that_jumps_on_the_spot() {
    let course = course(REFERENCE);
    let stalling = "    count = 0\n    if len(items) > 0:\n        while True: pass\n";
    course.submit("ada", RIGHT.replace("    count = 0\n", stalling));
    assert_eq!(answer(&course.grade(), "ada")["fix"]["line"], 3);
}
