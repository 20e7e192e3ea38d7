//! Runs the process that starts Python once and forks a child for each job.
//!
//! It never sees source, arguments or results, so a child inherits none.

use std::error::Error;
use std::ffi::{CString, OsString};
use std::io::{self, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;

use pyo3::prelude::*;
use rustix::process::{Resource, getrlimit};

use super::control::{self, CHILD_SOCKET, Confines, GUARDED, Request};
use super::guards::Confinement;
use crate::model::Isolation;
use crate::platform::{Exit, ExitKind, Guest, Host, frames};

/// Serves the coordinator, whose socket is stdin, until it hangs up. Gives the exit code.
pub fn serve<G: Guest>(py: Python, guest: impl FnOnce() -> PyResult<G>) -> u8 {
    close_inherited_descriptors();
    let Ok(control) = io::stdin().as_fd().try_clone_to_owned().map(UnixStream::from) else {
        return 3;
    };
    match Worker::start(py, &control, guest) {
        Ok(mut worker) => {
            // Whatever ends the loop, the coordinator can no longer be reached.
            while worker.answer().is_ok() {}
            worker.children.into_iter().for_each(|pid| drop(reap(pid)));
            let _ = worker.folder.map(std::fs::remove_dir_all);
            0
        }
        Err(cause) => {
            let _ = frames::send(&control, &Err::<Host, _>(cause.to_string()));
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

struct Worker<'a, G> {
    control: &'a UnixStream,
    guest: G,
    confinement: Confinement,
    children: Vec<i32>,
    /// The coordinator made this for the scratch folders.
    folder: Option<OsString>,
}

impl<'a, G: Guest> Worker<'a, G> {
    fn start(
        py: Python,
        control: &'a UnixStream,
        guest: impl FnOnce() -> PyResult<G>,
    ) -> Result<Self, Box<dyn Error>> {
        let null = std::fs::File::options().read(true).write(true).open("/dev/null")?;
        rustix::stdio::dup2_stdin(&null)?;
        rustix::stdio::dup2_stderr(&null)?;
        drop(null);

        let guest = guest()?;
        let (version, executable, libraries) = guest.installation();
        let confinement = Confinement::prepare(&libraries)?;
        let (guards, readable) = (confinement.guards, confinement.readable.clone());
        if guards.level == Isolation::User {
            let source = CString::new(include_str!("reroute.py"))?;
            let folders = Vec::from_iter(libraries.iter().map(|folder| folder.as_os_str()));
            PyModule::from_code(py, &source, c"<reroute>", c"_ninehole_reroute")?
                .call_method1("reach_libraries_by_descriptor", (folders,))?;
        }
        let memory_limit = getrlimit(Resource::As).maximum;
        let host = Host { version, executable, libraries, readable, guards, memory_limit };
        frames::send(control, &Ok::<_, String>(host))?;
        Ok(Self { control, guest, confinement, children: Vec::new(), folder: None })
    }

    fn answer(&mut self) -> io::Result<()> {
        match frames::receive(self.control)? {
            Request::Prepare { modules, folder } => {
                self.folder = Some(folder);
                self.guest.preload(modules)
            }
            Request::Fork(confines) => {
                let memory = own_address_space() + (u64::from(confines.limits.memory_mb) << 20);
                let is_short = getrlimit(Resource::As).maximum.is_some_and(|most| most < memory);
                let descriptors = control::receive_descriptors(self.control)?;
                let pid = self.fork(descriptors, &confines, memory);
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

    fn fork(
        &mut self,
        descriptors: Vec<OwnedFd>,
        confines: &Confines,
        memory_limit: u64,
    ) -> io::Result<i32> {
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
            let mut moved =
                &UnixStream::from(rustix::io::fcntl_dupfd_cloexec(socket, CHILD_SOCKET)?);
            let shared = memmap2::MmapRaw::map_raw(&memory)?;
            drop(memory);
            std::env::set_current_dir(&confines.scratch)?;
            if let Err(cause) = self.confinement.install(parent, confines, memory_limit) {
                return moved.write_all(cause.as_bytes());
            }
            moved.write_all(&[GUARDED])?;
            self.guest.run(moved, moved, shared)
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
        libc::SIGKILL | libc::SIGTERM | libc::SIGHUP => ExitKind::Killed,
        libc::SIGSEGV | libc::SIGBUS => ExitKind::Crashed("segmentation fault".into()),
        libc::SIGABRT => ExitKind::Crashed("aborted".into()),
        signal => ExitKind::Crashed(format!("signal {signal}")),
    };
    Ok(Exit { kind, cpu_seconds: seconds(usage.ru_utime) + seconds(usage.ru_stime) })
}

/// Gives the bytes that this process has mapped, or 0 where there is no procfs to say.
fn own_address_space() -> u64 {
    let statm = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
    let pages = statm.split(' ').next().and_then(|pages| pages.parse::<u64>().ok());
    pages.unwrap_or(0) * rustix::param::page_size() as u64
}
