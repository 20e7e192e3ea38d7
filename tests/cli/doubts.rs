//! A right answer passes however it is wrapped, and a zero that may be ninehole's doing is flagged.

use serde_json::{Value, json};

use crate::course::{Course, answer, assert_has, notebook, student};

const DOUBLE: &str = "def f(n): return 2 * n\n";

/// Grades files, each of which is a student of the same name.
fn graded(keys: &str, files: &[(&str, String)]) -> Value {
    let course = Course::doubling(keys);
    for (name, text) in files {
        course.write(&format!("submissions/{name}"), text);
    }
    course.grade()
}

fn id(name: &str) -> &str {
    name.split(['.', '/']).next().unwrap()
}

#[test]
fn what_works_in_a_notebook_or_after_pasting_costs_nothing() {
    let scaled = "def f(n): return K * n\n";
    let exported = "get_ipython().run_line_magic('time', 'K = 2')\n";
    let menu = "K = [2]\ndef fill(a, k): a.append(k)\ndef f(n): return K[0] * n\n\
                def menu(): fill([], K), input()\nmenu()\n";
    let files = [
        ("display.ipynb", notebook(&["def f(n):\n    display(n)\n    return 2 * n"])),
        ("time.ipynb", notebook(&["K = %time 1 + 1", scaled])),
        ("exported.py", format!("{exported}{scaled}")),
        ("timeit.ipynb", notebook(&[DOUBLE, "%%timeit\ndef f(n): return 0\nf(1)"])),
        ("prompts.ipynb", notebook(&["In [1]: def f(n):\n   ...:     return 2 * n"])),
        ("console.py", ">>> def f(n):\n...     return 2 * n\n...\n>>> f(2)\n4\n".into()),
        (
            "module.ipynb",
            notebook(&[
                &format!("%%writefile m.py\n{DOUBLE}"),
                "import m\ndef f(n): return m.f(n)",
            ]),
        ),
        ("nan.ipynb", notebook(&[DOUBLE]).replace("\"nbformat\"", "\"rate\": NaN, \"nbformat\"")),
        (
            "invisible.py",
            "def f(n):\n\u{200b}\n\u{a0}   return\u{200b} n * len('a\u{200b}')\n".into(),
        ),
        ("menu.py", menu.into()),
        ("with.py", format!("{DOUBLE}with open('tests.txt') as f:\n    pass\n")),
        ("~tilde.py", DOUBLE.into()),
    ];
    let results = graded("", &files);
    for (name, _) in files {
        let answer = answer(&results, id(name));
        assert_eq!(
            [&answer["status"], &answer["flags"]],
            [&json!("correct"), &json!([])],
            "{name}"
        );
    }
    assert_has(&answer(&results, "invisible")["notes"], "U+200B at line 2");
    assert_eq!(
        answer(&results, "module")["length"],
        format!("{DOUBLE}import m\ndef f(n): return m.f(n)\n").len()
    );
}

#[test]
fn what_works_with_more_or_less_of_the_file_passes_with_a_flag() {
    let scaled = "def f(n): return K * n\n";
    let files = [
        ("before.py", format!("{scaled}if __name__ == '__main__':\n    K = 2\n    f(input())\n")),
        ("after.py", format!("{scaled}if __name__ == '__main__':\n    input()\n    K = 2\n")),
        ("wrapped.py", format!("try:\n    input()\n    {DOUBLE}except ValueError:\n    pass\n")),
        ("loop.py", format!("K = 2\n{scaled}for K in range(9): pass\n")),
        ("asserted.py", "T = []\ndef f(n): return sum(T) * n\nassert not T.append(2)\n".into()),
    ];
    let results = graded("", &files);
    for (name, _) in files {
        let answer = answer(&results, id(name));
        assert!(answer["status"] == "correct" && answer["flags"] != json!([]), "{answer}");
    }
}

