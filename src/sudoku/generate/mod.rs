//! Makes full grids, and puzzles that have exactly one solution.

mod cages;
mod holes;
mod request;
mod reshaping;
mod symmetry;

use super::{Board, Difficulty, Effort, Grid, Rules, Variant, explain, fill};
use crate::model::Rng;
pub use request::Request;
pub use symmetry::Symmetry;

pub struct Made {
    pub puzzle: Board,
    pub solution: Grid,
}

impl Request {
    /// Each puzzle has a random stream of its own, so they can be made in any order.
    pub fn make_nth(&self, seed: u64, index: usize, mut effort: Effort) -> Option<Made> {
        self.make(&mut Rng::new(seed, &format!("puzzle {index}")), &mut effort)
    }

    /// Makes a puzzle. Returns `None` if the effort runs out first.
    pub fn make(&self, rng: &mut Rng, effort: &mut Effort) -> Option<Made> {
        let diagonal = self.variant == Variant::Diagonal;
        let uncaged = |grid| Board { diagonal, ..Board::plain(grid) };
        let rules = Rules::standard(self.shape, diagonal);
        let wants_puzzle = self.holes.is_some()
            || self.minimal
            || self.difficulty.is_some()
            || self.symmetry != Symmetry::None;
        loop {
            effort.spend(2 * self.shape.cells() as u64)?;
            let Some(solution) = fill(rules, &Grid::blank(self.shape), rng) else { continue };
            let mut attempt = Attempt { request: self, solution: &solution, effort };
            let puzzle = match self.variant {
                Variant::Killer => attempt.grow_cages(rng)?,
                _ if !wants_puzzle => Some(uncaged(solution.clone())),
                _ => attempt.dig_holes(rules, rng)?.map(uncaged),
            };
            if let Some(puzzle) = puzzle {
                return Some(Made { puzzle, solution });
            }
        }
    }
}

/// An attempt makes a puzzle for one solution. Its methods return `None` if the effort runs out.
struct Attempt<'a> {
    request: &'a Request,
    solution: &'a Grid,
    effort: &'a mut Effort,
}

impl Attempt<'_> {
    /// Tells whether a puzzle has the difficulty that is asked for.
    fn is_as_hard(&mut self, rules: &Rules, puzzle: &Grid) -> Option<bool> {
        let Some(wanted) = self.request.difficulty else { return Some(true) };
        Some(self.rate(rules, puzzle, wanted)? == wanted)
    }

    /// Rates a puzzle, as `Fiendish` if it is above `limit`.
    fn rate(&mut self, rules: &Rules, puzzle: &Grid, limit: Difficulty) -> Option<Difficulty> {
        let steps = puzzle.holes() * (rules.shape().size() + 2 * rules.cages().len()) / 3;
        self.effort.spend(steps as u64 + 1)?;
        Some(explain::hardest(rules, puzzle, limit).difficulty())
    }
}
