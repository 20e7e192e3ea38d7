//! Defines the rubric's settings that every kind of question shares.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Points;

/// A correct answer earns this if it takes at most `within` times the baseline's CPU time.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a bonus, such as { within: 0.5, points: 1 }")]
pub struct Speed {
    pub within: f64,
    pub points: Points,
}

/// A correct answer earns this if it is strictly shorter than `under`.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a bonus, such as { under: 200, points: 1 }")]
pub struct Bonus {
    pub under: usize,
    pub points: Points,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a rule, such as { count: answer, unit: chars }")]
pub struct LengthRule {
    pub count: Count,
    pub unit: Unit,
    /// A golf hole is then ranked twice, in characters and in bytes.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub both_units: bool,
}

impl LengthRule {
    /// Lists the units in which a hole is ranked, its own first.
    pub fn units(self) -> impl Iterator<Item = Unit> {
        let other = if self.unit == Unit::Chars { Unit::Bytes } else { Unit::Chars };
        [self.unit].into_iter().chain(self.both_units.then_some(other))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Count {
    #[default]
    Answer,
    Function,
    File,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    #[default]
    Chars,
    Bytes,
}

impl Unit {
    pub fn singular(self) -> &'static str {
        match self {
            Self::Chars => "character",
            Self::Bytes => "byte",
        }
    }
}

/// The limits are for one answer's whole suite.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "limits, such as { cpu_seconds: 10 }")]
pub struct Limits {
    pub cpu_seconds: f64,
    pub memory_mb: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { cpu_seconds: 10.0, memory_mb: 512 }
    }
}

/// This says how much a student's page shows. Each level includes the ones before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Feedback {
    Verdict,
    Diagnosis,
    #[default]
    Counterexample,
}
