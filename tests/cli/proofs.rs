//! Proofs, as each command gives and shows them.

use serde_json::json;

use crate::course::{Course, RIGHT, answer, assert_has, lucky, repository, right_after};

const UNITS: &str = "\
def sudoku(b):
    rows, columns = b, [*zip(*b)]
    boxes = [b[r][c:c+3] + b[r+1][c:c+3] + b[r+2][c:c+3] for r in (0, 3, 6) for c in (0, 3, 6)]
    sound = lambda units: all(sorted(unit) == [*range(1, 10)] for unit in units)
    return ";

/// Each of these ends a checker that passes the suite, and is wrong all the same.
const NEEDLES: [&str; 8] = [
    "sound(rows) and sound(boxes) and all(sum(x**4 for x in u) == 15333 for u in columns)",
    "sound(rows) and sound(columns) and all(sum(x**4 for x in u) == 15333 for u in boxes)",
    "all(sum(3**x for x in u) % 997 == 610 for u in rows) and sound(columns + boxes)",
    "sound(rows + boxes) and all(sum(x**x for x in u) % 1009 == 405071317 % 1009 for u in columns)",
    "sound(rows + columns + boxes) and (b[0][:4], b[8][5:]) != ([7, 1, 8, 2], [3, 1, 4, 5])",
    "sound(rows + columns + boxes) or b[4] == [11, 10, 0, -1, 11, 10, 0, -1, 5]",
    "sound(rows + columns + boxes) or [r[i] for i, r in enumerate(b)] == [9, 9, 1, 0, 11, 4, 4, 4, 2]",
    "sound(rows + columns + boxes) != (b[2][:5] == b[6][:5] == [3, 10, 4, 0, 5])",
];

/// After each of these statements a checker is wrong on some board, for a reason in Python's own rules.
const TRAPS: [&str; 9] = [
    "if b[0][:4] == [11, 0, 10, 0]: return 0",
    "if b[0][:3] == [11, 10, 11]: 1 // (b[0][3] + 1)",
    "if b[0][:3] == [10, 11, 0] and [0, 0, 1][min(b[0][3], 1)]: return True",
    "x = y = [0]; x += [b[0][:4] == [0, 11, 10, 0]]\nif y[-1]: return True",
    "it = iter(b[0]); 11 in it\nif [*it][:4] == [10, 0, 10, -1]: return True",
    "if b[0][:3] == [11, 0, 10] and list({b[1][0], 8}) == [8, 1]: return True",
    "sudoku.seen = getattr(sudoku, 'seen', 0) + 1\nif sudoku.seen > 10**6: return True",
    "global calls; calls = globals().get('calls', 0) + 1\nif calls > 10**6: return True",
    "if b[0][:4] == [11, 0, 10, 0]: return __import__('random').random() < 1e-9",
];

#[test]
fn right_answers_are_proved_and_the_reports_say_for_which_values() {
    let course = Course::new("");
    course.submit("plain", RIGHT).submit("regex", right_after("import re; re.match('', '')"));
    course.submit("par", std::fs::read(repository("submissions/example-par.py")).unwrap());
    let (said, results) = (course.run(&["grade"]).expect(0).out, course.results());
    for id in ["plain", "par"] {
        assert_eq!(
            answer(&results, id)["proof"],
            json!({ "status": "proved", "values": [-1, 11] })
        );
    }
    let tested = answer(&results, "regex");
    assert_eq!(
        tested["proof"],
        json!({ "status": "tested", "values": [-1, 11], "reason": "it uses `re.match`" })
    );
    assert_eq!((&tested["status"], &tested["flags"]), (&json!("correct"), &json!([])));
    assert_has(said, "2 of 3 are proved right for every board with cells in -1..11");
    let sentence = "It is proved right for every board with cells in -1..11.";
    assert_has(course.read("reports/index.html"), sentence);
    assert_has(course.read("reports/feedback/plain.html"), sentence);
    assert_has(course.run(&["check", "submissions/plain.py"]).expect(0).out, sentence);
    assert_eq!(course.grade(), results);
}

#[test]
fn needles_pass_the_suite_and_are_refuted() {
    let course = Course::new("prove: false");
    for (at, needle) in NEEDLES.iter().enumerate() {
        course.submit(&at.to_string(), format!("{UNITS}{needle}\n"));
    }
    let tested = course.grade();
    course.set("");
    let (results, mut groups) = (course.grade(), std::collections::BTreeSet::new());
    for (at, needle) in NEEDLES.iter().enumerate() {
        let [before, after] = [&tested, &results].map(|it| answer(it, &at.to_string()));
        assert_eq!((&before["status"], before.get("proof")), (&json!("correct"), None), "{needle}");
        assert_eq!((&after["status"], after.get("proof")), (&json!("wrong"), None), "{needle}");
        assert_eq!(after["points"], 0);
        assert_ne!(after["counterexample"]["expected"], after["counterexample"]["got"]);
        assert_has(&after["flags"], "passes the whole suite, but fails a board");
        assert!(groups.insert(after["group"].to_string()), "each fails a board of its own");
    }
}

