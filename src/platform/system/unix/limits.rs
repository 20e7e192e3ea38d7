//! Sets the resource limits that the kernel holds a child to.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Gives the number of files that this process may have open at once.
pub fn open_file_limit() -> u64 {
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

/// The limit on CPU time only backs up the coordinator's meter, and is far above it. Under load the
/// kernel counts time too coarsely, and would end a child before the meter does.
pub fn set_limits(cpu_seconds: f64, address_space: Option<u64>) -> Result<(), String> {
    // SAFETY: no handler is installed. A write past the limit then fails, and does not kill.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    let limits = [
        (Resource::Cpu, (4.0 * cpu_seconds + 5.0) as u64),
        (Resource::Core, 0),
        (Resource::Fsize, crate::platform::scratch::QUOTA_MB << 20),
        (Resource::Nofile, 128),
        (Resource::Nproc, 0),
    ];
    for (resource, wanted) in
        limits.into_iter().chain(address_space.map(|bytes| (Resource::As, bytes)))
    {
        let most = Some(getrlimit(resource).maximum.map_or(wanted, |most| most.min(wanted)));
        setrlimit(resource, Rlimit { current: most, maximum: most })
            .map_err(|error| format!("{resource:?} limit: {error}"))?;
    }
    Ok(())
}
