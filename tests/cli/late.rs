//! The policy for late work, and extensions.

use serde_json::{Value, json};

use crate::course::{Course, assert_has, student};

const RIGHT: &str = "def f(n): return 2 * n\n";
const DAILY: &str = "percent: 10, due: 2027-03-01T17:00+01:00, per: day";

fn course(policy: &str) -> Course {
    let course = Course::doubling("");
    course.write("rubric.yaml", format!("late: {{{policy}}}\n{}", course.read("rubric.yaml")));
    course
}

fn hand_in(course: &Course, id: &str, time: &str) {
    course.write(&format!("submissions/submitted/{id}/ps/a.py"), RIGHT);
    course.write(&format!("submissions/submitted/{id}/ps/timestamp.txt"), time);
}

fn totals<const N: usize>(results: &Value, ids: [&str; N]) -> [f64; N] {
    ids.map(|id| student(results, id)["total"].as_f64().unwrap())
}

#[test]
fn each_day_begun_costs_its_share() {
    let course = course(DAILY);
    for (id, time) in [
        ("just", "2027-03-01 16:00:00.9 UTC"),
        ("second", "2027-03-01 16:00:01 UTC\n"),
        ("day", "2027-03-02 08:00:00 America/Los_Angeles"),
        ("more", "2027-03-02T17:00:01+01:00"),
        ("month", "2027-04-01 00:00:00 -0700"),
    ] {
        hand_in(&course, id, time);
    }
    let results = course.grade();
    assert_eq!(
        totals(&results, ["just", "second", "day", "more", "month"]),
        [2.0, 1.8, 1.8, 1.6, 0.0]
    );
    assert_eq!(
        ["just", "more"].map(|id| &student(&results, id)["penalty"]),
        [&json!(0), &json!(0.4)]
    );
    assert_has(
        course.read("reports/feedback/more.html"),
        "2 days late. The late penalty of 20% takes 0.4 off the 2 earned",
    );
    assert_has(course.read("reports/grades.csv"), "more,,late,1.6,");
}

#[test]
fn extensions_move_the_deadline_excuse_or_state_the_days() {
    let course = course(DAILY);
    ["moved", "short", "excused", "stated", "none"]
        .iter()
        .for_each(|id| hand_in(&course, id, "2027-03-04 12:00 UTC"));
    let rows = "ID;Due;Days late;Why\r\nMoved;2027-03-05 09:00 +01:00;;ill\r\nshort;2027-03-04T09:00Z;;\r\nexcused;;;\r\nstated;;2;\r\nnobody;;;\r\n";
    let err = course.write("extensions.csv", rows).run(&["grade"]).expect(0).err;
    assert_has(err, "extensions.csv:6: not applied");
    assert_eq!(
        totals(&course.results(), ["moved", "short", "excused", "stated", "none"]),
        [2.0, 1.8, 2.0, 1.6, 1.4]
    );
    for (row, cause) in [
        ("none,2027-03-05 09:00", "which time zone"),
        ("none,2027-03-05", "not a clear date and time"),
        ("none,3/5/2027 09:00", "not a clear date and time"),
        ("none,2026-03-05T09:00Z", "before the rubric's deadline"),
        ("none,\nNONE,2027-03-05T09:00Z", "another extension"),
    ] {
        assert_has(
            course
                .write("extensions.csv", format!("id,due\n{row}\n"))
                .run(&["grade"])
                .expect(2)
                .err,
            cause,
        );
    }
}

#[test]
fn a_column_that_is_not_read_excuses_nobody_and_a_star_is_everybody_else() {
    let course = course(DAILY);
    course
        .submit("ada", RIGHT)
        .submit("bo", RIGHT)
        .write("extensions.csv", "id,due,days\nada,,1\n");
    assert_has(course.run(&["grade"]).expect(2).err, "the column `days` is not read");
    let results = course.write("extensions.csv", "id,days late\nada,2.0\n*,0\n").grade();
    assert_eq!((totals(&results, ["ada", "bo"]), &results["notes"]), ([1.6, 2.0], &Value::Null));
}

#[test]
fn an_abbreviation_is_believed_only_if_it_is_the_policys_zone() {
    let course = course(&format!("{DAILY}, zone: Europe/Paris"));
    hand_in(&course, "paris", "2027-03-01 19:00:00 CET");
    hand_in(&course, "tokyo", "2027-03-01 19:00:00 JST");
    assert_has(
        course.run(&["grade"]).expect(0).err,
        "for tokyo, the download's times have no clear time zone",
    );
    assert_eq!(totals(&course.results(), ["paris", "tokyo"]), [1.8, 2.0]);
}

#[test]
fn canvas_says_who_is_late_but_not_by_how_much() {
    for (policy, total, warning) in
        [("percent: 12.5", 1.75, ""), (DAILY, 2.0, "for 102, the download has no time")]
    {
        let course = course(policy);
        course.submit("ada_101_7001_q", RIGHT).submit("bo_LATE_102_7002_q", RIGHT);
        assert_has(course.run(&["grade"]).expect(0).err, warning);
        assert_eq!(totals(&course.results(), ["101", "102"]), [2.0, total]);
    }
}

#[test]
fn a_time_without_a_zone_is_never_guessed() {
    let flat = "percent: 10, due: 2027-03-01T17:00+01:00";
    for (policy, near, warning) in [
        (flat.into(), 2.0, "Give `late` a `zone`"),
        (format!("{flat}, zone: Europe/Paris"), 1.8, ""),
    ] {
        let course = course(&policy);
        course
            .submit("Exam_near_attempt_2027-03-01-17-30-00_q", RIGHT)
            .submit("Exam_far_attempt_2027-03-09-10-00-00_q", RIGHT);
        course.write(
            "submissions/Exam_far_attempt_2027-03-09-10-00-00_timestamp.txt",
            "2020-01-01 00:00 UTC",
        );
        assert_has(course.run(&["grade"]).expect(0).err, warning);
        assert_eq!(totals(&course.results(), ["near", "far"]), [near, 1.8]);
    }
}

#[test]
fn a_download_without_times_and_an_unclear_policy_are_named() {
    for (policy, code, words) in [
        ("percent: 10", 0, "does not say which work is late"),
        (DAILY, 0, "has no time of handing in"),
        (
            "percent: 10, due: 2027-03-01T17:00",
            2,
            "rubric.yaml:1: `2027-03-01T17:00` does not say which time zone",
        ),
        ("percent: 10, per: day", 2, "Add `due`"),
        ("percent: 110", 2, "from 0 to 100"),
        ("percent: 10, zone: CST", 2, "not a known time zone"),
    ] {
        assert_has(course(policy).submit("ada", RIGHT).run(&["grade"]).expect(code).err, words);
    }
}
