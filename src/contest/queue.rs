//! Chooses which work a judge takes next.
//!
//! Short work goes before long, and among equals the golfer who has had the least time goes first.
//! One judge is kept free of long work. So nobody can hold up the others, whatever they send.

use std::collections::{BTreeMap, BTreeSet};

use super::holes::STAGES;
use super::store::ContestEntry;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Runs the suite under the limit of an early stage.
    Trial(usize),
    /// Runs the suite again, for an entry that has a verdict.
    Retrial,
    /// Puts a correct entry to the proof.
    Proof,
    /// Runs one batch of the deep search of an entry in a medal place.
    Hunt,
    /// Runs such a batch after a slow one, or runs the suite under the rubric's own limit.
    Long { is_hunt: bool },
}

/// A batch that takes longer puts the rest of its search behind other golfers'.
const SLOW_BATCH_SECONDS: f64 = 5.0;

impl Kind {
    pub fn is_hunt(self) -> bool {
        matches!(self, Self::Hunt | Self::Long { is_hunt: true })
    }
}

#[derive(Default)]
pub struct Queue {
    /// Maps an entry's position, and whether this is its deep search, to its next stage or batch.
    stages: BTreeMap<(usize, bool), usize>,
    running: BTreeMap<usize, Kind>,
    slow: BTreeSet<usize>,
    /// Counts the seconds that each golfer's entries have had.
    spent: BTreeMap<String, f64>,
}

impl Queue {
    /// Picks one of the `due`, `unproved` or `unhunted` positions in `entries`, with its work and its
    /// stage.
    pub fn take(
        &mut self,
        entries: &[ContestEntry],
        [due, unproved, unhunted]: [Vec<usize>; 3],
        judges: usize,
    ) -> Option<(usize, Kind, usize)> {
        let stage = |at: usize, is_hunt| self.stages.get(&(at, is_hunt)).copied().unwrap_or(0);
        let trial = |at: usize| match stage(at, false) {
            stage if stage + 1 == STAGES => (at, Kind::Long { is_hunt: false }),
            _ if entries[at].answer.is_some() => (at, Kind::Retrial),
            stage => (at, Kind::Trial(stage)),
        };
        let hunt = |at| {
            (at, if self.slow.contains(&at) { Kind::Long { is_hunt: true } } else { Kind::Hunt })
        };
        let order = |kind| {
            if matches!(kind, Kind::Long { .. }) { Kind::Long { is_hunt: false } } else { kind }
        };
        let long = self.running.values().filter(|&&kind| kind >= Kind::Proof).count();
        let may_start = |&(at, kind): &(usize, Kind)| {
            !self.running.contains_key(&at) && (kind < Kind::Proof || long < (judges - 1).max(1))
        };
        let spent = |at: usize| {
            self.spent.get(&entries[at].golfer).map_or(0, |seconds| (seconds * 10.0) as u64)
        };
        let proofs = unproved.into_iter().map(|at| (at, Kind::Proof));
        let waiting =
            due.into_iter().map(trial).chain(proofs).chain(unhunted.into_iter().map(hunt));
        let (at, kind) =
            waiting.filter(may_start).min_by_key(|&(at, kind)| (order(kind), spent(at), at))?;
        let stage = stage(at, kind.is_hunt());
        self.running.insert(at, kind);
        Some((at, kind, stage))
    }

    /// Ends a piece of work. It is `unsettled` if a longer limit or a further batch is needed.
    pub fn finish(&mut self, at: usize, golfer: &str, seconds: f64, unsettled: bool) {
        let is_hunt = self.running.remove(&at).is_some_and(Kind::is_hunt);
        *self.spent.entry(golfer.into()).or_default() += seconds;
        self.slow.extend((is_hunt && seconds > SLOW_BATCH_SECONDS).then_some(at));
        let stage = self.stages.remove(&(at, is_hunt)).unwrap_or(0);
        self.stages.extend(unsettled.then_some(((at, is_hunt), stage + 1)));
    }

    /// Forgets every entry's stage, since nothing has been tried under new rules.
    pub fn start_over(&mut self) {
        self.stages.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_loops_leave_a_judge_free_and_the_thrifty_go_first() {
        let entry = |golfer: &str| ContestEntry { golfer: golfer.into(), ..Default::default() };
        let entries = ["loops", "loops", "loops", "thrifty"].map(entry);
        let mut queue = Queue::default();
        let mut take = |due: &[usize], ends: bool| {
            let (at, ..) = queue.take(&entries, [due.into(), Vec::new(), Vec::new()], 2)?;
            if ends {
                queue.finish(at, &entries[at].golfer, 1.0, true);
            }
            Some(at)
        };
        assert_eq!([0; 4].map(|_| take(&[0, 1], true)), [0, 1, 0, 1].map(Some));
        assert_eq!([0; 2].map(|_| take(&[0, 1], false)), [Some(0), None]);
        assert_eq!(take(&[0, 1, 2, 3], false), Some(3));
    }
}
