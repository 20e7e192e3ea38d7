//! `ninehole check`

use crate::course::{Course, NO_BOXES, RIGHT, Run, answer, assert_has, python, repository};

#[test]
fn a_right_answer_shows_its_counted_text_and_the_next_bonus() {
    let file = repository("submissions/example-tidy.py");
    insta::assert_snapshot!(Course::new("").run(&["check", file.to_str().unwrap()]).expect(0).out);
}

#[test]
fn a_wrong_answer_shows_its_board() {
    insta::assert_snapshot!(
        Course::new("").write("a.py", NO_BOXES).run(&["check", "a.py"]).expect(1).out
    );
}

#[test]
fn a_counterexample_fails_in_a_fresh_python() {
    let course = Course::new("");
    for name in ["pooled", "remembers", "sums", "no-range"] {
        let file = repository(&format!("submissions/example-{name}.py"));
        let example = &course.run(&["check", file.to_str().unwrap(), "--json"]).expect(1).json()["counterexample"];
        let earlier = example.get("after").map_or("[]".into(), ToString::to_string);
        let source = std::fs::read_to_string(file).unwrap();
        let mut replay = python();
        replay.args([
            "-c",
            &format!(
                "{source}\nfor a in {earlier}: sudoku(*a)\nprint(str(sudoku(*{})).lower())",
                example["args"]
            ),
        ]);
        assert_eq!(Run::of(replay).expect(0).json(), example["got"], "{name}");
        assert_ne!(example["got"], example["expected"]);
    }
}

#[test]
fn stdin_is_a_file_and_an_absent_one_is_unusable() {
    let course = Course::new("");
    let mut piped = course.write("a.py", RIGHT).command(&["check", "-"]);
    piped.stdin(std::fs::File::open(course.path("a.py")).unwrap());
    Run::of(piped).expect(0);
    assert_has(course.run(&["check", "b.py"]).expect(2).err, "b.py: cannot be read");
}

/// Makes the virtualenv `env`, with one package that has this source. Gives its library's folder.
fn install_example_package(course: &Course, source: &str) -> std::path::PathBuf {
    let mut make = python();
    make.args(["-m", "venv", "--without-pip"]).arg(course.path("env"));
    Run::of(make).expect(0);
    let library =
        std::fs::read_dir(course.path("env/lib")).unwrap().next().unwrap().unwrap().path();
    std::fs::write(library.join("site-packages/example_package.py"), source).unwrap();
    library
}

#[test]
fn a_failure_with_a_library_is_flagged_unless_the_teacher_uses_it_too() {
    let course =
        Course::asking(&["id: q1, points: 1, problem: custom, function: f, reference: r.py"]);
    install_example_package(&course, "def twice(n): return 2 * n\n");
    let using = |body: &str| format!("import math, example_package\ndef f(n): return {body}\n");
    let right = using("example_package.twice(math.floor(n))");
    course
        .submit("right", &right)
        .submit("wrong", using("example_package.twice(math.floor(n)) + 1"));
    course.submit("plain", "import math\ndef f(n): return math.floor(n)\n");
    let flagged = |reference: &str| {
        course.write("r.py", format!("{reference}def examples(): return [(1,), (2,)]\n"));
        course.run(&["grade", "--python", "env"]).expect(0);
        let results = course.results();
        ["right", "wrong", "plain"]
            .map(|id| answer(&results, id)["flags"].to_string().contains("uses `"))
    };
    assert_eq!(flagged("def f(n): return n + n\n"), [false, true, false]);
    assert_eq!(flagged(&right), [false; 3]);
}

#[test]
fn a_chosen_virtualenv_lends_its_packages() {
    let course = Course::new("");
    let library = install_example_package(&course, RIGHT);
    course.write("a.py", "from example_package import sudoku");
    course.run(&["check", "a.py"]).expect(3);
    course.run(&["check", "a.py", "--python", "env"]).expect(0);
    assert_has(course.run(&["check", "a.py", "--python", "a.py"]).expect(2).err, "does not run");

    // A course inside a library folder would be open to every answer.
    let inside = library.join("site-packages/class");
    course.write(inside.join("a.py").to_str().unwrap(), RIGHT);
    let refused = course.run(&["grade", inside.to_str().unwrap(), "--python", "env"]).expect(3);
    assert_has(refused.err, "answers could read this");
}
