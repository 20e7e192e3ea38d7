//! Holds what a worker does to its own process.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;

use pyo3::Python;

use super::family::Identity;

/// Whatever started ninehole may have left files or sockets open, which no child should get.
pub fn close_inherited_descriptors() {
    let listed = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let listed = listed.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    // Without procfs there is no such list, and only the low numbers are tried.
    let open: Vec<i32> = listed.chain(3..256).collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
        // SAFETY: this process has just started, and nothing in it owns a descriptor yet. What
        // it opened itself is marked close-on-exec, and is left alone.
        unsafe {
            if libc::fcntl(descriptor, libc::F_GETFD) == 0 {
                libc::close(descriptor);
            }
        }
    }
}

/// Copies the standard input and output, to descriptors that an answer would not come upon.
pub fn take_channel() -> io::Result<(File, File)> {
    close_inherited_descriptors();
    let copy = |stream| rustix::io::fcntl_dupfd_cloexec(stream, 40).map(File::from);
    Ok((copy(io::stdin().as_fd())?, copy(io::stdout().as_fd())?))
}

/// The main thread's stack is large enough here, and Linux's guards hold only that thread.
pub fn on_full_stack(
    py: Python,
    work: impl FnOnce(Python) -> io::Result<()> + Send,
) -> io::Result<()> {
    work(py)
}

pub fn own_identity() -> Identity {
    Identity
}

pub fn leave(code: u8) -> ! {
    // SAFETY: this ends the process at once, and nothing is left to be written.
    unsafe { libc::_exit(code.into()) }
}
