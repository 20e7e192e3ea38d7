//! `grow`, and the grown cases of `audit`, `hunt` and `rank`.

use serde_json::{Value, json};

use crate::course::{Course, answer, assert_has};

const SEARCH: &str = "def f(x, seq):\n    return sum(item < x for item in seq)\n";
const EXAMPLES: &str = "def examples():\n    return [(4, [1, 5, 9]), (9, [2, 3]), (1, [2, 4, 6, 8]), (5, [3, 5, 7])]\n";
const SHORT_LIST: &str =
    "def f(x, seq):\n    return 0 if len(seq) == 1 else len([i for i in seq if i < x])\n";
const DUPLICATES: &str = "def f(x, seq):\n    return len({i for i in seq if i < x})\n";

fn course(reference: &str) -> Course {
    let course = Course::asking(&[
        "id: q, problem: custom, function: f, reference: ref.py, points: 1, limits: {cpu_seconds: 1}",
    ]);
    course.write("ref.py", reference);
    course
}

fn program(reference: &str, inputs: &[&str]) -> Course {
    let course = Course::asking(&["id: q, problem: program, reference: ref.py, points: 1"]);
    course.write("ref.py", reference);
    for (number, input) in (1..).zip(inputs) {
        course.write(&format!("cases/q/{number}.in"), input);
    }
    course
}

fn searching() -> Course {
    let course = course(&format!("{SEARCH}{EXAMPLES}"));
    course.submit("right", SEARCH).submit("short", SHORT_LIST).submit("sets", DUPLICATES);
    course.submit(
        "bisects",
        "import bisect\ndef f(x, seq):\n    return bisect.bisect_left(seq, x)\n",
    );
    course
}

fn grow(course: &Course, options: &[&str]) -> Vec<Value> {
    let json = course.run(&[&["grow", "--json"], options].concat()).expect(0).json();
    json["questions"][0]["cases"].as_array().unwrap().clone()
}

fn failing(course: &Course) -> Vec<String> {
    let students = course.grade()["students"].as_array().unwrap().clone();
    let failing = students.iter().filter(|it| it["answers"][0]["status"] != "correct");
    failing.map(|it| it["id"].as_str().unwrap().into()).collect()
}

#[test]
fn only_cases_like_the_examples_are_saved_unasked() {
    let course = searching();
    assert_has(course.run(&["grade"]).expect(0).err, "`ninehole grow`");
    let cases = grow(&course, &[]);
    assert_eq!(
        cases[0],
        json!({"args": [2, [1]], "python": "f(2, [1])", "fails": ["short"], "outside": null})
    );
    let apart = |name: &str| cases.iter().find(|case| case["accept"] == name).unwrap();
    assert_eq!(apart("seq-repeat")["outside"], "No example lets `seq` hold duplicates.");
    assert_eq!(
        [&apart("seq-repeat")["fails"], &apart("seq-fall")["fails"]],
        [&json!(["sets"]), &json!(["bisects"])]
    );
    assert_eq!(cases, grow(&course, &["--jobs", "1"]));
    insta::assert_snapshot!(course.run(&["grow"]).expect(0).out);

    assert_has(
        course.run(&["grow", "--save", "--accept", "nothing"]).expect(2).err,
        "nothing was saved",
    );
    assert!(!course.path("cases").exists());
    grow(&course, &["--save"]);
    assert_eq!(failing(&course), ["short"]);
    assert!(!course.run(&["grade"]).err.contains("grow"));
    grow(&course, &["--save", "--accept", "seq-repeat"]);
    assert_eq!(failing(&course), ["sets", "short"]);
}

#[test]
fn valid_is_obeyed_and_a_constant_of_an_answer_is_tried() {
    let valid = "def valid(x, seq):\n    return len(seq) > 1 and seq == sorted(set(seq))\n";
    let course = searching();
    course.write("ref.py", format!("{SEARCH}{EXAMPLES}{valid}"));
    assert_eq!(grow(&course, &[]), [Value::Null; 0]);

    let course = self::course(
        "def f(n):\n    return n % 7\ndef examples():\n    return [(1,), (50,), (9000,)]\n",
    );
    course.submit("odd", "def f(n):\n    return 0 if n == 4321 else n % 7\n");
    assert_eq!(grow(&course, &[])[0]["python"], "f(4321)");
}

