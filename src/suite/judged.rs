//! Defines an execution, with the problem's check of each case that it reached.

use crate::model::{Case, Ending, Execution, GraderError, Observation, Outcome, fingerprint};
use crate::problems::{Check, Context, Problem, Run, Trial};

pub struct Judged<'a> {
    pub cases: Vec<&'a Case>,
    pub execution: Execution,
    /// This says what became of the retests, unless they passed or were not run.
    pub retest: Option<Retest>,
    checks: Vec<Check>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Retest {
    /// The answer passed the suite, and the cases here are those of a retest that it failed.
    Failed,
    /// It passed the suite, which is the run here, and was too slow to get through a retest.
    Unfinished,
}

impl<'a> Judged<'a> {
    pub fn new(
        context: &Context,
        problem: &dyn Problem,
        cases: Vec<&'a Case>,
        execution: Execution,
    ) -> Result<Self, GraderError> {
        let mut judged = Self { cases, execution, retest: None, checks: Vec::new() };
        let runs = Vec::from_iter(judged.runs());
        let checks = problem.judge(context, &runs)?;
        if checks.len() != runs.len() {
            return Err(GraderError::new("the problem did not judge every case"));
        }
        judged.checks = checks;
        Ok(judged)
    }

    /// Deals the observations out to the cases. One that was cut short counts only if it raised.
    fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        let mut rest = &self.execution.observations[..];
        self.cases.iter().map_while(move |&case| {
            let observations = rest.split_off(..case.steps.len().min(rest.len()))?;
            let run = Run { case, observations };
            (run.observations.len() == case.steps.len() || run.raised().is_some()).then_some(run)
        })
    }

    pub fn trials(&self) -> Vec<Trial<'_>> {
        self.runs().zip(&self.checks).map(|(run, check)| Trial { run, check }).collect()
    }

    /// Gives a hash that is equal for runs which pass the same cases, and fail the others alike.
    pub fn behaviour(&self) -> String {
        let deed = |seen: &Observation| match &seen.outcome {
            Outcome::Raised(raised) => raised.class.clone(),
            _ => format!("{seen:?}"),
        };
        let failure = |trial: &Trial| {
            trial.run.observations.iter().filter(|_| !trial.passed()).map(deed).collect()
        };
        let mut deeds: Vec<String> =
            self.trials().iter().filter(|_| !self.is_slow()).map(failure).collect();
        deeds.push(match &self.execution.ending {
            Ending::LoadFailed(raised) => raised.class.clone(),
            ending => format!("{ending:?}"),
        });
        fingerprint(&Vec::from_iter(deeds.iter().map(String::as_bytes)))[..12].into()
    }

    /// Gives a bit for each case of the suite, which is set if it failed or the run could not get past it.
    pub fn failed(&self) -> Vec<u64> {
        if self.retest == Some(Retest::Failed) {
            return Vec::new();
        }
        let checked = self.checks.iter().map(|check| !matches!(check, Check::Pass));
        let is_stuck = self.execution.ending == Ending::OutOfCpu { stuck: true };
        let all =
            checked.filter(|_| !self.is_slow()).chain([is_stuck && self.execution.has_loaded]);
        let pack =
            |flags: &[bool]| flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u64::from(flag));
        Vec::from_iter(all).chunks(64).map(pack).collect()
    }

    /// Lists the cases that failed, and any that stopped the run by more than slowness.
    pub fn not_passed(&self) -> Vec<&Case> {
        let failed = self.trials().into_iter().filter(|trial| !trial.passed());
        let stopped_at = self.cases.get(self.checks.len()).copied().filter(|_| !self.is_slow());
        failed.map(|trial| trial.run.case).chain(stopped_at).collect()
    }

    /// Tells whether the run was only too slow. How far such a run gets depends on the machine.
    pub fn is_slow(&self) -> bool {
        matches!(self.execution.ending, Ending::OutOfCpu { stuck: false } | Ending::Idle)
    }

    /// Counts the cases that passed before any failed.
    pub fn passed_first(&self) -> usize {
        self.checks.iter().take_while(|check| matches!(check, Check::Pass)).count()
    }

    pub fn has_failure(&self) -> bool {
        self.passed_first() < self.checks.len()
    }

    /// Tells whether the run reached the end of its cases.
    pub fn is_complete(&self) -> bool {
        self.execution.ending == Ending::Finished && self.checks.len() == self.cases.len()
    }

    pub fn all_pass(&self) -> bool {
        self.is_complete() && !self.has_failure()
    }
}
