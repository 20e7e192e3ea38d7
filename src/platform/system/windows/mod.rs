//! Holds the guards, the measures and the file operations that Windows has.

pub mod advice;
mod confinement;
mod family;
pub mod files;
mod job;
mod memory;
mod own;

pub use confinement::Confinement;
pub use family::{Family, Handle, dismiss, spawn};
pub use memory::*;
pub use own::*;

/// A worker gets these of the user's variables. Without them Python, conda or matplotlib would not
/// find the system, their libraries, or the packages of `pip install --user`.
pub const VARIABLES: &[&str] =
    &["SYSTEMROOT", "WINDIR", "PATH", "APPDATA", "LOCALAPPDATA", "USERPROFILE", "TEMP"];

/// Only a contest has background work, and none is served here.
pub fn give_way() {}

/// Windows has no limit that ninehole could reach.
pub fn open_file_limit() -> u64 {
    u64::MAX
}