#[test]
fn a_class_that_agrees_against_the_reference_is_not_failed() {
    let course = course(
        "def f(n):\n    return n % 4 == 0\ndef examples():\n    return [(1996,), (2001,), (1843,)]\n",
    );
    for id in ["a", "b", "c"] {
        course.submit(id, format!("from calendar import isleap as f  # {id}\n"));
    }
    let cases = grow(&course, &["--save"]);
    assert_has(
        &cases[0]["outside"],
        "3 of the 3 passing answers give False instead, so the reference may be wrong",
    );
    assert!(cases.iter().all(|case| !case["outside"].is_null()) && !course.path("cases").exists());
}

#[test]
fn mutants_stand_in_for_a_class() {
    let reference = "def f(age):\n    return 0 if age < 5 else 4 if age < 18 else 9\ndef examples():\n    return [(1,), (10,), (40,)]\n";
    let course = course(reference);
    let mutants = || course.run(&["audit", "--json"]).json()["mutants"].clone();
    assert!(mutants()["killable"].as_u64().unwrap() >= 4);
    let cases = grow(&course, &["--save"]);
    let mut ages = Vec::from_iter(cases.iter().map(|case| case["args"][0].as_u64().unwrap()));
    ages.sort();
    assert!(
        [4, 5, 17, 18].iter().all(|age| ages.contains(age)) && cases[0]["fails"] == json!([]),
        "{ages:?}"
    );
    assert_eq!(mutants()["killed"], mutants()["total"]);
}

#[test]
fn a_reference_that_is_random_raises_or_never_ends_is_named() {
    let examples = "def examples():\n    return [(2,), (4,), (90,)]\n";
    for (body, code, message) in [
        (
            "return n if n in (2, 4, 90) else __import__('random').random() > 0.5 and n",
            3,
            "two different results",
        ),
        ("return 10 // (n % 3 - 1 if n % 2 else 1)", 0, "such as ZeroDivisionError for f(7)"),
        ("while n % 2: pass\n    return n", 0, "too slow"),
        ("for _ in range(200_000): n += 0\n    return n", 3, "too slow"),
        ("return n\ndef valid(n):\n    assert n > 0", 3, "accepts none of your examples"),
    ] {
        let course = course(&format!("def f(n):\n    {body}\n{examples}"));
        assert_has(course.run(&["grow"]).expect(code).err, message);
    }
    assert_has(Course::new("").run(&["grow"]).expect(2).err, "only for `custom`");
}

#[test]
fn answers_that_hang_crash_or_exit_are_exposed_and_upset_nothing() {
    let course = course("def f(n):\n    return n\ndef examples():\n    return [(1,), (9,)]\n");
    let deeds = [
        "while True: pass",
        "__import__('os')._exit(0)",
        "while True: n *= n",
        "while True:\n            try: f(1)\n            except BaseException: pass",
    ];
    for (deed, n) in deeds.iter().zip(2..) {
        course.submit(
            &format!("s{n}"),
            format!("def f(n):\n    if n == {n}:\n        {deed}\n    return n\n"),
        );
    }
    let cases = grow(&course, &[]);
    for n in 2..6 {
        let case = cases.iter().find(|case| case["args"] == json!([n])).unwrap();
        assert_eq!((&case["fails"], &case["outside"]), (&json!([format!("s{n}")]), &Value::Null));
    }
}

#[test]
fn a_programs_input_keeps_its_layout() {
    let read = "n = int(input('How many? '))\nall = [int(input()) for _ in range(n)]\n";
    let course = program(&format!("{read}print(max(all))\n"), &["3\n4\n9\n2\n", "4\n1\n7\n7\n3\n"]);
    course.submit("right", "print(max(map(int, open(0).read().split()[1:])))\n");
    course.submit("last", format!("{read}print(max(all[:-1] or all))\n"));
    course.submit("zero", format!("{read}print(max(all + [0]))\n"));
    let cases = grow(&course, &["--save"]);
    assert_eq!(
        (&cases[0]["args"], &cases[0]["fails"]),
        (&json!(["2\n1\n2\n", []]), &json!(["last"]))
    );
    assert_eq!((&cases[1]["args"][0], &cases[1]["fails"]), (&json!("1\n-1\n"), &json!(["zero"])));
    assert_eq!(failing(&course), ["last"]);
    assert_eq!(answer(&course.results(), "last")["fix"]["line"], 3);
}

