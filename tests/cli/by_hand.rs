//! Overrides and the roster.

use crate::course::{Course, NO_BOXES, RIGHT, answer, assert_has, student, utf16};

#[test]
fn an_override_survives_regrading_and_shows_in_every_report() {
    let course = Course::new("");
    course
        .submit("ada", NO_BOXES)
        .write("overrides.csv", "id,question,points,reason\nada,q17,1.5,explained it well\n");
    for _ in 0..2 {
        assert_eq!(student(&course.grade(), "ada")["total"], 1.5);
    }
    assert_has(course.run(&["grade"]).out, "explained it well");
    for report in ["results.json", "grades.csv", "index.html", "junit.xml", "feedback/ada.html"] {
        assert_has(course.read(&format!("reports/{report}")), "explained it well");
    }
}

#[test]
fn a_changed_submission_is_flagged_until_the_override_is_renewed() {
    let course = Course::new("");
    course
        .submit("ada", NO_BOXES)
        .write("overrides.csv", "id,points,reason\nada,1,close\n")
        .grade();
    std::fs::remove_dir_all(course.submit("ada", RIGHT).path("reports")).unwrap();
    for _ in 0..2 {
        assert_has(&answer(&course.grade(), "ada")["flags"], "has changed since");
    }
    let renewed = course.write("overrides.csv", "id,points,reason\nada,1,late fix\n").grade();
    assert_eq!(answer(&renewed, "ada")["flags"].to_string(), "[]");
}

#[test]
fn overrides_read_alike_however_saved_or_name_the_cause() {
    let course = Course::new("");
    course.submit("007", NO_BOXES);
    for saved in [
        utf16("Id\tQuestion\tPoints\tReason\r\n007\tq17\t1.5\tok\r\n"),
        b"sep=;\r\nMarks;;;\r\nID;Question;Points;Reason\r\n;;;\r\n7;Q17;1,5;ok \xe9\r\n".to_vec(),
    ] {
        assert_eq!(student(&course.write("overrides.csv", saved).grade(), "007")["total"], 1.5);
    }
    for (row, cause) in [
        ("007,q17,1,5,ok", "more cells than the header"),
        ("007,q17,\"1,500\",ok", "not a clear number"),
        ("007,q17,1,", "needs an id and a reason"),
        ("007,q17,1,\"open\nbob,q17,2,\"late\"", "never closes"),
        ("007,q18,1,ok", "`q18` is not a question"),
    ] {
        let error = course
            .write("overrides.csv", format!("id,question,points,reason\n{row}\n"))
            .run(&["grade"])
            .expect(2)
            .err;
        assert!(error.contains("overrides.csv:2: ") && error.contains(cause), "{error}");
    }
    course.write("overrides.csv", "id,points,reason\nbob,1,ok\n");
    assert_has(course.run(&["grade"]).expect(0).err, "overrides.csv:2: not applied");
}

#[test]
fn a_roster_adds_the_absent_and_joins_two_kinds_of_id() {
    let course = Course::new("");
    course.write("submissions/21-500 - Ada Example - May 18, 2025 930 AM/exam.py", RIGHT);
    course
        .write("roster.csv", "OrgDefinedId,User ID,Name\n900,21,Ada Example\n21,22,Bob Example\n");
    let results = course.grade();
    assert_eq!(student(&results, "21")["aliases"].to_string(), r#"["900"]"#);
    assert_eq!(student(&results, "22")["absent"], true);
    course
        .write("in.csv", "OrgDefinedId,Exam Points Grade,End-of-Line Indicator\n#21,,#\n#900,,#\n");
    assert_has(
        course.run(&["export", "brightspace", "--into", "in.csv"]).expect(0).out,
        "#21,,#\n#900,5,#\n",
    );
}

#[test]
fn a_number_that_matches_by_chance_does_not_outweigh_the_name() {
    let course = Course::new("");
    course.write("submissions/11-5 - Ada Example - May 18, 2025 930 AM/exam.py", RIGHT);
    course.write(
        "roster.csv",
        "Course ID,Student ID,Username,Name\nCS1,12,ada,Ada Example\nCS1,11,cy,Cy Example\n",
    );
    let results = course.grade();
    assert_eq!(student(&results, "11")["aliases"].to_string(), r#"["12","ada"]"#);
    assert_eq!(student(&results, "cy")["absent"], true);
}
