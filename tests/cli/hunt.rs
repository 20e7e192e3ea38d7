//! `ninehole hunt`

use crate::course::{Course, RIGHT, answer, right_after};

#[test]
fn a_right_answer_survives_and_what_was_tried_is_listed() {
    let course = Course::new("");
    let report = course.write("a.py", RIGHT).run(&["hunt", "a.py", "--seconds", "0"]).expect(0).out;
    insta::assert_snapshot!(report);
}

#[test]
fn a_board_beyond_the_suite_is_found_and_then_judges_everybody() {
    let course = Course::new("prove: false");
    course.submit("a", right_after("if sorted(b[0]) == [1, 1, 1, 2, 3, 5, 8, 9, 9]: return True"));
    assert_eq!(answer(&course.grade(), "a")["status"], "correct");
    let found = course
        .run(&["hunt", "submissions/a.py", "--seconds", "600", "--save", "--json"])
        .expect(1)
        .json();
    assert_eq!(found["counterexample"]["expected"], false);
    assert_eq!(answer(&course.grade(), "a")["status"], "wrong");
}
