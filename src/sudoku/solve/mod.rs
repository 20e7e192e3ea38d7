//! Finds solutions, and tells none, one and several apart.

mod bands;
mod constraints;
mod effort;
mod guessing;
mod narrowing;
mod network;
mod search;
mod slots;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;

use super::{Grid, Rules};
pub use effort::Effort;
use effort::Query;
use network::Network;

/// The fast engine gets this many steps before the general one takes over. The hardest puzzles
/// known need a fiftieth of this, but a sparse grid with a hidden contradiction can need millions.
const FAST_STEPS: u64 = 100_000;

#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Solutions {
    None,
    One(Grid),
    /// These are two of the solutions.
    Several(Grid, Grid),
    /// The effort ran out.
    Undecided,
}

impl Solutions {
    pub fn name(&self) -> &'static str {
        self.into()
    }
}

pub struct Solver<'a> {
    pub rules: &'a Rules,
    network: OnceCell<Network<'a>>,
}

impl<'a> Solver<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, network: OnceCell::new() }
    }

    pub fn solve(&self, grid: &Grid, effort: &mut Effort) -> Solutions {
        let size = grid.shape().size() as u32;
        if grid.cells().iter().fold(0, |most, &value| most.max(value as u32)) > size {
            return Solutions::None;
        }
        let Some(mut found) = self.find(Query { grid, barred: None, wanted: 2 }, effort) else {
            return Solutions::Undecided;
        };
        match (found.pop(), found.pop()) {
            (Some(second), Some(first)) => Solutions::Several(first, second),
            (Some(only), None) => Solutions::One(only),
            (None, _) => Solutions::None,
        }
    }

    /// Tells whether every solution of `grid` has the clue, which is a blank cell and a digit.
    pub fn forces(&self, grid: &Grid, clue: (usize, i32), effort: &mut Effort) -> Option<bool> {
        Some(self.find(Query { grid, barred: Some(clue), wanted: 1 }, effort)?.is_empty())
    }

    fn find(&self, query: Query, effort: &mut Effort) -> Option<Vec<Grid>> {
        let fast = |effort: &mut Effort| bands::find(query, effort);
        self.rules.is_classic().then(|| effort.lend(FAST_STEPS, fast)).flatten().or_else(|| {
            search::find(self.network.get_or_init(|| Network::new(self.rules)), query, effort)
        })
    }
}
