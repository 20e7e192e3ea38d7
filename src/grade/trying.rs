//! Runs code on an input of its author's own, and judges nothing.

use super::failure::Rerun;
use crate::model::{GraderError, Outcome, Place, Step, Value, Verdict};
use crate::problems::{Context, Target};
use crate::runner::{Batch, Capture, Job};
use crate::suite::Suite;
use crate::suite::counterexample::Attempt;

const LONGEST_RESULT: usize = 100_000;

#[derive(Default)]
pub struct Tried {
    pub printed: String,
    /// A function's result is spelt as Python.
    pub returned: Option<String>,
    /// This says why the code did not come to its end.
    pub failure: Option<Verdict>,
}

/// The `input` is a program's standard input, or a function's arguments as they stand in a call.
/// Gives None for a question whose answers take no input.
pub fn on_input(
    context: &Context,
    suite: &Suite,
    source: &str,
    input: &str,
) -> Result<Option<Tried>, GraderError> {
    let job = suite.job(source, &context.parser.outline(source)?.packages);
    let (job, arguments) = match &suite.question.definition.target {
        Target::Program { .. } => (job, vec![Value::Str(input.into()), Value::List(Vec::new())]),
        Target::Function { name, .. } => {
            let caller =
                format!("\ndef _try(text): return repr(eval('{name}(' + text + '\\n)'))\n");
            let adapter = Some(job.adapter.clone().unwrap_or_default() + &caller);
            let (definitions, capture) = (vec!["_try".into()], Capture::exact(LONGEST_RESULT));
            (
                Job { adapter, definitions, capture, is_main: false, ..job },
                vec![Value::Str(input.into())],
            )
        }
        Target::Tested { .. } | Target::Prose { .. } => return Ok(None),
    };
    let steps = Vec::from_iter(job.definitions.first().map(|name| Step::call(name, arguments)));
    let mut execution = context.runner.run(&job, &Batch::new(&steps), suite.question.limits)?;
    let places =
        Vec::from_iter((1..=source.lines().count()).map(|line| Place { cell: None, line }));
    let rerun =
        Rerun { attempt: Attempt { context, suite, job: &job }, places: &places, siblings: &[] };
    let mut tried = Tried { printed: execution.output, ..Tried::default() };
    let Some(seen) = execution.observations.pop() else {
        return Ok(Some(Tried { failure: Some(rerun.ended(&execution.ending)?), ..tried }));
    };
    tried.printed += &seen.printed;
    match seen.outcome {
        Outcome::Raised(raised) => tried.failure = Some(rerun.raising(&raised)?),
        Outcome::Returned(Value::Str(text)) if suite.question.file().is_some() => {
            tried.printed = text
        }
        Outcome::Returned(Value::Str(text)) => tried.returned = Some(text),
        _ => tried.returned = Some("a value that is too large to show".into()),
    }
    Ok(Some(tried))
}
