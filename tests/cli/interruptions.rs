//! Runs that are cut short.

use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::course::{Course, RIGHT, Run, answer, assert_has};

fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let tries = std::iter::repeat_with(|| {
        look().or_else(|| (std::thread::sleep(Duration::from_millis(20)), None).1)
    });
    tries.take(6000).flatten().next().expect("it never happened")
}

/// The fields of a live process's `stat`, from its state on.
fn stat(pid: i32) -> Option<Vec<String>> {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let fields: Vec<String> = stat.rsplit_once(") ")?.1.split(' ').map(Into::into).collect();
    (fields[0] != "Z").then_some(fields)
}

fn children(parent: i32) -> Vec<i32> {
    let pids = std::fs::read_dir("/proc")
        .unwrap()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    pids.filter(|&pid| stat(pid).is_some_and(|fields| fields[1] == parent.to_string())).collect()
}

fn descendants(parent: i32) -> Vec<i32> {
    children(parent)
        .into_iter()
        .flat_map(|child| [vec![child], descendants(child)].concat())
        .collect()
}

/// Starts grading an endless loop. Gives the run, the leader of the child's group, and the child
/// once it is looping. The leader is the worker, or for the portable runner the watcher.
fn looping(course: &Course) -> (Child, i32, i32) {
    course.submit("loop", "def sudoku(b):\n  while True: pass");
    let run = course
        .command(&["grade", "--jobs", "1"])
        .env("TMPDIR", course.write("temporary/.keep", "").path("temporary"))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let busy = |&pid: &i32| stat(pid).is_some_and(|fields| fields[11].parse::<u32>().unwrap() > 60);
    let child = eventually(|| descendants(run.id() as i32).into_iter().find(busy));
    let leader = stat(child).unwrap()[2].parse().unwrap();
    (run, leader, child)
}

fn signal(pid: i32, signal: Signal) {
    kill_process(Pid::from_raw(pid).unwrap(), signal).unwrap();
}

#[test]
fn a_stopped_run_leaves_no_process_and_the_previous_reports() {
    for how in [Signal::TERM, Signal::KILL] {
        let course = Course::new("limits: {cpu_seconds: 60}");
        let before = course.submit("a", RIGHT).grade();
        let (mut run, ..) = looping(&course);
        let family = descendants(run.id() as i32);
        signal(run.id() as i32, how);
        assert!(!run.wait().unwrap().success());
        eventually(|| family.iter().all(|&pid| stat(pid).is_none()).then_some(()));
        assert_eq!(course.results(), before);
        assert_eq!(std::fs::read_dir(course.path("temporary")).unwrap().count(), 1);
    }
}

#[test]
fn a_killed_worker_or_child_changes_no_mark() {
    for kill_worker in [true, false] {
        let course = Course::new("limits: {cpu_seconds: 2}");
        let (mut run, worker, child) = looping(course.submit("z", RIGHT));
        signal(if kill_worker { worker } else { child }, Signal::KILL);
        assert!(run.wait().unwrap().success());
        assert_eq!(stat(child), None);
        let results = course.results();
        assert_eq!(
            [&answer(&results, "loop")["status"], &answer(&results, "z")["status"]],
            ["timeout", "correct"]
        );
    }
}

#[test]
fn a_write_that_fails_leaves_the_previous_reports() {
    let course = Course::new("");
    let before = course.submit("a", RIGHT).grade();
    let grades = course.read("reports/grades.csv");
    // A limit on file size makes writes fail part-way, as a full disk does.
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" grade", crate::course::program()]);
    limited.current_dir(course.submit("b", RIGHT).path(""));
    assert_has(Run::of(limited).expect(3).err, "file too large");
    assert_eq!((course.results(), course.read("reports/grades.csv")), (before, grades));
    assert!(!course.path("reports/.ninehole-unfinished").exists());
}
