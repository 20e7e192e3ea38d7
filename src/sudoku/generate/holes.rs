//! Digs holes in a full grid, keeping each only if the solution stays the only one.

use super::request::{Request, rate};
use super::symmetry::can_total;
use crate::model::Rng;
use crate::sudoku::{Difficulty, Effort, Grid, Rules, Solver, digits};

/// A puzzle with too few holes is partly refilled and dug again this often, before a new grid is
/// tried.
const ROUNDS: usize = 2000;
/// A hole that the request can do without may take this many steps.
const STEPS_FOR_A_HOLE: u64 = 200_000;

/// Returns a puzzle that meets the request, if this solution gives one. The outer `None` means that
/// the effort ran out.
pub fn dig(
    request: &Request,
    rules: &Rules,
    solution: &Grid,
    rng: &mut Rng,
    effort: &mut Effort,
) -> Option<Option<Grid>> {
    let digger = Digger { request, rules, solver: Solver::new(rules), solution };
    let mut orbits = rng.shuffled(request.symmetry.orbits(request.shape));
    let mut best = digger.dig_all(solution.clone(), &orbits, effort)?;
    for _ in 0..ROUNDS {
        if request.holes.is_none_or(|wanted| best.holes() == wanted) {
            return Some(request.is_as_hard(rules, &best, effort)?.then_some(best));
        }
        // A clue or two put back often lets more go. They are the last to be tried again.
        rng.shuffle(&mut orbits);
        orbits.sort_by_key(|orbit| best[orbit[0]] == 0);
        let mut refilled = best.clone();
        let restored = orbits.iter().rev().take(1 + rng.below(2)).flatten();
        restored.for_each(|&cell| refilled[cell] = solution[cell]);
        let dug = digger.dig_all(refilled, &orbits, effort)?;
        if dug.holes() >= best.holes() {
            best = dug;
        }
    }
    Some(None)
}

struct Digger<'a> {
    request: &'a Request,
    rules: &'a Rules,
    solver: Solver<'a>,
    solution: &'a Grid,
}

impl Digger<'_> {
    fn dig_all(
        &self,
        mut puzzle: Grid,
        orbits: &[Vec<usize>],
        effort: &mut Effort,
    ) -> Option<Grid> {
        for orbit in orbits {
            if puzzle[orbit[0]] == 0 {
                continue;
            }
            orbit.iter().for_each(|&cell| puzzle[cell] = 0);
            if !(self.can_reach_count(&puzzle, orbits) && self.is_sound(&puzzle, orbit, effort)?) {
                orbit.iter().for_each(|&cell| puzzle[cell] = self.solution[cell]);
            }
        }
        Some(puzzle)
    }

    fn can_reach_count(&self, puzzle: &Grid, orbits: &[Vec<usize>]) -> bool {
        self.request.holes.is_none_or(|wanted| {
            let clues = orbits.iter().filter(|orbit| puzzle[orbit[0]] != 0);
            wanted.checked_sub(puzzle.holes()).is_some_and(|more| can_total(clues, more))
        })
    }

    /// Tells whether a puzzle that was sound before `dug` was emptied still is.
    fn is_sound(&self, puzzle: &Grid, dug: &[usize], effort: &mut Effort) -> Option<bool> {
        effort.spend(1)?;
        // A minimal puzzle must lose every clue that it can, however hard that is to prove.
        let most = if self.request.minimal { u64::MAX } else { STEPS_FOR_A_HOLE };
        for &cell in dug.iter().filter(|&&cell| !self.is_naked_single(puzzle, cell)) {
            let forced =
                |effort: &mut _| self.solver.forces(puzzle, cell, self.solution[cell], effort);
            if effort.lend(most, forced) != Some(true) {
                return effort.spend(0).map(|()| false);
            }
        }
        Some(match self.request.difficulty.filter(|_| !self.request.minimal) {
            None | Some(Difficulty::Fiendish) => true,
            Some(limit) => rate(self.rules, puzzle, limit, effort)? <= limit,
        })
    }

    /// Tells whether the cell's peers hold every other digit.
    fn is_naked_single(&self, puzzle: &Grid, cell: usize) -> bool {
        let seen = self.rules.peers(cell).iter().fold(0u32, |seen, &peer| seen | 1 << puzzle[peer]);
        digits::is_settled(digits::all(puzzle.shape().size()) & !(seen >> 1))
    }
}
