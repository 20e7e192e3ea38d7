//! All that depends on the operating system. No other module may name one.
//!
//! A backend is chosen by `cfg`, and offers the names that are exported here. The Unix backend gets
//! a fresh child for each job by forking a worker, which nothing outside it may rely on.

pub mod frames;
mod process;
#[cfg(unix)]
mod unix;

pub use process::{Exit, ExitKind, Guest, Host, Reply, Usage};
#[cfg(unix)]
pub use unix::advice;
#[cfg(unix)]
pub use unix::files::{
    create_private, lock_folder, new_file_permissions, open_regular, private_temp_folder,
    replace_folder, virtualenv_python,
};
#[cfg(unix)]
pub use unix::sandbox::{Child, Sandbox, open_file_limit};
#[cfg(unix)]
pub use unix::{memory::SharedMemory, worker::serve};
