//! What the reports hold. How the pages behave is tested by `checks/test_pages.py`.

use crate::course::{Course, NO_BOXES, RIGHT, Run, assert_has, python};

#[test]
fn students_text_stays_text_everywhere() {
    let course = Course::new("");
    let id = "=1+1;@A1 <img src=x>\x1b[2J\n";
    course.submit(
        id,
        "def sudoku(b):\n  raise ValueError('</td><script>]]>\\0\\x1b[2J')  # <script>\x07",
    );
    course.submit("Ada", RIGHT).submit("ada", NO_BOXES);
    assert!(!course.run(&["grade"]).expect(0).out.contains('\x1b'));
    assert_has(course.read("reports/grades.csv"), "'=1+1;'@A1");

    let pages = std::fs::read_dir(course.path("reports/feedback")).unwrap();
    let names: Vec<String> =
        pages.map(|page| page.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(
        std::collections::HashSet::<_>::from_iter(names.iter().map(|name| name.to_lowercase()))
            .len(),
        3
    );
    for name in &names {
        let page = course.read(&format!("reports/feedback/{name}"));
        assert!(
            !name.contains(['<', '\n', ' ']) && !page.contains("<script") && !page.contains("<img")
        );
    }
    let index = course.read("reports/index.html");
    assert!(index.matches("<script").count() == 1 && !index.contains("<img"));

    let mut parse = python();
    let script = "import xml.etree.ElementTree as x; print(len(x.parse('reports/junit.xml').findall('.//failure')))";
    parse.args(["-c", script]).current_dir(course.path(""));
    assert_eq!(Run::of(parse).expect(0).json(), 2);
}

#[test]
fn the_rubric_sets_how_much_feedback_shows() {
    let course = Course::new("");
    let rubric = course.read("rubric.yaml").replace("seed: 7", "seed: 987654321");
    course.submit("wrong", NO_BOXES).submit("classmate", RIGHT);
    course.submit("leak", "def sudoku(b):\n  raise ValueError('board' + ':' + str(b))");
    for (level, shown) in [
        ("verdict", [false; 3]),
        ("diagnosis", [true, false, false]),
        ("counterexample", [true; 3]),
    ] {
        course.write("rubric.yaml", format!("{rubric}feedback: {level}\n")).grade();
        let (page, leak) =
            (course.read("reports/feedback/wrong.html"), course.read("reports/feedback/leak.html"));
        assert_eq!(
            [
                page.contains("only faults are in boxes"),
                page.contains("<table"),
                leak.contains("board:[[")
            ],
            shown
        );
        assert!(!page.contains("987654321") && !page.contains("classmate"));
    }
}

#[test]
fn a_student_who_has_left_keeps_no_page() {
    let course = Course::new("");
    course.submit("a", RIGHT).submit("b", RIGHT).grade();
    std::fs::remove_file(course.path("submissions/b.py")).unwrap();
    course.grade();
    assert!(
        course.path("reports/feedback/a.html").exists()
            && !course.path("reports/feedback/b.html").exists()
    );
}
