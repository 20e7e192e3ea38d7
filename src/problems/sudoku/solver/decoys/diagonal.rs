//! Makes decoys in which a hole on a diagonal repeats a clue on that diagonal.
//!
//! Every cell of each diagonal takes both parts. A solver that does not know that a cell is on the
//! diagonal fails where it is the hole, and one whose loop stops short fails where it is the clue.

use std::collections::BTreeSet;

use super::plan::{Plan, Repeat};
use crate::model::Rng;
use crate::problems::sudoku::{board_rules::BoardRules, solver::digging::full_grid};
use crate::sudoku::{Board, Grid, Rules, UnitKind};

/// Small boards have no decoy for some cells, so the search ends after this many full grids.
const GRIDS: usize = 40;

/// Puts as many decoys in each puzzle as fit, so that a slow solver has few more boards to solve.
pub fn all(asked: BoardRules, most: usize, rng: &mut Rng) -> Vec<Board> {
    let rules = asked.rules();
    let without = [0, 1]
        .map(|number| rules.without(|it| (it.kind, it.number) == (UnitKind::Diagonal, number)));
    let mut repeats = Vec::new();
    for unit in rules.units().iter().filter(|unit| unit.kind == UnitKind::Diagonal) {
        for &hole in &unit.cells {
            let clues = unit.cells.iter().filter(|&&clue| clue != hole);
            repeats.extend(clues.map(|&clue| (unit.number, Repeat { hole, clue })));
        }
    }
    let mut holes_to_come =
        BTreeSet::from_iter(repeats.iter().map(|&(diagonal, it)| (diagonal, it.hole)));
    let (mut clues_to_come, mut boards) = (holes_to_come.clone(), Vec::new());
    for _ in 0..GRIDS {
        let is_done = holes_to_come.is_empty() && clues_to_come.is_empty();
        let Some(grid) = (!is_done).then(|| full_grid(asked, rng)).flatten() else { break };
        let mut plan = Plan { full: asked.uncaged(grid), holes: Vec::new(), pairs: Vec::new() };
        let mut twins = None;
        rng.shuffle(&mut repeats);
        // Those that bring two new cells go first.
        for wanted in [2, 1] {
            for &(diagonal, repeat @ Repeat { hole, clue }) in &repeats {
                let new = usize::from(holes_to_come.contains(&(diagonal, hole)))
                    + usize::from(clues_to_come.contains(&(diagonal, clue)));
                if new == wanted
                    && let Some(larger) = with_repeat(&plan, &without[diagonal], repeat)
                    && let Some(puzzles) = larger.twins(most)
                {
                    (plan, twins) = (larger, Some(puzzles));
                    holes_to_come.remove(&(diagonal, hole));
                    clues_to_come.remove(&(diagonal, clue));
                }
            }
        }
        boards.extend(twins.into_iter().flatten());
    }
    boards
}

/// Adds a decoy to the plan, if there is one that makes the repeat and keeps all the `other` rules.
fn with_repeat(plan: &Plan, other: &Rules, Repeat { hole, clue }: Repeat) -> Option<Plan> {
    let pair = [hole, clue].map(|cell| plan.full.grid[cell]);
    if plan.pairs.as_flattened().iter().any(|digit| pair.contains(digit)) {
        return None;
    }
    let mut larger = plan.clone();
    larger.holes.extend(chain(other, &plan.full.grid, hole, pair));
    larger.pairs.push(pair);
    (!larger.holes.contains(&clue)).then_some(larger)
}

/// Lists the cells in which the two digits must be exchanged, if they are in the `first`.
fn chain(rules: &Rules, grid: &Grid, first: usize, pair: [i32; 2]) -> Vec<usize> {
    let (mut cells, mut done) = (vec![first], 0);
    while let Some(&cell) = cells.get(done) {
        for &peer in rules.peers(cell) {
            if pair.contains(&grid[peer]) && !cells.contains(&peer) {
                cells.push(peer);
            }
        }
        done += 1;
    }
    cells
}
