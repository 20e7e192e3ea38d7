//! Runs the threads that take work from the queue.

use std::sync::PoisonError;

use super::queue::{Lane, Task};
use super::state::Contest;
use super::work::{self, Work};
use super::{Server, tries};
use crate::grade::Pool;
use crate::model::text;
use crate::platform;
use crate::score::ranking;

/// Runs as one of the judges of a lane, and never returns.
pub fn judge(server: &Server, lane: Lane) {
    if lane != Lane::Quick {
        platform::give_way();
    }
    let pool = Pool::new(server.interpreter.clone(), Some(1));
    // Python starts before anybody waits for it. If it cannot, the first entry will say why.
    let _ = pool.context.parser.outline("");
    loop {
        let mut contest = server.lock();
        let work = loop {
            match next(&mut contest, lane) {
                Some(work) => break work,
                None => contest = server.work.wait(contest).unwrap_or_else(PoisonError::into_inner),
            }
        };
        drop(contest);
        let done = match work.task {
            Task::Try => tries::run(server, &pool.context, &work),
            Task::Trial(at) | Task::Retrial(at) => work::give_verdict(server, &pool, &work, at),
            Task::Proof(at) => work::prove(server, &pool, &work, at),
            Task::Hunt(at) => work::search(server, &pool, &work, at),
        };
        // What could not be stored is still due in the database, and is judged after a restart.
        if let Err(error) = done {
            eprintln!("warning: {}", text::printable(&error.to_string()));
        }
        server.work.notify_all();
    }
}

fn next(contest: &mut Contest, lane: Lane) -> Option<Work> {
    let mut queue = std::mem::take(&mut contest.queue);
    let taken = queue.take(waiting(contest, lane), lane);
    contest.queue = queue;
    let (golfer, task, stage) = taken?;
    let (question, source) = match task {
        Task::Try => contest.tries.get(&golfer).map(|it| (&it.question, &it.source))?,
        Task::Trial(at) | Task::Retrial(at) | Task::Proof(at) | Task::Hunt(at) => {
            (&contest.entries[at].question, &contest.entries[at].source)
        }
    };
    let (hole, source) = (contest.holes.get(question)?.clone(), source.clone());
    Some(Work { golfer, task, stage, source, hole, holes: contest.holes.clone() })
}

/// Lists the tasks that are waiting, each with its golfer. All are for holes that are in the rubric.
fn waiting(contest: &Contest, lane: Lane) -> Vec<(&str, Task)> {
    let tries = contest
        .tries
        .iter()
        .filter(|(_, it)| it.html.is_none() && contest.holes.get(&it.question).is_some());
    let mut tasks = Vec::from_iter(tries.map(|(golfer, _)| (golfer.as_str(), Task::Try)));
    for (at, entry) in contest.entries.iter().enumerate().filter(|(_, it)| contest.is_waiting(it)) {
        tasks.push((
            &entry.golfer,
            if entry.answer.is_some() { Task::Retrial(at) } else { Task::Trial(at) },
        ));
    }
    for (hole, unit) in contest
        .holes
        .list
        .iter()
        .filter(|_| lane != Lane::Quick)
        .flat_map(|hole| [(hole, 0), (hole, 1)])
    {
        let (entries, standing): (Vec<_>, Vec<_>) = (contest.standing(&hole.record.id, unit))
            .map(|(at, entry, length)| ((at, entry), (entry.golfer.as_str(), length)))
            .unzip();
        let unproved = entries.iter().filter(|(_, entry)| !entry.due && hole.awaits_proof(entry));
        tasks.extend(unproved.map(|&(at, entry)| (entry.golfer.as_str(), Task::Proof(at))));
        let medals = ranking::places(&standing).into_iter().filter(|&(_, rank)| {
            ranking::has_medal(rank) || contest.settings.doubted.contains(&hole.record.id)
        });
        let unhunted = medals
            .map(|(place, _)| entries[place])
            .filter(|(_, entry)| !entry.due && !entry.hunted && !hole.awaits_proof(entry));
        tasks.extend(unhunted.map(|(at, entry)| (entry.golfer.as_str(), Task::Hunt(at))));
    }
    tasks
}
