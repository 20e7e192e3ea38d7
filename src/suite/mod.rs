//! Holds a question's cases: how they are gathered, run and searched. What comes back is data, not
//! words.

mod cache;
mod cases;
pub mod counterexample;
pub mod export;
pub mod growth;
mod judged;
pub mod known;
pub mod teacher_cases;

pub use cases::Suite;
pub use judged::{Judged, Retest};
