//! Spreads work over threads, each of which has workers of its own.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::platform;
use crate::problems::Context;
use crate::runner::Interpreter;

const OPEN_FILES_PER_THREAD: u64 = 12;
const OPEN_FILES_BESIDES: u64 = 24;

pub struct Pool {
    pub interpreter: Interpreter,
    /// This is the calling thread's own context.
    pub context: Context,
    pub jobs: usize,
}

impl Pool {
    /// With no number of `jobs`, there is one for each core.
    pub fn new(interpreter: Interpreter, jobs: Option<usize>) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let spare = platform::open_file_limit().saturating_sub(OPEN_FILES_BESIDES);
        let room = (spare / OPEN_FILES_PER_THREAD).try_into().unwrap_or(usize::MAX);
        let jobs = jobs.unwrap_or_else(cores).min(room).max(1);
        Self { context: Context::new(&interpreter), interpreter, jobs }
    }

    /// Gives the results of `work` on 0, 1, 2 and so on, in order. A thread stops once it gets None.
    pub fn take_turns<T: Send>(
        &self,
        most: usize,
        work: impl Fn(&Context, usize) -> Option<T> + Sync,
    ) -> Vec<T> {
        let (next, interpreter) = (AtomicUsize::new(0), &self.interpreter);
        let drain = |context: &Context| -> Vec<(usize, T)> {
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let turns = turns.take_while(|&turn| turn < most);
            turns.map_while(|turn| Some((turn, work(context, turn)?))).collect()
        };
        let mut done = std::thread::scope(|scope| {
            let help = || drain(&Context::new(interpreter));
            let helper = |_| std::thread::Builder::new().spawn_scoped(scope, help).ok();
            // If the system has no more threads to give, those that started do all the work.
            let helpers: Vec<_> = (1..self.jobs.min(most)).map_while(helper).collect();
            let mut done = drain(&self.context);
            for helper in helpers {
                done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            done
        });
        done.sort_by_key(|(turn, _)| *turn);
        done.into_iter().map(|(_, result)| result).collect()
    }

    pub fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&Context, &I) -> T + Sync,
    ) -> Vec<T> {
        self.take_turns(items.len(), |context, turn| Some(work(context, &items[turn])))
    }
}