#[test]
fn a_zero_that_may_not_be_the_answers_own_is_flagged() {
    let newer = json!({"language_info": {"version": "3.99.0"}});
    let newer = notebook(&["def f(n): return n ?? 2"])
        .replace("\"nbformat\"", &format!("\"metadata\": {newer}, \"nbformat\""));
    let swallowed =
        "def f(n):\n    try: return int(open('k.txt').read()) * n\n    except: return 0\n";
    let files = [
        ("empty.py", String::new(), "upload may have failed"),
        ("syntax.py", "def f(n) return".into(), "does not compile"),
        ("newer.ipynb", newer, "written for Python 3.99"),
        ("library.py", "import math\ndef f(n): return math.double(n)".into(), "student's machine"),
        ("old.py", "def f(n): return len(xrange(2 * n))".into(), "Python 2"),
        ("older.py", "def f(n):\n    print n\n    return 2 * n".into(), "Python 2"),
        (
            "misspelt.py",
            "import itertool\ndef f(n): return itertool.x".into(),
            "import of itertool",
        ),
        ("home.py", "import os\ndef f(n): return os.environ['HOME'] and 2 * n".into(), "`environ`"),
        (
            "caught.py",
            "try: import example_absent as e\nexcept: pass\ndef f(n): return e.x".into(),
            "example_absent",
        ),
        (
            "written.ipynb",
            notebook(&["f = abs", &format!("%%writefile old.py\n{DOUBLE}")]),
            "definition before",
        ),
        ("swallowed.py", swallowed.into(), "uses `open`"),
        ("loading.py", "K = 2 // 0\ndef f(n): return K * n".into(), "before the function"),
        ("command.ipynb", notebook(&["%run k.py", "def f(n): return K * n"]), "IPython command"),
        ("split.py", "def f(n):\n    k = 2\nreturn k * n".into(), "without the code at line 3"),
        ("unnamed.py", "lambda n: 2 * n".into(), "answers no question"),
        ("hidden/.f.py", DOUBLE.into(), "only hidden ones"),
        (
            "grows.py",
            "T = []\ndef f(n): return T.append(b'x' * 10**7) or 2 * n".into(),
            "call to call",
        ),
    ];
    let results =
        graded(", limits: {memory_mb: 64}", &files.clone().map(|(name, text, _)| (name, text)));
    for (name, _, flag) in files {
        assert_eq!(student(&results, id(name))["total"], 0, "{name}");
        assert_has(&answer(&results, id(name))["flags"], flag);
    }
    assert_has(&answer(&results, "misspelt")["reason"], "is it itertools?");
}

#[test]
fn an_answers_own_mistake_is_named_truly_and_not_flagged() {
    let files = [
        ("never.py", "def f(n): pass".into()),
        ("sometimes.py", "def f(n):\n    if n % 2: return 2 * n".into()),
        ("prints.py", "def f(n): print('Twice', n, 'is', 2 * n)".into()),
        ("undone.py", format!("{DOUBLE}def f(n): return 1 // 0\nprint(f(1))")),
    ];
    let results = graded("", &files);
    for (id, diagnosis) in [
        ("never", "never returns anything"),
        ("sometimes", "returns None on some paths"),
        ("prints", "prints its result instead of returning it"),
    ] {
        let answer = answer(&results, id);
        assert_eq!([&answer["diagnosis"], &answer["flags"]], [&json!(diagnosis), &json!([])]);
    }
    assert_eq!(answer(&results, "undone")["status"], "error");
}

#[test]
fn data_files_crowd_out_no_answer_and_ungraded_drafts_are_flagged() {
    let course = Course::doubling("");
    for number in 0..250 {
        course.write(&format!("submissions/data/{number}.txt"), "1 2 3");
    }
    for number in 0..7 {
        course.write(&format!("submissions/drafts/draft{number}.py"), "def f(n): return 0");
    }
    course.write("submissions/data/src/lab.py", DOUBLE).write("submissions/drafts/z.py", DOUBLE);
    course.write("submissions/stray.py", b"# Zo\xeb\ndef f(n): return n * len('\xc3\xa9a')");
    let results = course.grade();
    assert_eq!(["data", "stray"].map(|id| &student(&results, id)["total"]), [2, 2]);
    assert_has(&answer(&results, "drafts")["flags"], "2 more files");
}

#[test]
fn another_questions_function_is_no_misspelling_and_rank_lists_whoever_may_have_played() {
    let course = Course::doubling("");
    let second = "- {id: b, problem: custom, function: ff, reference: ff.py, points: 2}\n";
    course.write("rubric.yaml", course.read("rubric.yaml") + second);
    course.write("ff.py", course.read("ref.py").replace("f(", "ff(")).submit("ada", DOUBLE);
    course.write("submissions/bo/f.py", DOUBLE).write("submissions/bo/ff.py", "lambda n: 2 * n");
    assert_eq!(student(&course.grade(), "ada")["answers"][1]["flags"], json!([]));
    let table = course.run(&["rank"]).expect(0).out;
    assert!(table.contains("bo: missing") && !table.contains("ada: missing"), "{table}");
}

#[test]
fn bytes_that_look_like_white_space_are_counted_if_they_are_code() {
    let course = Course::doubling(", length: {count: file, unit: bytes}");
    let code = format!("$\n{DOUBLE}x=lambda:{}", "\u{920}".repeat(500));
    let file =
        [b"#coding:u16\n".to_vec(), code.encode_utf16().flat_map(u16::to_le_bytes).collect()]
            .concat();
    assert_eq!(answer(&course.submit("ada", &file).grade(), "ada")["length"], file.len());
}
