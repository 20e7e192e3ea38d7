//! `validate`, `solve`, `generate`, `print` and `cages`

use crate::course::{Course, assert_has, utf16};

const INKALA: &str =
    "800000000003600000070090200050007000000045700000100030001000068008500010090000400";
const SOLVED: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn validate_tells_winning_incomplete_and_broken_apart() {
    let course = Course::empty();
    course.run(&["validate", SOLVED]).expect(0);
    course.write("b.txt", format!("{SOLVED}\n{INKALA}\n{}\n", INKALA.replacen("00", "08", 1)));
    insta::assert_snapshot!(course.run(&["validate", "b.txt"]).expect(1).out);
    let diagonal = course.run(&["validate", SOLVED, "--variant=diagonal", "--json"]).expect(1);
    assert_eq!(diagonal.json()["reason"], "diagonals 1 and 2 repeat a digit");
}

#[test]
fn solve_keeps_one_line_for_each_puzzle_however_the_file_was_saved() {
    let (none, several) = (INKALA.replacen("80", "82", 1), ".".repeat(81));
    let text = format!("Puzzles\r\n{INKALA}\r\n{none}\r\n{several}\r\n").repeat(400);
    let answers = format!(
        "{SOLVED}\n{} # no solution\n{several} # several solutions\n",
        none.replace('0', ".")
    );
    let course = Course::empty();
    for (saved, jobs) in [
        (utf16(&text), "1"),
        (format!("\u{feff}{text}").into(), "3"),
        (text.replace('\n', "").into(), "2"),
    ] {
        let run = course
            .write("p.txt", saved)
            .run(&["solve", "p.txt", "--format=line", "-j", jobs])
            .expect(1);
        assert!(run.out == answers.repeat(400), "{}", &run.out[..400]);
        assert_has(&run.err, "p.txt:4: several solutions");
    }
}

#[test]
fn a_bad_line_is_named_and_the_old_output_is_kept() {
    let course = Course::empty();
    course.write("p.txt", format!("{INKALA}\n{}\n", &INKALA[..80])).write("out.csv", "old");
    assert_has(
        course.run(&words("solve p.txt --out out.csv")).expect(2).err,
        "p.txt:2: this board has 80 cells",
    );
    assert_eq!(course.read("out.csv"), "old");
    assert_has(course.run(&words("solve p.txt --out p.txt")).expect(2).err, "also being read");
    assert_has(course.run(&words("solve out.csv")).expect(2).err, "holds no board");
}

#[test]
fn an_explanation_owns_up_before_it_guesses_and_reads_back() {
    let course = Course::empty();
    let told = course.run(&["solve", INKALA, "--explain"]).expect(0).out;
    assert!(told.find("Stalled").unwrap() < told.find(". guess: ").unwrap());
    assert_has(&told, "Difficulty: fiendish");
    let read_back = course.write("told.txt", told).run(&words("print told.txt --format line"));
    assert_eq!(read_back.out.trim(), SOLVED);

    course.run(&words("generate --size 4 --variant killer --seed 2 --out k.txt")).expect(0);
    insta::assert_snapshot!(course.run(&words("solve k.txt --explain")).expect(0).out);
}

#[test]
fn a_seed_gives_the_same_puzzles_with_any_number_of_jobs() {
    let course = Course::empty();
    let made = |options: &str| {
        course.run(&words(&format!("generate --seed 1 --format line {options}"))).expect(0).out
    };
    assert_eq!(made("--count 70 --holes 45 -j 1"), made("--count 70 --holes 45 -j 5"));
    let kinds = [
        "--count 1",
        "--minimal",
        "--holes 50 --symmetry",
        "--variant killer",
        "--size 6 --difficulty medium",
    ];
    insta::assert_snapshot!(kinds.map(made).concat());
}

#[test]
fn a_request_out_of_reach_ends_with_the_reason() {
    for (options, reason) in [
        ("--holes 65", "fewer than 17 clues"),
        ("--holes 50 --symmetry rotate90", "cannot have that symmetry"),
        ("--holes 64 --effort 1", "gave up on puzzle 1"),
        ("--size 4 --difficulty expert --effort 1", "the difficulty expert"),
    ] {
        assert_has(
            Course::empty().run(&words(&format!("generate {options}"))).expect(2).err,
            reason,
        );
    }
}

#[test]
fn a_key_holds_the_solutions_and_a_title_stays_text() {
    let course = Course::empty();
    course.run(&["print", INKALA, "--out=s.svg", "--key=k.sdm", "--title=<b>&"]).expect(0);
    assert_eq!(course.read("k.sdm").trim(), SOLVED);
    assert_eq!(course.read("s.svg").matches("<text").count(), 21 + 2);
    assert!(!course.read("s.svg").contains("<b>"));
    assert_has(
        course.run(&["print", INKALA, "--out=s.pdf", "--title=数"]).expect(2).err,
        "has no `数`",
    );
}

#[test]
fn cages_lists_the_combinations() {
    let listed = |options: &str| Course::empty().run(&words(&format!("cages {options}"))).expect(0);
    assert_eq!(listed("--cells 3 --sum 23").out, "6 8 9\n");
    assert_eq!(listed("--cells 2 --sum 10 --without 6,8,9").out, "3 7\n");
    assert_eq!(
        listed("--sum 7 --with 1 --format csv").out,
        "cells,sum,digits\n2,7,1 6\n3,7,1 2 4\n"
    );
    assert_eq!(listed("--format json").json().as_array().unwrap().len(), 502);
    assert_eq!(listed("--cells 2-6 --format json").json().as_array().unwrap().len(), 456);
    assert_eq!(listed("--cells 2 --sum 18 --format json").out, "[]\n");
}
