//! Finds solutions, and tells none, one and several apart.

mod bands;
mod constraints;
mod search;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Grid, Rules};
use constraints::Network;

/// The steps that the fast engine gets before the general one takes over. The hardest puzzles known
/// need a fiftieth of this, but a sparse grid with a hidden contradiction can need millions.
const FAST_STEPS: u64 = 100_000;

/// How much more searching is allowed. It is a count, so an outcome never depends on the machine.
#[derive(Clone, Debug)]
pub struct Effort {
    steps: u64,
    /// Raised from outside to end the search early.
    stop: Option<Arc<AtomicBool>>,
}

impl Effort {
    pub fn millions(count: u64) -> Self {
        Self { steps: count.saturating_mul(1_000_000), stop: None }
    }

    #[cfg(feature = "extension")]
    pub fn until(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// None once it has run out.
    pub fn spend(&mut self, steps: u64) -> Option<()> {
        self.steps = self.steps.saturating_sub(steps);
        let stopped = self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed));
        (self.steps > 0 && !stopped).then_some(())
    }

    /// Lets `work` have at most `most` of the steps.
    pub fn lend<T>(&mut self, most: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let held_back = self.steps.saturating_sub(most);
        self.steps -= held_back;
        let result = work(self);
        self.steps += held_back;
        result
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Solutions {
    None,
    One(Grid),
    /// Two of them.
    Several(Grid, Grid),
    /// The effort ran out.
    Undecided,
}

impl Solutions {
    pub fn name(&self) -> &'static str {
        match self {
            Self::None => "none",
            Self::One(_) => "one",
            Self::Several(..) => "several",
            Self::Undecided => "undecided",
        }
    }
}

/// What an engine is asked. It answers with the solutions, or None if its effort runs out.
#[derive(Clone, Copy)]
struct Query<'a> {
    /// Holds only digits and blanks.
    grid: &'a Grid,
    /// A cell, and a digit that it may not take.
    barred: Option<(usize, i32)>,
    wanted: usize,
}

pub struct Solver<'a> {
    rules: &'a Rules,
    network: OnceCell<Network>,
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

    /// Whether every solution of `grid` has `digit` in the blank `cell`.
    pub fn forces(
        &self,
        grid: &Grid,
        cell: usize,
        digit: i32,
        effort: &mut Effort,
    ) -> Option<bool> {
        Some(self.find(Query { grid, barred: Some((cell, digit)), wanted: 1 }, effort)?.is_empty())
    }

    fn find(&self, query: Query, effort: &mut Effort) -> Option<Vec<Grid>> {
        let fast = |effort: &mut Effort| bands::find(query, effort);
        self.rules.is_classic().then(|| effort.lend(FAST_STEPS, fast)).flatten().or_else(|| {
            search::find(self.network.get_or_init(|| Network::new(self.rules)), query, effort)
        })
    }
}
