//! Reaches the verdict on a run that did not pass every case.

use crate::model::{Case, Cause, Counterexample, Diagnosis, Ending, Execution, Flag, GraderError};
use crate::model::{Limits, Observation, Place, Raised, Status, Value, Verdict, spell};
use crate::problems::{Check, Exhibit, Reason};
use crate::suite::Judged;
use crate::suite::counterexample::{Attempt, FailingCase};

/// Reports hold a result for every student, so one that is longer than this is kept only in brief.
const MOST_KEPT: usize = 10_000;
/// An answer that never ends has this share of the limit on the smallest case that seems to hang it.
const SHARE_FOR_SMALLER: f64 = 0.05;

/// This is an answer that can be run again, with what it takes to talk about its code.
#[derive(Clone, Copy)]
pub struct Rerun<'a> {
    pub attempt: Attempt<'a>,
    /// Each line of the job's source is at this place in the student's file.
    pub places: &'a [Place],
    /// The student's other files would be the modules of these names.
    pub siblings: &'a [String],
}

impl Rerun<'_> {
    pub fn verdict(self, judged: &Judged) -> Result<Verdict, GraderError> {
        let is_honest = judged.execution.ending != Ending::Tampered;
        let failing = if is_honest { self.attempt.find_failure(judged)? } else { None };
        let Some(first) = failing else { return self.unfinished(judged) };
        let gives_nothing =
            first.observations.first().and_then(Observation::returned) == Some(&Value::None);
        let only_prints = gives_nothing && shows(&first.output, first.case.expected_value());
        // Only what is shown is shrunk. A case that may judge others stays as the teacher meant it.
        let failing_cases = first.after.iter().chain([&first.case]).cloned().collect();
        let smallest = self.attempt.smallest_failure(&first);
        let shrunk_case = smallest.as_ref().map(|it| it.case.clone());
        let FailingCase { case, observations, check, after, repeats, .. } =
            smallest.unwrap_or(first);
        let problem = self.attempt.suite.question.problem();
        let mut exhibit = problem.describe(&case);
        let returned = observations.first().and_then(Observation::returned);
        let (mut verdict, got, outcome) = if let Check::Wrong(mismatch) = check {
            let mut reason = match mismatch.reason {
                Reason::Whole(words) => words,
                Reason::BeforeSubject(words) => format!("{words} {}", exhibit.subject),
            };
            reason.extend(only_prints.then_some(", though it prints the right result"));
            let doubt = mismatch.doubt.map(|words| Flag::Problem(words.into()));
            if !mismatch.picture.is_empty() {
                exhibit.subject = format!("what it gave for {}", exhibit.subject);
                exhibit.picture = mismatch.picture;
            }
            exhibit.marked.extend(mismatch.marked);
            exhibit.texts.extend(mismatch.texts);
            let got = mismatch.got.as_ref().or(returned).unwrap_or(&Value::None);
            let kept = as_kept(got);
            let outcome = mismatch.outcome.unwrap_or(format!("returned {}", got.brief()));
            (Verdict::new(Cause::Wrong(reason), doubt), kept, outcome)
        } else {
            let raised = observations.iter().find_map(Observation::raised);
            let raised = raised.ok_or(GraderError::new("a case failed for no reason"))?;
            (self.raising(raised)?, ().into(), format!("raised {}", raised.class))
        };
        if verdict.status() == Status::Ungraded {
            return Ok(verdict);
        }
        if judged.is_complete() {
            let findings = problem.diagnose(&judged.trials());
            verdict.diagnosis = findings.diagnosis.map(Diagnosis::Problem);
            verdict.parts = findings.parts;
            verdict.flags.extend(findings.flags.into_iter().map(Flag::Problem));
        }
        if !repeats {
            verdict.diagnosis = Some(Diagnosis::Random);
            verdict.flags.push(Flag::Random);
        } else if !after.is_empty() && self.attempt.job.packages.iter().any(|it| it == "random") {
            verdict.diagnosis = Some(Diagnosis::NeedsEarlierCallOrChance);
        } else if !after.is_empty() {
            verdict.diagnosis = Some(Diagnosis::NeedsEarlierCall);
        } else if only_prints {
            verdict.diagnosis = Some(Diagnosis::PrintsResult);
        }
        let example = example(&after, &case, exhibit, outcome);
        verdict.counterexample = Some(Counterexample { got, ..example });
        (verdict.failing_cases, verdict.shrunk_case) = (failing_cases, shrunk_case);
        Ok(verdict)
    }

    /// Judges a run that stopped early, with nothing wrong so far.
    fn unfinished(self, judged: &Judged) -> Result<Verdict, GraderError> {
        let (question, reached) = (&self.attempt.suite.question, judged.trials().len());
        let has_begun = !judged.execution.observations.is_empty();
        let mut verdict = self.ended(&judged.execution.ending)?;
        match &judged.execution.ending {
            Ending::OutOfCpu { stuck: false } => verdict.flags.push(Flag::RightButSlow),
            Ending::Idle if has_begun => verdict.flags.push(Flag::Sleeps),
            Ending::OutOfMemory if has_begun => {
                let alone = judged
                    .cases
                    .get(reached)
                    .map(|&case| self.attempt.run(vec![case], question.limits));
                let grows = alone.transpose()?.is_some_and(|alone| alone.all_pass());
                verdict.flags.extend(grows.then_some(Flag::MemoryGrows));
            }
            _ => {}
        }
        if !judged.execution.has_loaded && verdict.flags.is_empty() {
            verdict.flags.push(Flag::FailsBeforeCall);
        }
        verdict.failing_cases.extend(judged.cases.get(reached).map(|&case| case.clone()));
        // Where slowness or sleep ran out depends on the machine. With no step finished, the fault
        // may lie in the loading.
        let is_in_case = matches!(
            verdict.cause,
            Cause::Endless { .. }
                | Cause::Exited(_)
                | Cause::Crashed(_)
                | Cause::TooMuchOutput
                | Cause::ScratchFull
        );
        let describe = |case: &Case| question.problem().describe(case);
        let is_shown = |case: &&Case| is_in_case && (has_begun || describe(case).command.is_some());
        let Some(case) = verdict.failing_cases.first().filter(|_| is_in_case) else {
            return Ok(verdict);
        };
        let smaller = self.smaller_endless(case, &verdict.cause)?;
        if let Some(case) = smaller.as_ref().or(Some(case).filter(is_shown)) {
            let exhibit = describe(case);
            let outcome =
                if exhibit.command.is_some() { "did not finish" } else { "did not return" };
            verdict.counterexample = Some(example(&[], case, exhibit, outcome.into()));
        }
        Ok(Verdict { shrunk_case: smaller, ..verdict })
    }

    /// Finds a smaller case on which an answer that never ends does not end either.
    fn smaller_endless(self, case: &Case, cause: &Cause) -> Result<Option<Case>, GraderError> {
        let &Cause::Endless { cpu_seconds } = cause else { return Ok(None) };
        let Some(smaller) = self.attempt.smallest_like(case) else { return Ok(None) };
        let limits = self.attempt.suite.question.limits;
        let judged = self.attempt.run(
            vec![&smaller],
            Limits { cpu_seconds: cpu_seconds * SHARE_FOR_SMALLER, ..limits },
        )?;
        let Execution { ending, has_loaded, .. } = judged.execution;
        Ok((has_loaded && matches!(ending, Ending::OutOfCpu { .. })).then_some(smaller))
    }

    /// Judges a child that ended in this way before its work was done.
    pub fn ended(self, ending: &Ending) -> Result<Verdict, GraderError> {
        let Limits { cpu_seconds, memory_mb } = self.attempt.suite.question.limits;
        let (cause, flag) = match ending {
            Ending::LoadFailed(raised) => return self.raising(raised),
            Ending::OutOfCpu { stuck: true } => (Cause::Endless { cpu_seconds }, None),
            Ending::OutOfCpu { .. } => (Cause::TooSlow { cpu_seconds }, None),
            Ending::Hurried => (Cause::Hurried, Some(Flag::HurriedTests)),
            Ending::Idle => (Cause::Idle, None),
            Ending::OutOfMemory => (Cause::OutOfMemory { memory_mb }, None),
            Ending::TooMuchOutput => (Cause::TooMuchOutput, None),
            Ending::ScratchFull => (Cause::ScratchFull, Some(Flag::Refused)),
            Ending::ResultsTooLarge => (Cause::ResultsTooLarge, Some(Flag::RightButLarge)),
            Ending::Exited(code) => (Cause::Exited(*code), None),
            Ending::Crashed(how) => (Cause::Crashed(how.clone()), Some(Flag::Crashes)),
            Ending::Tampered | Ending::Finished => (Cause::Tampered, Some(Flag::Tampered)),
        };
        Ok(Verdict::new(cause, flag))
    }

    pub fn raising(self, raised: &Raised) -> Result<Verdict, GraderError> {
        let place = raised.line.and_then(|line| self.places.get(line.checked_sub(1)?)).copied();
        let Some(package) = raised.missing_package.clone() else {
            let flag = raised.may_be_local.then_some(Flag::MayBeLocal);
            let flag = raised.is_in_teachers_code.then_some(Flag::FailsInTeachersCode).or(flag);
            let flag = raised.was_refused.then_some(Flag::Refused).or(flag);
            return Ok(Verdict::new(Cause::Raised(raised.clone().into(), place), flag));
        };
        let mut private = self.attempt.suite.question.private_files.iter();
        Ok(if self.siblings.contains(&package) {
            Verdict::new(Cause::ImportsOwnFile(package, place), [Flag::SpreadOverFiles])
        } else if private.any(|file| file.path.file_stem() == Some(package.as_ref())) {
            Verdict::new(Cause::ImportsReference(package, place), [Flag::ImportsReference])
        } else if let Some(meant) = raised.meant_package.clone() {
            let flag = Flag::MisspeltImport(package.clone());
            Verdict::new(Cause::MisspeltImport { package, meant, place }, [flag])
        } else {
            let python = self.attempt.context.runner.host()?.executable;
            let flag = Flag::MissingPackage(package.clone(), place);
            Verdict::new(Cause::MissingPackage { package, python }, [flag])
        })
    }
}

