//! Marks in several markers' files, marks for everybody, and comments.

use serde_json::Value;

use crate::course::{Course, answer, assert_has, student};

const HEADER: &str = "id,question,points,reason\n";

fn course() -> Course {
    let course = Course::doubling("");
    course
        .submit("ada", "f = abs")
        .submit("bo", "def f(n):\n    return n\n")
        .submit("cy", "f = lambda n: n + n");
    course
}

#[test]
fn files_add_up_and_a_clash_leaves_no_mark() {
    let course = course();
    course.write("overrides/ann.csv", format!("{HEADER}ada,q,1,close\nbo,q,0.5,a start\n"));
    let results = course.write("overrides/ben.csv", format!("{HEADER}ADA,q,1,near\n")).grade();
    assert_eq!(answer(&results, "ada")["override"]["marker"], "ann and ben");
    assert_eq!(["ada", "bo"].map(|id| &student(&results, id)["total"]), [1.0, 0.5]);

    course.write("overrides.csv", "id,points,reason,marker\nbo,1.5,appeal,Head\n");
    let out = course.run(&["grade"]).expect(3).out;
    assert_has(out, "Head (overrides.csv:2) gives 1.5 and ann (overrides/ann.csv:3) gives 0.5");
    assert_eq!(student(&course.results(), "bo")["total"], Value::Null);
    assert!(!course.read("reports/feedback/bo.html").contains("appeal"));
    course.write("overrides/ben.csv", format!("{HEADER}<<<<<<< HEAD\n"));
    assert_has(course.run(&["grade"]).expect(2).err, "ben.csv:2: a merge was left unfinished");
}

#[test]
fn a_star_is_everybody_and_empty_points_are_a_comment() {
    let course = course();
    course.write("roster.csv", "id\nada\nbo\ncy\nabsent\n");
    let rows =
        "*,q,2,The question was unclear\nbo,q,1,half\n*,q,,See the notes\nada,q,,Mind `abs`\n";
    let results = course.write("overrides.csv", format!("{HEADER}{rows}")).grade();
    assert_eq!(["ada", "bo", "cy"].map(|id| &student(&results, id)["total"]), [2, 1, 2]);
    assert_has(&answer(&results, "bo")["flags"], "below the 2 that everybody else is given");
    assert_has(course.read("reports/feedback/ada.html"), "Mind <code>abs</code>");
    let other = course.read("reports/feedback/cy.html");
    assert!(other.contains("See the notes") && !other.contains("Mind"));
    assert_has(
        course.run(&["export", "blackboard"]).expect(0).err,
        "absent, so left as they were: absent",
    );

    let results = course.write("overrides.csv", format!("{HEADER}cy,q,,Neat\n")).grade();
    assert_eq!(
        (&student(&results, "cy")["total"], &answer(&results, "cy")["override"]),
        (&2.into(), &Value::Null)
    );
}

#[test]
fn the_desks_columns_mean_nothing_in_the_main_file() {
    let course = course();
    let run = course
        .write("overrides.csv", "id,points,reason,items,action\nada,1,ok,3 4,resit\n")
        .run(&["grade"]);
    assert_has(run.expect(0).err, "the column `action` was not read");
    assert_eq!(student(&course.results(), "ada")["total"], 1);
}

#[test]
fn a_stored_file_of_the_desk_keeps_its_meaning() {
    let course = course();
    for name in ["ann", "ben"] {
        let stored = std::fs::read(crate::course::repository(&format!(
            "tests/stored/overrides-1/{name}.csv"
        )));
        course.write(&format!("overrides/{name}.csv"), stored.unwrap());
    }
    let results = course.grade();
    assert_eq!(["ada", "bo", "cy"].map(|id| &student(&results, id)["total"]), [1.5, 0.25, 2.0]);
    assert_eq!(answer(&results, "ada")["override"]["reason"], "Does not double (-0.5)");
    assert_has(
        course.read("reports/feedback/bo.html"),
        "<q class=\"remark\">= n is not enough</q>",
    );
    std::fs::remove_file(course.path("overrides/ann.csv")).unwrap();
    assert_has(
        course.run(&["grade"]).expect(3).out,
        "uses the item `ann#1`, which no file defines",
    );
}
