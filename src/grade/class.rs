//! Defines the run of a whole class, which `grade` and `rank` share.
//!
//! It has four phases. The caller locates every submission, `new` builds the suites and proves them,
//! `judge_all` reaches every verdict, and `results` or `rank` scores those.

use super::submission::{Entries, Judge, JudgedSubmission};
use super::{Cache, Pool, prove_setup};
use crate::model::GraderError;
use crate::rubric::Course;
use crate::submissions::Submission;
use crate::suite::Suite;

pub struct ClassRun {
    pub course: Course,
    pub pool: Pool,
    pub suites: Vec<Suite>,
    /// Each suite has the outcome of trying a known-good answer on it.
    pub setups: Vec<Result<(), GraderError>>,
    pub cache: Cache,
}

impl ClassRun {
    pub fn new(course: Course, pool: Pool, suites: Vec<Suite>) -> Self {
        let context = &pool.context;
        let setups = suites.iter().map(|s| context.retrying(|| prove_setup(context, s))).collect();
        Self { course, pool, suites, setups, cache: Cache::default() }
    }

    /// Judges every submission on every question, and calls `progress` as each student is finished.
    pub(super) fn judge_all(
        &self,
        submissions: &[Submission],
        entries: Entries,
        progress: &(dyn Fn() + Sync),
    ) -> Vec<JudgedSubmission> {
        let Self { suites, setups, cache, .. } = self;
        let judge = Judge { suites, setups, cache, which: entries };
        let all = Vec::from_iter(0..self.suites.len());
        let mut judged = self.pool.map(submissions, |context, submission| {
            let judged = judge.submission(context, submission, &all);
            progress();
            judged
        });
        // Other work slows an answer down, so one that only just missed its limit runs again alone.
        for (submission, (first, near)) in submissions.iter().zip(&mut judged) {
            if !near.is_empty() {
                let (again, _) = judge.submission(&self.pool.context, submission, near);
                near.iter().zip(again.entries).for_each(|(&at, alone)| first.entries[at] = alone);
            }
        }
        judged.into_iter().map(|(judged, _)| judged).collect()
    }
}
