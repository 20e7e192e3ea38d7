//! Measures a child from outside.

use crate::platform::system::spent::Spent;
use crate::platform::system::unix::Handle;

unsafe extern "C" {
    /// This gives the nanoseconds of one tick, as a numerator and a denominator.
    fn mach_timebase_info(fraction: *mut [u32; 2]) -> i32;
}

impl Handle {
    pub fn spent(&self) -> Option<Spent> {
        let mut tick = [0; 2];
        // SAFETY: the structure is plain integers, for which zero is valid, and is the one that this
        // flavour fills. Both pointers are to live locals.
        let usage = unsafe {
            let mut usage: libc::rusage_info_v4 = std::mem::zeroed();
            let (pid, place) = (self.0.as_raw_pid(), (&raw mut usage).cast());
            let is_read = libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V4, place) == 0
                && mach_timebase_info(&mut tick) == 0;
            is_read.then_some(usage)?
        };
        let ticks = (usage.ri_user_time + usage.ri_system_time) as f64;
        let cpu_seconds = ticks * f64::from(tick[0]) / f64::from(tick[1]) / 1e9;
        Some(Spent { cpu_seconds, peak_bytes: usage.ri_lifetime_max_phys_footprint })
    }
}
