//! The backend for Linux, and with fewer guards for other Unix systems.
//!
//! ```text
//! sandbox   the coordinator's handles on a worker and on each of its children
//! control   the socket between the coordinator and a worker
//! worker    the process that starts Python once, and then only forks
//! guards    what a child does to itself before it sees any student code
//! ```

pub mod advice;
mod control;
pub mod files;
mod guards;
pub mod memory;
pub mod sandbox;
pub mod worker;
