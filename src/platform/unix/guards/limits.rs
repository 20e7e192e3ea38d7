//! Sets the resource limits that the kernel holds a child to.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// The limit on CPU time only backs up the coordinator's meter, and is far above it. Under load the
/// kernel counts time too coarsely, and would end a child before the meter does.
pub fn set_limits(cpu_seconds: f64, memory_bytes: u64) -> Result<(), String> {
    // SAFETY: no handler is installed. A write past the limit then fails, and does not kill.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    let limits = [
        (Resource::Cpu, (4.0 * cpu_seconds + 5.0) as u64),
        (Resource::Core, 0),
        (Resource::Fsize, crate::platform::QUOTA_MB << 20),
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
