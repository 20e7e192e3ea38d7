//! Grades one file on one question: finds the answer, runs it, and measures what ran.

use super::verdict::{self, Subject};
use super::{Lane, Task, extras, listing};
use crate::model::{Answer, Count, Document, Ending, Execution, Line, Status, fingerprint, text};
use crate::runner::{GraderError, Job, Runner};
use crate::score::length;
use crate::source::{Plan, PlanKind, Slice};

/// A verdict that is not yet scored, and the plan that it rests on.
pub struct Graded {
    pub answer: Answer,
    pub plan: Option<Plan>,
}

pub fn grade(
    lane: &mut Lane,
    task: &Task,
    document: &Document,
    siblings: &[String],
) -> Result<Graded, GraderError> {
    let (function, rule) = (task.question.function(), task.question.length);
    let reading = lane.slicer.read(
        &lane.runner,
        document,
        function,
        rule.count == Count::File,
        &task.modules,
    )?;
    let trier = PlanRunner { task, runner: &lane.runner, siblings };
    let decoded = reading.decoded.as_deref();
    let (mut counted, mut focus, mut used) = (Vec::new(), None, None);
    let mut answer = match reading.found {
        Slice::Unparsable => {
            Answer::new(Status::Error, "is too large or too deeply nested for Python to read")
        }
        Slice::Missing { reason, names } => missing(document, function, reason, &names),
        Slice::Broken { cause, place, earlier } => {
            focus = Some(place);
            let mut answer = Answer::new(
                Status::Error,
                format!("does not compile at {place}: {}", text::one_line(&cause, 200)),
            );
            answer.diagnosis = Some("does not compile".into());
            let pasted = document.cells.iter().any(|cell| cell.text.contains(">>> def "));
            if pasted || cause.contains("U+") || cause.contains("invalid character") {
                answer.flags.push("seems to have been damaged by copying and pasting".into());
            }
            trier.flag_near_misses(&mut answer, earlier.as_slice())?;
            answer
        }
        Slice::Answer { mut plans, definition, shape, broken_helper } => {
            let (mut answer, chosen) = trier.best(&plans)?;
            let plan = plans.swap_remove(chosen);
            if let Some((place, cause)) =
                broken_helper.filter(|_| answer.reason.starts_with("raises NameError"))
            {
                answer.reason = format!(
                    "needs code that does not compile at {place}: {}",
                    text::one_line(&cause, 200)
                );
                (answer.diagnosis, answer.counterexample, focus) =
                    (Some("does not compile".into()), None, Some(place));
            }
            counted = count(&mut answer, rule.count, &plan, definition);
            answer.length = Some(match rule.count {
                Count::File => length::of_file(document, decoded, rule.unit),
                _ => length::of_lines(&counted, rule.unit),
            });
            answer.shape = Some(fingerprint(&[shape.as_bytes()]));
            used = Some(plan);
            answer
        }
    };
    answer.notes = reading.notes.iter().map(|note| text::one_line(note, 300)).collect();
    let is_counted = |place| {
        rule.count == Count::File && used.is_some()
            || counted.binary_search_by_key(&place, |line| line.place).is_ok()
    };
    answer.code = listing::excerpts(document, decoded, is_counted, focus);
    Ok(Graded { answer, plan: used })
}

/// The length of what the function evidently needs. None if it is missing or does not compile.
#[cfg(feature = "extension")]
pub fn measure(
    lane: &mut Lane,
    document: &Document,
    function: &str,
    rule: crate::model::LengthRule,
) -> Result<Option<usize>, GraderError> {
    let whole = rule.count == Count::File;
    let reading = lane.slicer.read(&lane.runner, document, function, whole, &Default::default())?;
    let Slice::Answer { plans, definition, .. } = reading.found else { return Ok(None) };
    Ok(plans.first().map(|plan| match rule.count {
        Count::File => length::of_file(document, reading.decoded.as_deref(), rule.unit),
        Count::Function => length::of_lines(&definition, rule.unit),
        Count::Answer => length::of_lines(&plan.counted, rule.unit),
    }))
}

/// The lines that count, with a flag wherever the count is open to doubt.
fn count(answer: &mut Answer, count: Count, plan: &Plan, definition: Vec<Line>) -> Vec<Line> {
    if count != Count::File && !plan.unseen.is_empty() {
        let features = text::list(plan.unseen.iter().map(|feature| format!("`{feature}`")));
        answer.flags.push(format!(
            "uses {features}, so what it needs could not all be seen; check what was counted"
        ));
    }
    if count != Count::Function {
        return plan.counted.clone();
    }
    let outside = plan.counted.len().saturating_sub(definition.len());
    if outside > 0 {
        answer.flags.push(format!(
            "leans on {} outside the function, which `count: function` leaves out",
            text::count(outside, "line")
        ));
    }
    definition
}

