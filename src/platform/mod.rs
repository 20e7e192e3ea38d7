//! Holds all that depends on the operating system. No other module may name one.
//!
//! ```text
//! sandbox    the coordinator's handles on a source of children, and on each child
//! forking    on Linux, a worker starts Python once and forks a child for each job
//! portable   on any system, each child is an interpreter of its own
//! system     what each system has for guards, limits, measuring and files
//! ```

pub mod advice;
#[cfg(target_os = "linux")]
mod forking;
pub mod frames;
mod portable;
mod process;
mod sandbox;
mod scratch;
mod stack;
mod system;
mod worker;

use pyo3::{PyResult, Python};

use crate::model::GraderError;
pub use process::{ExitKind, Guest, Host, Launch, Reply, Usage};
pub use sandbox::{Child, Sandbox};
pub use scratch::QUOTA_MB;
pub use stack::on_large_stack;
pub use system::{SharedMemory, files::*, give_way, open_file_limit};

/// This is set if the running program is built for the kind of machine that Gradescope has.
pub const IS_LIKE_GRADESCOPE: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));

/// Setting this variable to `portable` chooses that runner where it is not the only one.
const RUNNER_VARIABLE: &str = "NINEHOLE_RUNNER";

/// Starts `command`, which must call `serve`, and has it import `modules`. The inner error is the
/// worker's own last words.
pub fn start(
    mut command: std::process::Command,
    modules: process::Modules,
) -> Result<Result<Sandbox, String>, GraderError> {
    let folder = sandbox::shared_folder()?;
    let is_needed =
        |name: &std::ffi::OsStr| system::VARIABLES.iter().any(|it| name.eq_ignore_ascii_case(it));
    command.envs(std::env::vars_os().filter(|(name, _)| is_needed(name)));
    // Windows cannot remove a folder that a process is in, so the worker starts at the root.
    command.current_dir(folder.path().ancestors().last().unwrap_or(folder.path()));
    let started = match std::env::var_os(RUNNER_VARIABLE).filter(|chosen| !chosen.is_empty()) {
        Some(chosen) if chosen != "portable" => {
            let cause =
                format!("{RUNNER_VARIABLE} is `{}`, which names no runner", chosen.display());
            return Err(GraderError::new(cause).with_next_step("Set it to `portable`, or unset it"));
        }
        #[cfg(target_os = "linux")]
        None => forking::start(command, modules, folder.path()),
        _ => {
            command.env(RUNNER_VARIABLE, "portable");
            portable::start(command, modules, folder.path())
        }
    };
    Ok(started?.map(|(starter, host)| Sandbox::new(starter, host, folder)))
}

/// Serves the coordinator until it hangs up, and gives the exit code.
pub fn serve(py: Python, guest: impl FnOnce(Python) -> PyResult<Box<dyn Guest + '_>> + Send) -> u8 {
    #[cfg(target_os = "linux")]
    if std::env::var_os(RUNNER_VARIABLE).is_none() {
        return forking::serve(py, guest);
    }
    portable::serve(py, guest)
}
