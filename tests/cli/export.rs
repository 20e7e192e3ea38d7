//! `ninehole export`. The Gradescope autograder is run by `checks/test_gradescope.py`.

use crate::course::{Course, NO_BOXES, RIGHT, assert_has, utf16};

/// Student 1 has 5 points, 2 has none, 3 is ungraded, 4 has 5, and 5 is absent.
fn graded() -> Course {
    let course = Course::new("");
    course
        .submit("1", RIGHT)
        .submit("2", NO_BOXES)
        .submit("3", "from example_absent_package import sudoku")
        .submit("4", RIGHT);
    course.write("roster.csv", "id\n1\n2\n3\n4\n5\n").run(&["grade"]).expect(3);
    course
}

/// `template` has `{5}` and `{0}` where a mark is to be filled in. Gives the warnings.
#[track_caller]
fn assert_fills(
    course: &Course,
    args: &[&str],
    template: &str,
    encode: fn(&str) -> Vec<u8>,
) -> String {
    course.write("in.csv", encode(&template.replace("{5}", "").replace("{0}", "")));
    let run = course
        .run(&[&["export"], args, &["--into", "in.csv", "--out", "out.csv"]].concat())
        .expect(0);
    assert_eq!(
        std::fs::read(course.path("out.csv")).unwrap(),
        encode(&template.replace("{5}", "5").replace("{0}", "0")),
        "{}",
        run.err
    );
    run.err
}

#[test]
fn one_column_is_filled_and_every_other_byte_is_kept() {
    let course = graded();
    let canvas = "Student;ID;Section;Quiz (1);Sudoku (4711)\r\n    Points Possible;;;10,00;2,00\r\n\"Éxample; Ada\";1;A;007;{5}\r\nB;2;A;;{0}\r\nC;3;A;;\r\nD;4;A;;EX\r\nE;5;A;;\r\nF;6;A;;\r\n";
    let moodle = "\u{feff}Identifier,\"Full name\",Grade,\"Maximum Grade\",\"Last modified (grade)\"\n\"Participant 2\",B,{0},5.00,-\n\"Participant 1\",A,{5},5.00,-";
    let brightspace = "OrgDefinedId,Username,Sudoku Points Grade <Numeric MaxPoints:2>,End-of-Line Indicator\n#1,#a,{5},#\n#2,#b,{0},#\n";
    let blackboard = "\"Last Name\"\t\"Username\"\t\"Sudoku [Total Pts: 5 Score] |534283\"\r\n\"A\"\t\"1\"\t\"{5}\"\r\n\"B\"\t\"2\"\t\"{0}\"\r\n";
    let utf8: fn(&str) -> Vec<u8> = |text| text.into();
    insta::assert_snapshot!(
        [
            assert_fills(&course, &["canvas", "--column", "sudoku"], canvas, |text| text
                .chars()
                .map(|c| c as u8)
                .collect()),
            assert_fills(&course, &["moodle"], moodle, utf8),
            assert_fills(&course, &["brightspace"], brightspace, utf8),
            assert_fills(&course, &["blackboard"], blackboard, utf16),
        ]
        .join("\n")
    );
}

#[test]
fn neither_a_student_nor_a_column_is_guessed() {
    let course = graded();
    let twice = "Student,ID,Section,Sudoku\nA,1,x,\nA again,1,y,\nB,2,x,{0}\n";
    assert_has(
        assert_fills(&course, &["canvas"], twice, |text| text.into()),
        "could be more than one person, so not exported: 1",
    );
    for (gradebook, cause) in [
        ("Student,ID,A (1),B (2)\nA,1,,\n", "It has `A (1)` and `B (2)`"),
        ("Student,ID,Midterm (1)\nA,1,88\n", "which column"),
        ("Student,ID,Essay (1)\nA,1,A-\n", "which column"),
        ("Student,ID,A (1)\nZ,99,\n", "has none of the graded students"),
        ("PK\x03\x04", "is a workbook"),
    ] {
        assert_has(
            course
                .write("in.csv", gradebook)
                .run(&["export", "canvas", "--into", "in.csv"])
                .expect(2)
                .err,
            cause,
        );
    }
}

#[test]
fn a_brightspace_user_id_is_never_taken_for_another_number() {
    let course = Course::new("");
    course.write("submissions/21-500 - Ada Example - May 18, 2025 930 AM/exam.py", RIGHT).grade();
    let gradebook = "OrgDefinedId,Last Name,First Name,Exam Points Grade\n#21,Example,Bob,\n#900,Example,Ada,{5}\n";
    assert_has(
        assert_fills(&course, &["brightspace"], gradebook, |text| text.into()),
        "by full name",
    );
}

#[test]
fn without_a_gradebook_the_least_importable_file_is_written() {
    let course = graded();
    let export = |system| course.run(&["export", system]).expect(0).out;
    insta::assert_snapshot!(
        ["canvas", "moodle", "brightspace", "blackboard"].map(export).join("\n")
    );
}

#[test]
fn a_moodle_group_is_found_by_name_and_no_grade_is_above_the_maximum() {
    let course = Course::new("");
    for (who, source) in
        [("Team Red_12", RIGHT), ("Team Blue_13", NO_BOXES), ("Old Name_15", RIGHT)]
    {
        course.write(&format!("submissions/{who}_assignsubmission_file/q.py"), source);
    }
    course.grade();
    let worksheet = "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 11,A,Team Red,{5},5\n\
                     Participant 12,B,Team Blue,{0},5\nParticipant 13,C,Team Red,{5},5\nParticipant 15,D,,,5\n";
    assert_has(assert_fills(&course, &["moodle"], worksheet, |text| text.into()), "15 (Old Name)");
    course.write("in.csv", course.read("in.csv").replace(",5\n", ",2\n"));
    let run = course.run(&["export", "moodle", "--into", "in.csv"]).expect(0);
    assert_has(run.out, "A,Team Red,2,2");
    assert_has(run.err, "lowered to the maximum");
}