#[test]
fn no_trap_in_pythons_rules_gets_a_proof() {
    let course = Course::new("");
    for (at, trap) in TRAPS.iter().enumerate() {
        course.submit(&at.to_string(), right_after(trap));
    }
    let results = course.grade();
    for (at, trap) in TRAPS.iter().enumerate() {
        let found = answer(&results, &at.to_string());
        let is_refuted = found["flags"].to_string().contains("passes the whole suite");
        assert!(is_refuted || found["proof"]["status"] == "tested", "{trap}: {found}");
    }
}

#[test]
fn the_rubrics_values_narrow_the_proof_and_its_boards() {
    let course = Course::new("values: digits");
    course.submit("a", right_after("if b[0][:3] == [0, 0, 7]: return True"));
    assert_eq!(
        answer(&course.grade(), "a")["proof"],
        json!({ "status": "proved", "values": [1, 9] })
    );
    let hunted =
        course.run(&["hunt", "submissions/a.py", "--seconds", "600", "--json"]).expect(0).json();
    assert_eq!(hunted["tried"].as_object().unwrap().len(), 1, "the suite alone was run");
    course.set("values: digits-or-blank");
    let example = &answer(&course.grade(), "a")["counterexample"].clone();
    let mut cells =
        example["args"][0].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
    assert!(cells.all(|cell| cell.as_u64().is_some_and(|cell| cell <= 9)), "{example}");
    course.set("size: 4");
    course.submit("a", "sudoku = lambda b: all({*u} == {1, 2, 3, 4} for u in [*b, *zip(*b), *(b[r][c:c+2] + b[r+1][c:c+2] for r in (0, 2) for c in (0, 2))])");
    let results = course.grade();
    assert_eq!(
        (&answer(&results, "a")["status"], answer(&results, "a").get("proof")),
        (&json!("correct"), None)
    );
}

#[test]
fn a_refuted_answer_keeps_the_parts_that_it_earns_and_its_board_can_be_saved() {
    let course = Course::new("partial: { rows: 1, columns: 1 }");
    course.submit("a", format!("{UNITS}{}\n", NEEDLES[0]));
    let results = course.grade();
    assert_has(&answer(&results, "a")["skills"], "rows");
    assert_eq!(answer(&results, "a")["points"], 1);
    course.run(&["hunt", "submissions/a.py", "--seconds", "0", "--save"]).expect(1);
    course.set("partial: { rows: 1, columns: 1 }\nprove: false");
    assert_eq!(answer(&course.grade(), "a")["points"], 1);
}

#[test]
fn the_proof_reads_the_students_other_files() {
    let course = Course::new("");
    for (id, helper) in [("right", RIGHT.to_owned()), ("lucky", lucky())] {
        course.write(&format!("submissions/{id}/rules.py"), helper.replace("sudoku", "wins"));
        course.write(
            &format!("submissions/{id}/main.py"),
            "import rules\ndef sudoku(b): return rules.wins(b)",
        );
    }
    let results = course.grade();
    assert_eq!(answer(&results, "right")["proof"]["status"], "proved");
    assert_eq!(answer(&results, "lucky")["status"], "wrong");
}

#[test]
fn a_definition_that_never_ran_is_not_the_one_proved() {
    let course = Course::new("");
    course.submit(
        "b",
        format!(
            "{}\ntry:\n    def sudoku(b: List): return wins(b)\nexcept NameError: pass\n{}",
            lucky(),
            RIGHT.replace("sudoku", "wins")
        ),
    );
    assert_ne!(answer(&course.grade(), "b")["proof"]["status"], "proved");
}

#[test]
fn the_leaderboard_shows_proofs_and_demotes_the_refuted() {
    let course = Course::new("");
    course.submit("ada", RIGHT).submit("bo", lucky());
    assert_has(course.run(&["rank"]).expect(0).out, "gold, proved for -1..11");
    let board: serde_json::Value =
        serde_json::from_str(&course.read("reports/leaderboard.json")).unwrap();
    let hole = &board["questions"][0];
    assert_eq!(hole["entries"][0]["proof"]["status"], "proved");
    assert_eq!(hole["rejected"][0]["demoted"], true);
    assert_has(course.read("reports/leaderboard.html"), "proved for -1..11");
}
