//! Mistakes in `rubric.yaml`.

use crate::course::{Course, RIGHT, utf16};

const GOOD: &str = "\
title: Exam
seed: 1
questions:
  - id: a
    problem: checker
    points: 2
    bonus:
      - { under: 200, points: 1 }
  - id: b
    problem: checker
    points: 3
";

#[test]
fn a_mistake_names_its_line_and_cause_and_grades_nothing() {
    let course = Course::empty();
    course.submit("a", RIGHT);
    let mistakes = [
        ("points: 3", "pionts: 3"),
        ("title", "colour"),
        ("points: 3", "points: three"),
        ("points: 3", "points: -1"),
        ("points: 3", "points: 0.125"),
        ("points: 3", "points: 3\n    points: 4"),
        ("    points: 3\n", ""),
        ("id: b", "id: a"),
        ("under: 200", "under: 1.5"),
        ("under: 200", "under: 0"),
        ("checker", "chekcer"),
        ("points: 3", "points: 3\n    length: { count: anser }"),
        ("points: 3", "points: 3\n    length: file"),
        ("points: 3", "points: 3\n    limits:\n      cpu_seconds: 0"),
        ("points: 3", "points: 3\n    function: sudoku(b)"),
        ("points: 3", "points: 3\n    function: class"),
        ("points: 3", "points: 3\n    partial: { rows: 4 }"),
        ("    points: 3", "\tpoints: 3"),
        ("Exam", "Exam: part 1"),
        ("seed: 1", "seed: 1\nformat: 2"),
        ("seed: 1", "seed: 1\nmodules: [utils.py]"),
        ("seed: 1\n", ""),
        (GOOD, ""),
    ];
    let message = |(old, new)| {
        course.write("rubric.yaml", GOOD.replacen(old, new, 1)).run(&["grade"]).expect(2).err
    };
    insta::assert_snapshot!(mistakes.map(message).concat());
    assert!(!course.path("reports").exists());
}

#[test]
fn a_rubric_saved_on_windows_means_the_same() {
    let course = Course::empty();
    let clean = course.submit("a", RIGHT).write("rubric.yaml", GOOD).grade();
    course.write("rubric.yaml", utf16(&GOOD.replace('\n', " \r\n")));
    assert_eq!(course.grade(), clean);
}

#[test]
fn every_mistake_is_reported_at_once_with_its_own_line() {
    let rubric = "\
titel: Exam
seed: 1
questions:
  - id: a
    problem: chekcer
    pionts: 2
  - id: b
    problem: program
    points: -1
    forbid:
      - loops
      - sorted
      - if
    match: exactly
    bonus:
      - {points: 1}
      - {under: 0, points: 1}
  - id: b
    problem: tests
    points: 1
    tests: absent.py
  - problem: custom
    points: 1
";
    let course = Course::empty();
    let err = course.write("rubric.yaml", rubric).run(&["grade"]).expect(2).err;
    let lines = err.split("rubric.yaml:").skip(1).map(|rest| rest.split(':').next().unwrap());
    assert_eq!(Vec::from_iter(lines).join(" "), "1 5 6 9 11 13 14 16 17 18 21 22 22", "{err}");
}
