//! `ninehole handout`, and `check --watch`

use crate::course::{Course, NO_BOXES, RIGHT, Running, assert_has};

#[test]
fn a_handout_has_no_secret_and_checks_answers_by_itself() {
    let course = Course::empty();
    course.run(&["init", "--problem", "custom"]).expect(0);
    let rubric = course.read("rubric.yaml");
    let seed = rubric.split("seed: ").nth(1).unwrap().split(' ').next().unwrap();
    course
        .write("reference.py", course.read("reference.py") + "PRIVATE = 1\n")
        .write("cases/own.txt", "1234\n");
    let listed = course.run(&["handout"]).expect(0).out;
    assert_eq!(listed, "handout/rubric.yaml\nhandout/references/q1.py\nhandout/starter.ipynb\n");
    let all: String = listed.lines().map(|file| course.read(file)).collect();
    assert!(
        !all.contains(seed)
            && !all.contains("seed")
            && !all.contains("PRIVATE")
            && !all.contains("(1234,)")
    );
    assert_has(&all, "%%golf q1");

    let check = |file| course.run(&["check", "--rubric=handout/rubric.yaml", file]);
    assert_has(check("submissions/example-right.py").expect(0).out, "passes all 20 cases");
    assert_has(check("handout/starter.ipynb").expect(1).out, "NotImplementedError");
    assert_has(course.run(&["handout"]).expect(2).err, "is not empty");
}

#[test]
fn watch_checks_again_after_each_save() {
    let course = Course::new("");
    let (_running, lines) =
        Running::start(course.write("a.py", NO_BOXES).command(&["check", "a.py", "--watch"]));
    let mut verdicts = lines.filter(|line| line.starts_with("q17: "));
    assert_has(verdicts.next().unwrap(), "wrong");
    course.write("a.py", RIGHT);
    assert_has(verdicts.next().unwrap(), "correct");
}

#[test]
fn our_own_magics_cost_nothing_where_the_whole_file_counts() {
    let cell = |source: &str| serde_json::json!({"cell_type": "code", "source": source});
    let cells = [cell("%load_ext ninehole"), cell(&format!("%%golf q17\n{RIGHT}"))];
    let course = Course::new("length: {count: file}");
    course.write("a.ipynb", serde_json::json!({"nbformat": 4, "cells": cells}).to_string());
    assert_eq!(
        course.run(&["check", "a.ipynb", "--json"]).expect(0).json()["length"],
        RIGHT.len() - 1
    );
}
