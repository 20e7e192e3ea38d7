use super::{Course, parse, portable};
use crate::model::Result;

fn read(source: &str) -> Result<Course> {
    parse("r.yaml".as_ref(), source)
}

/// Reads a rubric of one question. Its `problem` is on line 5, and its further keys follow that.
fn asking(keys: &str) -> Result<Course> {
    let keys = keys.replace('\n', "\n  ");
    read(&format!("seed: 1\nquestions:\n- id: 1.10\n  points: 2\n  problem: {keys}\n"))
}

#[test]
fn text_is_kept_as_it_was_typed() {
    assert_eq!(asking("cages").unwrap().rubric.questions[0].id, "1.10");
    let source = "title: “A” test\nseed: 1\nquestions: [{id: 007, problem: cages, points: 1}]";
    let rubric = read(source).unwrap().rubric;
    assert_eq!([&rubric.title, &rubric.questions[0].id], ["“A” test", "007"]);
}

#[test]
fn a_mistake_in_a_problems_own_keys_names_its_line() {
    for (keys, start) in [
        ("solver\nomit:\n- full\n- emtpy", "8: `emtpy` is not a choice for `omit[1]`"),
        ("solver\nspeed:\n- points: 1\n  within: fast", "8: `within` must be a number"),
        ("solver\nboard: string\nsize: 4", "7: the sizes for this solver question are 9"),
        ("solver\nomti:\n- full", "6: unknown key `omti`. Did you mean `omit`?"),
        ("checker\npartial:\n  rows: 1\n  box: 1", "8: this checker question has no part `box`"),
        ("checker\nholes: [3]", "6: `holes` is for `problem: generator`, not checker"),
        ("generator\nunique: true\nholes: [55]", "7: list one or more numbers of holes"),
        ("custom\nfunction: f\nreference: absent.py", "7: ./absent.py: cannot be read"),
    ] {
        let message = asking(keys).err().unwrap().to_string();
        assert!(message.starts_with(&format!("r.yaml:{start}")), "{message}");
    }
}

#[test]
fn neither_idle_keys_nor_writing_it_again_change_what_a_rubric_means() {
    let idle = "values: integers\nboard: lists\nomit: []\nspeed:\nunique: false\ntolerance: ~";
    let plain = asking("cages\nsize: 6").unwrap();
    let written = String::from_utf8(portable(&plain).unwrap().remove(0).1).unwrap();
    for same in [asking(&format!("cages\nsize: 6\n{idle}")), read(&written)] {
        assert_eq!(same.unwrap().fingerprint().unwrap(), plain.fingerprint().unwrap());
    }
}

#[test]
fn points_change_no_verdict_but_limits_do() {
    let rules = |keys: &str| asking(keys).unwrap().fingerprint_of_rules().unwrap();
    assert_eq!(rules("cages"), rules("cages\npar: 5\nbonus: [{under: 9, points: 1}]"));
    assert_ne!(rules("cages"), rules("cages\nlimits: {cpu_seconds: 9}"));
}
