//! A deep search for a case that one answer gets wrong.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::answer::Graded;
use super::verdict::{self, Subject};
use super::{Pool, Task, answer, student};
use crate::files;
use crate::model::{
    Answer, Case, Counterexample, Course, Ending, Limits, ProblemKind, Question, Rng, Status,
    Variant, fingerprint, text,
};
use crate::runner::GraderError;
use crate::submissions::SubmittedFiles;
use crate::{cases, report};

/// When a search that finds nothing stops.
pub enum Budget {
    Time(Duration),
    /// These batches, each to its end: the same on every machine, so that the outcome repeats.
    Batches(Range<usize>),
}

/// The batches that an entry in a medal place must survive. For the classic checker, they are
/// enough for every multiset of digits and each strategy.
pub fn batches_for_a_medal(question: &Question) -> usize {
    let kind = (question.problem, question.variant, question.size);
    if kind == (ProblemKind::Checker, Variant::Classic, 9) { 16 } else { 4 }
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
    handed: &SubmittedFiles,
    seed: u64,
    budget: Budget,
) -> Result<Hunt, GraderError> {
    let mut document = handed.documents.first();
    if handed.documents.len() != 1 {
        let answer = student::grade_question(&mut pool.lane, task, &Default::default(), handed);
        document =
            handed.documents.iter().find(|document| Some(&document.name) == answer.file.as_ref());
        if answer.status != Status::Correct {
            return Ok(Hunt { answer, tried: BTreeMap::new(), failed: Vec::new() });
        }
    }
    let document = document.ok_or(GraderError::new("the answer went missing"))?;
    let Graded { mut answer, plan } =
        pool.lane.retrying(|lane| answer::grade(lane, task, document, &[]))?;
    answer.file = Some(text::one_line(&document.name, 200));
    crate::score::award(&task.question, &mut answer);
    let mut hunt = Hunt { answer, tried: BTreeMap::new(), failed: Vec::new() };
    let Some(plan) = plan.filter(|_| hunt.answer.status == Status::Correct) else {
        return Ok(hunt);
    };
    let job = answer::job(task, &plan);
    hunt.tried.insert("the suite", task.cases.len());

    // A batch may be larger than the suite, and its cases slower.
    let limits =
        Limits { cpu_seconds: 5.0 * task.question.limits.cpu_seconds, ..task.question.limits };
    let (deadline, numbers) = match budget {
        Budget::Time(time) => (Some(Instant::now() + time), 0..usize::MAX),
        Budget::Batches(numbers) => (None, numbers),
    };
    let found = AtomicBool::new(false);
    let batches = pool.take_turns(numbers.len(), |lane, turn| {
        let number = numbers.start + turn;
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
            // Under a fixed budget, no case may be dodged by dawdling before it.
            let only_slow = deadline.is_some()
                && passed == execution.outcomes.len()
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
    files::write_file(&file, format!("# {}\n{calls}", example.subject).as_bytes())?;
    Ok(file)
}
