//! Puts checkers to the proof that the suite would have stopped before it. No formula is checked
//! against samples here, so nothing else can catch a false proof.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::super::families;
use super::super::values::Values;
use crate::model::Rng;
use crate::platform::on_large_stack;
use crate::sudoku::Rules;
use crate::sudoku::proof::{Decision, STEPS, Translation, decide};

/// Counts the checkers of this kind that fail the suite's boards, of which none may be proved.
fn wrong_ones_among(kind: &str) -> usize {
    let groups = families::all(Values::Integers, &mut Rng::new(1, "test")).into_iter();
    let grids = groups.flat_map(|(_, grids)| grids);
    let grids = grids.filter(|grid| grid.cells().iter().all(|cell| (-1..=11).contains(cell)));
    let boards =
        Vec::from_iter(grids.map(|it| (it.cells().to_vec(), Rules::classic().is_winning(&it))));

    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/prover/suspects.py");
    let mut command = Command::new(env!("NINEHOLE_PYTHON"));
    let command = command.args(["-B", script, kind]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut python = command.spawn().unwrap();
    std::io::Write::write_all(
        &mut python.stdin.take().unwrap(),
        &serde_json::to_vec(&boards).unwrap(),
    )
    .unwrap();
    let mut wrong = 0;
    for line in BufReader::new(python.stdout.take().unwrap()).lines() {
        let (source, passes, wide, narrow): (String, bool, Translation, Option<Translation>) =
            serde_json::from_str(&line.unwrap()).unwrap();
        let decision = on_large_stack(|| match (decide(wide, [-1, 11], &[], STEPS), narrow) {
            (Decision::OnlyDigitsLeft, Some(narrow)) => decide(narrow, [1, 9], &[], STEPS),
            (decision, _) => decision,
        });
        let decision = decision.expect(&source);
        assert!(decision != Decision::Mistranslated, "{source}");
        assert!(passes || decision != Decision::Proved, "{source}");
        wrong += usize::from(!passes);
    }
    assert!(python.wait().unwrap().success());
    wrong
}

#[test]
fn no_wrong_answer_of_the_catalogue_is_proved() {
    assert!(wrong_ones_among("catalogue") > 100);
}

#[test]
fn no_wrong_mutant_is_proved() {
    assert!(wrong_ones_among("mutants") > 40);
}

#[test]
fn no_checker_that_a_random_program_spoils_is_proved() {
    assert!(wrong_ones_among("generated") > 30);
}
