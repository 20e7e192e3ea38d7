//! Defines the budget of a search, and the question that it is spent on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::sudoku::Grid;

/// An effort limits a search. It counts steps, so an outcome never depends on the machine.
#[derive(Clone, Debug)]
pub struct Effort {
    steps: u64,
    /// Another thread may raise this flag to end the search early.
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

    /// Uses up some steps. Returns `None` once the effort has run out.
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

/// An engine answers a query with the solutions, or with `None` if its effort runs out.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    /// The grid holds only digits and blanks.
    pub grid: &'a Grid,
    /// This cell may not take this digit.
    pub barred: Option<(usize, i32)>,
    pub wanted: usize,
}
