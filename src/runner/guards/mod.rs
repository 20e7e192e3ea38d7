//! What a child does to itself before it sees any student code.

#[cfg(target_os = "linux")]
mod files;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod syscalls;

#[cfg(not(target_os = "linux"))]
pub use limits_only::Confinement;
#[cfg(target_os = "linux")]
pub use linux::Confinement;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// The child's socket is moved to this descriptor, so that the system call filter can name it.
pub const SOCKET: i32 = 40;

/// The kernel's limits. That on CPU only backs up the coordinator's finer meter.
fn set_limits(cpu_seconds: f64, memory_bytes: u64) -> Result<(), String> {
    let limits = [
        (Resource::Cpu, (cpu_seconds.ceil() as u64).saturating_add(1)),
        (Resource::Core, 0),
        (Resource::Fsize, 0),
        (Resource::Nofile, 128),
        (Resource::Nproc, 0),
        (Resource::As, memory_bytes),
    ];
    for (resource, wanted) in limits {
        let most = Some(getrlimit(resource).maximum.map_or(wanted, |most| most.min(wanted)));
        match setrlimit(resource, Rlimit { current: most, maximum: most }) {
            // macOS does not limit address space.
            Err(_) if resource == Resource::As && cfg!(not(target_os = "linux")) => {}
            result => result.map_err(|error| format!("{resource:?} limit: {error}"))?,
        }
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
mod limits_only {
    use std::path::PathBuf;

    use crate::model::{Guards, Isolation};

    pub struct Confinement;

    impl Confinement {
        pub fn prepare(_libraries: &[PathBuf]) -> Result<Self, String> {
            Ok(Self)
        }

        pub fn guards(&self) -> Guards {
            Guards { level: Isolation::None, seccomp: false }
        }

        pub fn readable(&self) -> &[PathBuf] {
            &[]
        }

        pub fn install(
            &mut self,
            _parent: rustix::process::Pid,
            cpu_seconds: f64,
            memory_bytes: u64,
        ) -> Result<(), String> {
            super::set_limits(cpu_seconds, memory_bytes)
        }
    }
}
