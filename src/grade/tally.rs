//! Reaches the verdict on an answer to the teacher's tests, each of which counts by itself.

use super::failure::Rerun;
use super::plans::{PlanRunner, job};
use crate::model::{Case, Cause, Document, Ending, Flag, GraderError, Outcome, Status};
use crate::model::{TestResult, Value, Verdict, fingerprint, text};
use crate::problems::{Check, Reason, Trial};
use crate::report::wording;
use crate::runner::Job;
use crate::source::{Plan, PlanKind};
use crate::suite::Judged;
use crate::suite::counterexample::Attempt;

/// Gives the verdict on the plan that passes the most tests, and that plan.
pub fn best(
    runner: PlanRunner,
    document: &Document,
    first: Plan,
) -> Result<(Verdict, Plan), GraderError> {
    let PlanRunner { context, suite, helpers } = runner;
    let run = |plan: &Plan| {
        let attempt = Attempt { context, suite, job: &job(suite, plan, document) };
        let judged = suite.run(context, attempt.job)?;
        let rerun = Rerun { attempt, places: &plan.places, siblings: &helpers.stems };
        let quick = judged.trials().into_iter().filter(|trial| !has_hung(trial));
        let quick = Vec::from_iter(quick.map(|trial| trial.run.case.clone()));
        Ok::<_, GraderError>((verdict(rerun, &judged)?, quick, judged.execution.has_loaded))
    };
    let passes = |verdict: &Verdict| verdict.tests.iter().filter(|test| test.passed).count();
    let ((mut best, quick, has_loaded), mut used) = (run(&first)?, &first);
    if best.is_correct() || best.status() == Status::Ungraded {
        return Ok((best, first));
    }
    let further = context.parser.further(document, &runner.asked())?;
    best.flags.extend(further.is_none().then_some(Flag::TooLargeToTryWhole));
    let (further, mut tried) = (further.unwrap_or_default(), vec![&first]);
    // The tests that hung would only hang again, so a plan must first do better on the others.
    let screen: Vec<&Case> =
        if has_loaded { quick.iter().collect() } else { suite.cases.iter().collect() };
    for plan in further.iter().filter(|plan| has_loaded || plan.kind == PlanKind::Needed) {
        let is_main =
            |plan: &Plan| plan.kind == PlanKind::Script && plan.source.contains("__name__");
        let is_alike =
            |other: &&Plan| other.source == plan.source && is_main(other) == is_main(plan);
        let is_earlier = matches!(plan.kind, PlanKind::EarlierNames | PlanKind::EarlierDefinition);
        if is_earlier || tried.iter().any(is_alike) || passes(&best) >= screen.len() {
            continue;
        }
        tried.push(plan);
        let attempt = Attempt { context, suite, job: &job(suite, plan, document) };
        let screened = attempt.run(screen.clone(), runner.limits_to_screen(plan))?;
        if !screened.execution.has_loaded {
            break;
        }
        let trials = screened.trials();
        if trials.iter().filter(|trial| trial.passed()).count() > passes(&best) {
            let (mut wider, ..) = run(plan)?;
            if passes(&wider) > passes(&best) {
                wider.flags.push(match (first.kind, plan.kind) {
                    (PlanKind::Whole, _) | (_, PlanKind::Needed) => {
                        Flag::WholeFileFails(best.cause)
                    }
                    _ => Flag::NeedsMoreOfFile,
                });
                (best, used) = (wider, plan);
            }
        } else if best.flags.is_empty() {
            best.flags.extend(trials.iter().find_map(doubt));
        }
    }
    if !best.is_correct() && quick.len() == suite.cases.len() {
        best.flags.extend(runner.near_misses(document, &further)?);
    }
    let attempt = Attempt { context, suite, job: &job(suite, used, document) };
    let rerun = Rerun { attempt, places: &used.places, siblings: &helpers.stems };
    clear_public_reasons(rerun, &mut best.tests)?;
    Ok((best, used.clone()))
}

/// A reason quotes no hidden test if it is the same when the public tests run by themselves.
fn clear_public_reasons(rerun: Rerun, tests: &mut [TestResult]) -> Result<(), GraderError> {
    if !tests.iter().any(|test| test.after_hidden) {
        return Ok(());
    }
    let Attempt { suite, job, .. } = rerun.attempt;
    let (hidden, public): (Vec<_>, Vec<_>) =
        tests.iter_mut().zip(&*suite.cases).partition(|it| it.0.hidden);
    let key = |case: &Case| match case.args().first()? {
        Value::Str(key) => Some(key.clone()),
        _ => None,
    };
    let job = &Job { given_up: hidden.iter().filter_map(|it| key(it.1)).collect(), ..job.clone() };
    let attempt = Attempt { job, ..rerun.attempt };
    let judged = attempt.run(public.iter().map(|it| it.1).collect(), suite.question.limits)?;
    for ((test, _), trial) in public.into_iter().zip(judged.trials()) {
        let alone = failure(Rerun { attempt, ..rerun }, &trial)?;
        test.after_hidden &= alone.as_ref().map(reason_of).as_ref() != Some(&test.reason);
    }
    Ok(())
}

fn reason_of(failure: &Verdict) -> String {
    text::one_line(&wording::reason(&failure.cause), 400)
}

