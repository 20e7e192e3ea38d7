//! Holds the backend for Linux, and with fewer guards for other Unix systems.
//!
//! ```text
//! sandbox   the coordinator's handles on a worker and on each of its children
//! control   the socket between the coordinator and a worker
//! worker    the process that starts Python once, and then only forks
//! guards    what a child does to itself before it sees any student code
//! ```

pub mod advice;
mod control;
mod files;
mod guards;
mod memory;
mod priority;
mod sandbox;
mod worker;

pub use sandbox::{Child, Sandbox, open_file_limit};
pub use {files::*, memory::SharedMemory, priority::give_way, worker::serve};
