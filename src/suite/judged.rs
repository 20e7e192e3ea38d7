//! Defines an execution, with the problem's check of each case that it reached.

use crate::model::{Case, Ending, Execution, GraderError, Observation, Outcome, fingerprint};
use crate::problems::{Check, Context, Problem, Run, Trial};

pub struct Judged<'a> {
    pub cases: Vec<&'a Case>,
    pub execution: Execution,
    checks: Vec<Check>,
}

impl<'a> Judged<'a> {
    pub fn new(
        context: &Context,
        problem: &dyn Problem,
        cases: Vec<&'a Case>,
        execution: Execution,
    ) -> Result<Self, GraderError> {
        let mut judged = Self { cases, execution, checks: Vec::new() };
        let runs = Vec::from_iter(judged.runs());
        let checks = problem.judge(context, &runs)?;
        if checks.len() != runs.len() {
            return Err(GraderError::new("the problem did not judge every case"));
        }
        judged.checks = checks;
        Ok(judged)
    }

    /// Joins a later run to this one, which must be complete.
    pub fn followed_by(mut self, later: Self) -> Self {
        self.cases.extend(later.cases);
        self.checks.extend(later.checks);
        self.execution.observations.extend(later.execution.observations);
        self.execution.ending = later.execution.ending;
        self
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

    /// Gives a bit for each case, which is set if it failed or the run could not get past it.
    pub fn failed(&self) -> Vec<u64> {
        let checked = self.checks.iter().map(|check| !matches!(check, Check::Pass));
        let is_stuck = self.execution.ending == Ending::OutOfCpu { stuck: true };
        let all =
            checked.filter(|_| !self.is_slow()).chain([is_stuck && self.execution.has_loaded]);
        let pack =
            |flags: &[bool]| flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u64::from(flag));
        Vec::from_iter(all).chunks(64).map(pack).collect()
    }

    /// Lists the cases that failed, and any at which the run stopped.
    pub fn not_passed(&self) -> Vec<&Case> {
        let failed = self.trials().into_iter().filter(|trial| !trial.passed());
        let stopped_at = self.cases.get(self.checks.len()).copied();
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
