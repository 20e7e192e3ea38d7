//! Says what a step must remove, and what it may.
//!
//! An answer may make one pass over its input or carry on with what it finds, so a right result
//! lies between the one-pass result and the fixpoint.

use crate::sudoku::{Rules, digits};

#[derive(Clone, Copy, PartialEq)]
pub enum Technique {
    Eliminate,
    OnlyChoice,
    NakedTwins,
    Reduce,
}

/// A move is a removal or a choice that some cells justify.
pub struct Move {
    /// The move rests on a solved cell or on twins. An only choice rests on no cell.
    pub from: Vec<usize>,
    /// An only choice is the only one in this unit.
    pub unit: usize,
    pub cell: usize,
    /// The cell loses these digits.
    pub lost: u32,
}

pub struct Bounds {
    /// The input shows these moves, and every right answer makes them.
    pub moves: Vec<Move>,
    /// These candidates are left after those moves or, for `reduce`, after all that follow.
    pub most: Vec<u32>,
    /// No right answer removes these candidates.
    pub least: Vec<u32>,
    /// This is set if a right answer must show a contradiction.
    pub contradictory: bool,
}

pub fn of(technique: Technique, rules: &Rules, input: &[u32]) -> Bounds {
    let pass = |sets: &[u32]| moves(technique, rules, sets, sets);
    let least = fixpoint(input, |sets| {
        let twins = moves(Technique::NakedTwins, rules, sets, input);
        match technique {
            Technique::NakedTwins => twins,
            // Many solvers' reduce has the twins in it too.
            Technique::Reduce => pass(sets).into_iter().chain(twins).collect(),
            Technique::Eliminate => moves(technique, rules, sets, input),
            Technique::OnlyChoice => pass(sets),
        }
    });
    let mut moves = pass(input);
    if technique == Technique::Reduce {
        let most = fixpoint(input, pass);
        return Bounds { contradictory: most.contains(&0), moves, most, least };
    }
    let contradictory = technique == Technique::Eliminate && applied(input, &moves).contains(&0);
    // In a contradiction, a pass that works in place may empty a cell before it gets to use it. So
    // nothing is asked on the strength of such a cell. Of twins nothing at all is asked there, as
    // answers that are right on every puzzle differ on it.
    let is_open = technique == Technique::NakedTwins && least.contains(&0);
    let agreed = |step: &Move| !is_open && step.from.iter().all(|&from| least[from] != 0);
    // With diagonals, a cell can see both twins and share no unit with the two. Answers that go
    // unit by unit pass it over.
    let in_one_unit = |step: &Move| {
        let cells = || step.from.iter().chain([&step.cell]);
        rules.units().iter().any(|unit| cells().all(|cell| unit.cells.contains(cell)))
    };
    moves.retain(|step| agreed(step) && (step.from.len() < 2 || in_one_unit(step)));
    Bounds { most: applied(input, &moves), moves, least, contradictory }
}

/// Gives the candidates that are left after every move that `sets` shows.
pub fn one_pass(technique: Technique, rules: &Rules, sets: &[u32]) -> Vec<u32> {
    applied(sets, &moves(technique, rules, sets, sets))
}

fn applied(sets: &[u32], moves: &[Move]) -> Vec<u32> {
    let mut sets = sets.to_vec();
    moves.iter().for_each(|step| sets[step.cell] &= !step.lost);
    sets
}

pub fn fixpoint(input: &[u32], pass: impl Fn(&[u32]) -> Vec<Move>) -> Vec<u32> {
    let mut sets = input.to_vec();
    loop {
        let next = applied(&sets, &pass(&sets));
        if next == sets {
            return sets;
        }
        sets = next;
    }
}

/// Makes one pass over `sets`, with all that cells could have done on their way from `before`: one
/// that is now empty could have been solved as any of its digits, and two could have been twins.
pub fn moves(technique: Technique, rules: &Rules, sets: &[u32], before: &[u32]) -> Vec<Move> {
    let mut found = Vec::new();
    let mut strike = |from: &[usize], digits: u32| {
        let sees_all = |peer: &&usize| from[1..].iter().all(|&c| rules.peers(c).contains(peer));
        let losing =
            rules.peers(from[0]).iter().filter(|&&peer| sets[peer] & digits != 0).filter(sees_all);
        for &cell in losing {
            found.push(Move { from: from.to_vec(), unit: 0, cell, lost: sets[cell] & digits });
        }
    };
    if matches!(technique, Technique::Eliminate | Technique::Reduce) {
        for cell in (0..81).filter(|&cell| digits::is_settled(sets[cell])) {
            strike(&[cell], if sets[cell] == 0 { before[cell] } else { sets[cell] });
        }
    }
    let may_be_twin =
        |&cell: &usize| technique == Technique::NakedTwins && sets[cell].count_ones() <= 2;
    for first in (0..81).filter(may_be_twin) {
        for &second in rules.peers(first).iter().filter(|&&second| second > first) {
            let pair = sets[first] | sets[second];
            let shared = before[first] & before[second];
            if pair.count_ones() <= 2 && shared.count_ones() >= 2 && pair & !shared == 0 {
                strike(&[first, second], if pair.count_ones() == 2 { pair } else { shared });
            }
        }
    }
    for (unit, house) in rules.units().iter().enumerate() {
        if matches!(technique, Technique::OnlyChoice | Technique::Reduce) {
            let (once, twice) = digits::once_and_twice(house.cells.iter().map(|&cell| sets[cell]));
            for &cell in &house.cells {
                let alone = digits::each(sets[cell] & once & !twice).map(digits::bit);
                let losses = alone.map(|digit| sets[cell] & !digit).filter(|&lost| lost != 0);
                found.extend(losses.map(|lost| Move { from: Vec::new(), unit, cell, lost }));
            }
        }
    }
    found
}
