//! Each system's bulk download, zipped and unzipped.

use crate::course::{Course, NO_BOXES, RIGHT, answer, assert_has, zip};

/// Each student as "id, name, late, status", which must not depend on how the download is given.
fn graded(files: &[(&str, &str)]) -> Vec<String> {
    let course = Course::new("");
    let bytes: Vec<(&str, &[u8])> =
        files.iter().map(|(name, text)| (*name, text.as_bytes())).collect();
    course.write("download.zip", zip(&bytes)).write("dropped/download.zip", zip(&bytes));
    for (name, text) in files {
        course.write(&format!("unzipped/{name}"), text);
    }
    let rows = |path| -> Vec<String> {
        course.run(&["grade", path]).expect(0);
        let row = |s: &serde_json::Value| {
            format!("{} {} {} {}", s["id"], s["name"], s["late"], s["answers"][0]["status"])
                .replace('"', "")
        };
        course.results()["students"].as_array().unwrap().iter().map(row).collect()
    };
    let zipped = rows("download.zip");
    assert_eq!(zipped, rows("unzipped"));
    assert_eq!(zipped, rows("dropped"));
    zipped
}

#[test]
fn canvas() {
    let files = [
        ("exampleada_101_9001_exam.py", NO_BOXES),
        ("exampleada_101_9002_exam-1.py", RIGHT),
        ("de_l'éxample_LATE_102_9003_q_17_2_final.py", RIGHT),
        ("LATE_anon_103_9004_exam.py", NO_BOXES),
        ("examplebob_104_text.html", "<p>sorry</p>"),
        ("__MACOSX/._exampleada_101_9001_exam.py", "\0"),
    ];
    let rows = [
        "101 exampleada null correct",
        "102 de_l'éxample true correct",
        "103 null true wrong",
        "104 examplebob null missing",
    ];
    assert_eq!(graded(&files), rows);
}

#[test]
fn canvas_quizzes_anonymous_names_and_files_that_start_with_a_number() {
    let quiz = [("a_ada4101_question_7_9001_q.py", RIGHT), ("bo4102_question_7_9002_q.py", "")];
    assert_eq!(graded(&quiz), ["4101 a_ada null correct", "4102 bo null missing"]);
    let anonymous = [("anon_aB3xZ_9001_1_2_q.py", RIGHT), ("LATE_anon_Qw7Rt_9002_q.py", "")];
    assert_eq!(graded(&anonymous), ["Qw7Rt null true missing", "aB3xZ null null correct"]);
    let numbers = [("ada_41_9001_20251234_q.py", RIGHT), ("bo_42_9002_LATE_q.py", "")];
    assert_eq!(graded(&numbers), ["41 ada null correct", "42 bo null missing"]);
}

#[test]
fn an_earlier_attempt_stands_in_for_one_without_code_and_is_otherwise_only_a_flag() {
    let course = Course::new("");
    for (name, text) in [
        ("ada_attempt_2025-05-18-09-00-00_q.py", RIGHT),
        ("ada_attempt_2025-05-18-10-00-00_notes.pdf", ""),
        ("bo_attempt_2025-05-18-09-00-00_q.py", RIGHT),
        ("bo_attempt_2025-05-18-10-00-00_q.py", NO_BOXES),
    ] {
        course.write(&format!("submissions/Exam_{name}"), text);
    }
    let results = course.grade();
    assert_eq!(["ada", "bo"].map(|id| &answer(&results, id)["status"]), ["correct", "wrong"]);
    for id in ["ada", "bo"] {
        assert_has(&answer(&results, id)["flags"], "attempt of 2025-05-18 09:00:00");
    }
}