#[test]
fn a_grid_stays_as_wide_as_its_first_line_says() {
    let right = "r, c = map(int, input().split())\n\
        rows = [list(map(int, input().split())) for _ in range(r)]\n\
        print(*[sum(column) for column in zip(*rows)])\n";
    let flat =
        "r, c, *a = map(int, open(0).read().split())\nprint(*[sum(a[j::c]) for j in range(c)])\n";
    let course = program(right, &["2 3\n1 2 3\n4 5 6\n", "3 2\n1 2\n3 4\n5 9\n", "1 4\n7 8 9 1\n"]);
    course.submit("flat", flat).submit("turned", flat.replace("::c", "::r"));
    course.submit("sets", right.replace("sum(column)", "sum(set(column))"));
    let cases = grow(&course, &[]);
    let found = cases.iter().find(|case| case["fails"] == json!(["sets"])).unwrap();
    let tokens = found["args"][0].as_str().unwrap().split_whitespace();
    let numbers: Vec<usize> = tokens.map(|token| token.parse().unwrap()).collect();
    assert_eq!(numbers.len(), 2 + numbers[0] * numbers[1]);
    assert_eq!(answer(&course.grade(), "turned")["counterexample"]["args"][0], "1 2\n1 2\n");
}

#[test]
fn dates_keep_their_layout_and_one_that_an_answer_rejects_is_not_saved() {
    let right = "def f(s):\n    y, m, d = map(int, s.split('-'))\n    \
        return sum([31, 28 + (y % 4 == 0), 31, 30, 31, 30, 31, 31, 30, 31, 30][:m - 1]) + d\n";
    let course = course(&format!(
        "{right}def examples():\n    return [('2021-03-15',), ('2003-12-31',), ('2020-01-01',)]\n\
        def valid(s):\n    return 1900 < int(s.split('-')[0]) < 2100\n"
    ));
    course.submit("no-leap", right.replace("(y % 4 == 0)", "0")).submit("right", right);
    course.submit(
        "library",
        "import datetime\ndef f(s):\n    return datetime.date.fromisoformat(s).timetuple().tm_yday\n",
    );
    grow(&course, &["--save"]);
    assert_eq!(failing(&course), ["no-leap"]);
}

#[test]
fn rounding_is_not_blamed_on_a_departure() {
    let read = "tip = float(input()) * int(input()) / 100\n";
    let course =
        program(&format!("{read}print(f'{{tip:.2f}}')\n"), &["12.40\n15\n", "45.20\n20\n"]);
    course.submit("short", format!("{read}print(round(tip, 2))\n"));
    let cases = grow(&course, &[]);
    assert_eq!(
        Vec::from_iter(cases.iter().map(|case| &case["outside"])),
        ["Some answers differ from the reference only in rounding, types or spacing."]
    );
}

#[test]
fn deeper_nesting_is_asked_about() {
    let right = "def f(x):\n    return sum(f(y) if type(y) is list else y for y in x)\n";
    let course = course(&format!(
        "{right}def examples():\n    return [([1, [2, 3]],), ([4, 5],), ([[7], 9, 6],)]\n"
    ));
    course.submit("shallow", right.replace("f(y) if", "sum(y) if"));
    assert_has(&grow(&course, &[])[0]["outside"], "be of the type list");
}

#[test]
fn a_grown_file_that_was_edited_is_kept_and_named() {
    let course = searching();
    grow(&course, &["--save"]);
    let file = std::fs::read_dir(course.path("cases/q")).unwrap().next().unwrap().unwrap().path();
    std::fs::write(&file, "# not wanted\n").unwrap();
    let run = course.run(&["grow", "--save", "--accept", "seq-repeat"]).expect(2);
    assert_has(run.err, "has been edited");
    assert_eq!(std::fs::read_to_string(file).unwrap(), "# not wanted\n");
    assert_eq!(failing(&course), ["sets"]);
}

#[test]
fn deep_searches_use_grown_cases_within_the_question() {
    let course = course(&format!("{SEARCH}{EXAMPLES}"));
    course.submit("lucky", "f=lambda x,s:sum(i<x for i in s[:3])").submit("sets", DUPLICATES);
    let found = course.run(&["hunt", "submissions/lucky.py", "--json"]).expect(1);
    assert_eq!(found.json()["counterexample"]["args"], json!([5, [1, 2, 3, 4]]));
    assert_has(found.err, "grown from your examples");
    course.run(&["hunt", "submissions/sets.py", "--seconds", "0.5"]).expect(0);
    assert_has(course.run(&["rank"]).expect(0).err, "1 entry lost a place");
    let board: Value = serde_json::from_str(&course.read("reports/leaderboard.json")).unwrap();
    let hole = &board["questions"][0];
    assert_eq!(
        (&hole["entries"][0]["id"], &hole["rejected"][0]["demoted"]),
        (&json!("sets"), &json!(true))
    );
}
