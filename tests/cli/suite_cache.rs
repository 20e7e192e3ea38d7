//! A solver's suite is made once, and kept in the user's cache folder.

use std::fs;
use std::path::PathBuf;

use crate::course::{Course, Run};

const KILLER: &str = "id: q, points: 1, problem: solver, variant: killer, size: 6";

/// Runs `cases` with this cache folder in the course, and gives the cases.
fn cases(course: &Course, folder: &str, more: &[&str]) -> String {
    let mut command = course.command(&[&["cases"], more].concat());
    command.env("XDG_CACHE_HOME", course.path(folder));
    Run::of(command).expect(0).out
}

fn kept(course: &Course) -> Vec<PathBuf> {
    fs::read_dir(course.path("cache/ninehole")).unwrap().map(|it| it.unwrap().path()).collect()
}

#[test]
fn a_suite_is_made_once_and_is_the_same_when_read_back() {
    let course = Course::asking(&[KILLER]);
    let made = cases(&course, "cache", &[]);
    let [file] = &kept(&course)[..] else { panic!("one file is kept") };
    let long_ago = std::time::SystemTime::UNIX_EPOCH;
    fs::File::options().write(true).open(file).unwrap().set_modified(long_ago).unwrap();
    assert_eq!(cases(&course, "cache", &[]), made);
    assert_eq!(file.metadata().unwrap().modified().unwrap(), long_ago);
    assert!(!String::from_utf8_lossy(&fs::read(file).unwrap()).contains("unsolvable"));

    // The teacher's own boards are read afresh, and shuffled in as if nothing had been kept.
    course.write("cases/q/own.txt", "123456456123231564564231312645645000\n");
    let with_own = cases(&course, "cache", &[]);
    assert!(with_own.contains("teacher"));
    assert_eq!(with_own, cases(&course, "another", &[]));
}

#[test]
fn no_other_seed_or_setting_gets_a_kept_suite() {
    let course = Course::asking(&[KILLER]);
    let mut seen = vec![cases(&course, "cache", &[])];
    seen.push(cases(&course, "cache", &["--seed", "8"]));
    seen.push(cases(&course, "cache", &["--seed", "7", "--practice"]));
    for (old, new) in [("killer", "diagonal"), ("6", "4"), ("6", "6, omit: [full]")] {
        let keys = KILLER.replace(old, new);
        course.write("rubric.yaml", format!("seed: 7\nquestions: [{{{keys}}}]\n"));
        seen.push(cases(&course, "cache", &[]));
    }
    assert_eq!(std::collections::BTreeSet::from_iter(seen).len(), 6);
}

#[test]
fn a_damaged_or_unwritable_cache_changes_nothing() {
    let course = Course::asking(&[KILLER]);
    let made = cases(&course, "cache", &[]);
    let file = kept(&course).remove(0);
    let sound = fs::read(&file).unwrap();
    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 1;
    for damaged in [&flipped[..], &sound[..100], &[]] {
        fs::write(&file, damaged).unwrap();
        assert_eq!(cases(&course, "cache", &[]), made);
        assert_eq!(fs::read(&file).unwrap(), sound);
    }
    assert_eq!(cases(&course, "rubric.yaml", &[]), made);

    fs::remove_file(&file).unwrap();
    std::os::unix::fs::symlink(course.write("mine.txt", "mine").path("mine.txt"), &file).unwrap();
    assert_eq!(cases(&course, "cache", &[]), made);
    assert_eq!(course.read("mine.txt"), "mine");
}
