//! Grades Python exam answers and code golf. The whole public API is [`main`].
//!
//! A module imports only from the rows below its own:
//!
//! ```text
//! cli  extension
//! contest  desk
//! grade  web
//! suite  submissions  score  report
//! rubric
//! problems
//! source
//! runner  sudoku  inputs
//! files
//! platform
//! model
//! ```

mod cli;
mod contest;
mod desk;
#[cfg(feature = "extension")]
mod extension;
mod files;
mod grade;
mod inputs;
mod model;
#[allow(unsafe_code)]
mod platform;
mod problems;
mod report;
mod rubric;
#[allow(unsafe_code)]
mod runner;
mod score;
mod source;
mod submissions;
mod sudoku;
mod suite;
mod web;

use std::ffi::OsString;

/// Runs the command line, the program's name first, and returns its exit code.
///
/// Workers are started by running the current executable again, so a program that calls this
/// must pass on its own arguments.
pub fn main(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
    #[cfg(not(feature = "extension"))]
    if let Some(code) = runner::embedded_worker(&args) {
        return code;
    }
    cli::run(args)
}
