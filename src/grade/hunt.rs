//! A deep search for a case that one answer gets wrong.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::task::calls;
use super::verdict::{self, Subject};
use super::{Pool, Task, answer, student};
use crate::model::{Answer, Ending, Limits, Rng, Status};
use crate::python::Fault;
use crate::submissions::Handed;

pub struct Hunt {
    /// `correct` if nothing was found.
    pub answer: Answer,
    /// How many cases of each kind it passed.
    pub tried: BTreeMap<&'static str, usize>,
}

/// Runs the suite, then batch after batch until one fails or the `budget` is spent.
pub fn hunt(
    pool: &mut Pool,
    task: &Task,
    handed: &Handed,
    seed: u64,
    budget: Duration,
) -> Result<Hunt, Fault> {
    let on_suite = student::grade_question(&mut pool.lane, task, &Default::default(), handed);
    let mut hunt = Hunt { answer: on_suite, tried: BTreeMap::new() };
    let graded =
        handed.documents.iter().find(|document| Some(&document.name) == hunt.answer.file.as_ref());
    let Some(document) =
        graded.or(handed.documents.first()).filter(|_| hunt.answer.status == Status::Correct)
    else {
        return Ok(hunt);
    };
    let plan = answer::grade(&mut pool.lane, task, document, &[])?.plan;
    let plan = plan.ok_or(Fault("the answer went missing".into()))?;
    let job = answer::job(task, &plan);
    hunt.tried.insert("the suite", task.cases.len());

    // A batch may be larger than the suite, and slowness is not what is hunted.
    let limits =
        Limits { cpu_seconds: 3.0 * task.question.limits.cpu_seconds, ..task.question.limits };
    let deadline = Instant::now() + budget;
    let found = AtomicBool::new(false);
    let batches = pool.take_turns(usize::MAX, |lane, number| {
        if found.load(Ordering::Relaxed) || Instant::now() >= deadline {
            return None;
        }
        let cases = task.problem.hunt(number, &mut Rng::new(seed, &format!("hunt {number}")));
        Some(lane.retrying(|lane| {
            let execution = lane.runner.run(&job, &calls(&cases), limits)?;
            let passed =
                task.trials(&cases, &execution).iter().take_while(|trial| trial.passed).count();
            let tried = cases.first().map(|case| (case.family, passed));
            let only_slow = passed == execution.outcomes.len()
                && execution.ending == Ending::OutOfCpu { stuck: false };
            if passed == cases.len() || only_slow {
                return Ok((tried, None));
            }
            found.store(true, Ordering::Relaxed);
            let subject = Subject {
                task,
                runner: &lane.runner,
                job: &job,
                places: &plan.places,
                siblings: &[],
            };
            Ok((tried, Some(verdict::judge(&subject, &cases, &execution)?)))
        }))
    });
    for batch in batches {
        let (tried, failed) = batch?;
        tried.into_iter().for_each(|(kind, count)| *hunt.tried.entry(kind).or_default() += count);
        if let Some(Answer { status, reason, counterexample, .. }) = failed {
            // One batch is too narrow a base for a diagnosis or for partial credit.
            hunt.answer = Answer { status, reason, counterexample, ..hunt.answer };
            crate::score::award(&task.question, &mut hunt.answer);
            break;
        }
    }
    Ok(hunt)
}
