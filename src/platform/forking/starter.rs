//! Defines the coordinator's hold on a worker and on its children.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, ErrorKind, IoSlice, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{MemfdFlags, memfd_create};

use super::control::{self, GUARDED, Preparation, Request};
use crate::model::{GraderError, os_error};
use crate::platform::frames;
use crate::platform::process::{
    Confines, Exit, Host, Launch, Modules, Process, REPLY_TIMEOUT, Reply, Started, Starter,
    Starting, Usage,
};

/// Dropping this ends the worker. Every child holds it, so none is left by then.
struct Forker {
    process: std::process::Child,
    control: UnixStream,
    /// This is set once the worker has stopped answering.
    has_failed: Cell<bool>,
}

pub fn start(mut command: Command, modules: Modules, folder: &Path) -> Starting {
    let (control, theirs) = UnixStream::pair()?;
    control.set_read_timeout(Some(REPLY_TIMEOUT))?;
    // In a process group of its own, it does not take Ctrl-C for an answer's crash.
    command.process_group(0);
    command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::piped());
    let spawned = command.spawn();
    // The command holds the worker's end of the socket, which would hide the worker's death.
    drop(command);
    let mut worker = match spawned {
        Ok(process) => Forker { process, control, has_failed: Cell::new(false) },
        Err(error) => return Ok(Err(os_error(&error))),
    };
    let stderr = worker.process.stderr.take();
    let sent = frames::send(&worker.control, &Preparation { modules, folder: folder.into() });
    match sent.and_then(|()| frames::receive::<Result<Host, String>>(&worker.control)) {
        Ok(Ok(host)) => Ok(Ok((Box::new(Rc::new(worker)), host))),
        failure => {
            let _ = worker.process.kill();
            let status = worker.process.wait()?.to_string();
            let mut said = failure.ok().and_then(Result::err).unwrap_or_default();
            if let Some(mut stderr) = stderr {
                let _ = stderr.read_to_string(&mut said);
            }
            Ok(Err(said.trim().lines().last().map_or(status, String::from)))
        }
    }
}

/// Makes a file in memory, which only its descriptor leads to.
fn nameless_file(bytes: &[u8]) -> io::Result<File> {
    let file = File::from(memfd_create("ninehole", MemfdFlags::CLOEXEC)?);
    file.write_all_at(bytes, 0).map(|()| file)
}

impl Starter for Rc<Forker> {
    fn spawn(&self, launch: &Launch, confines: Confines, _: &Path) -> Result<Started, GraderError> {
        let ((socket, theirs), shared) = (UnixStream::pair()?, nameless_file(&[])?);
        shared.set_len(launch.shared_bytes as u64)?;
        let stdout = launch.stdin.map(|_| nameless_file(&[])).transpose()?;
        let stdin = launch.stdin.map(nameless_file).transpose()?;
        let (pid, is_short_of_memory) = self.ask(|control| {
            frames::send(control, &Request::Fork(confines))?;
            let files = [&shared].into_iter().chain(&stdin).chain(&stdout).map(File::as_fd);
            let descriptors = Vec::from_iter([theirs.as_fd()].into_iter().chain(files));
            control::send_descriptors(control, &descriptors)
        })?;
        drop(theirs);
        let mut child = Forked { worker: self.clone(), pid, socket };
        child.wait_for_guards().inspect_err(|_| drop(child.end()))?;
        Ok(Started { process: Box::new(child), shared, stdout, is_short_of_memory })
    }

    fn has_failed(&self) -> bool {
        self.has_failed.get()
    }
}

impl Forker {
    fn ask<T: serde::de::DeserializeOwned>(
        &self,
        send: impl FnOnce(&UnixStream) -> io::Result<()>,
    ) -> Result<T, GraderError> {
        let reply: io::Result<Result<T, String>> =
            send(&self.control).and_then(|()| frames::receive(&self.control));
        self.has_failed.set(self.has_failed.get() || reply.is_err());
        let reply =
            reply.unwrap_or_else(|_| Err("a worker was killed or stopped answering".into()));
        reply.map_err(GraderError::transient)
    }
}

impl Drop for Forker {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

struct Forked {
    worker: Rc<Forker>,
    pid: i32,
    socket: UnixStream,
}

impl Forked {
    fn wait_for_guards(&mut self) -> Result<(), GraderError> {
        self.socket.set_read_timeout(Some(REPLY_TIMEOUT))?;
        let mut first = [0; 500];
        let count = self.socket.read(&mut first)?;
        if first[..count] != [GUARDED] {
            let cause = String::from_utf8_lossy(&first[..count]);
            let cause = format!("a child could not install its guards ({cause})");
            return Err(GraderError::transient(cause));
        }
        Ok(self.socket.set_nonblocking(true)?)
    }
}

impl Process for Forked {
    /// The guards keep a child from closing its socket, so one that hangs up has died.
    fn exchange(&mut self, unsent: &mut &mut [IoSlice], timeout: Duration) -> io::Result<Reply> {
        if !unsent.is_empty() {
            match self.socket.write_vectored(unsent) {
                Ok(count) => IoSlice::advance_slices(unsent, count),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                // The child has stopped reading, and the read below says why.
                Err(_) => *unsent = &mut [],
            }
        }
        let wanted = if unsent.is_empty() { PollFlags::IN } else { PollFlags::IN | PollFlags::OUT };
        let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
        match poll(&mut [PollFd::new(&self.socket, wanted)], Some(&timeout)) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut byte = [0];
        Ok(match self.socket.read(&mut byte) {
            Ok(1) => Reply::Byte(byte[0]),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Reply::Nothing,
            _ => Reply::HungUp,
        })
    }

    fn usage(&self) -> Option<Usage> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.pid)).ok()?;
        let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let ticks = fields.get(11)?.parse::<f64>().ok()? + fields.get(12)?.parse::<f64>().ok()?;
        let cpu_seconds = ticks / rustix::param::clock_ticks_per_second() as f64;
        let is_runnable = Some(matches!(fields[0], "R" | "D"));
        Some(Usage { cpu_seconds, is_runnable })
    }

    /// If the worker is gone, its death has killed the child.
    fn end(&mut self) -> Result<Exit, GraderError> {
        self.worker.ask(|control| frames::send(control, &Request::Reap { pid: self.pid }))
    }
}
