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

#[test]
fn text_and_csv_hold_the_same_boards_and_answers_as_json() {
    let course = Course::new("size: 4");
    let listed = course.run(&["cases"]).expect(0).json();
    let cases = listed["cases"].as_array().unwrap();
    let (mut text, mut rows) = (format!("{}\n", cases.len()), String::new());
    for case in cases {
        let wins = u8::from(case["expected"] == true);
        let cells = case["args"].to_string().replace(['[', ']'], "");
        text += &format!("{wins} {}\n", cells.replace(',', " "));
        rows += &format!("{wins},{},{cells}\n", case["family"].as_str().unwrap());
    }
    assert_eq!(course.run(&["cases", "--format", "text"]).expect(0).out, text);
    course.run(&["cases", "--out", "boards.CSV"]).expect(0);
    let written = course.read("boards.CSV");
    let (headings, rest) = written.split_once('\n').unwrap();
    assert!(headings.starts_with("winning,family,r1c1,r1c2,") && headings.ends_with(",r4c4"));
    assert_eq!(rest, rows);
}

#[test]
fn text_and_csv_are_not_taken_for_files_of_boards() {
    for settings in ["", "size: 4", "size: 6\nvariant: killer"] {
        let course = Course::new(settings);
        for format in ["text", "csv"] {
            course.run(&["cases", "--format", format, "--out", "boards"]).expect(0);
            assert_has(course.run(&["validate", "boards"]).expect(2).err, "is not read back");
        }
    }
}

#[test]
fn java_and_c_files_state_their_rules() {
    let course = Course::new("size: 6\nvariant: diagonal");
    for format in ["junit", "c"] {
        let file = course.run(&["cases", "--format", format]).expect(0).out;
        assert_has(&file, "2 rows high and 3 columns wide");
        assert_has(&file, "Neither long diagonal");
    }
}

#[test]
fn a_txt_file_gets_json_as_it_always_has_and_a_word_about_the_text_format() {
    let course = Course::new("size: 4");
    assert_has(course.run(&["cases", "--out", "boards.txt"]).expect(0).err, "--format text");
    assert!(course.read("boards.txt").starts_with('{'));
}

#[test]
fn the_junit_class_takes_the_files_name_if_java_allows_it() {
    let course = Course::new("size: 4");
    for (file, class) in [("Lab3Test.java", "Lab3Test"), ("my Test.java", "SudokuTest")] {
        course.run(&["cases", "--out", file]).expect(0);
        assert_has(course.read(file), &format!("\nclass {class} {{"));
    }
}

#[test]
fn only_a_checkers_boards_are_written_for_other_languages() {
    let course = Course::doubling("");
    for format in ["text", "csv", "junit", "c"] {
        assert_has(course.run(&["cases", "--format", format]).expect(2).err, "`checker` question");
    }
}
