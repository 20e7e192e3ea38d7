//! Offers the same names on each system, by that system's own means.
//!
//! | | Linux | macOS | Windows |
//! |---|---|---|---|
//! | `Confinement` | Landlock, seccomp and resource limits | Seatbelt and resource limits | A job, and low integrity |
//! | `Handle` | The process's clock | `proc_pid_rusage` | The job's accounts |
//! | `Family` | A watcher of the process group | The same | Jobs that end with their last handle |

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod spent;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
pub use linux::*;
#[cfg(target_os = "macos")]
pub use macos::*;
pub use spent::Spent;
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;
