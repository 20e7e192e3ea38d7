//! Runs each job in an interpreter of its own, which needs neither `fork` nor procfs.
//!
//! The coordinator and the interpreter talk over its standard input and output:
//!
//! ```text
//! coordinator   the modules to import
//! interpreter   anything that Python prints as it starts, `READY`, and a `Result` of a `Greeting`
//! coordinator   an `Order`
//! interpreter   a `Result` that says that its guards are in force, and if it is short of memory
//! ```
//!
//! From then on the two pipes carry the job and its replies. Up to then no student code has run, so
//! the interpreter is trusted.

mod interpreter;
mod messages;
mod starter;
mod worker;

pub use {starter::start, worker::serve};
