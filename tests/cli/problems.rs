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

fn asking(questions: &[&str]) -> Course {
    let question = |(settings, at)| format!("id: q{at}, points: 4, problem: {settings}");
    let questions = Vec::from_iter(questions.iter().zip(1..).map(question));
    Course::asking(&Vec::from_iter(questions.iter().map(String::as_str)))
}

fn starter(path: &str) -> String {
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
fn tiers_earn_points_alone() {
    let course = asking(&["solver, partial: {easy: 1, very-hard: 2}"]);
    let right = starter("solver/submissions/example-right.py");
    let clue = "\nfirst = solve\ndef solve(b):\n    return first(b) if all(map(all, b)) else first([[0] * 9 for _ in b])\n";
    course
        .submit("right", &right)
        .submit("singles", SINGLES)
        .submit("ignores", format!("{right}{clue}"));
    let results = course.grade();
    let marks = |id| ["status", "points", "bonus"].map(|field| answer(&results, id)[field].clone());
    assert_eq!(marks("singles"), [json!("wrong"), json!(1), json!(0)]);
    assert_eq!(marks("ignores"), [json!("wrong"), json!(0), json!(0)]);
    assert_has(&answer(&results, "ignores")["reason"], "changes the clue at row");
    assert_eq!(marks("right"), [json!("correct"), json!(4), json!(0)]);
}

/// The answers take about 1 and 45 times the baseline's time, the start of a process included. The
/// threshold is so far from both that no load on the machine moves either across it.
#[test]
fn only_the_faster_answer_earns_the_bonus_for_speed() {
    let course = asking(&["solver, size: 4, speed: [{within: 6, points: 1}]"]);
    let repeats = "
def solve(b):
    for _ in range(60):
        once([row[:] for row in b])
    return once(b)
";
    let slow = BACKTRACKER.replace("solve", "once") + repeats;
    course.submit("plain", BACKTRACKER).submit("slow", slow);
    let results = course.grade();
    for (id, bonus) in [("plain", 1), ("slow", 0)] {
        let answer = answer(&results, id);
        let marks = ["status", "points", "bonus"].map(|field| answer[field].clone());
        assert_eq!(marks, [json!("correct"), json!(4), json!(bonus)], "{answer}");
        assert_eq!(answer["speed"].as_f64().unwrap() <= 6.0, bonus == 1, "{answer}");
    }
}

const BACKTRACKER: &str = "
def solve(b):
    boxes = [b[r][c:c + 2] + b[r + 1][c:c + 2] for r in (0, 2) for c in (0, 2)]
    if any(unit.count(n) > 1 for unit in [*b, *zip(*b), *boxes] for n in unit if n):
        return None
    for row in b:
        if 0 in row:
            c = row.index(0)
            for row[c] in range(1, 5):
                if solve(b):
                    return b
            row[c] = 0
            return None
    return b
";

const SINGLES: &str = "
def solve(b):
    for _ in range(81):
        for r, c in ((r, c) for r in range(9) for c in range(9) if not b[r][c]):
            box = [n for row in b[r // 3 * 3:][:3] for n in row[c // 3 * 3:][:3]]
            left = set(range(1, 10)) - {*b[r], *box, *(row[c] for row in b)}
            b[r][c] = left.pop() if len(left) == 1 else 0
    return b
";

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
fn a_solver_that_trusts_its_clues_is_flagged_and_one_that_only_prints_is_told_so() {
    let course = asking(&["solver"]);
    let right = starter("solver/submissions/example-right.py");
    let prints = "\nfirst = solve\ndef solve(b):\n    for row in first([r[:] for r in b]) or []: print(*row)\n";
    course.submit("right", &right).submit("prints", format!("{right}{prints}"));
    let results = course.submit("trusts", right.replace("clues_agree and ", "")).grade();
    assert_eq!(answer(&results, "right")["flags"], json!([]));
    assert_eq!(answer(&results, "trusts")["status"], "correct");
    assert_has(&answer(&results, "trusts")["flags"], "does not check its clues");
    assert_has(&answer(&results, "prints")["reason"], "though it prints the right result");
}

#[test]
fn cells_from_0_to_9_ask_for_blanks_to_be_rejected_and_no_more() {
    let course = asking(&["checker, values: digits-or-blank"]);
    let with = |test| RIGHT.replace("set(u) == set(range(1, 10))", test);
    course.submit("right", with("len(set(u) - {0}) == 9")).submit("lax", with("len(set(u)) == 9"));
    let results = course.grade();
    assert_eq!(["right", "lax"].map(|id| &answer(&results, id)["status"]), ["correct", "wrong"]);
}

#[test]
fn a_solver_that_counts_on_cages_everywhere_is_flagged_or_else_passes_with_omit() {
    let solver = "\
def solve(b, cages):
    cage_of = {cell: (total, cells) for total, cells in cages for cell in cells}
    def fits(r, c):
        total, cells = cage_of[r, c]
        cage = [b[y][x] for y, x in cells]
        box = [b[r // 2 * 2 + y][c // 2 * 2 + x] for y in (0, 1) for x in (0, 1)]
        units = b[r], [row[c] for row in b], box, cage
        return all(it.count(b[r][c]) == 1 for it in units) and (0 in cage or sum(cage) == total)
    for r, c in [(r, c) for r in range(4) for c in range(4) if not b[r][c]][:1]:
        for b[r][c] in (1, 2, 3, 4):
            if fits(r, c) and solve(b, cages):
                return b
        b[r][c] = 0
        return None
    return b
";
    let graded = |keys: &str| {
        let course = asking(&[&format!("solver, variant: killer, size: 4{keys}")]);
        answer(&course.submit("a", solver).grade(), "a").clone()
    };
    let strict = graded("");
    assert_eq!(strict["status"], "error");
    assert_has(&strict["flags"], "`omit` can leave out");
    assert_eq!(graded(", omit: [ambiguous]")["status"], "correct");
}
