//! Runs one piece of code cheaply on many inputs, to find the few that are worth a real run.
//!
//! No mark may rest on a screening. All its calls share one child, a program reads and writes
//! strings in place of real descriptors, and a call is stopped after a number of lines.

use serde::Serialize;

use super::job::{Batch, Capture, Job, Mode};
use super::{Runner, Session};
use crate::model::{Ending, GraderError, Limits, Observation, Outcome, Step, Value};

/// A batch has this many seconds. Only code that stalls within one line comes near that.
const SECONDS: f64 = 6.0;
/// A screen gives up once this many of its children have ended early.
const MOST_RESTARTS: usize = 3;
const MOST_RESULT_BYTES: usize = 100_000;

/// An effort is the number of lines that each call may run, and all the calls together.
#[derive(Clone, Copy, Serialize)]
pub struct Effort {
    pub each: usize,
    pub in_all: usize,
}

/// This says whose code a screen runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Answer,
    /// A reference is not run on what its `valid` refuses. It may have to read all of its input.
    Reference {
        must_read_all: bool,
    },
}

/// This is what one step of a screening did.
pub enum Screened {
    /// It ran this many lines, and perhaps took a branch that no earlier step took.
    Ended { observation: Observation, lines: usize, is_pioneer: bool },
    /// It ran out of lines, or ended its child.
    Stopped,
    /// The input is not one that the reference takes.
    Refused,
}

impl Screened {
    pub fn observation(&self) -> Option<&Observation> {
        if let Self::Ended { observation, .. } = self { Some(observation) } else { None }
    }
}

pub struct Screen<'a> {
    runner: &'a Runner,
    job: Job,
    limits: Limits,
    is_program: bool,
    session: Option<Session>,
    restarts: usize,
}

impl<'a> Screen<'a> {
    /// Screens the code of a job that is for calls or for a program.
    pub fn new(runner: &'a Runner, job: &Job, limits: Limits, effort: Effort, role: Role) -> Self {
        let is_program = job.capture.mode == Mode::Programs;
        let function = job.definitions.first().cloned().unwrap_or_default();
        let settings = serde_json::json!({
            "function": function,
            "as_program": serde_json::from_str::<serde_json::Value>(&job.settings).ok(),
            "effort": effort,
            "ignores_result": job.capture.ignore_result,
            "is_reference": role != Role::Answer,
            "refuses_unread": role == Role::Reference { must_read_all: true },
        });
        let job = Job {
            definitions: vec![function, "<edit>".into(), "<notes>".into()],
            driver: &[("_ninehole_driver", include_str!("screening.py"))],
            settings: settings.to_string(),
            capture: Capture {
                mode: Mode::Calls,
                value_bytes: MOST_RESULT_BYTES,
                ignore_result: false,
                stop_after_raises: usize::MAX,
                ..job.capture
            },
            ..job.clone()
        };
        let limits = Limits { cpu_seconds: 100.0 * SECONDS, ..limits };
        Self { runner, job, limits, is_program, session: None, restarts: 0 }
    }

    /// Makes the step after which the code has `text` in the place of this line, counted from 1.
    pub fn edit(line: usize, text: &str) -> Step {
        Step::call("<edit>", vec![Value::count(line), Value::Str(text.into())])
    }

    /// Tells whether the code has ended so many children that no more steps are taken.
    pub fn has_given_up(&self) -> bool {
        self.restarts >= MOST_RESTARTS
    }

    /// Takes the steps in order, for as long as the effort lasts.
    pub fn run(&mut self, steps: &[&Step]) -> Result<Vec<Screened>, GraderError> {
        let mut all = Vec::new();
        while all.len() < steps.len() && !self.has_given_up() {
            let rest = &steps[all.len()..];
            let rest = &rest[..rest.len().min(2000)];
            let mut session = match self.session.take() {
                Some(session) => session,
                None => self.runner.open(&self.job, self.limits)?,
            };
            session.backstop = Some(SECONDS);
            let notes = Step::call("<notes>", Vec::new());
            let batch = Batch::new(rest.iter().copied().chain([&notes]));
            let mut execution = session.run(&batch, SECONDS)?;
            let is_whole = execution.ending == Ending::Finished;
            let notes = is_whole.then(|| execution.observations.pop()).flatten();
            let notes = notes.as_ref().and_then(|it| it.returned()?.items()).unwrap_or_default();
            for (at, observation) in execution.observations.into_iter().take(rest.len()).enumerate()
            {
                match self.screened(observation, notes.get(at)) {
                    Some(screened) => all.push(screened),
                    None => return Ok(all),
                }
            }
            if is_whole {
                self.session = Some(session);
            } else {
                all.extend((all.len() < steps.len()).then_some(Screened::Stopped));
                self.restarts += if execution.has_loaded { 1 } else { MOST_RESTARTS };
            }
        }
        Ok(all)
    }

    /// Gives None if the step was not taken, as no lines were left for it.
    fn screened(&self, mut observation: Observation, note: Option<&Value>) -> Option<Screened> {
        match (
            observation.raised().map(|it| &*it.class),
            observation.returned().and_then(Value::items),
        ) {
            (Some("NoLinesLeft"), _) => return None,
            (Some("OutOfLines"), _) => return Some(Screened::Stopped),
            (Some("LeftOutByValid" | "InputLeftUnread"), _) => return Some(Screened::Refused),
            (_, Some([printed, code])) if self.is_program => {
                let (exit_code, outcome) = (code.as_count(), Outcome::Returned(printed.clone()));
                observation = Observation { exit_code, ..outcome.into() };
            }
            _ => {}
        }
        let note = note.and_then(Value::items).unwrap_or_default();
        let lines = note.first().and_then(Value::as_count).unwrap_or(0);
        Some(Screened::Ended {
            observation,
            lines,
            is_pioneer: note.get(1).is_some_and(Value::truthy),
        })
    }
}
