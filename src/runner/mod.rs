//! The runner: the only processes and the only `unsafe` in the crate.
//!
//! ```text
//! coordinator   holds the seed and the expected values, and judges; never starts Python
//!   worker      started by exec, with an empty environment; starts Python once, then only forks
//!     child     one per job: installs the guards, loads the code, makes the calls
//! ```
//!
//! The coordinator hands the worker two descriptors for each child: a socket, down which the code
//! and the arguments go, and a shared-memory file, the ledger, in which the results come back. The
//! worker reads neither, so no child inherits anything of another student. The coordinator watches
//! the child's CPU time from outside and has the worker kill it.

mod child;
mod convert;
#[cfg(not(feature = "extension"))]
mod embed;
mod guest;
mod interpreter;
mod meter;
mod probe;
mod result_buffer;
mod session;
mod wire;
mod workers;

pub use crate::model::GraderError;
pub use crate::platform::Host;
#[cfg(not(feature = "extension"))]
pub use embed::embedded_worker;
#[cfg(feature = "extension")]
pub use guest::serve;
pub use interpreter::Interpreter;
#[cfg(feature = "extension")]
pub use interpreter::set_host;
pub use probe::{exposed, try_guards};
pub use session::{Calls, Job, Manner, Session};
pub use workers::Runner;
