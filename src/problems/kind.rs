//! Says what a kind of question says about itself, and what it makes of a question's keys.

use std::sync::Arc;

use include_dir::Dir;

use super::{Checked, Keys, Problem};
use crate::model::{Cell, Speed};
use crate::runner::{Capture, Job};

/// A key group is the schema of a struct that holds some of a question's keys.
pub type KeyGroup = fn(&mut schemars::SchemaGenerator) -> schemars::Schema;

/// A kind is one choice for the rubric's `problem` key.
pub struct Kind {
    pub name: &'static str,
    /// `init --help` and the rubric's schema show this.
    pub about: &'static str,
    /// Reports call one of its cases this, such as "board".
    pub case_noun: &'static str,
    /// The files in `cases/` that are in no question's folder go to the first question of a kind
    /// that sets this, or else to the rubric's first question.
    pub takes_loose_cases: bool,
    /// These are the groups that `read` reads. Any other key is a mistake.
    pub keys: &'static [KeyGroup],
    /// `init` copies these folders into a new course, and adds a seed to their `rubric.yaml`.
    pub starter: &'static [Dir<'static>],
    pub read: fn(&mut Keys) -> Checked<Definition>,
}

/// A definition is all that a question's own keys decide.
#[derive(Clone)]
pub struct Definition {
    pub problem: Arc<dyn Problem>,
    pub target: Target,
    /// This job, with an answer as its source, runs that answer.
    pub job: Job,
    /// `partial` may give points for these parts. The easiest comes first.
    pub parts: Vec<String>,
    /// These bonuses compare an answer's time with that of the first known right answer.
    pub speed: Vec<Speed>,
}

/// A target is what a student must hand in.
#[derive(Clone)]
pub enum Target {
    /// The parameters are only for the handout's starter code.
    Function { name: String, parameters: &'static str },
    /// A program is a whole file, or the cell of a notebook that has this label.
    Program { file: String, cell: String },
    /// The answer is whatever these tests use of the file, which they import as `module`. A notebook
    /// counts as far as the cell with this label, and with the teacher's `locked` cells put back.
    Tested { file: String, cell: String, module: String, tests: Vec<String>, locked: Vec<Cell> },
    /// Prose is shown to the teacher, and never run.
    Prose { file: Option<String>, cell: String },
}

impl Definition {
    pub fn new(problem: Arc<dyn Problem>, target: Target, job: Job) -> Self {
        Self { problem, target, job, parts: Vec::new(), speed: Vec::new() }
    }

    /// Defines a question that asks for one function, and has no parts or bonuses of its own.
    pub fn function(
        problem: impl Problem + 'static,
        name: String,
        parameters: &'static str,
        capture: Capture,
    ) -> Self {
        let job = Job::new("", &[&name], capture);
        Self::new(Arc::new(problem), Target::Function { name, parameters }, job)
    }
}
