//! `ninehole init`

use crate::course::{Course, answer, assert_has};

#[test]
fn a_new_course_grades_at_once_with_a_seed_of_its_own() {
    let (one, two) = (Course::empty(), Course::empty());
    insta::assert_snapshot!(one.run(&["init"]).expect(0).out);
    two.run(&["init", "--problem", "checker"]).expect(0);
    let results = one.grade();
    assert_eq!(answer(&results, "example-right")["status"], "correct");
    assert_ne!(results["seed"], two.grade()["seed"]);
}

#[test]
fn what_is_there_is_left_alone() {
    let course = Course::empty();
    course.submit("real", "").run(&["init"]).expect(0);
    assert!(!course.path("submissions/example-right.py").exists());
    let rubric = course.read("rubric.yaml");
    assert_has(course.run(&["init"]).expect(2).err, "exists already");
    assert_eq!(rubric, course.read("rubric.yaml"));
}
