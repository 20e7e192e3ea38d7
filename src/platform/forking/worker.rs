//! Runs the process that starts Python once and forks a child for each job.
//!
//! It never sees source, arguments or results, so a child inherits none.

use std::error::Error;
use std::io::{self, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;

use pyo3::prelude::*;

use super::control::{self, GUARDED, Preparation, Request};
use crate::platform::frames;
use crate::platform::process::{Confines, Exit, ExitKind, Guest, Host};
use crate::platform::system::{self, CHILD_SOCKET};
use crate::platform::worker::Worker;

/// Serves the coordinator, whose socket is stdin, until it hangs up. Gives the exit code.
pub fn serve(py: Python, guest: impl FnOnce(Python) -> PyResult<Box<dyn Guest + '_>>) -> u8 {
    system::close_inherited_descriptors();
    let Ok(control) = io::stdin().as_fd().try_clone_to_owned().map(UnixStream::from) else {
        return 3;
    };
    let Ok(Preparation { modules, folder }) = frames::receive(&control) else { return 3 };
    let start = || -> Result<_, Box<dyn Error>> {
        let null = std::fs::File::options().read(true).write(true).open("/dev/null")?;
        rustix::stdio::dup2_stdin(&null)?;
        rustix::stdio::dup2_stderr(&null)?;
        drop(null);
        let worker = Worker::new(py, guest, modules, false)?;
        frames::send(&control, &Ok::<_, String>(&worker.host))?;
        Ok(Forking { control: &control, worker, children: Vec::new() })
    };
    let served = start().map(|mut forking| {
        // Whatever ends the loop, the coordinator can no longer be reached.
        while forking.answer().is_ok() {}
        forking.children.into_iter().for_each(|pid| drop(reap(pid)));
    });
    let _ = std::fs::remove_dir_all(folder);
    let Err(cause) = served else { return 0 };
    let _ = frames::send(&control, &Err::<Host, _>(cause.to_string()));
    3
}

struct Forking<'a> {
    control: &'a UnixStream,
    worker: Worker<'a>,
    children: Vec<i32>,
}

impl Forking<'_> {
    fn answer(&mut self) -> io::Result<()> {
        match frames::receive(self.control)? {
            Request::Fork(confines) => {
                let is_short = self.worker.confinement.is_short_of_memory(confines.limits);
                let descriptors = control::receive_descriptors(self.control)?;
                let pid = self.fork(descriptors, &confines);
                self.children.extend(pid.as_ref().ok());
                frames::send(
                    self.control,
                    &pid.map(|pid| (pid, is_short)).map_err(|e| e.to_string()),
                )
            }
            Request::Reap { pid } => {
                self.children.retain(|&child| child != pid);
                frames::send(self.control, &reap(pid).map_err(|error| error.to_string()))
            }
        }
    }

    fn fork(&mut self, descriptors: Vec<OwnedFd>, confines: &Confines) -> io::Result<i32> {
        let parent = rustix::process::getpid();
        // SAFETY: this process has one thread, which holds the GIL, as Python's fork hooks require.
        let pid = unsafe {
            pyo3::ffi::PyOS_BeforeFork();
            libc::fork()
        };
        if pid != 0 {
            let failure = io::Error::last_os_error();
            // SAFETY: this pairs with `PyOS_BeforeFork` above.
            unsafe { pyo3::ffi::PyOS_AfterFork_Parent() };
            return if pid < 0 { Err(failure) } else { Ok(pid) };
        }
        // SAFETY: the hook is the first call in the new process, as required. The control socket is
        // closed so that student code cannot speak to the coordinator. Its owner is never dropped
        // or used here, since this branch ends in `_exit`.
        unsafe {
            pyo3::ffi::PyOS_AfterFork_Child();
            libc::close(self.control.as_raw_fd());
        }
        let child = std::panic::AssertUnwindSafe(move || {
            let mut descriptors = descriptors.into_iter();
            let [Some(socket), Some(memory), stdin, stdout] = [(); 4].map(|()| descriptors.next())
            else {
                return Err(io::Error::other("descriptors are missing"));
            };
            stdin.map(rustix::stdio::dup2_stdin).transpose()?;
            stdout.map(rustix::stdio::dup2_stdout).transpose()?;
            let socket = UnixStream::from(rustix::io::fcntl_dupfd_cloexec(socket, CHILD_SOCKET)?);
            let (mut input, mut output) = (&socket, &socket);
            let shared = memmap2::MmapRaw::map_raw(&memory)?;
            drop(memory);
            std::env::set_current_dir(&confines.scratch)?;
            if let Err(cause) = self.worker.confinement.install_under(Some(parent), confines) {
                return output.write_all(cause.as_bytes());
            }
            output.write_all(&[GUARDED])?;
            self.worker.guest.run(&mut input, &mut output, shared)
        });
        let code = i32::from(!matches!(std::panic::catch_unwind(child), Ok(Ok(()))));
        // SAFETY: this leaves at once, running neither the worker's destructors nor a student's hooks.
        unsafe { libc::_exit(code) }
    }
}

fn reap(pid: i32) -> io::Result<Exit> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: `pid` is an unreaped child of ours, so its number names no other process, and both
    // pointers are to live locals.
    let waited = unsafe {
        libc::kill(pid, libc::SIGKILL);
        libc::wait4(pid, &mut status, 0, &mut usage)
    };
    if waited < 0 {
        return Err(io::Error::last_os_error());
    }
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let kind = match libc::WTERMSIG(status) {
        _ if libc::WIFEXITED(status) => ExitKind::Code(libc::WEXITSTATUS(status)),
        signal => system::ended_by(signal),
    };
    Ok(Exit { kind, cpu_seconds: seconds(usage.ru_utime) + seconds(usage.ru_stime) })
}
