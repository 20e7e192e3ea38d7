//! The state of the grader's machine changes no mark, and is not kept in the cache.

use std::process::Command;

use crate::course::{Course, Run, answer, assert_has, program, python};

#[test]
fn the_graders_own_limit_on_memory_is_not_the_students_fault() {
    let course = Course::doubling("");
    course.submit("big", "X = bytearray(450 << 20)\ndef f(n): return 2 * n + X[0]");
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -v 450000; exec \"$0\" grade", program()]);
    limited.current_dir(course.path(""));
    Run::of(limited).expect(3);
    assert_has(&answer(&course.results(), "big")["reason"], "ulimit -v");
    assert_eq!(answer(&course.grade(), "big")["status"], "correct");
}

/// The answers spin by their own CPU clocks, so load changes nothing here.
#[test]
fn a_near_miss_is_flagged_and_never_kept_but_an_endless_loop_is() {
    let course = Course::doubling(", limits: {cpu_seconds: 0.6}");
    let spinning = |seconds| {
        format!(
            "import os, time\ndef f(n):\n    print(os.urandom(8).hex())\n    \
             while time.process_time() < {seconds}: pass\n    return 2 * n"
        )
    };
    course.submit("near", spinning(0.9)).submit("endless", spinning(1e9));
    let [first, second] = [course.grade(), course.grade()];
    let [near, endless] = ["near", "endless"].map(|id| [&first, &second].map(|it| answer(it, id)));
    assert_eq!([&near[0]["status"], &endless[0]["status"]], ["timeout"; 2]);
    assert_has(&near[0]["flags"], "higher `cpu_seconds`");
    assert_ne!(near[0]["output"], near[1]["output"]);
    assert_eq!(endless[0]["output"], endless[1]["output"]);
}

#[test]
fn an_edit_to_a_library_is_noticed() {
    let course = Course::doubling("");
    let home = tempfile::tempdir().unwrap();
    let env = home.path().to_str().unwrap();
    assert!(python().args(["-m", "venv", "--without-pip", env]).status().unwrap().success());
    let mut ask = Command::new(home.path().join("bin/python"));
    ask.args(["-c", "import site; print(site.getsitepackages()[0], end='')"]);
    let package = std::path::PathBuf::from(Run::of(ask).out).join("factors");
    std::fs::create_dir(&package).unwrap();
    course.submit("ada", "import factors\ndef f(n): return factors.K * n");
    for (source, status) in [("K = 30", "wrong"), ("K = 2", "correct")] {
        std::fs::write(package.join("__init__.py"), source).unwrap();
        course.run(&["grade", "--python", env]).expect(0);
        assert_eq!(answer(&course.results(), "ada")["status"], status);
    }
}

#[test]
fn after_two_sleepers_a_students_other_files_are_left_to_the_teacher() {
    let course = Course::doubling(", limits: {cpu_seconds: 0.2}");
    for number in 0..6 {
        let source = format!("import time\ndef f(n): time.sleep(9{number})");
        course.write(&format!("submissions/ada/{number}.py"), source);
    }
    assert_has(&answer(&course.grade(), "ada")["flags"], "4 more files");
}
