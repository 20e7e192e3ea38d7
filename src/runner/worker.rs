//! The process that starts Python once and forks a child for each job.
//!
//! It never sees source, arguments or results, so a child inherits none.

use std::ffi::CString;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use pyo3::prelude::*;

use super::guards::Confinement;
use super::wire::{self, Death, Host, Request};
use crate::model::Isolation;

/// Serves the coordinator, whose socket is stdin, until it hangs up or dies.
pub fn serve(py: Python) -> u8 {
    close_inherited_descriptors();
    let Ok(control) = io::stdin().as_fd().try_clone_to_owned().map(UnixStream::from) else {
        return 3;
    };
    match Worker::start(py, &control) {
        Ok(mut worker) => {
            // Whatever ends the loop, the coordinator can no longer be reached.
            while worker.answer().is_ok() {}
            for pid in std::mem::take(&mut worker.children) {
                let _ = reap(pid);
            }
            0
        }
        Err(cause) => {
            let _ = wire::send(&control, &Err::<Host, _>(cause.to_string()));
            3
        }
    }
}

/// Whatever started ninehole may have left files or sockets open, which no child should get.
fn close_inherited_descriptors() {
    let listed = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open: Vec<i32> =
        listed.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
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

struct Worker<'a, 'py> {
    control: &'a UnixStream,
    harness: Bound<'py, PyModule>,
    confinement: Confinement,
    children: Vec<i32>,
}

impl<'a, 'py> Worker<'a, 'py> {
    fn start(py: Python<'py>, control: &'a UnixStream) -> Result<Self, Box<dyn std::error::Error>> {
        let null = std::fs::File::options().read(true).write(true).open("/dev/null")?;
        rustix::stdio::dup2_stdin(&null)?;
        rustix::stdio::dup2_stderr(&null)?;
        drop(null);

        let source = CString::new(include_str!("harness.py"))?;
        let harness = PyModule::from_code(py, &source, c"<harness>", c"_ninehole_harness")?;
        let (version, executable, libraries): (String, PathBuf, Vec<String>) =
            harness.call_method0("prepare")?.extract()?;
        let folders: Vec<PathBuf> = libraries.iter().map(PathBuf::from).collect();
        let confinement = Confinement::prepare(&folders)?;
        let guards = confinement.guards();
        if guards.level == Isolation::User {
            harness.call_method1("reach_libraries_by_descriptor", (libraries,))?;
        }
        let readable = confinement.readable().to_vec();
        let host = Host { version, executable, libraries: folders, readable, guards };
        wire::send(control, &Ok::<_, String>(host))?;
        Ok(Self { control, harness, confinement, children: Vec::new() })
    }

    fn answer(&mut self) -> io::Result<()> {
        match wire::receive(self.control)? {
            Request::PreloadNumpy => {
                self.harness.call_method0("preload_numpy").map(drop).map_err(io::Error::other)
            }
            Request::Fork { cpu_seconds, memory_mb } => {
                let descriptors = wire::receive_descriptors(self.control)?;
                let pid = self.fork(descriptors, cpu_seconds, memory_mb);
                self.children.extend(pid.as_ref().ok());
                wire::send(self.control, &pid.map_err(|error| error.to_string()))
            }
            Request::Reap { pid } => {
                self.children.retain(|&child| child != pid);
                wire::send(self.control, &reap(pid).map_err(|error| error.to_string()))
            }
        }
    }

    fn fork(
        &mut self,
        channels: [OwnedFd; 2],
        cpu_seconds: f64,
        memory_mb: u32,
    ) -> io::Result<i32> {
        let parent = rustix::process::getpid();
        let footprint = super::meter::own_address_space();
        // SAFETY: this process has one thread, which holds the GIL, as Python's fork hooks require.
        let pid = unsafe {
            pyo3::ffi::PyOS_BeforeFork();
            libc::fork()
        };
        if pid != 0 {
            let failure = io::Error::last_os_error();
            // SAFETY: pairs with `PyOS_BeforeFork` above.
            unsafe { pyo3::ffi::PyOS_AfterFork_Parent() };
            return if pid < 0 { Err(failure) } else { Ok(pid) };
        }
        // SAFETY: the first call in the new process, as required. The control socket is closed so
        // that student code cannot speak to the coordinator; its owner is never dropped or used
        // here, since this branch ends in `_exit`.
        unsafe {
            pyo3::ffi::PyOS_AfterFork_Child();
            libc::close(std::os::fd::AsRawFd::as_raw_fd(self.control));
        }
        let memory = footprint + (u64::from(memory_mb) << 20);
        let confine = || self.confinement.install(parent, cpu_seconds, memory);
        let child =
            std::panic::AssertUnwindSafe(|| super::child::run(&self.harness, channels, confine));
        let code = i32::from(!matches!(std::panic::catch_unwind(child), Ok(Ok(()))));
        // SAFETY: leaves at once, running neither the worker's destructors nor the student's hooks.
        unsafe { libc::_exit(code) }
    }
}

fn reap(pid: i32) -> io::Result<Death> {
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
    Ok(Death {
        code: libc::WIFEXITED(status).then(|| libc::WEXITSTATUS(status)),
        signal: libc::WIFSIGNALED(status).then(|| libc::WTERMSIG(status)),
        cpu_seconds: seconds(usage.ru_utime) + seconds(usage.ru_stime),
    })
}
