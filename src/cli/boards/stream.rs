//! Works through a list of any length on all cores, in order and in flat memory.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};

use crate::model::Result;

const MOST_THREADS: usize = 256;

#[derive(clap::Args)]
pub struct Jobs {
    /// How many threads work at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// Gives `finish` the result of `work` on each item, until it breaks off or something fails.
pub fn in_order<I: Send, T: Send>(
    jobs: &Jobs,
    items: impl Iterator<Item = Result<I>> + Send,
    work: impl Fn(I) -> T + Sync,
    mut finish: impl FnMut(T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let jobs = jobs.jobs.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let mut drain = |results: &mut dyn Iterator<Item = Result<T>>| {
        for result in results {
            if finish(result?)?.is_break() {
                break;
            }
        }
        Ok(())
    };
    let jobs = jobs.min(MOST_THREADS);
    let items = Mutex::new(items.fuse());
    std::thread::scope(|scope| {
        // Each item books its place in the queue as it is taken, and the queue's length bounds how
        // far the threads run ahead.
        let (queue, places) = mpsc::sync_channel(16 * jobs);
        let worker = |_| {
            let (queue, items, work) = (queue.clone(), &items, &work);
            let take = move || {
                let mut items = items.lock().ok()?;
                let (item, (result, place)) = (items.next()?, mpsc::sync_channel(1));
                queue.send(place).ok().map(|()| (item, result))
            };
            let run = move || {
                while let Some((item, result)) = take() {
                    let _ = result.send(item.map(work));
                }
            };
            std::thread::Builder::new().spawn_scoped(scope, run).ok()
        };
        let started = if jobs > 1 { (0..jobs).map_while(worker).count() } else { 0 };
        drop(queue);
        if started > 0 {
            return drain(&mut places.into_iter().map_while(|place| place.recv().ok()));
        }
        drain(&mut std::iter::from_fn(|| items.lock().ok()?.next()).map(|item| item.map(&work)))
    })
}
