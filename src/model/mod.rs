//! Plain data, through which the stages meet.

mod case;
mod error;
mod execution;
pub mod identity;
pub mod leaderboard;
mod points;
mod results;
mod rng;
mod rubric;
mod settings;
mod source;
pub mod text;
mod value;

pub use crate::{problems::sudoku::checker::values::Values, sudoku::Variant};
pub use case::{Case, Trial};
pub use error::{Error, GraderError, Result, os_error};
pub use execution::{Ending, Execution, Outcome, Raised};
pub use points::Points;
pub use results::{
    Answer, Counterexample, Excerpt, Guards, Isolation, Override, QuestionRecord, RESULTS_FORMAT,
    Results, Status, Student,
};
pub use rng::Rng;
pub use rubric::{Course, Question, Rubric};
pub use settings::{
    BoardAs, Bonus, Count, Feedback, LengthRule, Limits, ProblemKind, Returns, Skill,
    SpecialPuzzle, Speed, Unit,
};
pub use source::{Cell, Document, Line, Place};
pub use value::{Value, spell};

use sha2::{Digest, Sha256};

/// SHA-256 of the parts, each preceded by its length so that no two lists collide.
fn hash(parts: &[&[u8]]) -> [u8; 32] {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize().into()
}

/// A fingerprint of the parts, as 32 hexadecimal digits.
pub fn fingerprint(parts: &[&[u8]]) -> String {
    hash(parts)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}
