//! Notebooks and scripts as students really save them.

use serde_json::json;

use crate::course::{Course, NO_BOXES, RIGHT, answer, assert_has, notebook, utf16};

fn prefixed(prefix: &str) -> String {
    RIGHT.lines().map(|line| format!("{prefix}{line}\n")).collect()
}

#[test]
fn awkward_but_right_answers_get_full_marks_and_the_same_length() {
    let course = Course::new("");
    let old = json!({"nbformat": 3, "worksheets": [{"cells": [{"cell_type": "code", "input": Vec::from_iter(RIGHT.lines())}]}]});
    let files = [
        (
            "magics.ipynb",
            notebook(&[
                "%matplotlib inline\n!pip install x\nlen?",
                "%%bash\necho 'def sudoku('",
                RIGHT,
            ]),
        ),
        ("timed.ipynb", notebook(&[&format!("%%time\n{RIGHT}")])),
        ("indented.ipynb", notebook(&[&prefixed("   ")])),
        ("copied.ipynb", notebook(&[NO_BOXES, RIGHT, RIGHT, "sudoku(WINNING)"])),
        ("others.ipynb", notebook(&["print 'q1'", "def q2(:", RIGHT, "while True: pass"])),
        ("half an emoji.ipynb", notebook(&["# markdown HALF", RIGHT]).replace("HALF", "\\ud83d")),
        (
            "written.ipynb",
            notebook(&[&format!("%%writefile s.py\n{RIGHT}"), "from s import sudoku"]),
        ),
        ("ansi.py", format!("# Encoding: ANSI\n{RIGHT}")),
        ("old.ipynb", old.to_string()),
        ("notebook.py", notebook(&[RIGHT])),
        ("script.ipynb", RIGHT.into()),
        ("LOUD.PY", RIGHT.into()),
        ("notepad.py.txt", RIGHT.into()),
        ("folder/exam (1).ipynb", notebook(&[RIGHT])),
        (
            "colab.py",
            format!(
                "\"\"\"Exam\"\"\"\n\n# Commented out IPython magic to ensure Python compatibility.\n# %%time\n{}",
                prefixed("# ")
            ),
        ),
        (
            "exported.py",
            format!("# In[1]:\nget_ipython().run_cell_magic('time', '', {})\n", json!(RIGHT)),
        ),
        ("marked.py", format!("x = 1\n# In[2]:\n{}", prefixed("  "))),
    ];
    for (name, text) in &files {
        course.write(&format!("submissions/{name}"), text);
    }
    course.write("submissions/wide.ipynb", utf16(&notebook(&[RIGHT])));
    course.write(
        "submissions/folder/.ipynb_checkpoints/exam-checkpoint.ipynb",
        notebook(&[NO_BOXES]),
    );
    let results = course.grade();
    assert_eq!(results["students"].as_array().unwrap().len(), files.len() + 1);
    for student in results["students"].as_array().unwrap() {
        let answer = &student["answers"][0];
        assert!(
            student["total"] == 5
                && answer["length"] == RIGHT.len()
                && answer["flags"] == json!([]),
            "{student}"
        );
    }
    assert_has(
        &answer(&results, "others")["notes"],
        "does not compile at cell 1, line 1; cell 2, line 1",
    );
    assert_has(&answer(&results, "notepad")["file"], "notepad.py.txt");
}

#[test]
fn what_cannot_be_graded_says_exactly_why() {
    let course = Course::new("");
    let whole = notebook(&[RIGHT]);
    let files = [
        ("empty.py", String::new(), "the file is empty"),
        ("cut.ipynb", whole[..whole.len() / 2].into(), "is cut off"),
        (
            "prose.ipynb",
            notebook(&["x = 1", &format!("# markdown\n{RIGHT}")]),
            "cell 2, which is a markdown",
        ),
        ("capital.py", RIGHT.replace("sudoku", "Sudoku"), "but has `Sudoku`"),
        ("word.docx", "PK".into(), "only word.docx"),
        (
            "raises.ipynb",
            notebook(&["# markdown", "def f():\n\n  1/0", "sudoku = lambda b: f()"]),
            "at cell 2, line 3",
        ),
        (
            "helper.ipynb",
            notebook(&["def f()\n  0", "sudoku = lambda b: f()"]),
            "needs code that does not compile at cell 1",
        ),
    ];
    for (name, text, _) in &files {
        course.write(&format!("submissions/{name}"), text);
    }
    let results = course.grade();
    for (name, _, reason) in files {
        assert_has(&answer(&results, name.split('.').next().unwrap())["reason"], reason);
    }
}

#[test]
fn utf16_without_a_byte_order_mark_is_refused_by_name() {
    let course = Course::new("");
    course.submit("little", &utf16(RIGHT)[2..]);
    course.submit("big", Vec::from_iter(RIGHT.encode_utf16().flat_map(u16::to_be_bytes)));
    course.write("submissions/notebook.ipynb", &utf16(&notebook(&[RIGHT]))[2..]);
    let results = course.grade();
    for id in ["little", "big", "notebook"] {
        assert_eq!(answer(&results, id)["status"], "error");
        assert_has(&answer(&results, id)["reason"], "UTF-16 without a byte order mark");
    }
}

#[test]
fn of_several_files_the_stated_one_is_graded_and_the_other_is_flagged() {
    let course = Course::new("");
    course.write("submissions/a/exam.py", RIGHT).write("submissions/a/exam (2).py", NO_BOXES);
    course
        .write("submissions/b/sudoku.py", RIGHT)
        .write("submissions/b/a_test.py", "from sudoku import sudoku");
    let results = course.grade();
    assert_has(
        &answer(&results, "a")["flags"],
        "exam (2).py was graded, but exam.py also holds an answer (correct",
    );
    assert_eq!(
        (&answer(&results, "b")["status"], &answer(&results, "b")["flags"]),
        (&json!("correct"), &json!([]))
    );
}
