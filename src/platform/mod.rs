//! Holds all that depends on the operating system. No other module may name one.
//!
//! A backend is chosen by `cfg`, and offers the names that `unix` exports. The Unix backend gets
//! a fresh child for each job by forking a worker, which nothing outside it may rely on.

pub mod frames;
mod process;
mod scratch;
mod stack;
#[cfg(unix)]
mod unix;

pub use process::{Exit, ExitKind, Guest, Host, Launch, Reply, Usage};
pub use scratch::QUOTA_MB;
pub use stack::on_large_stack;
#[cfg(unix)]
pub use unix::*;