/// Tells whether the output ends with the words and numbers of a value, however they are laid out.
fn shows(output: &str, value: &Value) -> bool {
    let words = |text: &str| {
        let parts = text.split(|c: char| !c.is_alphanumeric() && !"-.".contains(c));
        Vec::from_iter(parts.filter(|it| it.contains(char::is_alphanumeric)).map(String::from))
    };
    let (printed, wanted) = (words(output), words(&value.to_string()));
    let is_packed = wanted.len() > 15 && printed.concat().ends_with(&wanted.concat());
    !wanted.is_empty() && (printed.ends_with(&wanted) || is_packed)
}

fn as_kept(value: &Value) -> serde_json::Value {
    if value.to_string().len() > MOST_KEPT { value.brief().into() } else { value.to_json() }
}

/// Puts a case that did not return into its stored form.
fn example(after: &[Case], case: &Case, exhibit: Exhibit, outcome: String) -> Counterexample {
    // A program's input and output are shown as passages.
    let is_program = exhibit.command.is_some();
    let kept = if is_program { as_kept } else { Value::to_json };
    let json = |case: &Case| case.args().iter().map(kept).collect();
    let python = Vec::from_iter(after.iter().chain([case]).map(|case| spell(case.args())));
    let mut parts = after.iter().chain([case]).flat_map(Case::args).flat_map(Value::parts);
    let is_as_in_json = parts.all(|part| matches!(part, Value::Int(_) | Value::List(_)));
    Counterexample {
        args: json(case),
        expected: kept(case.expected_value()),
        got: serde_json::Value::Null,
        outcome,
        subject: exhibit.subject,
        cells: exhibit.marked,
        after: after.iter().map(json).collect(),
        wanted: exhibit.wanted,
        board: exhibit.picture,
        python: if is_as_in_json || is_program { Vec::new() } else { python },
        command: exhibit.command,
        texts: exhibit.texts,
    }
}
