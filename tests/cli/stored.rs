//! Files that released versions wrote, which every later version must open.
//!
//! Each has its format's number in its name, and none may ever be edited.

use serde_json::{Value, json};

use crate::course::{Course, assert_has, repository, student};

/// Copies the files of a stored folder into a folder of the course.
fn copy(stored: &str, course: &Course, folder: &str) {
    let root = repository(&format!("tests/stored/{stored}"));
    let files = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap);
    for file in files.filter(|file| file.file_type().is_file()) {
        let name = file.path().strip_prefix(&root).unwrap().display();
        course.write(&format!("{folder}{name}"), std::fs::read(file.path()).unwrap());
    }
}

/// Grades the two stored example students by a stored course.
fn graded_by(stored: &str) -> (Course, Value) {
    let course = Course::empty();
    copy(stored, &course, "");
    copy("course-1/submissions", &course, "submissions/");
    let results = course.grade();
    (course, results)
}

/// The question, status, length, points and bonus of each answer that the student gave.
fn marks(results: &Value, id: &str) -> Value {
    let answers = student(results, id)["answers"].as_array().unwrap();
    let given = answers.iter().filter(|answer| answer["status"] != "missing");
    given
        .map(|a| json!([a["question"], a["status"], a["length"], a["points"], a["bonus"]]))
        .collect()
}

fn assert_released_marks(results: &Value, roman: Value) {
    assert_eq!(results["questions"].as_array().unwrap().len(), 9);
    let right = json!([
        ["17", "correct", 174, 2, 1],
        ["solve", "correct", 351, 3, 0.5],
        ["sums", "correct", 135, 1, 0]
    ]);
    assert_eq!(marks(results, "example-a"), right);
    let wrong = json!([["17", "wrong", 61, 0.5, 0], ["roman", "wrong", 33, roman, 0]]);
    assert_eq!(marks(results, "example-b"), wrong);
}

#[test]
fn a_rubric_of_all_nine_problems_gives_its_marks_and_its_lock_still_holds() {
    let (course, results) = graded_by("course-1");
    assert_released_marks(&results, json!(0.5));
    let flags = |results: &Value| student(results, "example-b")["answers"][8]["flags"].clone();
    assert_eq!(flags(&results), json!([]));

    // Without the last results, only the lock knows which code the override was made for.
    std::fs::remove_dir_all(course.path("reports")).unwrap();
    copy("course-1", &course, "");
    course.submit("example-b", course.read("submissions/example-b.py") + "# changed\n");
    assert_has(flags(&course.grade()), "has changed since");
}

#[test]
fn a_handout_gives_its_marks() {
    assert_released_marks(&graded_by("handout-1").1, json!(0));
}

#[test]
fn the_course_in_a_gradescope_autograder_gives_its_marks() {
    assert_released_marks(&graded_by("gradescope-1").1, json!(0));
}

#[test]
fn exported_cases_are_read_back_as_a_teachers_own() {
    let course = Course::new("size: 4");
    let exported: Value = serde_json::from_str(include_str!("../stored/cases-1.json")).unwrap();
    let mut boards = Vec::from_iter(exported["cases"].as_array().unwrap().iter().map(board));
    boards.sort();
    for name in ["cases-1.json", "cases-1.py"] {
        course.write(
            "cases/own",
            std::fs::read(repository(&format!("tests/stored/{name}"))).unwrap(),
        );
        let suite = course.run(&["cases"]).expect(0).json();
        let own = suite["cases"].as_array().unwrap().iter().filter(|c| c["family"] == "teacher");
        let mut own = Vec::from_iter(own.map(board));
        own.sort();
        assert_eq!(own, boards, "{name}");
    }
}

fn board(case: &Value) -> String {
    format!("{} {}", case["args"], case["expected"])
}

#[test]
fn results_of_the_first_format_open_and_later_ones_are_refused() {
    let course = Course::empty();
    let stored = include_str!("../stored/results-1.json");
    assert_has(
        course.write("reports/results.json", stored).run(&["export", "blackboard"]).expect(0).out,
        "example-golfed,5",
    );
    course.write("reports/results.json", stored.replace("\"format\": 1", "\"format\": 99"));
    assert_has(course.run(&["export", "blackboard"]).expect(2).err, "Upgrade");
}

#[test]
fn released_reports_and_exports_are_replaced_without_fuss() {
    let course = Course::doubling("");
    copy("reports-1", &course, "reports/");
    let edited = course.read("reports/grades.csv") + "example-late,,yes,1\n";
    course.write("reports/grades.csv", &edited);
    course.write("reports/feedback/copy.html", course.read("reports/feedback/example-a.html"));
    course.submit("example-new", "f = lambda n: 2 * n").write("reports/feedback/mine.txt", "mine");
    assert_eq!(student(&course.grade(), "example-new")["total"], 2);
    assert!(!course.path("reports/feedback/example-a.html").exists());
    assert_eq!(course.read("reports/feedback/mine.txt"), "mine");
    course.run(&["rank"]).expect(0);
    for name in ["cases.json", "cases.py", "boards.json", "board.svg", "board.pdf"] {
        let commands =
            if name.starts_with("cases") { ["generate", "cases"] } else { ["cases", "generate"] };
        for (command, code) in commands.into_iter().zip([2, 0]) {
            course.run(&[command, "--out", &format!("reports/{name}")]).expect(code);
        }
    }
    let kept = std::fs::read_dir(course.path("reports/.ninehole-replaced")).unwrap();
    let mut kept =
        kept.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap_or_default());
    assert!(kept.any(|text| text == edited));
    assert!(course.path("reports/feedback/copy.html").exists());
}
