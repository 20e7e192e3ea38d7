//! Holds the kinds of question. Each is one folder, with its settings, its judging, its starter
//! course and its known answers, and one line in `list.rs`.

mod check;
mod context;
mod custom;
mod keys;
mod kind;
mod list;
mod problem;
mod sudoku;
#[cfg(test)]
mod tests;

pub use check::{Check, Exhibit, Findings, Mismatch, Reason, Run, Trial};
pub use context::Context;
pub use keys::{CallKeys, Checked, Keys, PrivateFile, Returns, RubricError, is_identifier};
pub use kind::{Definition, KeyGroup, Kind, Target};
pub use list::KINDS;
pub use problem::{CaseFiles, CaseFormat, Handout, KnownAnswers, Problem, Search, TeacherCases};
use problem::{Cases, fresh_suite};
