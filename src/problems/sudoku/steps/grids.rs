//! Makes the candidate grids that the steps are tried on.

use std::iter::repeat;

use super::bounds::{self, Technique, fixpoint};
use crate::model::Rng;
use crate::problems::sudoku::board_rules::BoardRules;
use crate::sudoku::generate::{Made, Request};
use crate::sudoku::{Effort, Grid, Rules, digits};

const ALL: u32 = 0x1ff;
/// One search for a puzzle that takes many rounds tries this many changes.
const CLIMB: usize = 6000;

/// This holds the candidates of each cell, with one bit for each digit.
type Sets = Vec<u32>;

pub fn fresh(puzzle: &Grid) -> Sets {
    puzzle.cells().iter().map(|&digit| if digit == 0 { ALL } else { digits::bit(digit) }).collect()
}

/// Tells whether the order of work cannot change what a right answer is. Where a cell is the only
/// place for two digits, it can.
pub fn is_fair(technique: Technique, rules: &Rules, sets: &[u32]) -> bool {
    let ends_empty = |step| fixpoint(sets, |s| bounds::moves(step, rules, s, s)).contains(&0);
    let may_end_empty = || bounds::of(technique, rules, sets).least.contains(&0);
    match technique {
        Technique::OnlyChoice => !ends_empty(technique),
        Technique::Reduce => ends_empty(Technique::Eliminate) || !may_end_empty(),
        _ => true,
    }
}

pub fn all(technique: Technique, asked: BoardRules, rng: &mut Rng) -> Vec<(&'static str, Sets)> {
    let rules = asked.rules();
    let pass = |technique, sets: &[u32]| bounds::one_pass(technique, rules, sets);
    let mut grids = vec![("nothing-to-do", vec![ALL; 81])];
    for turn in 0..30 {
        let holes = Some(42 + turn / 2);
        let request = Request { holes, ..Request::new(asked.shape, asked.variant) };
        let Some(made) = request.make(rng, &mut Effort::millions(50)) else { continue };
        let (start, solved) = (fresh(&made.puzzle.grid), fresh(&made.solution));
        let eliminated = pass(Technique::Eliminate, &start);
        let further = pass(Technique::Eliminate, &pass(Technique::OnlyChoice, &eliminated));
        grids.extend([start.clone(), eliminated, further].map(|sets| ("puzzles", sets)));
        // Plant twins or a digit with one place, unit by unit so that none can be left out.
        let unit = &rules.units()[(turn + 26) % rules.units().len()].cells;
        let mut sets = with_decoys(&solved, 3, rng);
        for extra in 0..1 + turn % 3 * 2 {
            let unit = if extra == 0 { unit } else { &rng.pick(rules.units()).cells };
            let [a, b, c] = three_cells(unit, rng);
            match technique {
                Technique::OnlyChoice => leave_one_place(&mut sets, unit, c, solved[c]),
                Technique::NakedTwins => [sets[a], sets[b]] = [solved[a] | solved[b]; 2],
                _ => sets[a] = solved[a],
            }
        }
        grids.push((if turn % 3 == 0 { "one-unit" } else { "several-at-once" }, sets));
        grids.push(match (turn, technique) {
            (0, _) => ("nothing-to-do", solved),
            (1..=12, _) => ("contradictions", contradiction(technique, rules, &made, turn, rng)),
            (13..=14, Technique::Reduce) => ("many-rounds", slow(rules, start, &solved, rng)),
            (_, Technique::NakedTwins) => ("equal-pairs", pairs(rules, &solved, turn, rng)),
            _ => continue,
        });
    }
    // Plant one step in each unit alone, so that none can be left out. A classic answer must not
    // use the diagonals.
    let with_diagonals = Rules::standard(asked.shape, true).units();
    let plants = match technique {
        Technique::Reduce => vec![Technique::Eliminate, Technique::OnlyChoice],
        _ => vec![technique],
    };
    for (cells, plant) in with_diagonals.iter().flat_map(|u| repeat(&u.cells).zip(&plants)) {
        let mut sets = vec![ALL; 81];
        let (at, digit) = (rng.below(9), rng.below(8));
        let (a, b) = (cells[at], cells[(at + 4) % 9]);
        match plant {
            Technique::NakedTwins => (sets[a], sets[b]) = (3 << digit, 3 << digit),
            Technique::OnlyChoice => leave_one_place(&mut sets, cells, a, 1 << digit),
            _ => sets[a] = 1 << digit,
        }
        grids.push(("one-step", sets));
    }
    if technique == Technique::NakedTwins
        && let Some(made) =
            Request::new(asked.shape, asked.variant).make(rng, &mut Effort::millions(50))
    {
        let solved = fresh(&made.solution);
        let crossings = (0..24).filter_map(|turn| crossing_twins(rules, &solved, turn, rng));
        grids.extend(crossings.map(|sets| ("crossing-twins", sets)));
    }
    grids.retain(|(_, sets)| is_fair(technique, rules, sets));
    grids
}

/// Removes `digit` from every cell of the unit but `place`.
fn leave_one_place(sets: &mut [u32], unit: &[usize], place: usize, digit: u32) {
    unit.iter().filter(|&&cell| cell != place).for_each(|&cell| sets[cell] &= !digit);
}

