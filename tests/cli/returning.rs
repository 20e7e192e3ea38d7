//! `export feedback`, and the comments in gradebooks.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::course::{Course, assert_has, notebook};

const RIGHT: &str = "def f(n): return 2 * n\n";

/// Grades the files, with a comment that names each of the `ids`.
fn graded(files: &[&str], ids: &[&str]) -> Course {
    let course = Course::doubling("");
    for name in files {
        let content = if name.ends_with("ipynb") { notebook(&[RIGHT]) } else { RIGHT.into() };
        course.write(&format!("submissions/{name}"), content);
    }
    let rows = String::from_iter(ids.iter().map(|id| format!("{id},,only for <{id}>\n")));
    course.write("overrides.csv", format!("id,points,reason\n{rows}")).grade();
    course
}

/// Gives each file of the zip by its name, and the warnings.
fn export(course: &Course, options: &[&str]) -> (BTreeMap<String, String>, String) {
    let err =
        course.run(&[&["export", "feedback", "--out", "back.zip"], options].concat()).expect(0).err;
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(course.path("back.zip")).unwrap()).unwrap();
    let count = zip.len();
    let read = |at| {
        let file = zip.by_index(at).unwrap();
        (file.name().unwrap().into_owned(), std::io::read_to_string(file).unwrap())
    };
    ((0..count).map(read).collect(), err)
}

#[track_caller]
fn assert_each_has_only_their_own(files: &BTreeMap<String, String>, owners: &[(&str, &str)]) {
    assert_eq!(Vec::from_iter(files.keys()), Vec::from_iter(owners.iter().map(|(name, _)| name)));
    for (name, id) in owners {
        assert_has(files[*name].replace("&#60;", "<"), &format!("only for <{id}"));
        assert_eq!(files[*name].matches("only for").count(), 1);
    }
}

#[test]
fn canvas_gets_a_file_that_opens_under_the_originals_name() {
    let files = [
        "ada_LATE_101_7001_102_7002_linked.py",
        "bo_102_7002_lab.ipynb",
        "bo_102_7005_notes.pdf",
        "cy_103_7003_lab.pdf",
    ];
    let (files, err) = export(&graded(&files, &["101", "102", "103"]), &["--for", "canvas"]);
    assert_each_has_only_their_own(
        &files,
        &[("ada_101_7001_feedback.py", "101"), ("bo_102_7002_feedback.ipynb", "102")],
    );
    assert!(files["ada_101_7001_feedback.py"].lines().all(|line| line.starts_with('#')));
    assert_eq!(
        serde_json::from_str::<Value>(&files["bo_102_7002_feedback.ipynb"]).unwrap()["nbformat"],
        4
    );
    assert_has(err, "left out; try `--for mail`: 103");
}

#[test]
fn brightspace_gets_the_folder_of_the_latest_attempt() {
    let folders = [
        "21-5 - Ada Example - May 18, 2025 930 AM",
        "21-5 - Ada Example - May 19, 2025 930 AM",
        "22-5 - Ada Example - May 18, 2025 931 AM",
    ];
    let course = graded(
        &folders.map(|it| format!("{it}/a.py")).each_ref().map(String::as_str),
        &["21", "22"],
    );
    let names = folders.map(|folder| format!("{folder}/feedback.html"));
    assert_each_has_only_their_own(
        &export(&course, &["--for", "brightspace"]).0,
        &[(&names[1], "21"), (&names[2], "22")],
    );
    let refusal = course.run(&["export", "feedback", "--for", "moodle"]).expect(2).err;
    assert_has(refusal, "no student's work is known to come from a Moodle download");
}

#[test]
fn moodle_gets_participants_and_a_group_only_by_the_worksheet() {
    let course = graded(
        &["Ada_B Example_11_assignsubmission_file/a.py", "Red_12_assignsubmission_file/a.py"],
        &["11", "12"],
    );
    let name = |start| format!("{start}_assignsubmission_file_/feedback.html");
    let (files, err) = export(&course, &["--for", "moodle"]);
    assert_each_has_only_their_own(
        &files,
        &[(&name("Ada B Example_11"), "11"), (&name("Red_12"), "12")],
    );
    assert_has(err, "if this is a group assignment");
    let rows = "Participant 11,Ada B Example,,\nParticipant 12,Bo Example,Blue,\nParticipant 13,Cy Example,Red,\n";
    course.write("sheet.csv", format!("Identifier,Full name,Group,Grade\n{rows}"));
    let (files, _) = export(&course, &["--for", "moodle", "--worksheet", "sheet.csv"]);
    assert_each_has_only_their_own(
        &files,
        &[(&name("Ada B Example_11"), "11"), (&name("Red_13"), "12")],
    );
}

#[test]
fn a_mail_merge_has_only_addresses_that_are_one_students() {
    let course = graded(&["ada.py", "bo.py", "cy.py"], &["ada", "bo", "cy"]);
    course
        .write(
            "roster.csv",
            "id,email\nada,ada@example.edu\nbo,both@example.edu\ncy,BOTH@example.edu\n",
        )
        .grade();
    assert_has(
        course.run(&["export", "feedback", "--for", "mail"]).expect(0).err,
        "`email` is empty: bo and cy",
    );
    let written = course.read("feedback.csv");
    let rows = Vec::from_iter(written.lines());
    assert!(
        rows[1].starts_with(
            "ada,,ada@example.edu,2,2,Total: 2 of 2. q: 2 of 2. Comment: only for <ada>.,/"
        ),
        "{written}"
    );
    assert!(rows[2].starts_with("bo,,,2") && rows[2].ends_with("/reports/feedback/bo.html"));
}

#[test]
fn comments_fill_a_gradebook_and_replace_none_unasked() {
    let course = graded(&["ada.py", "bo.py"], &["ada", "bo"]);
    let comment = "Total: 2 of 2.<br>q: 2 of 2. Comment: only for &#60;ada&#62;.";
    course.write("m.csv", "Identifier,Username,Grade,Feedback comments\nParticipant 1,ada,,\nParticipant 2,bo,,Mine\n");
    let run = course.run(&["export", "moodle", "--into", "m.csv"]).expect(0);
    assert_has(run.out, &format!("ada,2,{comment}\nParticipant 2,bo,2,Mine\n"));
    assert_has(run.err, "had another comment, which was kept");
    assert!(
        !course
            .run(&["export", "moodle", "--into", "m.csv", "--replace-comments"])
            .expect(0)
            .out
            .contains("Mine")
    );
    course.write(
        "b.csv",
        "Username,Exam |1,Grading Notes,Notes Format,Feedback to Learner,Feedback Format\nada\n",
    );
    assert_has(
        course.run(&["export", "blackboard", "--into", "b.csv"]).expect(0).out,
        &format!("ada,2,,,{comment},SMART_TEXT\n"),
    );
}

#[test]
fn a_number_alone_never_gives_an_address() {
    let course = graded(
        &["Ada Example_1_assignsubmission_file/a.py", "Bo Example_2_assignsubmission_file/a.py"],
        &["1"],
    );
    let graded = course
        .write("roster.csv", "ID,Email\n2,ada@example.edu\n1,bo@example.edu\n")
        .run(&["grade"]);
    assert_has(graded.expect(0).err, "Add a column of names");
    assert!(
        !course
            .run(&["export", "feedback", "--for", "mail", "--out", "-"])
            .expect(0)
            .out
            .contains('@')
    );
}
