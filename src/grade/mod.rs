//! Joins the stages: runs each answer on its suite, judges it and scores it.

mod answer;
pub mod audit;
mod cache;
mod class;
mod counterexample;
mod extras;
pub mod hunt;
mod listing;
mod pool;
mod rank;
mod student;
mod task;
mod verdict;

#[cfg(feature = "extension")]
pub use answer::measure;
pub use cache::Cache;
pub use class::grade_class;
pub use pool::{Lane, Pool};
pub use rank::rank;
pub use student::grade_question;
pub use task::Task;
