//! Chooses which work a judge takes next.
//!
//! The first short run of an entry, and a try, go to the quick judges. All other work goes to those in
//! the background, of whom one is kept free of long work. In each lane a golfer has one piece of work at
//! a time, and the golfer who has had the least time goes first. So nobody can hold up the others.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use super::holes::STAGES;

#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    Quick,
    /// So many judges work in this lane.
    Background(usize),
}

/// A task is what is to be done for the entry at a position, or for a golfer's try.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    Try,
    /// Runs the suite, in stages with ever longer limits.
    Trial(usize),
    /// Does that for an entry that has a verdict.
    Retrial(usize),
    Proof(usize),
    /// Runs the deep search of an entry in a medal place, a batch at a stage.
    Hunt(usize),
}

impl Task {
    fn entry(self) -> Option<usize> {
        match self {
            Self::Try => None,
            Self::Trial(at) | Self::Retrial(at) | Self::Proof(at) | Self::Hunt(at) => Some(at),
        }
    }
}

/// Work goes in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Quick,
    SecondStage,
    Retrial,
    Proof,
    Hunt,
    /// This is a run under the rubric's own limit, or a batch that follows a slow one.
    Long,
}

/// A batch that takes longer puts the rest of its search behind other golfers'.
const SLOW_BATCH_SECONDS: f64 = 5.0;

struct Running {
    golfer: String,
    task: Task,
    urgency: Urgency,
    since: Instant,
}

#[derive(Default)]
pub struct Queue {
    /// These tasks go on with a later stage than the first.
    stages: BTreeMap<Task, usize>,
    running: Vec<Running>,
    slow: BTreeSet<Task>,
    /// Counts the seconds that each golfer's work has had.
    spent: BTreeMap<String, f64>,
}

impl Queue {
    /// Picks one of the `waiting` tasks for a judge in this lane, with its golfer and its stage.
    pub fn take(
        &mut self,
        waiting: Vec<(&str, Task)>,
        lane: Lane,
    ) -> Option<(String, Task, usize)> {
        let long = self.running.iter().filter(|it| it.urgency >= Urgency::Proof).count();
        let may_start = |&(golfer, task): &(&str, Task)| {
            let (urgency, is_quick) = (self.urgency(task), lane == Lane::Quick);
            let is_in_the_way = |other: &Running| {
                other.golfer == golfer && (other.urgency == Urgency::Quick) == is_quick
                    || task.entry().is_some() && other.task.entry() == task.entry()
            };
            let has_room = match lane {
                Lane::Quick => urgency == Urgency::Quick,
                Lane::Background(judges) => {
                    urgency > Urgency::Quick && (urgency < Urgency::Proof || long + 1 < judges)
                }
            };
            has_room && !self.running.iter().any(is_in_the_way)
        };
        let tenths = |golfer| self.spent.get(golfer).map_or(0, |seconds| (seconds * 10.0) as u64);
        let order = |&(golfer, task): &(_, Task)| (self.urgency(task), tenths(golfer), task);
        let (golfer, task) = waiting.into_iter().filter(may_start).min_by_key(order)?;
        let (urgency, since) = (self.urgency(task), Instant::now());
        self.running.push(Running { golfer: golfer.into(), task, urgency, since });
        Some((golfer.into(), task, self.stage(task)))
    }

    fn stage(&self, task: Task) -> usize {
        self.stages.get(&task).copied().unwrap_or(0)
    }

    fn urgency(&self, task: Task) -> Urgency {
        match (task, self.stage(task)) {
            (Task::Try | Task::Trial(_), 0) => Urgency::Quick,
            (Task::Hunt(_), _) if !self.slow.contains(&task) => Urgency::Hunt,
            (Task::Proof(_), _) => Urgency::Proof,
            (Task::Trial(_), stage) if stage + 1 < STAGES => Urgency::SecondStage,
            (Task::Retrial(_), stage) if stage + 1 < STAGES => Urgency::Retrial,
            _ => Urgency::Long,
        }
    }

    /// Ends a golfer's task. It is `unsettled` if a longer limit or a further batch is needed.
    pub fn finish(&mut self, golfer: &str, task: Task, unsettled: bool) {
        let ended = self.running.extract_if(.., |it| it.golfer == golfer && it.task == task);
        let seconds: f64 = ended.map(|it| it.since.elapsed().as_secs_f64()).sum();
        *self.spent.entry(golfer.into()).or_default() += seconds;
        self.slow.extend((seconds > SLOW_BATCH_SECONDS).then_some(task));
        let stage = self.stages.remove(&task).unwrap_or(0);
        self.stages.extend(unsettled.then_some((task, stage + 1)));
    }

    /// Gives the seconds for which an entry's task has been running, if it is.
    pub fn running_for(&self, task: Task) -> Option<f64> {
        self.running.iter().find(|it| it.task == task).map(|it| it.since.elapsed().as_secs_f64())
    }

    /// Forgets an entry's stages, since nothing has been tried under new rules.
    pub fn start_over(&mut self, at: usize) {
        self.stages.retain(|task, _| task.entry() != Some(at));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_loops_leave_judges_free_and_the_thrifty_go_first() {
        let golfers = ["loops", "loops", "sleeps", "thrifty"];
        let mut queue = Queue::default();
        queue.spent.extend([("loops".into(), 1.0), ("sleeps".into(), 2.0)]);
        let mut take = |due: &[usize], lane, ends: bool| {
            let (golfer, task, _) =
                queue.take(due.iter().map(|&at| (golfers[at], Task::Trial(at))).collect(), lane)?;
            if ends {
                queue.finish(&golfer, task, true);
            }
            task.entry()
        };
        let (quick, background) = (Lane::Quick, Lane::Background(2));
        assert_eq!(take(&[0], background, true), None);
        assert_eq!(
            [quick, background, quick, background].map(|lane| take(&[0, 2], lane, true)),
            [0, 0, 2, 2].map(Some)
        );
        // Both are now at the last stage, and only one may run.
        assert_eq!([0; 2].map(|_| take(&[0, 2], background, false)), [Some(0), None]);
        assert_eq!([0; 3].map(|_| take(&[1, 1, 3], quick, false)), [Some(3), Some(1), None]);
    }
}
