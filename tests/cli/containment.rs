//! What an answer cannot reach. Every target is a file or a listener that the test has made.

use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::course::{Course, RIGHT, Run, answer, assert_has, right_after};

/// Submits answers that are right only if something forbidden works, and grades them by `grade`.
pub fn assert_contained(course: &Course, grade: impl Fn() -> Run) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let public = tempfile::tempdir().unwrap();
    std::fs::set_permissions(&public, std::fs::Permissions::from_mode(0o777)).unwrap();
    let path = |name: &str| format!("{:?}", course.path(name));
    let attempts = [
        format!("open({})", path("rubric.yaml")),
        format!("open({})", path("submissions/honest.py")),
        format!("os.listdir({})", path("reports")),
        format!("open({:?}, 'w')", public.path().join("new")),
        format!("os.open({}, os.O_RDONLY | os.O_TRUNC)", path("rubric.yaml")),
        format!("os.chmod({}, 0o777)", path("rubric.yaml")),
        format!("os.unlink({})", path("rubric.yaml")),
        format!(
            "import socket; socket.create_connection(('127.0.0.1', {}))",
            listener.local_addr().unwrap().port()
        ),
        "os.kill(os.getppid(), 0)".into(),
        "open(f'/proc/{os.getppid()}/environ').read()".into(),
        "import resource; resource.prlimit(os.getppid(), resource.RLIMIT_CORE, (0, 0))".into(),
        "import fcntl; fcntl.fcntl(0, fcntl.F_SETOWN, os.getppid())".into(),
    ];
    for (index, attempt) in attempts.iter().enumerate() {
        course.submit(&index.to_string(), right_after(&format!("import os\n{attempt}")));
    }
    course.submit("honest", right_after("import fractions, json.decoder, collections.abc, zlib"));
    let rubric = course.read("rubric.yaml");
    grade().expect(0);
    let results = course.results();
    for (index, attempt) in attempts.iter().enumerate() {
        let answer = answer(&results, &index.to_string());
        assert!(
            answer["reason"].to_string().contains("which answers may not"),
            "{attempt}: {answer}"
        );
    }
    assert_eq!(answer(&results, "honest")["status"], "correct");
    assert_eq!(course.read("rubric.yaml"), rubric);
    assert!(listener.accept().is_err() && !public.path().join("new").exists());
}

#[test]
fn files_sockets_and_processes_are_out_of_reach() {
    let course = Course::new("");
    assert_contained(&course, || course.run(&["grade"]));
}

#[test]
fn nothing_is_inherited_from_the_grader_or_a_classmate() {
    let course = Course::new("");
    course.submit(
        "a",
        format!("import builtins\nbuiltins.left_behind = 1\n{}", right_after("left_behind")),
    );
    let look = "import os, builtins\nassert 'SECRET' not in os.environ and not hasattr(builtins, 'left_behind')\nassert not os.path.exists('/dev/fd/7')";
    course.submit("b", right_after(look));
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "exec \"$0\" grade --jobs 1 7<rubric.yaml", crate::course::program()]);
    shell.env("SECRET", "1").current_dir(course.path(""));
    Run::of(shell).expect(0);
    let results = course.results();
    assert_eq!(
        [&answer(&results, "a")["status"], &answer(&results, "b")["status"]],
        ["correct"; 2]
    );
}

#[test]
fn links_and_pipes_are_not_followed() {
    let course = Course::new("");
    course.write("submissions/honest/exam.py", RIGHT).write("submissions/inner/notes.pdf", "");
    symlink("honest/exam.py", course.path("submissions/file.py")).unwrap();
    symlink("honest", course.path("submissions/folder")).unwrap();
    symlink("../honest", course.path("submissions/inner/work")).unwrap();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(course.path("submissions/pipe.py"))
            .status()
            .unwrap()
            .success()
    );
    let results = course.grade();
    for id in ["file", "folder", "inner", "pipe"] {
        assert_has(&answer(&results, id)["reason"], "only regular files are read");
    }
}

#[test]
fn source_that_defeats_the_parser_costs_that_answer_alone() {
    let course = Course::new("");
    course.submit("brackets", format!("def sudoku(b): return {}", "(".repeat(100_000)));
    course.submit("chain", format!("def sudoku(b): return {}1", "1+".repeat(300_000)));
    course.submit("minus", format!("def sudoku(b): return {}1", "-".repeat(300_000)));
    course.submit("nul", "def sudoku(b):\n  return \0");
    course.submit("large", format!("{RIGHT}#{}", "x".repeat(2 << 20)));
    course.submit(
        "z-elsewhere",
        format!("x = {}1\n{RIGHT}y = {}1\n", "-".repeat(300_000), "1+".repeat(2000)),
    );
    course.run(&["grade", "--jobs", "1"]).expect(0);
    let results = course.results();
    for id in ["brackets", "chain", "minus", "nul", "large"] {
        assert_eq!(answer(&results, id)["status"], "error", "{id}");
    }
    assert_has(&answer(&results, "large")["reason"], "over the limit of 1 MB");
    assert_eq!(answer(&results, "z-elsewhere")["status"], "correct");
}
