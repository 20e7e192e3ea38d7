//! Holds what Linux and macOS have in common.

mod family;
pub mod files;
pub(super) mod limits;
mod memory;
mod own;
pub(super) mod readable;

#[cfg(target_os = "linux")]
pub use family::ended_by;
pub use family::{Family, Handle, Identity, dismiss, spawn};
pub use limits::open_file_limit;
pub use memory::*;
pub use own::*;

/// A worker gets these of the user's variables. Some Pythons cannot find their libraries without.
pub const VARIABLES: &[&str] = &["LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"];
