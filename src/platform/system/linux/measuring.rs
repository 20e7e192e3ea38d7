//! Measures processes without procfs.

use rustix::mm::{MapFlags, ProtFlags, mmap_anonymous, munmap};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::platform::system::spent::Spent;
use crate::platform::system::unix::Handle;

impl Handle {
    /// The kernel refuses a child more memory than its limit, so that is not measured.
    pub fn spent(&self) -> Option<Spent> {
        let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
        // SAFETY: both pointers are to live locals.
        let is_read = unsafe {
            libc::clock_getcpuclockid(self.0.as_raw_pid(), &mut clock) == 0
                && libc::clock_gettime(clock, &mut time) == 0
        };
        let cpu_seconds = time.tv_sec as f64 + time.tv_nsec as f64 / 1e9;
        is_read.then_some(Spent { cpu_seconds, peak_bytes: 0 })
    }
}

/// Gives the bytes that this process has mapped, by finding the lowest limit under which it can map
/// one page more. It must have no other thread.
pub fn own_address_space() -> u64 {
    let (own, page) = (getrlimit(Resource::As), rustix::param::page_size());
    let has_room = |bytes| {
        let _ = setrlimit(Resource::As, Rlimit { current: Some(bytes), ..own });
        // SAFETY: the kernel chooses where the page goes, and it is unmapped without being used.
        unsafe {
            let mapped =
                mmap_anonymous(std::ptr::null_mut(), page, ProtFlags::empty(), MapFlags::PRIVATE);
            mapped.and_then(|start| munmap(start, page)).is_ok()
        }
    };
    let (mut too_low, mut enough) = (0, own.maximum.unwrap_or(1 << 46));
    while enough - too_low > page as u64 {
        let middle = too_low.midpoint(enough);
        *(if has_room(middle) { &mut enough } else { &mut too_low }) = middle;
    }
    let _ = setrlimit(Resource::As, own);
    too_low
}
