//! `ninehole audit`

use crate::course::{Course, repository};

#[test]
fn the_suite_catches_every_wrong_answer_and_fails_no_right_one() {
    for (settings, seed) in [("", "101"), ("values: digits", "102")] {
        let audit =
            Course::new(settings).run(&["audit", "--json", "--seed", seed]).expect(0).json();
        assert_eq!(audit["caught"], audit["wrong"]);
        assert!(audit["wrong"].as_u64() > Some(100) && audit["right"].as_u64() > Some(30));
    }
}

#[test]
fn the_suggested_boards_close_the_holes_in_two_hand_picked_ones() {
    let (course, own) = (Course::new(""), repository("cases/lecture.txt"));
    let report = course.run(&["audit", own.to_str().unwrap()]).expect(1).out;
    insta::assert_snapshot!(report.lines().take(8).collect::<Vec<_>>().join("\n"));
    course.write("more.py", &report[report.find("MORE").unwrap()..]);
    let after = course.run(&["audit", own.to_str().unwrap(), "more.py", "--json"]).json();
    assert!(
        after["missed"]
            .as_array()
            .unwrap()
            .iter()
            .all(|entry| entry["needs_earlier_calls"] == true)
    );
}
