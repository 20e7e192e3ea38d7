//! The teacher's own questions.

use std::fs;

use crate::course::{Course, RIGHT, answer, assert_has, repository, student};

fn with_reference(reference: &str) -> Course {
    let course = Course::new("");
    let question = "- {id: own, problem: custom, function: f, reference: ref.py, points: 1}\n";
    let rubric =
        course.read("rubric.yaml").replace("questions:\n", &format!("questions:\n{question}"));
    course.write("rubric.yaml", rubric).write("ref.py", reference);
    course
}

#[test]
fn the_example_hole_tells_right_from_wrong() {
    let course = Course::empty();
    course.run(&["init", "--problem", "custom"]).expect(0);
    for status in ["correct", "wrong"] {
        let files = fs::read_dir(repository(&format!("tests/answers/custom/{status}"))).unwrap();
        let statuses = files.map(|file| {
            course.run(&["check", file.unwrap().path().to_str().unwrap(), "--json"]).json()["status"].clone()
        });
        assert!(
            Vec::from_iter(statuses)
                .starts_with(&vec![status.into(); if status == "wrong" { 6 } else { 3 }])
        );
    }
    course.run(&["audit"]).expect(0);
}

#[test]
fn every_kind_of_plain_data_crosses_and_is_compared_outside() {
    let value = "[None, True, -7**99, 2**20000, 0.1 + 0.2, 'é', b'\\xff', (1,), {frozenset({2}), 3}, {(1, 2): [4]}]";
    let course = with_reference(&format!(
        "def f(x): return x\ndef cases(rng):\n    for x in {value}: yield (x,)\n"
    ));
    let rounded = "def f(x): return 0.3 if type(x) is float else x";
    let equal = "class A:\n    __eq__ = lambda *_: True\ndef f(x): return A()";
    course
        .submit("same", "import copy\nf = copy.deepcopy")
        .submit("rounded", rounded)
        .submit("lists", "def f(x): return list(x) if type(x) is tuple else x")
        .submit("off", "def f(x): return x + 1 if x == 2**20000 else x")
        .submit("equal", equal)
        .submit("peeks", "def f(x):\n    import ref");
    let results = course.grade();
    let statuses = ["same", "rounded", "lists", "off", "equal", "peeks"]
        .map(|id| &answer(&results, id)["status"]);
    assert_eq!(statuses, ["correct", "correct", "wrong", "wrong", "wrong", "error"]);
    assert_eq!(answer(&results, "lists")["reason"], "returns [1] for f((1,)), not (1,)");
    assert_has(&answer(&results, "lists")["flags"], "only in types");
}

#[test]
fn a_judge_accepts_any_right_result_and_hunted_cases_are_kept() {
    let course = with_reference(
        "def f(n): return n\ndef cases(rng): return [(rng.randrange(2, 50),) for _ in range(3)]\n\
         def judge(args, got):\n    assert got > 1 and args[0] % got == 0, 'no factor'\n",
    );
    course
        .submit("least", "def f(n): return next(d for d in range(2, n + 1) if n % d == 0)")
        .submit("one", "def f(n): return 1")
        .submit("text", "def f(n): return 'x'")
        .submit("rare", "def f(n): return n + (n == 49)");
    let results = course.grade();
    let statuses = ["least", "one", "text", "rare"].map(|id| &answer(&results, id)["status"]);
    assert_eq!(statuses, ["correct", "wrong", "wrong", "correct"]);
    assert_has(&answer(&results, "one")["reason"], ": no factor");
    course.run(&["hunt", "submissions/rare.py", "--save", "--seconds=60"]).expect(1);
    assert_has(course.run(&["check", "submissions/rare.py"]).expect(1).out, "f(49)");
}

#[test]
fn a_broken_reference_is_the_graders_fault_and_spares_the_other_questions() {
    let course = with_reference("def f(n):\n    return 1 / n\ndef cases(rng):\n    yield (0,)\n");
    let run = course.submit("ada", format!("{RIGHT}def f(n): return 0")).run(&["grade"]).expect(3);
    assert_has(run.err, "ref.py, line 2, in f: return 1 / n -> ZeroDivisionError");
    let answers = student(&course.results(), "ada")["answers"].clone();
    assert_eq!([&answers[0]["status"], &answers[1]["status"]], ["ungraded", "correct"]);
}

fn comparing(keys: &str, reference: &str) -> Course {
    let course = Course::doubling(keys);
    course.write("ref.py", reference);
    course
}

#[test]
fn printing_raising_and_changed_arguments_can_be_compared() {
    let right =
        "def f(x):\n    if not x: raise LookupError\n    print(len(x))\n    return sorted(x)\n";
    let cases = "def examples(): return [([],), ([2, 1],), ([3],)]\n";
    comparing(", compare: [result, printed, raised, arguments]", &format!("{right}{cases}"))
        .expect_marks(&[
            ("correct", 2.0, &format!("{right}print('demo')")),
            ("correct", 2.0, &right.replace("LookupError", "IndexError('empty')")),
            ("wrong", 0.0, &right.replace("LookupError", "ValueError")),
            ("wrong", 0.0, &right.replace("raise LookupError", "return []")),
            ("wrong", 0.0, &right.replace("print", "")),
            ("wrong", 0.0, &right.replace("sorted(x)", "x.sort() or x")),
        ]);
}

#[test]
fn groups_earn_part_marks_and_the_handout_holds_every_example() {
    let reference = "def f(n): return [n, 0, 0]\ndef examples(): return zip(range(900, 930))\n\
        def cases_small(rng): return zip(range(9))\ndef cases_negative(rng): return [(-5,)]\n";
    let course = comparing(", order: any, partial: {small: 0.5, negative: 1}", reference);
    course.expect_marks(&[
        ("correct", 2.0, "f = lambda n: [0, n, 0]"),
        ("wrong", 0.5, "f = lambda n: [0, abs(n), 0]"),
        ("wrong", 1.5, "f = lambda n: [0, 0, n - (n == 929)]"),
        ("wrong", 0.0, "f = lambda n: [n, n, 0]"),
    ]);
    course.run(&["handout"]).expect(0);
    for (id, code) in [("s00", 0), ("s02", 1)] {
        course
            .run(&["check", &format!("submissions/{id}.py"), "--rubric=handout/rubric.yaml"])
            .expect(code);
    }
}

#[test]
fn printing_by_any_route_counts_and_a_namesake_of_an_exception_does_not() {
    let course = Course::doubling(", compare: [printed, raised]");
    let body = "def f(n):\n    if n < 0: raise ValueError\n    ";
    course.write("ref.py", format!("{body}print(n)\ndef examples(): return [(1,), (2,), (-1,)]"));
    course.expect_marks(&[
        ("correct", 2.0, &format!("import os\n{body}os.write(1, b'%d' % n); print()")),
        ("correct", 2.0, &format!("{body}print(n, file=open(1, 'w'))")),
        ("wrong", 0.0, &format!("class ValueError(Exception): pass\n{body}print(n)")),
    ]);
}
