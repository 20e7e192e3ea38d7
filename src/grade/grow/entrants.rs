//! Gathers the answers that pass a suite today, or mutants of the reference in their place.

use std::collections::BTreeMap;
use std::time::Instant;

use crate::grade::running::passing;
use crate::grade::{Pool, prove_setup};
use crate::model::{Cause, GraderError};
use crate::problems::Context;
use crate::runner::Job;
use crate::submissions::Submission;
use crate::suite::Suite;
use crate::suite::growth::{Mutants, Space};

/// An answer that spends this many seconds on one case, or this many times what the reference needs
/// for the suite, is left out. Most of them never end, and would each cost the whole limit.
const PATIENCE: (f64, f64) = (0.5, 20.0);

/// An entrant is one piece of code, which several students may have handed in.
pub struct Entrant {
    pub job: Job,
    /// A mutant has no students.
    pub students: Vec<String>,
    /// It needs more lines for an example than a screening allows, so being stopped says nothing.
    pub is_slow: bool,
    /// It does not run in a screening as it does for real, so only real runs can judge it.
    pub defies_screening: bool,
    /// It fails mostly where much of the class does.
    pub is_disputer: bool,
    /// It rounds otherwise or rejects a code, say, even on inputs that keep to the examples.
    pub quibbles: bool,
}

impl Entrant {
    fn new(job: Job) -> Self {
        let (students, is_slow, defies_screening, is_disputer, quibbles) = Default::default();
        Self { job, students, is_slow, defies_screening, is_disputer, quibbles }
    }

    pub fn weight(&self) -> usize {
        self.students.len().max(1)
    }
}

pub struct Entrants {
    pub list: Vec<Entrant>,
    pub too_slow: usize,
}

impl Entrants {
    pub fn students(&self) -> usize {
        self.list.iter().map(|entrant| entrant.students.len()).sum()
    }

    pub fn of_class(pool: &Pool, suite: &Suite, class: &[Submission]) -> Result<Self, GraderError> {
        let (plain, start) = (suite.without_growth(), Instant::now());
        prove_setup(&pool.context, &plain)?;
        let mut hurried = plain.clone();
        let limit = &mut hurried.question.limits.cpu_seconds;
        *limit = limit.min(PATIENCE.0.max(PATIENCE.1 * start.elapsed().as_secs_f64()));
        let is_hurried = *limit < suite.question.limits.cpu_seconds;
        let graded = pool.map(class, |context: &Context, submission| {
            let files = submission.open();
            match passing(context, &hurried, &files)? {
                (verdict, _)
                    if is_hurried
                        && matches!(verdict.cause, Cause::TooSlow { .. } | Cause::Idle) =>
                {
                    passing(context, &plain, &files)
                }
                graded => Ok(graded),
            }
            .map(|(verdict, code)| (matches!(verdict.cause, Cause::Endless { .. }), code))
        });
        let (mut all, mut positions) = (Self { list: Vec::new(), too_slow: 0 }, BTreeMap::new());
        for (submission, graded) in class.iter().zip(graded) {
            let (is_endless, code) = graded?;
            all.too_slow += usize::from(is_endless && is_hurried);
            let Some(code) = code else { continue };
            let key = serde_json::to_string(&code.job).unwrap_or(submission.id.clone());
            let at = *positions.entry(key).or_insert(all.list.len());
            all.list.extend((at == all.list.len()).then(|| Entrant::new(code.job)));
            all.list[at].students.push(submission.id.clone());
        }
        Ok(all)
    }

    /// Gives the mutants that pass the suite, and the number of all.
    pub fn of_mutants(
        pool: &Pool,
        suite: &Suite,
        space: &Space,
    ) -> Result<(Vec<Entrant>, usize), GraderError> {
        let Mutants(jobs) = Mutants::of(space, &pool.context)?;
        let killed = pool.map(&jobs, |context, job| {
            context.retrying(|| Mutants::is_killed(space, context, job, &suite.cases))
        });
        let (total, mut survivors) = (jobs.len(), Vec::new());
        for (job, is_killed) in jobs.into_iter().zip(killed) {
            survivors.extend((!is_killed?).then(|| Entrant::new(job)));
        }
        Ok((survivors, total))
    }
}
