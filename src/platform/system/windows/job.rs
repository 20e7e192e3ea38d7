//! Wraps a job object, by which Windows limits, measures and ends processes.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};

/// Windows counts time in ticks of this many seconds.
pub const TICK: f64 = 1e-7;

/// Turns the result of a call that gives 0 on failure into its error.
pub fn check(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Takes over the result of a call that gives a new handle, or null on failure.
///
/// # Safety
///
/// Nothing else may own the handle.
pub unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null()).into())?;
    // SAFETY: the handle is open, and the caller has given it up.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// Gives zeros if the process cannot be asked.
pub fn memory_of(process: HANDLE) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the pointer is to a live local of the size given, and Windows checks the handle.
    unsafe { GetProcessMemoryInfo(process, &mut counters, size_of_val(&counters) as u32) };
    counters
}

pub struct Job(OwnedHandle);

impl Job {
    /// Puts a process into a new job, which all that it starts will be in too.
    pub fn around(
        process: HANDLE,
        limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    ) -> io::Result<Self> {
        // SAFETY: the handle is new, the limits are of the class and size given, and Windows checks
        // the process's handle.
        unsafe {
            let job = owned(CreateJobObjectW(null(), null()))?;
            let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
            check(SetInformationJobObject(
                job.as_raw_handle(),
                class,
                (&raw const limits).cast(),
                size,
            ))?;
            check(AssignProcessToJobObject(job.as_raw_handle(), process))?;
            Ok(Self(job))
        }
    }

    /// Gives the CPU time of all its processes and their threads, or 0 if that cannot be read.
    pub fn cpu_seconds(&self) -> f64 {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (class, size) = (JobObjectBasicAccountingInformation, size_of_val(&accounts) as u32);
        let (job, place) = (self.0.as_raw_handle(), (&raw mut accounts).cast());
        // SAFETY: the pointer is to a live local of the class and size given.
        unsafe { QueryInformationJobObject(job, class, place, size, null_mut()) };
        (accounts.TotalUserTime + accounts.TotalKernelTime) as f64 * TICK
    }

    pub fn terminate(&self) -> io::Result<()> {
        // SAFETY: the handle is open.
        check(unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) })
    }
}
