//! Digs holes in a full grid, keeping each only if the solution stays the only one.

use super::Attempt;
use super::symmetry::can_total;
use crate::model::Rng;
use crate::sudoku::{Difficulty, Grid, Rules, Solver, digits};

/// A puzzle with too few holes is partly refilled and dug again this often, before a new grid is
/// tried.
const ROUNDS: usize = 2000;
/// A hole that the request can do without may take this many steps.
const STEPS_FOR_A_HOLE: u64 = 200_000;

impl Attempt<'_> {
    /// Returns a puzzle that meets the request, if this solution gives one.
    pub fn dig_holes(&mut self, rules: &Rules, rng: &mut Rng) -> Option<Option<Grid>> {
        let (request, solver) = (self.request, Solver::new(rules));
        let mut orbits = rng.shuffled(request.symmetry.orbits(request.shape));
        let mut best = self.dig_all(&solver, self.solution.clone(), &orbits)?;
        for _ in 0..ROUNDS {
            if request.holes.is_none_or(|wanted| best.holes() == wanted) {
                return Some(self.is_as_hard(rules, &best)?.then_some(best));
            }
            // A clue or two put back often lets more go. They are the last to be tried again.
            rng.shuffle(&mut orbits);
            orbits.sort_by_key(|orbit| best[orbit[0]] == 0);
            let mut refilled = best.clone();
            let restored = orbits.iter().rev().take(1 + rng.below(2)).flatten();
            restored.for_each(|&cell| refilled[cell] = self.solution[cell]);
            let dug = self.dig_all(&solver, refilled, &orbits)?;
            if dug.holes() >= best.holes() {
                best = dug;
            }
        }
        Some(None)
    }

    fn dig_all(&mut self, solver: &Solver, mut grid: Grid, orbits: &[Vec<usize>]) -> Option<Grid> {
        for orbit in orbits {
            if grid[orbit[0]] == 0 {
                continue;
            }
            orbit.iter().for_each(|&cell| grid[cell] = 0);
            if !(self.can_reach_count(&grid, orbits) && self.stays_sound(solver, &grid, orbit)?) {
                orbit.iter().for_each(|&cell| grid[cell] = self.solution[cell]);
            }
        }
        Some(grid)
    }

    fn can_reach_count(&self, puzzle: &Grid, orbits: &[Vec<usize>]) -> bool {
        let Some(wanted) = self.request.holes else { return true };
        let clues = orbits.iter().filter(|orbit| puzzle[orbit[0]] != 0);
        wanted.checked_sub(puzzle.holes()).is_some_and(|more| can_total(clues, more))
    }

    /// Tells whether a puzzle that was sound before `dug` was emptied still is.
    fn stays_sound(&mut self, solver: &Solver, puzzle: &Grid, dug: &[usize]) -> Option<bool> {
        self.effort.spend(1)?;
        // A minimal puzzle must lose every clue that it can, however hard that is to prove.
        let most = if self.request.minimal { u64::MAX } else { STEPS_FOR_A_HOLE };
        for &cell in dug.iter().filter(|&&cell| !is_naked_single(solver.rules, puzzle, cell)) {
            let clue = (cell, self.solution[cell]);
            if self.effort.lend(most, |effort| solver.forces(puzzle, clue, effort)) != Some(true) {
                return self.effort.spend(0).map(|()| false);
            }
        }
        Some(match self.request.difficulty.filter(|_| !self.request.minimal) {
            None | Some(Difficulty::Fiendish) => true,
            Some(limit) => self.rate(solver.rules, puzzle, limit)? <= limit,
        })
    }
}

/// Tells whether the cell's peers hold every other digit.
fn is_naked_single(rules: &Rules, puzzle: &Grid, cell: usize) -> bool {
    digits::is_settled(digits::all(puzzle.shape().size()) & !puzzle.digits_at(rules.peers(cell)))
}
