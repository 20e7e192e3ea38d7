//! Holds the kinds of question. Each is one folder, with its settings, its judging, its starter
//! course and its known answers, and one line in `list.rs`.

mod check;
mod code_keys;
mod context;
mod custom;
mod growth;
mod import;
mod keys;
mod kind;
mod list;
mod manual;
mod output;
mod problem;
mod program;
mod prover;
mod shared_keys;
mod sudoku;
mod teacher_tests;
#[cfg(test)]
mod tests;

pub use check::{Check, Exhibit, Findings, Mismatch, Reason, Run, Trial};
pub use code_keys::CodeKeys;
pub use context::Context;
pub use growth::{Form, GROWN, Growth};
pub use import::{Imported, from_nbgrader, from_otter};
pub use keys::{Checked, Keys, PrivateFile, PublicFile, RubricError, is_identifier, is_keyword};
pub use kind::{Definition, KeyGroup, Kind, Target};
pub use list::KINDS;
pub use problem::public_share;
pub use problem::{CaseFiles, CaseFormat, Handout, KnownAnswers, Problem, Search, TeacherCases};
use problem::{Cases, WholeAnswer, fresh_suite};
pub use prover::{Conclusion, Prover};
use shared_keys::{AnswerKeys, CallKeys, OneOrMore, ReferenceKey, ReferenceKeys, Returns};
