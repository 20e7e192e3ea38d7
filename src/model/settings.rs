//! The choices that a question's settings have.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Points;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, clap::ValueEnum, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ProblemKind {
    /// sudoku(b): is this a winning board?
    Checker,
    /// solve(b): fill in the blanks
    Solver,
    /// generate(holes): make a puzzle
    Generator,
    /// cages(n, total): list the digits that can fill a killer cage
    Cages,
    /// eliminate(values): remove solved cells' digits from their peers
    Eliminate,
    /// only_choice(values): fix digits that fit one cell of a unit
    OnlyChoice,
    /// naked_twins(values): remove the digits of equal pairs from their peers
    NakedTwins,
    /// reduce_puzzle(values): repeat eliminate and only_choice
    Reduce,
    /// Any function, judged by a reference of yours
    Custom,
}

impl ProblemKind {
    pub fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self)
            .map(|value| value.get_name().into())
            .unwrap_or_default()
    }

    pub fn is_on_candidates(self) -> bool {
        matches!(self, Self::Eliminate | Self::OnlyChoice | Self::NakedTwins | Self::Reduce)
    }
}

/// How a solver gets its board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BoardAs {
    #[default]
    Lists,
    /// 81 characters, with a candidate dict back.
    String,
}

/// A solver's board that is no proper puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SpecialPuzzle {
    Full,
    Ambiguous,
    Unsolvable,
}

impl SpecialPuzzle {
    pub const ALL: [Self; 3] = [Self::Full, Self::Ambiguous, Self::Unsolvable];

    pub fn name(self) -> &'static str {
        ["full", "ambiguous", "unsolvable"][self as usize]
    }
}

/// Earned by a correct solver that takes at most `within` times the baseline's CPU time.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a bonus, such as { within: 0.5, points: 1 }")]
pub struct Speed {
    pub within: f64,
    pub points: Points,
}

/// Earned by a correct answer strictly shorter than `under`.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a bonus, such as { under: 200, points: 1 }")]
pub struct Bonus {
    pub under: usize,
    pub points: Points,
}

/// A part of the job that a wrong answer can still do right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Skill {
    Rows,
    Columns,
    Boxes,
    Diagonals,
    Cages,
    Range,
    Easy,
    Medium,
    Hard,
    VeryHard,
}

impl Skill {
    /// A solver's. The others are a checker's.
    pub const TIERS: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::VeryHard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::Columns => "columns",
            Self::Boxes => "boxes",
            Self::Diagonals => "diagonals",
            Self::Cages => "cages",
            Self::Range => "range",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::VeryHard => "very-hard",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a rule, such as { count: answer, unit: chars }")]
pub struct LengthRule {
    pub count: Count,
    pub unit: Unit,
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

/// What counts as a yes or a no.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Returns {
    #[default]
    Bool,
    Truthy,
}

/// For one answer's whole suite.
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

/// How much a student's page shows. Each level includes the ones before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Feedback {
    Verdict,
    Diagnosis,
    #[default]
    Counterexample,
}