#[test]
fn a_zip_is_a_class_by_its_name_or_alone_and_any_doubt_is_said() {
    let right = b"def f(n): return 2 * n".as_slice();
    let plain = zip(&[("ada.py", right), ("bo.py", right)]);
    let canvas = zip(&[("ada_101_9001_q.py", right), ("bo_102_9002_q.py", right)]);
    let own = zip(&[("lab.py", right), ("helper.py", b"x = 1")]);
    let (one, other) = ("hw_3_20241234_ada.py", "hw_3_20245678_bo.py");
    type Files<'a> = &'a [(&'a str, &'a [u8])];
    let cases: [(Files, &[&str], &str, bool); 14] = [
        (&[("class.zip", &plain), ("cy.py", right)], &[], "ada bo cy", true),
        (&[("class_2027.zip", &own), ("cy.py", right)], &[], "class_2027 cy", false),
        (&[("a.zip", &plain), ("b.zip", &plain)], &[], "a b", true),
        (&[("week1.zip", &canvas), ("di.py", right)], &[], "101 102 di", true),
        (
            &[("cy.zip", &canvas), ("di.py", right), ("ed.py", right)],
            &["--layout=canvas"],
            "101 102 di ed",
            false,
        ),
        (&[("week1.zip", &plain), ("example-a.py", right)], &[], "ada bo example-a", true),
        (&[("week1.zip", &plain)], &["--layout=plain"], "week1", false),
        (&[("week1.zip", &canvas)], &[], "101 102", false),
        (&[("submissions (1).zip", &canvas), ("cy.py", right)], &[], "101 102 cy", false),
        (&[("cy.zip", &canvas), ("di.py", right), ("ed.py", right)], &[], "cy di ed", true),
        (&[("cy.zip", &own)], &[], "cy", true),
        (&[(one, right), (other, right)], &[], "hw_3_20241234_ada hw_3_20245678_bo", true),
        (&[(one, right), (other, right)], &["--layout=canvas"], "3", false),
        (
            &[("lab.py", right), ("IMG_2025101_1011_1.png", b"")],
            &["--layout=student"],
            "submissions",
            false,
        ),
    ];
    for (files, flags, ids, warns) in cases {
        let course = Course::doubling("");
        for (name, bytes) in files {
            course.write(&format!("submissions/{name}"), bytes);
        }
        let said = course.run(&[&["grade"], flags].concat()).expect(0).err;
        let results = course.results();
        let found =
            results["students"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap());
        assert_eq!(
            (&*Vec::from_iter(found).join(" "), said.contains("--layout")),
            (ids, warns),
            "{said}"
        );
    }
}

#[test]
fn moodle() {
    let files = [
        ("Ada Example_11_assignsubmission_file/exam.py", RIGHT),
        ("Bob_Example_12_assignsubmission_file_/exam.py", NO_BOXES),
        ("Cy Example_13_assignsubmission_file_my_exam.py", RIGHT),
    ];
    assert_eq!(
        graded(&files),
        ["11 Ada Example null correct", "12 Bob_Example null wrong", "13 Cy Example null correct"]
    );
}

#[test]
fn brightspace_takes_the_latest_attempt_by_date() {
    let files = [
        ("21-500 - Ada Example - May 18, 2025 930 AM/exam.py", NO_BOXES),
        ("21-500 - Ada Example - May 18, 2025 1205 PM/exam.py", RIGHT),
        ("22-500 - Bob - Example - Apr 30, 2025 1159 PM/exam.py", RIGHT),
        ("22-500 - Bob - Example - May 1, 2025 1201 AM/exam.py", NO_BOXES),
        ("index.html", "<html>"),
    ];
    assert_eq!(graded(&files), ["21 Ada Example null correct", "22 Bob - Example null wrong"]);
}

#[test]
fn blackboard_reads_usernames_from_the_receipts() {
    let files = [
        ("Final_Exam_a_example_attempt_2025-05-18-09-30-00.txt", "Name: Ada Example (a_example)\n"),
        ("Final_Exam_a_example_attempt_2025-05-18-09-30-00_exam.py", NO_BOXES),
        ("Final_Exam_a_example_attempt_2025-05-18-10-00-00.txt", "Name: Ada Example (a_example)\n"),
        ("Final_Exam_a_example_attempt_2025-05-18-10-00-00_exam.py", RIGHT),
        ("Final_Exam_bob_attempt_2025-05-18-09-31-00.txt", "Name: Bob Example (bob)\n"),
    ];
    assert_eq!(
        graded(&files),
        ["a_example Ada Example null correct", "bob Bob Example null missing"]
    );
}

