//! Puts questions about source code to Python's own parser.
//!
//! Parsing can crash or stall too, so it happens in a guarded child. That child runs no student
//! code, and so serves many files.

use std::cell::Cell;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde_json::json;

use super::asked::Asked;
use super::replies::{Edit, Found, Outline, Plan, Presence, Slice};
use crate::inputs::Constants;
use crate::model::{Document, Ending, GraderError, Limits, Outcome, Step, Value};
use crate::runner::{Batch, Capture, Job, Runner, Session};

const MODULES: [(&str, &str); 16] = [
    ("absence", include_str!("absence.py")),
    ("asked", include_str!("asked.py")),
    ("cells", include_str!("cells.py")),
    ("constants", include_str!("constants.py")),
    ("doubts", include_str!("doubts.py")),
    ("edits", include_str!("edits.py")),
    ("imports", include_str!("imports.py")),
    ("names", include_str!("names.py")),
    ("needs", include_str!("needs.py")),
    ("pasting", include_str!("pasting.py")),
    ("plans", include_str!("plans.py")),
    ("queries", include_str!("queries.py")),
    ("rules", include_str!("rules.py")),
    ("scopes", include_str!("scopes.py")),
    ("shapes", include_str!("shapes.py")),
    ("statements", include_str!("statements.py")),
];

const CPU_SECONDS_PER_FILE: f64 = 10.0;
const LIFETIME: Limits = Limits { cpu_seconds: 1e6, memory_mb: 1024 };

pub struct Parser {
    runner: Rc<Runner>,
    session: Cell<Option<Session>>,
}

impl Parser {
    pub fn new(runner: Rc<Runner>) -> Self {
        Self { runner, session: Cell::new(None) }
    }

    /// Ends the child, so that the next question starts a new one.
    pub fn restart(&self) {
        self.session.take();
    }

    /// Finds the part of a file that is asked for.
    pub fn slice(&self, document: &Document, asked: &Asked) -> Result<Slice, GraderError> {
        let (decoded, notes, doubts) = Default::default();
        let unparsable = Slice { decoded, notes, doubts, found: Found::Unparsable };
        Ok(self.ask("slice", json!([document, asked]))?.unwrap_or(unparsable))
    }

    /// Gives the plans to try once the first has failed, or None if the file is too large for that.
    pub fn further(
        &self,
        document: &Document,
        asked: &Asked,
    ) -> Result<Option<Vec<Plan>>, GraderError> {
        self.ask("further", json!([document, asked]))
    }

    /// A file that defeats the parser could hold anything, so it counts as defining the function.
    pub fn presence(&self, document: &Document, asked: &Asked) -> Result<Presence, GraderError> {
        Ok(self.ask("presence", json!([document, asked]))?.unwrap_or(Presence::Defined))
    }

    /// Outlines a module of ninehole's or the teacher's. One that does not compile has an empty one.
    pub fn outline(&self, source: &str) -> Result<Outline, GraderError> {
        let outline = self.ask("outline", json!([source]))?;
        outline.ok_or(GraderError::new("a file of the course is too deeply nested for Python"))
    }

    pub fn constants(&self, source: &str) -> Result<Constants, GraderError> {
        Ok(self.ask("constants", json!([source]))?.unwrap_or_default())
    }

    /// Lists small edits of the source, the likeliest first. Some of them do not compile.
    pub fn edits(&self, source: &str) -> Result<Vec<Edit>, GraderError> {
        Ok(self.ask("edits", json!([source]))?.unwrap_or_default())
    }

    /// Gives None if the source crashes or stalls the parser.
    fn ask<T: DeserializeOwned>(
        &self,
        query: &str,
        arguments: serde_json::Value,
    ) -> Result<Option<T>, GraderError> {
        let request = vec![Value::Str(query.into()), Value::Str(arguments.to_string())];
        let (mut session, was_used) = match self.session.take() {
            Some(session) => (session, true),
            None => (self.runner.open(&job(), LIFETIME)?, false),
        };
        let batch = Batch::new([&Step::call("answer", request)]);
        let mut execution = session.run(&batch, CPU_SECONDS_PER_FILE)?;
        match (execution.observations.pop().map(|seen| seen.outcome), execution.ending) {
            (Some(Outcome::Returned(Value::Str(reply))), _) => {
                self.session.set(Some(session));
                let misread = |error| GraderError::new(format!("the file was misread ({error})"));
                serde_json::from_str(&reply).map(Some).map_err(misread)
            }
            (Some(Outcome::Returned(_)), _) => Ok(None),
            (Some(Outcome::Raised(raised)), _) if raised.class == "RecursionError" => Ok(None),
            // Only a fresh child's failure is surely this file's doing.
            (None, Ending::OutOfMemory | Ending::Crashed(_)) if was_used => {
                self.ask(query, arguments)
            }
            (None, Ending::OutOfMemory | Ending::Crashed(_) | Ending::OutOfCpu { .. }) => Ok(None),
            other => Err(GraderError::new(format!("the file could not be analysed {other:?}"))),
        }
    }
}

fn job() -> Job {
    let modules = MODULES.iter().map(|&(name, source)| (name.into(), source.into())).collect();
    Job { modules, ..Job::new("from queries import answer", &["answer"], Capture::exact(7 << 20)) }
}
