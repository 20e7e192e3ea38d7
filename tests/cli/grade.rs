//! `ninehole grade`

use crate::course::{
    Course, NO_BOXES, RIGHT, answer, assert_has, repository, right_after, student,
};

fn grade_examples(course: &Course, more: &[&str]) -> String {
    let (class, rubric) = (repository("submissions"), repository("rubric.yaml"));
    let args = ["grade", class.to_str().unwrap(), "--rubric", rubric.to_str().unwrap()];
    course.run(&[&args, more].concat()).expect(0).out
}

#[test]
fn the_example_class_gets_the_same_reports_with_any_number_of_jobs() {
    let course = Course::empty();
    let table = grade_examples(&course, &["--jobs", "1"]);
    assert_eq!(table, grade_examples(&course, &["--jobs", "8", "--out", "eight"]));
    for entry in walkdir::WalkDir::new(course.path("reports")).into_iter().map(Result::unwrap) {
        let name = entry.path().strip_prefix(course.path("reports")).unwrap().display();
        if entry.file_type().is_file() {
            assert_eq!(
                course.read(&format!("reports/{name}")),
                course.read(&format!("eight/{name}"))
            );
        }
    }
    // Python's own words for a syntax error vary with its version.
    insta::with_settings!({filters => vec![("(compile at line 3).*", "$1")]}, {
        insta::assert_snapshot!("table", table);
        insta::assert_snapshot!("csv", course.read("reports/grades.csv"));
    });
}

#[test]
fn results_hold_the_documented_fields() {
    let course = Course::new("");
    course.submit("right", RIGHT).submit("wrong", NO_BOXES).grade();
    insta::with_settings!({filters => vec![(r#"("(python|ninehole|shape|level)": )"[^"]*""#, "$1…")]}, {
        insta::assert_snapshot!(course.read("reports/results.json"));
    });
}

#[test]
fn without_a_rubric_the_exam_is_assumed_and_said() {
    let course = Course::empty();
    assert_has(course.submit("a", RIGHT).run(&["grade"]).expect(0).err, "built-in exam rubric");
    assert_eq!(student(&course.results(), "a")["total"], 5);
}

#[test]
fn nothing_to_grade_is_unusable_input() {
    let course = Course::new("");
    assert_has(course.run(&["grade"]).expect(2).err, "submissions: cannot be read");
    assert_has(
        course.write("submissions/.DS_Store", "").run(&["grade"]).expect(2).err,
        "no submissions found",
    );
}

#[test]
fn questions_are_marked_apart_and_add_up_exactly() {
    let course = Course::empty();
    let question = |id, points| {
        format!("- {{id: {id}, problem: checker, function: {id}, points: {points}}}\n")
    };
    course.write(
        "rubric.yaml",
        format!(
            "seed: 1\nquestions:\n{}{}{}",
            question("a", 0.1),
            question("b", 0.2),
            question("c", 9.0)
        ),
    );
    course.submit(
        "s",
        format!(
            "{}def c(b):\n  import os;os._exit(0)\n{}",
            RIGHT.replace("sudoku", "a"),
            RIGHT.replace("sudoku", "b")
        ),
    );
    assert_eq!(student(&course.grade(), "s")["total"].to_string(), "0.3");
}

#[test]
fn partial_credit_follows_what_an_answer_gets_right() {
    let course = Course::new("partial: {rows: 0.5, columns: 0.4, boxes: 0.3, range: 0.01}");
    course
        .submit("lines", NO_BOXES)
        .submit("no", "sudoku=lambda b:False")
        .submit("yes", "sudoku=lambda b:True");
    course.submit("rows", "sudoku=lambda b:all(len({*r})==9 for r in b)");
    let results = course.grade();
    let totals =
        ["lines", "rows", "no", "yes"].map(|id| student(&results, id)["total"].to_string());
    assert_eq!(totals, ["0.91", "0.5", "0", "0"]);
}

#[test]
fn the_rubric_can_relax_values_and_returns() {
    let course = Course::new("values: digits\nreturns: truthy");
    course.submit(
        "a",
        RIGHT
            .replace("set(u) == set(range(1, 10))", "len(set(u)) == 9")
            .replace("return", "return 1 *"),
    );
    assert_eq!(answer(&course.grade(), "a")["status"], "correct");
}

#[test]
fn the_teachers_boards_judge_everybody() {
    let course = Course::new("");
    let row = |r: usize| (0..9).map(|c| (r * c + 50).to_string()).collect::<Vec<_>>().join(",");
    course.submit("a", right_after("if b[0][0] == b[0][8] == 50 and b[8][8] == 114: return True"));
    assert_eq!(answer(&course.grade(), "a")["status"], "correct");
    course.write("cases/odd.csv", (0..9).map(row).collect::<Vec<_>>().join("\r\n"));
    assert_eq!(answer(&course.grade(), "a")["status"], "wrong");
    course.write("cases/odd.csv", "Title\n1,2,3");
    assert_has(course.run(&["grade"]).expect(2).err, "odd.csv:2: found 3 cells");
}

#[test]
fn a_setup_that_fails_a_known_good_answer_gives_no_zero() {
    let course = Course::new("");
    course
        .write("rubric.yaml", course.read("rubric.yaml") + "modules: [utils.py]\n")
        .write("utils.py", "1 / 0");
    course.submit("a", RIGHT).run(&["grade"]).expect(3);
    let results = course.results();
    assert!(student(&results, "a")["total"].is_null() && answer(&results, "a")["points"].is_null());
    assert_has(&answer(&results, "a")["reason"], "known-good answer");
}

#[test]
fn the_rubric_supplies_modules_and_restricts_imports() {
    let course = Course::new("imports: [math]");
    course.write("rubric.yaml", course.read("rubric.yaml") + "modules: [utils.py]\n");
    course.write("utils.py", format!("import json\n{}", RIGHT.replace("sudoku", "given")));
    course
        .submit("allowed", "import math, utils\nsudoku = lambda b: math.pi > 3 and utils.given(b)");
    course.submit("forbidden", right_after("import example_absent_package"));
    course.submit("sly", right_after("__import__('json')"));
    let results = course.grade();
    assert_eq!(answer(&results, "allowed")["status"], "correct");
    for id in ["forbidden", "sly"] {
        assert_has(&answer(&results, id)["reason"], "that the rubric does not allow");
    }
}

#[test]
fn a_rerun_reuses_verdicts_but_not_points_or_damaged_entries() {
    let course = Course::new("");
    // It prints something new whenever it really runs.
    course.submit("a", "def sudoku(b):\n  import os;print(os.urandom(8).hex())").submit("b", RIGHT);
    let printed = || answer(&course.grade(), "a")["output"].clone();
    let first = printed();
    course.write("rubric.yaml", course.read("rubric.yaml").replace("points: 2", "points: 10"));
    assert_eq!(printed(), first);
    assert_eq!(answer(&course.results(), "b")["points"], 10);

    for entry in std::fs::read_dir(course.path("reports/.cache")).unwrap() {
        let path = entry.unwrap().path();
        std::fs::write(
            &path,
            std::fs::read_to_string(&path).unwrap().replace("\"wrong\"", "\"correct\""),
        )
        .unwrap();
    }
    let second = printed();
    assert_ne!(second, first);
    course.set("limits: {cpu_seconds: 9}");
    assert_ne!(printed(), second);
}
