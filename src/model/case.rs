//! Defines test cases, and the steps that they are made of.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Observation, Outcome, Value};

/// The cases of this family are public: they are in every suite, and in the handout.
pub const EXAMPLES: &str = "examples";

/// A case is some steps to take with an answer, and what a right answer could do at each.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Case {
    /// Cases that aim at the same kind of mistake share a family.
    pub family: String,
    /// The cases of a part are also run by themselves, where the rubric gives it points.
    pub part: Option<String>,
    pub steps: Vec<Step>,
    /// This is empty where no one result can stand for the right ones.
    pub expected: Vec<Observation>,
}

/// A step is one thing that the runner does with an answer. It is answered by an `Observation`.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub enum Step {
    Call(Call),
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Call {
    /// The target is one of the job's definitions.
    pub target: String,
    pub args: Vec<Value>,
}

impl Step {
    pub fn call(target: &str, args: Vec<Value>) -> Self {
        Self::Call(Call { target: target.into(), args })
    }
}

impl Case {
    /// Makes a case of one call, which should return `expected`.
    pub fn call(family: &str, target: &str, args: Vec<Value>, expected: Value) -> Self {
        let (steps, expected) = (vec![Step::call(target, args)], Outcome::Returned(expected));
        Self { family: family.into(), part: None, steps, expected: vec![expected.into()] }
    }

    /// Gives the arguments of the first call.
    pub fn args(&self) -> &[Value] {
        self.steps.first().map_or(&[], |Step::Call(call)| &call.args)
    }

    /// Spells the first call's one argument as Python, or else a tuple of all its arguments.
    pub fn args_as_literal(&self) -> String {
        match self.args() {
            [only] => only.to_string(),
            args => Value::Tuple(args.into()).to_string(),
        }
    }

    /// Gives what the first call should return, or Python's None if that is left open.
    pub fn expected_value(&self) -> &Value {
        self.expected.first().and_then(Observation::returned).unwrap_or(&Value::None)
    }
}

/// Writes the imports that the cases' arguments need when they are spelt as Python.
pub fn imports_for(cases: &[Case]) -> String {
    let parts = cases.iter().flat_map(Case::args).flat_map(Value::parts);
    let modules = parts.filter_map(|part| match part {
        Value::Made(recipe) if !recipe.module.is_empty() => Some(&recipe.module),
        _ => None,
    });
    BTreeSet::from_iter(modules).iter().map(|module| format!("import {module}\n")).collect()
}