#[test]
fn gradescope_gives_each_member_of_a_group_a_row() {
    let metadata = "submission_7:\n  :submitters:\n  - :name: Ada Example\n    :sid: 0031\n  - :name: Bob Example\n    :sid:\n    :email: bob@example.org\n";
    let files = [
        ("assignment_1_export/submission_7/exam.py", RIGHT),
        ("assignment_1_export/submission_metadata.yml", metadata),
    ];
    assert_eq!(
        graded(&files),
        ["0031 Ada Example null correct", "bob@example.org Bob Example null correct"]
    );
}

#[test]
fn nbgrader() {
    let files = [
        ("submitted/ada/exam/q17.py", RIGHT),
        ("submitted/ada/exam/timestamp.txt", "2025-05-18 09:30:00 UTC"),
        ("submitted/bob/exam/q17.py", NO_BOXES),
        ("source/exam/q17.py", RIGHT),
    ];
    assert_eq!(graded(&files), ["ada null null correct", "bob null null wrong"]);
}

#[test]
fn no_two_students_merge_over_what_a_file_is_called() {
    let ids = |names: &[&str]| {
        let course = Course::new("");
        for name in names {
            course.write(&format!("submissions/{name}"), "");
        }
        let results = course.grade();
        Vec::from_iter(
            results["students"].as_array().unwrap().iter().map(|s| s["id"].as_str().unwrap()),
        )
        .join(" ")
    };
    let attempt = "attempt_2025-01-01-00-00-00_e.py";
    assert_eq!(ids(&["a_2025_12_e.py", "b_2025_12_e.py"]), "a_2025_12_e b_2025_12_e");
    assert_eq!(ids(&["e_2025_1001_a.py", "e_2025_1002_b.py"]), "e_2025_1001_a e_2025_1002_b");
    assert_eq!(ids(&["a/hw_11_12_e.py", "b/hw_11_12_e.py"]), "a b");
    assert_eq!(
        ids(&["a/e.py", &format!("b/Exam_a_{attempt}"), &format!("b/Exam_c_{attempt}")]),
        "a b"
    );
    assert_eq!(
        ids(&["a_101_9001_e.py", "b_102_9002_x_101_assignsubmission_file_e.py", "c_103_9003_e.py"]),
        "101 102 103"
    );
    assert_eq!(ids(&["student_10_103_9001_e.py", "student_10_104_9002_17_e.py"]), "103 104");
    assert_eq!(
        ids(&[&format!("Ex_j_doe_{attempt}"), &format!("Ex_m_doe_{attempt}")]),
        "j_doe m_doe"
    );
    assert_eq!(
        ids(&["team_1_501_9001_e.py", "lab_12_502_9002_e.py", "owls_503_9003_e.py"]),
        "501 502 503"
    );
    assert_eq!(ids(&["cs_101_20241_e.py", "cs_101_20242_e.py"]), "cs_101_20241_e cs_101_20242_e");
    assert_eq!(ids(&["a/e.py", "submitted/x/y/e.py"]), "a submitted");
    assert_eq!(ids(&["course/submitted/a/exam/e.py", "course/source/exam/e.py"]), "a");
}

#[test]
fn a_bad_archive_is_one_row() {
    let course = Course::new("");
    let good = zip(&[("../../outside.py", RIGHT.as_bytes())]);
    let nested = (0..5).fold(good.clone(), |inner, _| zip(&[("more.zip", &inner)]));
    course
        .write("submissions/cut.zip", &good[..good.len() / 2])
        .write("submissions/paths.zip", &good);
    course
        .write("submissions/nested.zip", nested)
        .write("submissions/bomb.zip", zip(&[("a.py", &vec![b' '; 20 << 20])]));
    let results = course.grade();
    assert_eq!(answer(&results, "paths")["status"], "correct");
    assert!(!course.path("../outside.py").exists() && !course.path("outside.py").exists());
    for (id, reason) in [
        ("cut", "cannot be unzipped"),
        ("nested", "zips inside each other"),
        ("bomb", "over the limit"),
    ] {
        assert_has(&answer(&results, id)["reason"], reason);
    }
    assert_has(course.run(&["grade", "submissions/cut.zip"]).expect(2).err, "Download it again");
}
