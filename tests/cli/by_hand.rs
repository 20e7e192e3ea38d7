//! Overrides and the roster.

use crate::course::{Course, NO_BOXES, RIGHT, answer, assert_has, student, utf16, zip};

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
    let flags = &answer(&renewed, "ada")["flags"];
    assert_eq!(flags.to_string(), r#"["the override is below the 5 that the answer earns"]"#);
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
    course.write("overrides.csv", "id,score,new score,reason\n007,0,1,ok\n");
    assert_has(course.run(&["grade"]).expect(0).err, "the column `new score` was not read");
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

#[test]
fn an_override_is_flagged_only_when_its_own_answer_changes() {
    let course = Course::doubling("");
    let mistaken = "def f(n) return 2 * n\n";
    course.submit("ada", mistaken).submit("bo", "def f(n): return n\n");
    course.write("overrides.csv", "id,points,reason\nada,1,slip\nbo,1,half\n").grade();
    std::fs::remove_dir_all(course.path("reports")).unwrap();
    course.submit("ada", format!("{mistaken}def other(): pass")).submit("bo", "def f(n): return 1");
    let results = course.grade();
    let has_changed = |id| answer(&results, id)["flags"].to_string().contains("has changed");
    assert_eq!(["ada", "bo"].map(has_changed), [false, true]);
}

/// Makes an OpenDocument workbook of one tab.
fn workbook(rows: &[&[&str]]) -> Vec<u8> {
    let cell = |text: &&str| match text.parse::<f64>() {
        Ok(_) => format!(r#"<table:table-cell office:value-type="float" office:value="{text}"/>"#),
        _ => format!(
            r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        ),
    };
    let row = |row: &&[&str]| {
        format!("<table:table-row>{}</table:table-row>", String::from_iter(row.iter().map(cell)))
    };
    let content = format!(
        r#"<table:table table:name="A">{}</table:table>"#,
        String::from_iter(rows.iter().map(row))
    );
    let kind = b"application/vnd.oasis.opendocument.spreadsheet";
    zip(&[("mimetype", kind), ("META-INF/manifest.xml", b""), ("content.xml", content.as_bytes())])
}

#[test]
fn a_sheet_under_an_ordinary_name_is_read_and_any_other_is_named() {
    let csv = b"Student No.,Mark,Comment\n20241234,1.5,ok\n".to_vec();
    let ods = workbook(&[&["Appeals"], &["ID", "Points", "Reason"], &["20241234", "1.5", "ok"]]);
    for (name, bytes, total) in [
        ("Overrides - Sheet1.csv", &csv, 1.5),
        ("overrides (1).csv", &csv, 1.5),
        ("overrides.txt", &csv, 1.5),
        ("overrides.ods", &ods, 1.5),
        ("overides.csv", &csv, 0.0),
        ("reports/overrides.csv", &csv, 0.0),
        ("overrides-2024.csv", &csv, 0.0),
        ("old overrides.numbers", &csv, 0.0),
    ] {
        let course = Course::doubling("");
        let run = course.submit("20241234", "f = abs").write(name, bytes).run(&["grade"]);
        assert_has(run.expect(0).err, name);
        assert_eq!(student(&course.results(), "20241234")["total"], total, "{name}");
    }
}

#[test]
fn a_title_is_not_the_rosters_header() {
    for roster in [
        "Class list by ID\nStudent No.,Name\n7,DAVID\n8,Sid\n",
        "Instructor ID,55\n\nName;Matric #\nDAVID;7\nSid;8\n",
    ] {
        let course = Course::doubling("");
        let results = course.submit("7", "f = abs").write("roster.csv", roster).grade();
        assert_eq!(results["students"].as_array().unwrap().len(), 2, "{roster}");
        assert_eq!(["7", "8"].map(|id| &student(&results, id)["name"]), ["DAVID", "Sid"]);
    }
}
