//! Runs a deep search for a case that one answer gets wrong.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Pool;
use super::failure::Rerun;
use super::running::{Passing, passing};
use crate::model::{Ending, GraderError, Limits, Rng, Verdict};
use crate::problems::{Context, GROWN, Prover, Search};
use crate::rubric::Question;
use crate::submissions::SubmittedFiles;
use crate::suite::Suite;
use crate::suite::counterexample::Attempt;
use crate::suite::growth::{Grown, Miss, Oracle, Quota, Sower, Space, misses};

/// A batch has this many grown inputs, and this many of those that seem to fail are run for real.
const GROWN_IN_A_BATCH: usize = 500;
const MOST_CONFIRMED: usize = 5;

/// A budget says when a search that finds nothing stops.
pub enum Budget {
    Time(Duration),
    /// Each of these batches runs to its end, so that the outcome is the same on every machine.
    Batches(Range<usize>),
}

pub fn batches_for_a_medal(question: &Question) -> usize {
    let fresh = question.problem().search().map_or(0, Search::batches_for_a_medal);
    fresh * if question.can_grow() { 2 } else { 1 }
}

pub struct Hunt {
    /// The verdict is correct if nothing was found.
    pub verdict: Verdict,
    /// The answer passed this many cases of each family.
    pub tried: BTreeMap<String, usize>,
    /// The answer fails a case that was grown, which no generator of the teacher's vouches for.
    pub is_by_grown_case: bool,
    /// Nor does the reference have a `valid` to vouch for it, so it may be outside the question.
    pub is_in_doubt: bool,
}

/// Runs the suite and any proof, and then batch after batch until one fails or the `budget` is spent.
pub fn hunt(
    pool: &Pool,
    suite: &Suite,
    files: &SubmittedFiles,
    seed: u64,
    budget: Budget,
) -> Result<Hunt, GraderError> {
    let (verdict, code) = passing(&pool.context, suite, files)?;
    let mut hunt =
        Hunt { verdict, tried: BTreeMap::new(), is_by_grown_case: false, is_in_doubt: false };
    let Some(Passing { job, places }) = code else { return Ok(hunt) };
    hunt.tried.insert("the suite".into(), suite.cases.len());
    let is_settled =
        hunt.verdict.is_proved() && suite.prover().is_some_and(Prover::covers_every_input);
    let Some(search) = suite.question.problem().search().filter(|_| !is_settled) else {
        return Ok(hunt);
    };

    let (space, limits) = (suite.space(&pool.context)?, suite.question.limits);
    // A batch may be larger than the suite, and its cases slower.
    let limits = Limits { cpu_seconds: 5.0 * limits.cpu_seconds, ..limits };
    let (deadline, numbers) = match budget {
        Budget::Time(time) => (Some(Instant::now() + time), 0..usize::MAX),
        Budget::Batches(numbers) => (None, numbers),
    };
    let try_batch = |context: &Context, number: usize| {
        let attempt = Attempt { context, suite, job: &job };
        // Where cases can be grown, every other batch is.
        let (turn, is_fresh) =
            if space.is_some() { (number / 2, number.is_multiple_of(2)) } else { (number, true) };
        let mut rng =
            Rng::new(seed, &format!("{} {turn}", if is_fresh { "hunt" } else { "grown" }));
        let cases = if is_fresh { search.more_cases(context, turn, &mut rng)? } else { Vec::new() };
        let Some(first) = cases.first() else {
            let rerun = Rerun { attempt, places: &places, siblings: &[] };
            return space.map(|space| grown_batch(rerun, space, rng)).transpose();
        };
        let judged = attempt.run(cases.iter().collect(), limits)?;
        // Under a fixed budget, no case may be dodged by dawdling before it.
        let is_only_slow = deadline.is_some()
            && !judged.has_failure()
            && judged.execution.ending == Ending::OutOfCpu { stuck: false };
        let rerun = Rerun { attempt, places: &places, siblings: &[] };
        let has_failed = judged.passed_first() < cases.len() && !is_only_slow;
        let failed = has_failed.then(|| rerun.verdict(&judged)).transpose()?;
        Ok(Some((first.family.clone(), judged.passed_first(), failed)))
    };
    let is_over = AtomicBool::new(false);
    let batches = pool.take_turns(numbers.len(), |context, turn| {
        if is_over.load(Ordering::Relaxed) || deadline.is_some_and(|end| Instant::now() >= end) {
            return None;
        }
        let batch = context.retrying(|| try_batch(context, numbers.start + turn)).transpose()?;
        is_over.fetch_or(!matches!(batch, Ok((_, _, None))), Ordering::Relaxed);
        Some(batch)
    });
    for batch in batches {
        let (family, passed, failed) = batch?;
        hunt.is_by_grown_case = failed.is_some() && family == GROWN;
        hunt.is_in_doubt = hunt.is_by_grown_case && space.is_some_and(|space| !space.has_valid);
        *hunt.tried.entry(family).or_default() += passed;
        if let Some(failed) = failed {
            hunt.verdict.demote(failed);
            break;
        }
    }
    Ok(hunt)
}

/// Tries inputs that have all that the examples have in common. With nobody to ask, even a slight
/// departure is tried only where the reference's `valid` can refuse it.
fn grown_batch(
    rerun: Rerun,
    space: &Space,
    rng: Rng,
) -> Result<(String, usize, Option<Verdict>), GraderError> {
    let Attempt { context, suite, job } = rerun.attempt;
    let slight = if space.has_valid { GROWN_IN_A_BATCH / 2 } else { 0 };
    let quota = Quota { strict: GROWN_IN_A_BATCH - slight, slight, for_each_departure: 0 };
    let inputs =
        Sower::new(space, &[context.parser.constants(&job.source)?], rng).round(&[], quota);
    let mut oracle = Oracle::new(space, context);
    let mut grown = oracle.ask_twice(inputs)?;
    grown.retain(|it| it.departure().is_none() && oracle.losses.unsteady.is_empty());
    let cases = Vec::from_iter(grown.iter().map(|it| &it.case));
    let screened = space
        .screen_answer(context, job)
        .run(&Vec::from_iter(cases.iter().flat_map(|it| &it.steps)))?;
    let misses = misses(context, suite.question.problem(), &cases, &screened)?;
    let passed = misses.iter().filter(|miss| miss.is_none()).count();
    let counts = |grown: &Grown, miss: &Miss| *miss != Miss::Excusable && !grown.is_too_hard(miss);
    let suspects = grown
        .iter()
        .zip(&misses)
        .filter(|(it, miss)| miss.as_ref().is_some_and(|miss| counts(it, miss)));
    for (grown, _) in suspects.take(MOST_CONFIRMED) {
        let Some(case) = space.as_saved(context, &grown.case)? else { continue };
        let judged = rerun.attempt.run(vec![&case], suite.question.limits)?;
        let miss =
            judged.trials().first().map_or(Some(Miss::Stopped), |it| Miss::of(it.run, it.check));
        if miss.is_some_and(|miss| counts(grown, &miss)) {
            return Ok((GROWN.into(), passed, Some(rerun.verdict(&judged)?)));
        }
    }
    Ok((GROWN.into(), passed, None))
}
