//! Runs Python code in guarded processes.
//!
//! ```text
//! coordinator   holds the seed and the expected values, and judges; never starts Python
//!   worker      starts with an empty environment, starts Python once, and then only makes children
//!     child     serves one job: it installs the guards, loads the code and takes the steps
//! ```
//!
//! The portable runner has no worker between the two: each child starts a Python of its own.
//!
//! Each child has a channel, down which a `Job` and then `Step`s go, and shared memory, in which an
//! `Observation` of each step comes back. The worker reads neither, so no child inherits anything of
//! another student. The coordinator watches the child's CPU time from outside, and has it killed.
//! A child works in a scratch folder of its own, which the coordinator fills, measures and removes.

mod child;
mod convert;
#[cfg(not(feature = "extension"))]
mod embed;
mod guest;
mod interpreter;
mod job;
mod meter;
mod modes;
mod probe;
mod result_buffer;
mod screening;
mod session;
mod wire;
mod workers;

#[cfg(not(feature = "extension"))]
pub use embed::embedded_worker;
pub use interpreter::Interpreter;
pub use job::{Batch, Capture, Driver, Job, Mode};
pub use probe::{exposed, try_guards};
pub use result_buffer::without_addresses;
pub use screening::{Effort, Role, Screen, Screened};
pub use session::Session;
pub use wire::encode_arguments;
pub use workers::Runner;
#[cfg(feature = "extension")]
pub use {guest::serve, interpreter::set_host};
