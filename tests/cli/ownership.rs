//! No command replaces or deletes a file that ninehole did not write.

use std::fs;

use crate::course::{Course, RIGHT, assert_has};

#[test]
fn the_teachers_files_in_the_reports_folder_are_kept() {
    let course = Course::new("");
    course.submit("ada", RIGHT).submit("bo", RIGHT);
    let theirs = ["feedback/ada.txt", "feedback/midterm/bo.html", "feedback/cy.html", "notes.csv"];
    for name in theirs {
        course.write(&format!("reports/{name}"), "mine");
    }
    course.grade();
    fs::copy(course.path("reports/feedback/bo.html"), course.path("reports/feedback/kept.html"))
        .unwrap();
    fs::remove_file(course.path("submissions/bo.py")).unwrap();
    course.grade();
    assert!(!course.path("reports/feedback/bo.html").exists());
    assert!(course.path("reports/feedback/kept.html").exists());
    assert_eq!(theirs.map(|name| course.read(&format!("reports/{name}"))), ["mine"; 4]);
}

#[test]
fn a_file_that_has_a_reports_name_stops_the_run() {
    for (command, name) in [
        ("grade", "grades.csv"),
        ("grade", "index.html"),
        ("grade", "feedback/ada.html"),
        ("rank", "leaderboard.csv"),
    ] {
        let (course, path) = (Course::new("size: 4"), format!("mine/{name}"));
        course.submit("ada", "sudoku = bool").write(&path, "mine");
        assert_has(course.run(&[command, "--out", "mine"]).expect(2).err, name);
        assert_eq!(course.read(&path), "mine");
        assert!(!course.path("mine/results.json").exists());
    }
}

#[test]
fn a_report_that_the_teacher_has_edited_is_theirs() {
    let course = Course::new("");
    course.submit("ada", RIGHT).grade();
    let edited = course.read("reports/grades.csv").replace(",5,", ",4,");
    let run = course.write("reports/grades.csv", &edited).run(&["grade"]).expect(2);
    assert_has(run.err, "has been changed since");
    assert_eq!(course.read("reports/grades.csv"), edited);
}

#[test]
fn what_is_being_read_is_not_written_over() {
    let course = Course::new("");
    course.write("submissions/ada/exam.py", RIGHT).grade();
    for args in [
        ["grade", "--out", "submissions"],
        ["grade", "--out", "submissions/ada"],
        ["grade", "--roster", "reports/grades.csv"],
        ["cases", "--out", "reports/results.json"],
    ] {
        course.run(&args).expect(2);
    }
    assert_eq!(fs::read_dir(course.path("submissions/ada")).unwrap().count(), 1);
    course.write("book.csv", "Student,ID,Exam (1)\nAda,ada,\n");
    course.run(&["export", "canvas", "--into", "book.csv", "--out", "book.csv"]).expect(2);
    for _ in 0..2 {
        course.run(&["grade", "--out", "submissions/reports"]).expect(0);
    }
}

#[test]
fn every_out_replaces_its_own_file_and_no_other() {
    let course = Course::new("size: 4");
    course.write("mine.txt", "mine").write("empty.txt", "");
    let commands: [&[&str]; 4] = [
        &["generate", "--out"],
        &["generate", "--holes=9", "--key"],
        &["cases", "--format=json", "--out"],
        &["solve", "1234341221434320", "--size=4", "--out"],
    ];
    for command in commands {
        assert_has(course.run(&[command, &["mine.txt"]].concat()).expect(2).err, "left alone");
        course.run(&[command, &["empty.txt"]].concat()).expect(0);
    }
    assert_eq!(course.read("mine.txt"), "mine");
}

#[test]
fn a_files_name_chooses_its_format_or_is_refused() {
    let course = Course::new("size: 4");
    course.run(&["cases", "--out", "boards.py"]).expect(0);
    assert_has(course.read("boards.py"), "WINNING = [");
    for args in [["cases", "--out", "b.tsv"], ["generate", "--out", "b.xlsx"]] {
        course.run(&args).expect(2);
        assert!(!course.path(args[2]).exists());
    }
}
