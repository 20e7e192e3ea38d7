//! Questions that are marked by hand.

use serde_json::{Value, json};

use crate::course::{Course, assert_has, notebook, student};

fn exam() -> Course {
    let course = Course::doubling("");
    course.write(
        "rubric.yaml",
        course.read("rubric.yaml") + "- {id: why, problem: manual, points: 4}\n",
    );
    course
}

#[test]
fn the_answer_is_found_in_a_cell_a_section_or_a_file() {
    let course = exam();
    let cells = [
        "# markdown\nBefore\n## why: explain\nBecause <b>",
        "plot()",
        "# markdown\n## Next\nAfter",
    ];
    course.write("submissions/cell.ipynb", notebook(&cells));
    course
        .write("submissions/file/Why.md", "Because <b>")
        .write("submissions/file/notes.txt", "After");
    course.write("submissions/text/answers.txt", "# q\nBefore\n# why\nBecause <b>\n# why2\nAfter");
    course.submit("comment", "f = abs\n# Because <b>\n");
    let results = course.grade();
    for id in ["cell", "file", "text", "comment"] {
        let shown = student(&results, id)["answers"][1]["code"].to_string();
        assert!(
            shown.contains("Because") && !shown.contains("After") && !shown.contains("Before"),
            "{shown}"
        );
    }
    assert_has(course.read("reports/index.html"), "Because &#60;b&#62;");
}

#[test]
fn no_export_makes_a_zero_of_what_is_unmarked() {
    let course = exam();
    course
        .write("submissions/ada/q.py", "f = lambda n: 2 * n")
        .write("submissions/ada/why.txt", "So.");
    let ada = student(&course.grade(), "ada").clone();
    assert_eq!(
        json!([ada["total"], ada["answers"][1]["status"], ada["answers"][1]["points"]]),
        json!([null, "unmarked", null])
    );
    assert_has(course.read("reports/grades.csv"), "ada,,yes,,correct");
    assert_has(course.read("reports/junit.xml"), "<skipped");
    let gradescope =
        course.run(&["export", "gradescope-results", "--results=reports"]).expect(0).json();
    assert_eq!([&gradescope["score"], &gradescope["tests"][1]["score"]], [&Value::Null; 2]);
    course.write("book.csv", "Student,ID,SIS Login ID,Section,Exam (1)\nA,1,ada,1,\n");
    let run = course.run(&["export", "canvas", "--into=book.csv", "--column=Exam"]);
    assert!(
        run.err.contains("unmarked") && run.out.trim_end().ends_with("ada,1,"),
        "{}{}",
        run.out,
        run.err
    );

    course.write("overrides.csv", "id,question,points,reason\nada,why,3,Nearly\n");
    let ada = student(&course.grade(), "ada").clone();
    assert_eq!(
        json!([ada["total"], ada["answers"][1]["status"], ada["answers"][1]["flags"]]),
        json!([5, "marked", []])
    );
    course.write("submissions/ada/why.txt", "Other.");
    assert_has(&student(&course.grade(), "ada")["answers"][1]["flags"], "has changed");
    course.run(&["rank"]).expect(0);
}

#[test]
fn the_starter_course_waits_for_its_marks() {
    let course = Course::empty();
    course.run(&["init", "--problem", "manual"]).expect(0);
    assert_has(course.run(&["grade"]).expect(0).out, "2 students: 2 unmarked.");
}
