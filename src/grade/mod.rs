//! Joins the stages: finds each answer, runs it on its suite, and reaches a verdict.
//!
//! ```text
//! results, rank   score a class run, as marks or as a leaderboard
//! class           runs a whole class
//! submission      judges one student on every question, and looks at earlier attempts
//! student         chooses among one student's files
//! document        finds and measures the answer in one file
//! plans           runs it, with more of the file if need be
//! failure         says why a run did not pass
//! ```

pub mod audit;
mod cache;
mod class;
mod document;
mod extras;
mod failure;
pub mod hunt;
mod listing;
mod missing;
mod plans;
mod pool;
mod rank;
mod results;
mod setup;
mod student;
mod submission;

pub use cache::Cache;
pub use class::ClassRun;
#[cfg(feature = "extension")]
pub use document::measure;
pub use pool::Pool;
pub use rank::rank;
pub use results::{results, scored};
pub use setup::prove_setup;
pub use student::{attempted, defined, grade_question};