/// Adds random candidates to each cell of a solution. Each round adds about a third of the digits.
fn with_decoys(solved: &[u32], rounds: usize, rng: &mut Rng) -> Sets {
    let widened = |&digit: &u32| (0..4 * rounds).fold(digit, |set, _| set | 1 << rng.below(9));
    solved.iter().map(widened).collect()
}

fn three_cells(unit: &[usize], rng: &mut Rng) -> [usize; 3] {
    let cells = rng.shuffled(unit.iter().copied());
    [cells[0], cells[1], cells[2]]
}

fn contradiction(step: Technique, rules: &Rules, made: &Made, turn: usize, rng: &mut Rng) -> Sets {
    let (mut sets, solved) = (fresh(&made.puzzle.grid), &fresh(&made.solution));
    let unit = &rng.pick(rules.units()).cells;
    let [a, b, c] = three_cells(unit, rng);
    match step {
        // Plant three equal pairs in a unit, or twins and a cell that they leave empty.
        Technique::NakedTwins => {
            sets = vec![ALL; 81];
            [a, b, c].into_iter().for_each(|cell| sets[cell] = solved[a] | solved[b]);
            sets[c] &= if turn.is_multiple_of(3) { solved[a] } else { ALL };
        }
        // Leave a digit with no place.
        Technique::OnlyChoice => {
            sets = with_decoys(solved, 2, rng);
            unit.iter().for_each(|&cell| sets[cell] = (sets[cell] | solved[b]) & !solved[a]);
        }
        // Plant a wrong digit that shows only after some rounds.
        Technique::Reduce if turn > 4 => {
            let open = bounds::one_pass(Technique::Eliminate, rules, &sets);
            let wrong = rng.shuffled(0..81).into_iter().map(|at| (at, open[at] & !solved[at]));
            for (cell, set) in wrong.filter(|&(_, set)| set != 0).take(2) {
                sets[cell] = digits::bit(digits::lowest(set));
            }
        }
        _ => (sets[a], sets[b]) = (solved[a], solved[a]),
    }
    sets
}

/// Plants equal pairs that are not all in one unit, or twins that share a line and a box.
fn pairs(rules: &Rules, solved: &[u32], turn: usize, rng: &mut Rng) -> Sets {
    let (mut sets, corner) = (vec![ALL; 81], rng.below(81));
    let other = *rng.pick(rules.peers(corner));
    let pair = solved[corner] | solved[other];
    let mut holders: Vec<usize> = rng.shuffled((0..81).filter(|&cell| solved[cell] & pair != 0));
    holders.sort_by_key(|cell| !rules.peers(corner).contains(cell));
    let holders = holders.into_iter().take(turn % 5).chain([corner, other]);
    holders.for_each(|cell| sets[cell] = pair);
    sets
}

/// Plants two pairs of twins on a grid that has a solution. One pair takes a digit from a twin of the
/// other. By turns, the pairs are in each two kinds of unit.
fn crossing_twins(rules: &Rules, solved: &[u32], turn: usize, rng: &mut Rng) -> Option<Sets> {
    let kinds = [turn % 3, (turn % 3 + 1 + turn / 3 % 2) % 3];
    (0..100).find_map(|_| {
        let first = &rules.units()[9 * kinds[0] + rng.below(9)].cells;
        let [a, b, c] = three_cells(first, rng);
        let second = rules.units()[9 * kinds[1]..].iter().find(|unit| unit.cells.contains(&c))?;
        let d = *second.cells.iter().find(|&&cell| solved[cell] == solved[a] && cell != a)?;
        let mut sets = vec![ALL; 81];
        [sets[a], sets[b]] = [solved[a] | solved[b]; 2];
        [sets[c], sets[d]] = [solved[c] | solved[d]; 2];
        Some(sets)
    })
}

/// Searches for a grid that takes unusually many rounds, even of passes that work in place.
fn slow(rules: &Rules, mut sets: Vec<u32>, solved: &[u32], rng: &mut Rng) -> Sets {
    let rounds = |sets: &[u32]| {
        let (mut sets, mut cleared) = (sets.to_vec(), [false; 81]);
        let mut round = || {
            let mut changed = false;
            for cell in 0..81 {
                if digits::is_settled(sets[cell]) && !std::mem::replace(&mut cleared[cell], true) {
                    changed = true;
                    rules.peers(cell).iter().for_each(|&peer| sets[peer] &= !solved[cell]);
                }
            }
            for unit in rules.units() {
                let (_, twice) = digits::once_and_twice(unit.cells.iter().map(|&cell| sets[cell]));
                for &cell in unit.cells.iter().filter(|&&cell| solved[cell] & twice == 0) {
                    changed |= std::mem::replace(&mut sets[cell], solved[cell]) != solved[cell];
                }
            }
            changed
        };
        (0..).take_while(|_| round()).count()
    };
    let mut most = rounds(&sets);
    for _ in 0..CLIMB {
        let mut tried = sets.clone();
        for _ in 0..1 + rng.below(2) {
            let cell = rng.below(81);
            tried[cell] = solved[cell]
                | [0, ALL, 1 << rng.below(9), tried[cell] ^ 1 << rng.below(9)][rng.below(4)];
        }
        let taken = rounds(&tried);
        if taken >= most {
            (sets, most) = (tried, taken);
        }
    }
    sets
}
