//! Says what a child does to itself before it sees any student code.

#[cfg(target_os = "linux")]
mod files;
mod limits;
#[cfg(not(target_os = "linux"))]
mod limits_only;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod syscalls;

#[cfg(not(target_os = "linux"))]
pub use limits_only::Confinement;
#[cfg(target_os = "linux")]
pub use linux::Confinement;
