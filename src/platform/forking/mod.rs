//! Runs jobs by forking, which only Linux makes both quick and safe.
//!
//! ```text
//! starter   the coordinator's hold on a worker and on each of its children
//! control   the socket between the coordinator and a worker
//! worker    the process that starts Python once, and then only forks
//! ```

mod control;
mod starter;
mod worker;

pub use {starter::start, worker::serve};
