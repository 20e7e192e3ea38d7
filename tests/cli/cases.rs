//! `ninehole cases`

use std::collections::HashSet;

use crate::course::{Course, Run, assert_has, python};

fn boards(course: &Course, more: &[&str]) -> HashSet<String> {
    let listed = course.run(&[&["cases"], more].concat()).expect(0).json();
    listed["cases"].as_array().unwrap().iter().map(|case| case["args"].to_string()).collect()
}

#[test]
fn a_seed_means_the_same_everywhere() {
    let listed = Course::new("").run(&["cases", "--seed", "1"]).expect(0).out;
    insta::assert_snapshot!(listed.lines().take(4).collect::<Vec<_>>().join("\n"));
}

#[test]
fn the_python_module_holds_the_suite() {
    let course = Course::new("");
    course.run(&["cases", "--format", "python", "--out", "boards.py"]).expect(0);
    let mut count = python();
    count
        .args(["-c", "from boards import *; print(len(WINNING + LOSING))"])
        .current_dir(course.path(""));
    let suite = course.run(&["cases"]).expect(0).json();
    assert_eq!(Run::of(count).expect(0).json(), suite["cases"].as_array().unwrap().len());
}

#[test]
fn practice_boards_owe_nothing_to_the_secret_seed() {
    let course = Course::new("");
    let (secret, practice) = (boards(&course, &[]), boards(&course, &["--practice"]));
    // Only boards without any chance in them, such as all fives, are in both.
    assert!(secret.intersection(&practice).count() * 50 < practice.len());
    course.write("rubric.yaml", course.read("rubric.yaml").replace("seed: 7", "seed: 8"));
    assert_eq!(practice, boards(&course, &["--practice"]));
}

#[test]
fn twenty_chosen_boards_catch_most_mistakes() {
    let course = Course::new("");
    course.run(&["cases", "--count", "20", "--out", "handout.json"]).expect(0);
    let audit = course.run(&["audit", "handout.json", "--json"]).expect(1).json();
    assert_eq!(audit["cases"], 20);
    assert!(
        audit["caught"].as_u64().unwrap() * 4 > audit["wrong"].as_u64().unwrap() * 3,
        "{audit}"
    );
}

#[test]
fn a_folder_of_cases_goes_to_its_question_in_any_letter_case_or_is_named() {
    let course = Course::doubling("");
    let second = "- {id: q2, problem: custom, function: f, reference: ref.py, points: 2}\n";
    course.write("rubric.yaml", course.read("rubric.yaml") + second);
    course.write("cases/Q2/edge.txt", "12345").write("cases/q3/edge.txt", "7");
    let [first, second] = ["q", "q2"].map(|id| course.run(&["cases", "--question", id]).expect(0));
    assert_eq!([first.out.contains("12345"), second.out.contains("12345")], [false, true]);
    assert_has(first.err, "q3 is named after no question");
}
