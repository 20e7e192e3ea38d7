//! Makes full grids, and puzzles that have exactly one solution.

mod cages;
mod holes;
mod request;
mod symmetry;

use super::{Board, Effort, Grid, Rules, Variant, fill};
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
            let puzzle = match self.variant {
                Variant::Killer => cages::grow(self, &solution, rng, effort)?,
                _ if !wants_puzzle => Some(uncaged(solution.clone())),
                _ => holes::dig(self, rules, &solution, rng, effort)?.map(uncaged),
            };
            if let Some(puzzle) = puzzle {
                return Some(Made { puzzle, solution });
            }
        }
    }
}
