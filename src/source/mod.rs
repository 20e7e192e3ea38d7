//! Finds an answer in a student's file, using the grader's own Python to parse it.
//!
//! Parsing can crash or stall too, so it happens in a guarded child. That child runs no student
//! code, and so serves many files.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::model::{Document, Ending, Limits, Line, Outcome, Place, Value};
use crate::runner::{Calls, GraderError, Job, Runner, Session};

const MODULES: [(&str, &str); 7] = [
    ("absence", include_str!("absence.py")),
    ("cells", include_str!("cells.py")),
    ("names", include_str!("names.py")),
    ("needs", include_str!("needs.py")),
    ("plans", include_str!("plans.py")),
    ("shapes", include_str!("shapes.py")),
    ("statements", include_str!("statements.py")),
];

const CPU_SECONDS_PER_FILE: f64 = 10.0;
const LIFETIME: Limits = Limits { cpu_seconds: 1e6, memory_mb: 1024 };

#[derive(Deserialize)]
pub struct Reading {
    /// The text of a script that has a coding line.
    pub decoded: Option<String>,
    pub notes: Vec<String>,
    pub found: Slice,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slice {
    Answer {
        /// What to run. The first decides, unless it fails and a wider one passes.
        plans: Vec<Plan>,
        definition: Vec<Line>,
        /// The syntax tree without the student's names.
        shape: String,
        /// A syntax error in a statement that would define a name which the answer uses.
        broken_helper: Option<(Place, String)>,
    },
    /// The last definition does not compile.
    Broken { cause: String, place: Place, earlier: Option<Plan> },
    /// `reason` says where the function is instead; `names` are the functions that are defined.
    Missing { reason: Option<String>, names: Vec<String> },
    /// The file crashes or stalls the parser.
    Unparsable,
}

#[derive(Deserialize)]
pub struct Plan {
    pub kind: PlanKind,
    pub counted: Vec<Line>,
    pub source: String,
    /// Where each line of `source` came from.
    pub places: Vec<Place>,
    /// The features in it that hide what it needs, such as `exec`.
    pub unseen: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlanKind {
    /// Every statement that compiles.
    Whole,
    /// The definition and what it evidently needs.
    Needed,
    /// Also whatever handles the same names.
    Related,
    /// Everything but plain tests.
    Everything,
    /// Names as they stood at the definition. Good for a flag, never for a mark.
    EarlierNames,
    /// The definition before the last. Likewise.
    EarlierDefinition,
}

#[derive(Default)]
pub struct Slicer {
    session: Option<Session>,
}

impl Slicer {
    /// `modules` are the course's. With `whole`, the first plan is the whole file.
    pub fn read(
        &mut self,
        runner: &Runner,
        document: &Document,
        function: &str,
        whole: bool,
        modules: &BTreeMap<String, String>,
    ) -> Result<Reading, GraderError> {
        let request = serde_json::json!({
            "document": document, "function": function, "whole": whole, "modules": modules,
        });
        let calls = Calls::new([&[Value::Str(request.to_string())][..]]);
        let used = self.session.is_some();
        let mut session = match self.session.take() {
            Some(session) => session,
            None => runner.open(&job(), LIFETIME)?,
        };
        let execution = session.run(&calls, CPU_SECONDS_PER_FILE)?;
        let unparsable = Reading { decoded: None, notes: Vec::new(), found: Slice::Unparsable };
        match (&execution.outcomes[..], &execution.ending) {
            ([Outcome::Returned(Value::Str(reading))], _) => {
                self.session = Some(session);
                serde_json::from_str(reading)
                    .map_err(|e| GraderError::new(format!("the file was misread ({e})")))
            }
            ([Outcome::Raised(raised)], _) if raised.kind == "RecursionError" => Ok(unparsable),
            // Only a fresh child's failure is surely this file's doing.
            ([], Ending::OutOfMemory | Ending::Crashed(_)) if used => {
                self.read(runner, document, function, whole, modules)
            }
            ([], Ending::OutOfMemory | Ending::Crashed(_) | Ending::OutOfCpu { .. })
            | ([Outcome::Returned(_)], _) => Ok(unparsable),
            (outcomes, ending) => Err(GraderError::new(format!(
                "the file could not be analysed ({outcomes:?}, {ending:?})"
            ))),
        }
    }
}

fn job() -> Job {
    let modules = MODULES.iter().map(|&(name, source)| (name.into(), source.into())).collect();
    Job {
        modules,
        manner: crate::runner::Manner::exact(7 << 20),
        ..Job::new("from plans import read", "read")
    }
}