fn has_hung(trial: &Trial) -> bool {
    let hangs = |ending: &Ending| {
        matches!(ending, Ending::OutOfCpu { .. } | Ending::Idle | Ending::Hurried)
    };
    trial
        .run
        .observations
        .iter()
        .any(|it| matches!(&it.outcome, Outcome::Stopped(ending) if hangs(ending)))
}

fn doubt(trial: &Trial) -> Option<Flag> {
    let Check::Wrong(mismatch) = trial.check else { return None };
    Some(Flag::Problem(mismatch.doubt?.into()))
}

pub fn verdict(rerun: Rerun, judged: &Judged) -> Result<Verdict, GraderError> {
    let (problem, trials) = (rerun.attempt.suite.question.problem(), judged.trials());
    let (mut tests, mut failures) = (Vec::new(), Vec::new());
    for (at, case) in judged.cases.iter().enumerate() {
        let failure = match trials.get(at) {
            Some(trial) => failure(rerun, trial)?,
            None => Some(rerun.ended(&judged.execution.ending)?),
        };
        let exhibit = problem.describe(case);
        let reason = failure.as_ref().map(reason_of);
        let (name, hidden) = (exhibit.subject, exhibit.is_hidden);
        tests.push(TestResult {
            name,
            passed: failure.is_none(),
            hidden,
            after_hidden: failure.is_some()
                && !hidden
                && tests.iter().any(|it: &TestResult| it.hidden),
            reason: reason.unwrap_or_default(),
        });
        failures.extend(failure);
    }
    let Some(first) = failures.first() else {
        return Ok(Verdict { tests, ..Verdict::new(Cause::PassedTests(trials.len()), []) });
    };
    let is_mixed =
        failures.len() < tests.len() || failures.iter().any(|it| it.status() != first.status());
    let (failed, status) = (failures.len(), if is_mixed { Status::Wrong } else { first.status() });
    // A failed import leaves only a missing name to be seen in the tests.
    let tolerated = judged.execution.tolerated.as_ref();
    let at_top = tolerated.map(|raised| rerun.raising(raised)).transpose()?;
    if let Some(ungraded) =
        failures.iter().chain(&at_top).find(|it| it.status() == Status::Ungraded)
    {
        return Ok(ungraded.clone());
    }
    let names = tests.iter().filter(|it| !it.passed && !it.hidden).map(|it| it.name.clone());
    let cause =
        Cause::FailsTests { failed, of: tests.len(), names: names.take(3).collect(), status };
    let group = Some(behaviour(&tests, &failures));
    let mut verdict = Verdict { tests, group, ..Verdict::new(cause, []) };
    let at_top = at_top.map(|it| it.flags.into_iter().chain([Flag::WentOnPast(it.cause)]).take(1));
    for flag in failures.into_iter().flat_map(|it| it.flags).chain(at_top.into_iter().flatten()) {
        if verdict.flags.iter().all(|other| wording::flag(other) != wording::flag(&flag)) {
            verdict.flags.push(flag);
        }
    }
    let is_stopped_late = |trial: &Trial| {
        let late = Outcome::Stopped(Ending::OutOfCpu { stuck: false }.into());
        trial.run.observations.iter().any(|seen| seen.outcome == late)
    };
    let only_hangs = trials.iter().filter(|it| has_hung(it)).count() == failed && is_mixed;
    verdict
        .flags
        .extend((only_hangs || trials.iter().any(is_stopped_late)).then_some(Flag::SlowOnTests));
    verdict.flags.extend((!judged.execution.has_loaded).then_some(Flag::FailsBeforeCall));
    // A test that was never reached has failed.
    let unreached = judged.cases[trials.len()..].iter().map(|&case| Trial::unreached(case));
    let findings = problem.diagnose(&Vec::from_iter(trials.iter().copied().chain(unreached)));
    (verdict.parts, verdict.share) = (findings.parts, findings.share);
    verdict.output = text::printable(&judged.execution.output).into_owned();
    Ok(verdict)
}

/// Gives a hash that is equal for answers which pass the same tests, and fail the others alike.
fn behaviour(tests: &[TestResult], failures: &[Verdict]) -> String {
    let deed = |failure: &Verdict| match &failure.cause {
        Cause::Raised(raised, _) => raised.class.clone(),
        _ => reason_of(failure),
    };
    let passes = Vec::from_iter(tests.iter().map(|test| u8::from(test.passed)));
    let deeds = Vec::from_iter(failures.iter().map(deed)).join("\n");
    fingerprint(&[&passes, deeds.as_bytes()])[..12].into()
}

fn failure(rerun: Rerun, trial: &Trial) -> Result<Option<Verdict>, GraderError> {
    let outcome = trial.run.observations.first().map(|seen| &seen.outcome);
    Ok(Some(match (trial.check, outcome) {
        (Check::Pass, _) => return Ok(None),
        (Check::Wrong(mismatch), _) => {
            let (Reason::Whole(words) | Reason::BeforeSubject(words)) = &mismatch.reason;
            Verdict::new(Cause::Wrong(words.clone()), doubt(trial))
        }
        (_, Some(Outcome::Raised(raised))) => rerun.raising(raised)?,
        (_, Some(Outcome::Stopped(ending))) => rerun.ended(ending)?,
        _ => rerun.ended(&Ending::Tampered)?,
    }))
}
