//! Picks the simplest failing case, shrinks it, and confirms it in a fresh child.

use super::task::calls;
use super::verdict::Subject;
use crate::model::{Case, Ending, Outcome, Trial};
use crate::runner::GraderError;

/// How many of the simplest failures are tried alone before earlier calls are suspected.
const TRIED_ALONE: usize = 3;
/// The calls that shrinking may make: well under a suite, which the answer has had time for.
const SHRINK_BUDGET: usize = 1500;
/// What the search for the earlier calls that matter may spend. It is counted in runs and calls,
/// not seconds, so that it ends alike on every machine.
const HISTORY_BUDGET: (usize, usize) = (60, 16_000);

pub struct Failure {
    pub case: Case,
    pub outcome: Outcome,
    /// The calls that must come first.
    pub after: Vec<Case>,
    /// Whether it failed again in a fresh child.
    pub repeats: bool,
}

/// `trials` must hold a failure. Unless they are `complete`, their first failure is used as it is,
/// since how far a run gets before its limit depends on the machine.
pub fn find(subject: &Subject, trials: &[Trial], complete: bool) -> Result<Failure, GraderError> {
    let mut failures: Vec<usize> = (0..trials.len()).filter(|&at| !trials[at].passed).collect();
    let first = *failures.first().ok_or(GraderError::new("a failure went missing"))?;
    failures.truncate(if complete { usize::MAX } else { 1 });
    failures.sort_by_cached_key(|&at| subject.task.problem.complexity(trials[at].case));
    failures.truncate(TRIED_ALONE);
    if !failures.contains(&first) {
        failures.push(first);
    }
    for at in failures {
        let case = trials[at].case;
        let Some(outcome) = last_fails(subject, &[], case)? else { continue };
        if complete
            && let Some(smaller) = shrink(subject, case)?
            && let Some(outcome) = last_fails(subject, &[], &smaller)?
        {
            return Ok(Failure { case: smaller, outcome, after: Vec::new(), repeats: true });
        }
        return Ok(Failure { case: case.clone(), outcome, after: Vec::new(), repeats: true });
    }
    with_history(subject, &trials[..first], trials[first])
}

/// The outcome of `case`, if it fails in a fresh child after the calls `before`.
fn last_fails(
    subject: &Subject,
    before: &[&Case],
    case: &Case,
) -> Result<Option<Outcome>, GraderError> {
    let (task, cases) = (subject.task, [before, &[case]].concat());
    let execution = task.run_some(subject.runner, subject.job, &cases, task.question.limits)?;
    Ok(execution
        .outcomes
        .into_iter()
        .nth(before.len())
        .filter(|outcome| !subject.task.passes(case, outcome)))
}

/// A simpler case that also fails, if there is one.
fn shrink(subject: &Subject, case: &Case) -> Result<Option<Case>, GraderError> {
    let task = subject.task;
    let mut candidates = task.problem.simpler(case);
    if candidates.is_empty() {
        return Ok(None);
    }
    let mut session = subject.runner.open(subject.job, task.question.limits)?;
    let mut smallest = None;
    let mut spent = 0;
    while spent + candidates.len() <= SHRINK_BUDGET {
        spent += candidates.len();
        let execution = session.run(&calls(&candidates), task.question.limits.cpu_seconds)?;
        let failed = task.trials(&candidates, &execution).into_iter().find(|trial| !trial.passed);
        let Some(failed) = failed.filter(|_| execution.ending == Ending::Finished) else { break };
        candidates = task.problem.simpler(smallest.insert(failed.case.clone()));
    }
    Ok(smallest)
}

/// Drops earlier calls, in ever smaller stretches, for as long as the failure stays.
fn with_history(
    subject: &Subject,
    earlier: &[Trial],
    failed: Trial,
) -> Result<Failure, GraderError> {
    let case = failed.case.clone();
    let mut before: Vec<&Case> = earlier.iter().map(|trial| trial.case).collect();
    let Some(mut outcome) = last_fails(subject, &before, &case)? else {
        return Ok(Failure {
            case,
            outcome: failed.outcome.clone(),
            after: Vec::new(),
            repeats: false,
        });
    };
    let (mut runs, mut calls) = HISTORY_BUDGET;
    let mut stretch = before.len();
    while stretch > 1 {
        stretch = stretch.div_ceil(2);
        let mut start = 0;
        while start < before.len() && runs > 0 && calls >= before.len() {
            let rest = [&before[..start], &before[before.len().min(start + stretch)..]].concat();
            (runs, calls) = (runs - 1, calls - rest.len());
            match last_fails(subject, &rest, &case)? {
                Some(again) => (before, outcome) = (rest, again),
                None => start += stretch,
            }
        }
    }
    Ok(Failure { case, outcome, after: before.into_iter().cloned().collect(), repeats: true })
}
