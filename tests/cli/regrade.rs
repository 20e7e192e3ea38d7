//! What a regrade says of the marks that it changes, and `--dry-run`.

use crate::course::{Course, assert_has};

fn course() -> Course {
    let course = Course::doubling("");
    course
        .submit("ada", "f = abs")
        .submit("bo", "f = lambda n: 2 * n")
        .submit("cy", "f = lambda n: 2 * abs(n)");
    course
}

#[test]
fn marks_that_went_down_come_first_with_why() {
    let course = course();
    course.grade();
    assert!(!course.path("reports/changes.csv").exists());
    course
        .write("cases/negative.txt", "(-1,)\n")
        .write("overrides.csv", "id,points,reason\nada,1,close\n");
    let out = course.submit("new", "f = abs").run(&["grade"]).expect(0).out;
    assert_has(out, "2 marks of 2 students, and 1 went down. New: 1 student.");
    let wanted = "id,question,was,now,why\n\
        cy,q,2,0,\"the question's cases or reference changed; was correct, now wrong: returns 2 for f(-1), not -2\"\n\
        ada,q,0,1,marked by hand: close\n";
    assert_eq!(course.read("reports/changes.csv"), wanted);

    course
        .submit("cy", "f = lambda n: n + n")
        .write("rubric.yaml", course.read("rubric.yaml").replace("points: 2", "points: 3"));
    std::fs::remove_file(course.path("submissions/new.py")).unwrap();
    course.grade();
    for row in [
        "new,q,0,,the student is no longer",
        "bo,q,2,3,the question's points",
        "cy,q,0,3,\"the answer changed",
    ] {
        assert_has(course.read("reports/changes.csv"), row);
    }
    course.grade();
    assert!(!course.path("reports/changes.csv").exists());
}

#[test]
fn a_dry_run_prints_the_changes_and_writes_nothing() {
    let course = course();
    assert_has(course.run(&["grade", "--dry-run"]).expect(0).out, "no earlier results");
    assert!(!course.path("reports").exists());
    course.grade();
    course
        .write("cases/negative.txt", "(-1,)\n")
        .write("overrides.csv", "id,points,reason\nada,1,close\n");
    let before = course.all_in("");
    assert_has(course.run(&["grade", "--dry-run"]).expect(0).out, "was correct, now wrong");
    assert!(course.all_in("") == before);
    assert_has(
        course.run(&["export", "blackboard"]).expect(0).err,
        "this export lacks those changes",
    );
    course.grade();
    assert!(!course.run(&["export", "blackboard"]).expect(0).err.contains("lacks those changes"));
}

#[test]
fn the_report_counts_failed_cases_and_says_whom_the_mean_leaves_out() {
    let course = course();
    course.write("cases/negative.txt", "(-1,)\n").write("roster.csv", "id\nada\nbo\ncy\nabsent\n");
    let listed = course.grade()["questions"][0]["most_failed"].to_string();
    assert_eq!(listed.matches("students").count(), 2, "{listed}");
    assert!(listed.starts_with(r#"[{"case":"f(-1)","students":2}"#), "{listed}");
    assert_has(course.read("reports/index.html"), "Leaves out 1 absent.");
}
