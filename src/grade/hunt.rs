//! A deep search for a case that one answer gets wrong.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::verdict::{self, Subject};
use super::{Pool, Task, answer, student};
use crate::model::{
    Answer, Case, Counterexample, Course, Ending, Limits, ProblemKind, Question, Rng, Status,
    Variant, fingerprint,
};
use crate::python::Fault;
use crate::submissions::Handed;
use crate::{cases, report};

/// When a search that finds nothing stops.
#[derive(Clone, Copy)]
pub enum Budget {
    Time(Duration),
    /// The same on every machine, so that the outcome repeats.
    Batches(usize),
}

impl Budget {
    /// For the classic checker, enough for every multiset of digits and each strategy.
    pub fn for_a_medal(question: &Question) -> Self {
        let is_classic = (question.problem, question.variant, question.size)
            == (ProblemKind::Checker, Variant::Classic, 9);
        Self::Batches(if is_classic { 16 } else { 4 })
    }
}

pub struct Hunt {
    /// The calls that it failed on, the failing one last.
    pub failed: Vec<Case>,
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
    budget: Budget,
) -> Result<Hunt, Fault> {
    let on_suite = student::grade_question(&mut pool.lane, task, &Default::default(), handed);
    let mut hunt = Hunt { answer: on_suite, tried: BTreeMap::new(), failed: Vec::new() };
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
    let (deadline, most) = match budget {
        Budget::Time(time) => (Some(Instant::now() + time), usize::MAX),
        Budget::Batches(count) => (None, count),
    };
    let found = AtomicBool::new(false);
    let batches = pool.take_turns(most, |lane, number| {
        if found.load(Ordering::Relaxed) || deadline.is_some_and(|end| Instant::now() >= end) {
            return None;
        }
        let cases = match task.problem.hunt(
            number,
            &mut Rng::new(seed, &format!("hunt {number}")),
            &lane.runner,
        ) {
            Ok(cases) => Some(cases).filter(|cases| !cases.is_empty())?,
            Err(fault) => {
                return Some(Err(fault)).inspect(|_| found.store(true, Ordering::Relaxed));
            }
        };
        Some(lane.retrying(|lane| {
            let execution = task.run_some(&lane.runner, &job, &Vec::from_iter(&cases), limits)?;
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
            Ok((tried, Some(verdict::judge_with_calls(&subject, &cases, &execution)?)))
        }))
    });
    for batch in batches {
        let (tried, failed) = batch?;
        tried.into_iter().for_each(|(kind, count)| *hunt.tried.entry(kind).or_default() += count);
        if let Some((Answer { status, reason, counterexample, .. }, calls)) = failed {
            hunt.failed = calls;
            // One batch is too narrow a base for a diagnosis or for partial credit.
            hunt.answer = Answer { status, reason, counterexample, ..hunt.answer };
            crate::score::award(&task.question, &mut hunt.answer);
            break;
        }
    }
    Ok(hunt)
}

/// Adds a counterexample to the course's cases, and says in which file.
pub fn save(
    course: &Course,
    question: &Question,
    example: &Counterexample,
) -> crate::model::Result<std::path::PathBuf> {
    let calls = report::board::arguments(example).into_iter();
    let calls: String = calls.map(|args| format!("({args},)\n")).collect();
    let mut folder = cases::folder(course);
    if course.rubric.questions.len() > 1 {
        folder.push(&question.id);
    }
    let file = folder.join(format!("hunted-{}.txt", &fingerprint(&[calls.as_bytes()])[..8]));
    report::write_file(&file, format!("# {}\n{calls}", example.subject).as_bytes())?;
    Ok(file)
}
