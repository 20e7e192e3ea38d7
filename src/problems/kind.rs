//! Says what a kind of question says about itself, and what it makes of a question's keys.

use std::sync::Arc;

use include_dir::Dir;

use super::{Checked, Keys, Problem};
use crate::model::Speed;
use crate::runner::Capture;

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
    pub capture: Capture,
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
}

impl Definition {
    /// Defines a question that asks for one function, and has no parts or bonuses of its own.
    pub fn function(
        problem: impl Problem + 'static,
        name: String,
        parameters: &'static str,
        capture: Capture,
    ) -> Self {
        let (problem, target) = (Arc::new(problem), Target::Function { name, parameters });
        Self { problem, target, capture, parts: Vec::new(), speed: Vec::new() }
    }
}
