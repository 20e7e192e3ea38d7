//! Runs a deep search for a case that one answer gets wrong.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::failure::Rerun;
use super::plans::{self, PlanRunner};
use super::{Cache, Pool, document, helpers::Helpers, sections, student};
use crate::model::{Ending, GraderError, Limits, Rng, Verdict, text};
use crate::problems::{Context, Search};
use crate::rubric::Question;
use crate::submissions::SubmittedFiles;
use crate::suite::Suite;
use crate::suite::counterexample::Attempt;

/// A budget says when a search that finds nothing stops.
pub enum Budget {
    Time(Duration),
    /// Each of these batches runs to its end, so that the outcome is the same on every machine.
    Batches(Range<usize>),
}

pub fn batches_for_a_medal(question: &Question) -> usize {
    question.problem().search().map_or(0, Search::batches_for_a_medal)
}

pub struct Hunt {
    /// The verdict is correct if nothing was found.
    pub verdict: Verdict,
    /// The answer passed this many cases of each family.
    pub tried: BTreeMap<String, usize>,
}

/// Runs the suite, and then batch after batch until one fails or the `budget` is spent.
pub fn hunt(
    pool: &Pool,
    suite: &Suite,
    files: &SubmittedFiles,
    seed: u64,
    budget: Budget,
) -> Result<Hunt, GraderError> {
    let (context, mut chosen) = (&pool.context, files.documents.first());
    if files.documents.len() != 1 || suite.question.is_marked_by_hand() {
        let verdict = student::grade_question(context, suite, &Cache::default(), files);
        chosen = files.documents.iter().find(|file| Some(&file.name) == verdict.file.as_ref());
        if !verdict.is_correct() {
            return Ok(Hunt { verdict, tried: BTreeMap::new() });
        }
    }
    let chosen = chosen.ok_or(GraderError::new("the answer went missing"))?;
    let helpers = &Helpers::new(&suite.question, chosen, &files.documents);
    let (runner, chosen) =
        (PlanRunner { context, suite, helpers }, &*sections::view(&suite.question, chosen));
    let (verdict, plan) = context.retrying(|| document::grade(runner, chosen))?;
    let verdict = Verdict { file: Some(text::one_line(&chosen.name, 200)), ..verdict };
    let mut hunt = Hunt { verdict, tried: BTreeMap::new() };
    let Some(plan) = plan.filter(|_| hunt.verdict.is_correct()) else { return Ok(hunt) };
    hunt.tried.insert("the suite".into(), suite.cases.len());
    let Some(search) = suite.question.problem().search() else { return Ok(hunt) };

    let (job, limits) = (plans::job(suite, &plan, chosen), suite.question.limits);
    // A batch may be larger than the suite, and its cases slower.
    let limits = Limits { cpu_seconds: 5.0 * limits.cpu_seconds, ..limits };
    let (deadline, numbers) = match budget {
        Budget::Time(time) => (Some(Instant::now() + time), 0..usize::MAX),
        Budget::Batches(numbers) => (None, numbers),
    };
    let try_batch = |context: &Context, number: usize| {
        let mut rng = Rng::new(seed, &format!("hunt {number}"));
        let cases = search.more_cases(context, number, &mut rng)?;
        let Some(first) = cases.first() else { return Ok(None) };
        let attempt = Attempt { context, suite, job: &job };
        let judged = attempt.run(cases.iter().collect(), limits)?;
        // Under a fixed budget, no case may be dodged by dawdling before it.
        let is_only_slow = deadline.is_some()
            && !judged.has_failure()
            && judged.execution.ending == Ending::OutOfCpu { stuck: false };
        let rerun = Rerun { attempt, places: &plan.places, siblings: &[] };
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
        *hunt.tried.entry(family).or_default() += passed;
        if let Some(failed) = failed {
            hunt.verdict.demote(failed);
            break;
        }
    }
    Ok(hunt)
}
