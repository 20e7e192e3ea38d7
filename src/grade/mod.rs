//! Joins the stages: finds each answer, runs it on its suite, and reaches a verdict.
//!
//! ```text
//! graded          holds a graded class, with the `adjustments` that people make to its marks
//! results, rank   score a class run, as marks or as a leaderboard
//! class           runs a whole class
//! submission      judges one student on every question, and looks at earlier attempts
//! student         grades the files that `candidates` lists, and chooses one; `prose` only finds text
//! document        finds and measures the answer in one file, with its `helpers` and `sections`
//! proving         puts an answer that passes to the proof
//! plans           runs it, with more of the file if need be; `tally` does that for tests
//! failure         says why a run did not pass; `fix` searches for an edit that mends it
//! ```

mod adjustments;
pub mod audit;
mod cache;
mod candidates;
mod class;
mod document;
mod extras;
mod failure;
mod failures;
mod fix;
mod graded;
pub mod grow;
mod helpers;
pub mod hunt;
mod listing;
mod missing;
mod naming;
mod plans;
mod pool;
mod prose;
mod proving;
mod rank;
mod results;
mod running;
mod sections;
mod setup;
mod stamp;
mod student;
mod submission;
mod tally;
pub mod trying;

pub use adjustments::{Adjustments, SheetPaths};
pub use cache::Cache;
#[cfg(feature = "extension")]
pub use candidates::presence;
pub use candidates::{attempted, defined};
pub use class::ClassRun;
pub use document::measure;
pub use graded::GradedClass;
pub use pool::Pool;
pub use rank::{GrownFailure, rank};
pub use results::{results, scored};
pub use setup::prove_setup;
pub use stamp::Stamp;
pub use student::grade_question;
