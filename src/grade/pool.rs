//! Spreads work over threads, each with workers of its own.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::runner::{GraderError, Interpreter, Runner};
use crate::source::Slicer;

/// The descriptors that one lane may have open at once, and those that the rest of the run needs.
const DESCRIPTORS: (u64, u64) = (12, 24);

/// What one thread runs answers with.
pub struct Lane {
    pub slicer: Slicer,
    pub runner: Runner,
}

impl Lane {
    fn new(interpreter: &Interpreter) -> Self {
        Self { slicer: Slicer::default(), runner: Runner::new(interpreter) }
    }

    /// Tries again after a fault, such as a killed worker, which is then started anew.
    pub fn retrying<T>(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Result<T, GraderError>,
    ) -> Result<T, GraderError> {
        work(self).or_else(|error| match error.is_transient {
            true => {
                self.slicer = Slicer::default();
                self.runner.restart();
                work(self)
            }
            false => Err(error),
        })
    }
}

pub struct Pool {
    pub interpreter: Interpreter,
    /// The calling thread's own lane.
    pub lane: Lane,
    pub jobs: usize,
}

impl Pool {
    /// With no number of `jobs`, one for each core.
    pub fn new(interpreter: Interpreter, jobs: Option<usize>) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let room = crate::platform::open_file_limit().saturating_sub(DESCRIPTORS.1) / DESCRIPTORS.0;
        let jobs = jobs.unwrap_or_else(cores).min(room.try_into().unwrap_or(usize::MAX)).max(1);
        Self { lane: Lane::new(&interpreter), interpreter, jobs }
    }

    /// The results of `work` on 0, 1, 2 and so on, in that order. A thread stops once it gets None.
    pub fn take_turns<T: Send>(
        &mut self,
        most: usize,
        work: impl Fn(&mut Lane, usize) -> Option<T> + Sync,
    ) -> Vec<T> {
        let next = AtomicUsize::new(0);
        let drain = |lane: &mut Lane| -> Vec<(usize, T)> {
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            turns
                .take_while(|&turn| turn < most)
                .map_while(|turn| Some((turn, work(lane, turn)?)))
                .collect()
        };
        let interpreter = &self.interpreter;
        let mut done = std::thread::scope(|scope| {
            let helper = || {
                std::thread::Builder::new()
                    .spawn_scoped(scope, || drain(&mut Lane::new(interpreter)))
            };
            // If the system has no more threads to give, those that started do all the work.
            let helpers: Vec<_> = (1..self.jobs.min(most)).map_while(|_| helper().ok()).collect();
            let mut done = drain(&mut self.lane);
            for helper in helpers {
                done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            done
        });
        done.sort_by_key(|(turn, _)| *turn);
        done.into_iter().map(|(_, result)| result).collect()
    }

    pub fn map<I: Sync, T: Send>(
        &mut self,
        items: &[I],
        work: impl Fn(&mut Lane, &I) -> T + Sync,
    ) -> Vec<T> {
        self.take_turns(items.len(), |lane, turn| Some(work(lane, &items[turn])))
    }
}
