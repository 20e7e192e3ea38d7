//! Holds what a worker does to its own process.

use std::fs::File;
use std::io;
use std::os::windows::io::AsHandle;

use pyo3::Python;
use serde::{Deserialize, Serialize};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetCurrentThreadId, TerminateProcess,
};

/// A child that leaves of its own will adds this to its exit code. Windows has no other way to tell
/// that from a kill, which must not cost a mark.
pub(super) const OWN_EXIT: i32 = 0x2009_0000;

/// Python's own main thread has a quarter of the stack that it has on Linux, and its frames are larger.
const STACK_BYTES: usize = 16 << 20;

#[derive(Deserialize, Serialize)]
pub struct Identity {
    pub(super) process: u32,
    pub(super) thread: u32,
}

pub fn own_identity() -> Identity {
    // SAFETY: the call has no preconditions.
    Identity { process: std::process::id(), thread: unsafe { GetCurrentThreadId() } }
}

/// Copies the standard input and output, to handles that no descriptor leads to.
pub fn take_channel() -> io::Result<(File, File)> {
    let input = io::stdin().as_handle().try_clone_to_owned()?;
    Ok((input.into(), io::stdout().as_handle().try_clone_to_owned()?.into()))
}

/// Does the work on a thread in which an answer can recurse as deeply as it could on Linux. A crash
/// there shows no dialog.
pub fn on_full_stack(
    py: Python,
    work: impl FnOnce(Python) -> io::Result<()> + Send,
) -> io::Result<()> {
    // SAFETY: the call only sets flags.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
    py.detach(|| {
        std::thread::scope(|scope| {
            let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
            let thread = builder.spawn_scoped(scope, || Python::attach(work))?;
            thread.join().unwrap_or_else(|_| Err(io::ErrorKind::Other.into()))
        })
    })
}

pub fn leave(code: u8) -> ! {
    let code = OWN_EXIT | i32::from(code);
    // SAFETY: this ends the process at once, and nothing is left to be written.
    unsafe { TerminateProcess(GetCurrentProcess(), code.cast_unsigned()) };
    std::process::exit(code)
}
