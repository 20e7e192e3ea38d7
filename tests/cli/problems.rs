//! Every problem, from `init` to its catalogue.

use serde_json::json;

use crate::course::{Course, RIGHT, answer, assert_has, student};

/// Lists every problem that `init` offers, and that runs code.
fn problems() -> Vec<String> {
    let help = Course::empty().run(&["init", "--help"]).expect(0).out;
    let own = help.lines().take_while(|line| !line.contains("--holes"));
    let listed = own.filter_map(|line| line.trim().strip_prefix("- ")?.split_once(':'));
    let names =
        Vec::from_iter(listed.map(|(name, _)| name.to_owned()).filter(|name| name != "manual"));
    assert!(names.len() >= 9, "{help}");
    names
}

/// Makes the problem's starter course, with a fixed seed.
fn new_course(problem: &str) -> Course {
    let course = Course::empty();
    course.run(&["init", "--problem", problem]).expect(0);
    let rubric = course.read("rubric.yaml");
    let seed = rubric.lines().find(|line| line.starts_with("seed")).unwrap();
    course.write("rubric.yaml", rubric.replace(seed, "seed: 7"));
    course
}

pub fn asking(questions: &[&str]) -> Course {
    let question = |(settings, at)| format!("id: q{at}, points: 4, problem: {settings}");
    let questions = Vec::from_iter(questions.iter().zip(1..).map(question));
    Course::asking(&Vec::from_iter(questions.iter().map(String::as_str)))
}

pub fn starter(path: &str) -> String {
    let (problem, file) = path.split_once('/').unwrap();
    new_course(problem).read(file)
}

#[test]
fn every_new_course_grades_at_once() {
    let mut reasons = String::new();
    for problem in problems() {
        let course = new_course(&problem);
        course.submit("starter", course.read("starter.py"));
        assert!(course.read("question.md").len() > 100);
        let results = course.grade();
        let statuses =
            ["example-right", "example-wrong", "starter"].map(|id| &answer(&results, id)["status"]);
        assert_eq!(statuses, ["correct", "wrong", "error"], "{problem}");
        reasons += &format!("{problem}: {}\n", answer(&results, "example-wrong")["reason"]);
    }
    insta::assert_snapshot!(reasons);
}

#[test]
fn every_suite_catches_its_catalogue_and_fails_no_right_answer() {
    // The classic checker's catalogue is the largest, and `audit.rs` tries it.
    let starters = problems().into_iter().skip(1).map(|name| (new_course(&name), name));
    let others = [
        "solver, board: string, variant: diagonal",
        "solver, variant: killer, size: 6",
        "solver, variant: killer",
        "solver, variant: killer, size: 4, omit: [unsolvable]",
        "solver, variant: diagonal, size: 6, omit: [unsolvable, ambiguous]",
        "solver, size: 4",
        "solver, size: 4, variant: diagonal",
        "solver, size: 16",
        "generator, unique: true",
        "naked-twins",
        "checker, variant: diagonal",
        "checker, variant: killer, size: 6",
        "checker, size: 4",
        "checker, blanks: allowed",
        "checker, size: 6, variant: diagonal, blanks: allowed, values: integers",
        "checker, size: 4, values: digits-or-blank",
    ];
    let mut surprises = Vec::new();
    for (course, settings) in starters.chain(others.map(|keys| (asking(&[keys]), keys.into()))) {
        let audit = course.run(&["audit", "--json"]);
        // A problem that is not about Sudoku may know only its reference, and an empty answer.
        let (right, wrong) = if course.path("reference.py").exists() { (1, 1) } else { (3, 6) };
        let has = |count: &str, least| audit.json()[count].as_u64() >= Some(least);
        if audit.code != Some(0) || !has("right", right) || !has("wrong", wrong) {
            surprises.push(format!("{settings}: {}{}", audit.out, audit.err));
        }
    }
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
}

#[test]
fn four_problems_in_a_notebook_go_to_one_gradebook_and_fail_apart() {
    let custom = "custom, function: roman, reference: reference.py";
    let course = asking(&["checker", "cages, limits: {cpu_seconds: 1}", "generator", custom]);
    course.write("reference.py", starter("custom/reference.py"));
    course.write("cases/boards.txt", starter("checker/cases/example.txt"));
    let [cages, generator, roman] = ["cages", "generator", "custom"]
        .map(|name| starter(&format!("{name}/submissions/example-right.py")));
    for (id, cells) in [
        ("all", [RIGHT, &cages, &generator, &roman]),
        (
            "loops",
            [RIGHT, "def cages(n, total):\n    while True: pass\ncages(2, 3)", &generator, &roman],
        ),
        (
            "broken",
            ["def sudoku(b) return", &cages, "import os\ndef generate(holes): os._exit(0)", &roman],
        ),
    ] {
        let cells = cells.map(|source| json!({"cell_type": "code", "source": source}));
        course.write(
            &format!("submissions/{id}.ipynb"),
            json!({"nbformat": 4, "cells": cells}).to_string(),
        );
    }
    let results = course.grade();
    assert_eq!(["all", "loops", "broken"].map(|id| &student(&results, id)["total"]), [16, 12, 8]);
    assert_has(course.run(&["export", "brightspace"]).expect(0).out, "loops,12");
}

#[test]
fn a_setting_of_another_problem_is_a_mistake() {
    for (settings, cause) in [
        ("checker, unique: true", "`unique` is for `problem: generator`"),
        ("reduce, size: 4", "sizes for this reduce question are 9"),
        ("generator, variant: killer", "cannot be killer"),
        ("solver, partial: {rows: 1}", "no part `rows`"),
        ("custom, function: f", "needs `reference: FILE.py`"),
    ] {
        assert_has(asking(&[settings]).run(&["cases"]).expect(2).err, cause);
    }
}

#[test]
fn any_order_of_work_passes_and_a_cap_on_rounds_does_not() {
    let course = asking(&["eliminate, variant: diagonal", "reduce, variant: diagonal"]);
    course.write("rubric.yaml", course.read("rubric.yaml") + "modules: [utils.py]\n");
    course.write("utils.py", starter("reduce/utils.py"));
    course
        .submit("right", IN_PLACE.replace("CAP", "99"))
        .submit("capped", IN_PLACE.replace("CAP", "25"));
    let results = course.grade();
    assert_eq!(["right", "capped"].map(|id| &student(&results, id)["total"]), [8, 4]);
    assert_eq!(answer(&results, "right")["flags"], json!([]));
}

const IN_PLACE: &str = "
from utils import *
def eliminate(v):
    for cell in boxes:
        for peer in sorted(peers[cell]):
            if len(v[peer]) == 1:
                v[cell] = v[cell].replace(v[peer], '')
    return v
def reduce_puzzle(v):
    before = None
    for _ in range(CAP):
        if v == before:
            break
        before = dict(v)
        if '' in eliminate(v).values():
            return False
        for unit, digit in ((unit, digit) for unit in unitlist for digit in '123456789'):
            places = [cell for cell in unit if digit in v[cell]]
            if len(places) == 1:
                v[places[0]] = digit
    return v
";

#[test]
fn cells_from_0_to_9_ask_for_blanks_to_be_rejected_and_no_more() {
    let course = asking(&["checker, values: digits-or-blank"]);
    let with = |test| RIGHT.replace("set(u) == set(range(1, 10))", test);
    course.submit("right", with("len(set(u) - {0}) == 9")).submit("lax", with("len(set(u)) == 9"));
    let results = course.grade();
    assert_eq!(["right", "lax"].map(|id| &answer(&results, id)["status"]), ["correct", "wrong"]);
}
