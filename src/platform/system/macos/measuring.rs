//! Measures a child from outside.

use crate::platform::system::spent::Spent;
use crate::platform::system::unix::Handle;

/// Gives the kernel's ticks in a second. `mach_timebase_info` would mislead an Intel Python on Apple
/// silicon.
fn ticks_per_second() -> Option<u64> {
    let (mut ticks, mut size) = (0u64, size_of::<u64>());
    let (name, place) = (c"hw.tbfrequency".as_ptr(), (&raw mut ticks).cast());
    // SAFETY: the name is terminated, and the pointers are to live locals of the size given.
    unsafe { libc::sysctlbyname(name, place, &mut size, std::ptr::null_mut(), 0) };
    Some(ticks).filter(|&ticks| ticks > 0)
}

impl Handle {
    pub fn spent(&self) -> Option<Spent> {
        // SAFETY: the structure is plain integers, for which zero is valid, and is the one that this
        // flavour fills.
        let usage = unsafe {
            let mut usage: libc::rusage_info_v4 = std::mem::zeroed();
            let (pid, place) = (self.0.as_raw_pid(), (&raw mut usage).cast());
            (libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V4, place) == 0).then_some(usage)?
        };
        let ticks = usage.ri_user_time + usage.ri_system_time;
        let cpu_seconds = ticks as f64 / ticks_per_second()? as f64;
        Some(Spent { cpu_seconds, peak_bytes: usage.ri_lifetime_max_phys_footprint })
    }
}
