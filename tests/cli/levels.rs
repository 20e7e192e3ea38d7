//! Each level of the guards, reached by really taking Landlock or seccomp away.

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::containment::assert_contained;
use crate::course::{Course, RIGHT, Run, assert_has};

const LANDLOCK: i64 = libc::SYS_landlock_create_ruleset;
/// Root needs this to see that it may switch user.
const PRIVILEGES: i64 = libc::SYS_capget;

/// Runs the command on a thread of its own, on which these system calls do not exist.
fn run_without(calls: &[i64], course: &Course, args: &[&str]) -> Run {
    let rules = calls.iter().map(|&call| (call, Vec::new())).collect();
    let (absent, machine) =
        (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH.try_into().unwrap());
    let filter: BpfProgram = SeccompFilter::new(rules, SeccompAction::Allow, absent, machine)
        .unwrap()
        .try_into()
        .unwrap();
    let confined = || {
        seccompiler::apply_filter(&filter).unwrap();
        course.run(args)
    };
    std::thread::scope(|scope| scope.spawn(confined).join().unwrap())
}

#[test]
fn without_landlock_root_switches_user_and_others_are_refused() {
    let course = Course::new("");
    let grade = || run_without(&[LANDLOCK], &course, &["grade"]);
    if !rustix::process::geteuid().is_root() {
        course.submit("a", RIGHT);
        return assert_has(grade().expect(3).err, "--no-sandbox");
    }
    assert_contained(&course, grade);
    assert_eq!(course.results()["guards"]["level"], "user");
    assert_has(
        run_without(&[LANDLOCK], &course, &["doctor"]).expect(0).out,
        "an unprivileged user",
    );

    // That user can read whatever everybody can.
    std::fs::set_permissions(course.path(""), std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .unwrap();
    assert_has(grade().expect(3).err, "chmod go-rwx");
}

#[test]
fn with_no_isolation_grade_refuses_and_check_warns_only_a_teacher() {
    for missing in [&[LANDLOCK, PRIVILEGES], &[libc::SYS_seccomp, PRIVILEGES]] {
        let course = Course::new("");
        let run = |args: &[&str]| run_without(missing, course.submit("a", RIGHT), args);
        assert_has(run(&["grade"]).expect(3).err, "--no-sandbox");
        assert!(!course.path("reports/results.json").exists());
        assert_has(
            run(&["check", "submissions/a.py"]).expect(0).err,
            "warning: this system cannot",
        );
        run(&["handout"]).expect(0);
        let student = run(&["check", "submissions/a.py", "--rubric", "handout/rubric.yaml"]);
        assert!(!student.expect(0).err.contains("warning"));
        assert_has(run(&["doctor"]).expect(3).out, "FAILED  an answer can read a private file");
        run(&["grade", "--no-sandbox"]).expect(0);
        assert_eq!(course.results()["guards"]["level"], "none");
    }
}

#[test]
fn a_guard_that_fails_to_install_is_the_graders_fault() {
    let course = Course::new("");
    let run = run_without(&[libc::SYS_capset], course.submit("a", RIGHT), &["grade"]).expect(3);
    if std::env::var_os("NINEHOLE_RUNNER").is_some() {
        // The portable runner tries its guards first, and so stops before it grades anything.
        return assert_has(run.err, "could not install its guards");
    }
    assert_eq!(course.results()["students"][0]["answers"][0]["status"], "ungraded");
}
