//! Keeps hold of the interpreters, and has them end when ninehole does.

use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

use windows_sys::Win32::Foundation::*;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::Threading::*;

use super::job::{self, Job, check, owned};
use super::own::{Identity, OWN_EXIT};
use crate::platform::process::{ExitKind, REPLY_TIMEOUT};
use crate::platform::system::spent::Spent;

/// The C library's `abort` ends a process with one of these.
const ABORTED: [i32; 2] = [3, STATUS_STACK_BUFFER_OVERRUN];

/// A family needs no watcher here. An interpreter that waits for a job ends when its input closes, and
/// one that has a job is killed when its `Handle` closes.
pub struct Family;

impl Family {
    pub fn of(command: &mut Command, _: &Path) -> io::Result<Self> {
        // With a hidden console of its own, it does not take Ctrl-C for an answer's crash.
        command.creation_flags(CREATE_NO_WINDOW);
        Ok(Self)
    }

    pub fn is_unwatched(&mut self) -> bool {
        false
    }
}

/// Starts a process without ninehole's own standard streams, which Windows would hand to it besides
/// those that it is meant to have. It could write to them, and keep their reader waiting.
pub fn spawn(command: &mut Command) -> io::Result<Child> {
    let streams =
        [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()];
    let is_inherited = |&stream: &HANDLE| {
        let mut flags = 0;
        // SAFETY: the pointer is to a live local, and Windows checks the handle.
        unsafe { GetHandleInformation(stream, &mut flags) };
        flags & HANDLE_FLAG_INHERIT != 0
    };
    let inherited = Vec::from_iter(streams.into_iter().filter(is_inherited));
    let set = |flags| {
        for &stream in &inherited {
            // SAFETY: this changes only a flag, and Windows checks the handle.
            unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, flags) };
        }
    };
    set(0);
    let child = command.spawn();
    set(HANDLE_FLAG_INHERIT);
    child
}

/// Leaves a process that is no longer needed to end by itself. Killing a virtualenv's launcher as it
/// starts would leave the real Python suspended for ever.
pub fn dismiss(_: &mut Child) {}

pub struct Handle {
    job: Job,
    process: OwnedHandle,
    thread: OwnedHandle,
}

impl Handle {
    /// A virtualenv's `python.exe` only launches the real one, so the process that was started is not
    /// the one to hold.
    pub fn open(_: &Child, identity: Identity) -> io::Result<Self> {
        let rights = PROCESS_QUERY_INFORMATION
            | PROCESS_VM_READ
            | PROCESS_SET_QUOTA
            | PROCESS_TERMINATE
            | PROCESS_SYNCHRONIZE;
        // SAFETY: each call gives a new handle.
        let (process, thread) = unsafe {
            let process = owned(OpenProcess(rights, 0, identity.process))?;
            (process, owned(OpenThread(THREAD_QUERY_INFORMATION, 0, identity.thread))?)
        };
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        Ok(Self { job: Job::around(process.as_raw_handle(), limits)?, process, thread })
    }

    pub fn spent(&self) -> Option<Spent> {
        let [mut made, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
        let thread = self.thread.as_raw_handle();
        // SAFETY: the handle is open, and the pointers are to live locals.
        check(unsafe { GetThreadTimes(thread, &mut made, &mut ended, &mut kernel, &mut user) })
            .ok()?;
        let ticks =
            |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
        // Wine keeps no accounts for a job, but does for the thread that the answer runs in.
        let cpu_seconds =
            self.job.cpu_seconds().max((ticks(kernel) + ticks(user)) as f64 * job::TICK);
        let peak_bytes = job::memory_of(self.process.as_raw_handle()).PeakPagefileUsage as u64;
        Some(Spent { cpu_seconds, peak_bytes })
    }

    fn dies_within(&self, milliseconds: u32) -> bool {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.process.as_raw_handle(), milliseconds) == WAIT_OBJECT_0 }
    }

    /// Gives None while it lives.
    pub fn ending(&self) -> Option<ExitKind> {
        let mut code = 0;
        self.dies_within(0).then_some(())?;
        // SAFETY: the handle is open, and the pointer is to a live local.
        unsafe { GetExitCodeProcess(self.process.as_raw_handle(), &mut code) };
        Some(match code.cast_signed() {
            own if own & !0xFF == OWN_EXIT => ExitKind::Code(own & 0xFF),
            STATUS_ACCESS_VIOLATION | STATUS_STACK_OVERFLOW => {
                ExitKind::Crashed("segmentation fault".into())
            }
            aborted if ABORTED.contains(&aborted) => ExitKind::Crashed("aborted".into()),
            STATUS_CONTROL_C_EXIT => ExitKind::Killed,
            _ if code >> 28 == 0xC => ExitKind::Crashed(format!("exception {code:#x}")),
            _ => ExitKind::Killed,
        })
    }

    /// Kills it and all that it started, and waits until it is dead.
    pub fn kill(&self) -> io::Result<()> {
        self.job.terminate()?;
        let is_dead = self.dies_within(REPLY_TIMEOUT.as_millis() as u32);
        is_dead.then_some(()).ok_or(io::ErrorKind::TimedOut.into())
    }
}