fn missing(
    document: &Document,
    function: &str,
    elsewhere: Option<String>,
    names: &[String],
) -> Answer {
    let likely = text::closest(function, names.iter().map(String::as_str));
    let misspelt = likely.map(|name| {
        format!("has no function `{function}`, but has `{name}`: is the name misspelt?")
    });
    if let Some(reason) = elsewhere.or(misspelt) {
        let mut answer = Answer::new(Status::Missing, text::one_line(&reason, 200));
        answer.flags.push("seems to hold an answer that could not be run as it stands".into());
        return answer;
    }
    if document.cells.iter().all(|cell| cell.text.trim().is_empty()) {
        return Answer::new(Status::Missing, "the file is empty");
    }
    let mut answer = Answer::new(Status::Missing, format!("has no function `{function}`"));
    if let [name] = names {
        answer.reason += &format!(", only `{}`", text::one_line(name, 60));
        answer.flags.push("has one function, which may be the answer under another name".into());
    }
    answer
}

pub fn job(task: &Task, plan: &Plan) -> Job {
    let tolerant = matches!(plan.kind, PlanKind::Related | PlanKind::Everything);
    Job { main: plan.kind != PlanKind::Whole, tolerant, ..task.job(&plan.source) }
}

struct PlanRunner<'a> {
    task: &'a Task,
    runner: &'a Runner,
    siblings: &'a [String],
}

impl PlanRunner<'_> {
    /// The verdict, and which plan earned it. No right answer is failed for too thin a slice.
    fn best(&self, plans: &[Plan]) -> Result<(Answer, usize), GraderError> {
        let first = plans.first().ok_or(GraderError::new("there was no plan"))?;
        let job = job(self.task, first);
        let execution = self.task.run(self.runner, &job)?;
        let correct = |job: &Job, execution: &Execution| {
            extras::correct(self.task, self.runner, job, execution)
        };
        if self.task.all_pass(&execution) {
            return Ok((correct(&job, &execution)?, 0));
        }
        let subject = Subject {
            task: self.task,
            runner: self.runner,
            job: &job,
            places: &first.places,
            siblings: self.siblings,
        };
        let mut failed = verdict::judge(&subject, &self.task.cases, &execution)?;

        let load_failed = matches!(execution.ending, Ending::LoadFailed(_));
        let worth_trying = |plan: &Plan| match plan.kind {
            _ if execution.ending == Ending::Tampered => false,
            // A file that runs to its end and is wrong is wrong.
            _ if first.kind == PlanKind::Whole && failed.status == Status::Wrong => false,
            PlanKind::Needed | PlanKind::Related => {
                load_failed
                    || plan.source != first.source
                    || !job.main && failed.status == Status::Error
            }
            PlanKind::Everything => failed.status == Status::Error || !first.unseen.is_empty(),
            _ => false,
        };
        for (index, plan) in plans.iter().enumerate().skip(1).filter(|(_, plan)| worth_trying(plan))
        {
            let job = self::job(self.task, plan);
            let execution = self.task.run(self.runner, &job)?;
            if self.task.all_pass(&execution) {
                let mut answer = correct(&job, &execution)?;
                answer.flags.push(match (first.kind, execution.tolerated) {
                    (PlanKind::Whole, _) => {
                        format!("is right, but the file as a whole {}", failed.reason)
                    }
                    (_, Some(raised)) => format!(
                        "is right, but a statement that was run and counted with it raises {}",
                        raised.kind
                    ),
                    _ => "needs more of the file than could be seen, so more was run and counted"
                        .into(),
                });
                return Ok((answer, index));
            }
        }
        failed.skills.extend(extras::tiers(self.task, self.runner, &job, &execution)?);
        failed.output = text::printable(&execution.output).into_owned();
        self.flag_near_misses(&mut failed, plans)?;
        Ok((failed, 0))
    }

    /// Tells the teacher if the file held a right answer that later lines undid.
    fn flag_near_misses(&self, failed: &mut Answer, plans: &[Plan]) -> Result<(), GraderError> {
        for plan in plans {
            let flag = match plan.kind {
                PlanKind::EarlierNames => "would pass, but later code changes a name that it uses",
                PlanKind::EarlierDefinition => "the definition before the last one would pass",
                _ => continue,
            };
            if self.task.all_pass(&self.task.run(self.runner, &job(self.task, plan))?) {
                failed.flags.push(flag.into());
            }
        }
        Ok(())
    }
}
