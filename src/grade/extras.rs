//! Makes the further runs that some questions call for: to give points for parts and for speed, and to
//! tell the teacher what a mark rests on.

use std::collections::BTreeSet;

use crate::model::{Case, Cause, Ending, Flag, GraderError, Verdict};
use crate::suite::counterexample::Attempt;
use crate::suite::{Judged, Retest, Suite, known};

/// The answer and the baseline are timed this often, in turns, and the least time of each counts.
const TIMINGS: usize = 3;
/// A time this near to a bonus's threshold could fall on the other side of it in another run.
const TOO_CLOSE: f64 = 1.15;

/// Gives the verdict on a run that passed every case.
pub fn correct(attempt: Attempt, judged: &Judged) -> Result<Verdict, GraderError> {
    let (question, cases) = (&attempt.suite.question, judged.cases.len());
    let doubts = question.problem().diagnose(&judged.trials()).flags;
    let mut flags = Vec::from_iter(doubts.into_iter().map(Flag::Problem));
    let is_provisional = judged.retest == Some(Retest::Unfinished);
    flags.extend(is_provisional.then_some(Flag::SlowOnRetest));
    if let Some((cases, flag)) = question.problem().side_cases() {
        let passes = attempt.run(cases.iter().collect(), question.limits)?.all_pass();
        flags.extend((!passes).then(|| Flag::Problem(flag.into())));
    }
    let (bonuses, mut speed) = (&question.definition.speed, None);
    if !bonuses.is_empty() {
        speed = time_over_baseline(attempt)?;
        let is_near = |margin: f64| (1.0 / TOO_CLOSE..TOO_CLOSE).contains(&margin);
        let is_close = speed.is_some_and(|ratio| bonuses.iter().any(|b| is_near(ratio / b.within)));
        flags.extend(speed.is_none().then_some(Flag::NotTimed));
        flags.extend(is_close.then_some(Flag::NearSpeedThreshold));
    }
    Ok(Verdict { is_provisional, ..Verdict::new(Cause::Passed { cases, speed }, flags) })
}

fn time_over_baseline(attempt: Attempt) -> Result<Option<f64>, GraderError> {
    let Attempt { context, suite, job } = attempt;
    let Some(baseline) = known::baseline(context, suite)? else { return Ok(None) };
    let mut least = [f64::INFINITY; 2];
    for _ in 0..TIMINGS {
        for (job, least) in [job, &baseline].into_iter().zip(&mut least) {
            *least = least.min(suite.time(context, job)?.unwrap_or(f64::INFINITY));
        }
    }
    let ratio = (least[0] / least[1] * 1000.0).round() / 1000.0;
    Ok(least.iter().all(|seconds| seconds.is_normal()).then_some(ratio))
}

/// Gives a flag if the answer passes once some kinds of case are left out, as `omit` could do.
pub fn passes_with_omit(attempt: Attempt, judged: &Judged) -> Result<Option<Flag>, GraderError> {
    let (Attempt { context, suite, job }, problem) = (attempt, attempt.suite.question.problem());
    let (mut omitted, mut next) = (BTreeSet::new(), worth_omitting(suite, judged));
    // A hang on one kind of case hides any failure on the next kind, so this may take a few runs.
    while !next.is_empty() {
        omitted.append(&mut next);
        let is_kept =
            |case: &&Case| problem.omitted_as(case).is_none_or(|it| !omitted.contains(it));
        let smaller = suite.with_cases(suite.cases.iter().filter(is_kept).cloned().collect());
        let judged = smaller.run(context, job)?;
        if judged.all_pass() {
            return Ok(Some(Flag::PassesWithOmit(omitted.into_iter().map(String::from).collect())));
        }
        next = &worth_omitting(&smaller, &judged) - &omitted;
    }
    Ok(None)
}

/// Names the kinds of case that a run went wrong on, or none if `omit` cannot leave them all out. Any
/// kind may be to blame for a run that is only slow.
fn worth_omitting(suite: &Suite, judged: &Judged) -> BTreeSet<&'static str> {
    let (kind, not_passed) =
        (|case| suite.question.problem().omitted_as(case), judged.not_passed());
    if not_passed.is_empty() && judged.is_slow() {
        return suite.cases.iter().filter_map(kind).collect();
    }
    not_passed.into_iter().map(kind).collect::<Option<_>>().unwrap_or_default()
}

/// Runs the cases of each part that is worth points. Each part has a fresh child and the whole
/// limit, so a hang in one costs no other.
pub fn parts_passed_alone(attempt: Attempt) -> Result<Vec<String>, GraderError> {
    let (Suite { question, cases, .. }, mut passed) = (attempt.suite, Vec::new());
    let parts = question.definition.parts.iter();
    for part in parts.filter(|&part| question.partial.contains_key(part)) {
        let cases = Vec::from_iter(cases.iter().filter(|case| case.part.as_ref() == Some(part)));
        if cases.is_empty() {
            continue;
        }
        let judged = attempt.run(cases, question.limits)?;
        let hangs = matches!(judged.execution.ending, Ending::OutOfCpu { .. } | Ending::Idle);
        if judged.all_pass() {
            passed.push(part.clone());
        } else if hangs && judged.execution.observations.is_empty() && passed.is_empty() {
            // It hangs on the easiest, so the others would only cost the class time.
            break;
        }
    }
    Ok(passed)
}
