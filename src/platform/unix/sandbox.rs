//! Defines the coordinator's handles on a worker and on its children.

use std::cell::Cell;
use std::fs::{File, Permissions};
use std::io::{self, ErrorKind, IoSlice, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Resource, getrlimit};

use super::control::{self, Confines, GUARDED, Request};
use super::memory::{SharedMemory, nameless_file};
use crate::model::{GraderError, os_error};
use crate::platform::scratch::Scratch;
use crate::platform::{Exit, Host, Launch, Reply, Usage, frames};

/// A worker or a new child that says nothing for this long is given up on.
const REPLY_TIMEOUT: Option<Duration> = Some(Duration::from_secs(120));

/// Gives the number of files that this process may have open at once.
pub fn open_file_limit() -> u64 {
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

/// A sandbox starts guarded children. Dropping it ends its worker.
pub struct Sandbox {
    pub host: Host,
    /// This is set once the worker has stopped answering.
    pub has_failed: Cell<bool>,
    worker: std::process::Child,
    control: UnixStream,
    /// This holds the scratch folders. Another user can enter it, but cannot list their random names.
    folder: tempfile::TempDir,
}

fn folder_with_mode(parent: &std::path::Path, mode: u32) -> Result<tempfile::TempDir, GraderError> {
    let (mut builder, mode) = (tempfile::Builder::new(), Permissions::from_mode(mode));
    builder.prefix("ninehole-").rand_bytes(16).permissions(mode).tempdir_in(parent).map_err(no_room)
}

fn no_room(error: io::Error) -> GraderError {
    GraderError::new(format!("no scratch folder could be made ({})", os_error(&error)))
        .with_next_step("Set TMPDIR to a folder that you can write to, and that has room")
}

impl Sandbox {
    /// Starts `command`, which must call `serve`. The inner error is the worker's own last words.
    pub fn start(
        mut command: Command,
        modules: Vec<(String, String)>,
    ) -> Result<Result<Self, String>, GraderError> {
        let folder = folder_with_mode(&std::env::temp_dir(), 0o711)?;
        // The user's umask must not shut out a child that runs as another user.
        std::fs::set_permissions(&folder, Permissions::from_mode(0o711))?;
        let (control, theirs) = UnixStream::pair()?;
        control.set_read_timeout(REPLY_TIMEOUT)?;
        // Some Pythons cannot find their shared libraries without this.
        command.envs(std::env::vars_os().filter(|(name, _)| name == "LD_LIBRARY_PATH"));
        // In a process group of its own, it does not take Ctrl-C for an answer's crash.
        command.current_dir("/").process_group(0);
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::piped());
        let spawned = command.spawn();
        // The command holds the worker's end of the socket, which would hide the worker's death.
        drop(command);
        let mut worker = match spawned {
            Ok(worker) => worker,
            Err(error) => return Ok(Err(os_error(&error))),
        };
        let stderr = worker.stderr.take();
        match frames::receive::<Result<Host, String>>(&control) {
            Ok(Ok(host)) => {
                let prepare = Request::Prepare { modules, folder: folder.path().into() };
                let sandbox = Self { host, has_failed: Cell::new(false), worker, control, folder };
                frames::send(&sandbox.control, &prepare)?;
                Ok(Ok(sandbox))
            }
            failure => {
                let _ = worker.kill();
                let status = worker.wait()?.to_string();
                let mut said = failure.ok().and_then(Result::err).unwrap_or_default();
                if let Some(mut stderr) = stderr {
                    let _ = stderr.read_to_string(&mut said);
                }
                Ok(Err(said.trim().lines().last().map_or(status, String::from)))
            }
        }
    }

    /// Starts a child, and waits until its guards are in force.
    pub fn spawn(self: Rc<Self>, launch: Launch) -> Result<Child, GraderError> {
        let Launch { limits, shared_bytes, files, must_write, stdin } = launch;
        let ((socket, theirs), memory) = (UnixStream::pair()?, SharedMemory::new(shared_bytes)?);
        // A cleaner of old temporary files may have removed the folder during a long contest.
        self.has_failed.set(self.has_failed.get() || !self.folder.path().exists());
        let folder = folder_with_mode(self.folder.path(), 0o700)
            .map_err(|error| GraderError { is_transient: self.has_failed.get(), ..error })?;
        let scratch = Scratch::new(folder.keep(), files).map_err(no_room)?;
        let filled = |bytes| nameless_file().and_then(|it| it.write_all_at(bytes, 0).map(|()| it));
        let stdout = stdin.map(|_| nameless_file()).transpose()?;
        let stdin = stdin.map(filled).transpose()?;
        let (pid, is_short_of_memory) = self.ask(|control| {
            let scratch = scratch.path.clone().into();
            frames::send(control, &Request::Fork(Confines { limits, scratch, must_write }))?;
            let files = [&memory.0].into_iter().chain(&stdin).chain(&stdout).map(File::as_fd);
            let descriptors = Vec::from_iter([theirs.as_fd()].into_iter().chain(files));
            control::send_descriptors(control, &descriptors)
        })?;
        drop(theirs);
        let (sandbox, exit) = (self, None);
        let mut child =
            Child { memory, scratch, stdout, is_short_of_memory, sandbox, pid, exit, socket };
        child.socket.set_read_timeout(REPLY_TIMEOUT)?;
        let mut first = [0; 500];
        let count = child.socket.read(&mut first)?;
        if first[..count] != [GUARDED] {
            let cause = String::from_utf8_lossy(&first[..count]);
            let cause = format!("a child could not install its guards ({cause})");
            return Err(GraderError::transient(cause));
        }
        child.socket.set_nonblocking(true)?;
        Ok(child)
    }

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

impl Drop for Sandbox {
    /// Every child holds its sandbox, so none is left by now.
    fn drop(&mut self) {
        let _ = self.worker.kill();
        let _ = self.worker.wait();
    }
}

/// A child is one guarded process. Dropping this kills it.
pub struct Child {
    pub memory: SharedMemory,
    pub scratch: Scratch,
    stdout: Option<File>,
    /// This is set if the limit that ninehole itself runs under leaves the child less than it should have.
    pub is_short_of_memory: bool,
    sandbox: Rc<Sandbox>,
    pid: i32,
    /// This is set once the child has been reaped.
    exit: Option<Result<Exit, GraderError>>,
    socket: UnixStream,
}

impl Child {
    /// Sends as much of `unsent` as the child will take, and then listens for up to `timeout`.
    ///
    /// The guards keep a child from closing its socket, so one that hangs up has died.
    pub fn exchange(
        &mut self,
        unsent: &mut &mut [IoSlice],
        timeout: Duration,
    ) -> io::Result<Reply> {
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

    /// Gives None where there is no procfs to ask.
    pub fn usage(&self) -> Option<Usage> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.pid)).ok()?;
        let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let ticks = fields.get(11)?.parse::<f64>().ok()? + fields.get(12)?.parse::<f64>().ok()?;
        let cpu_seconds = ticks / rustix::param::clock_ticks_per_second() as f64;
        Some(Usage { cpu_seconds, is_runnable: matches!(fields[0], "R" | "D") })
    }

    /// Counts the bytes of standard output so far, if that is kept.
    pub fn printed_bytes(&self) -> u64 {
        self.stdout.as_ref().and_then(|file| file.metadata().ok()).map_or(0, |file| file.len())
    }

    pub fn printed(&self) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.printed_bytes() as usize];
        self.stdout.iter().try_for_each(|file| file.read_exact_at(&mut bytes, 0))?;
        Ok(bytes)
    }

    /// Kills the child if it still runs, and says how it ended.
    pub fn end(&mut self) -> Result<Exit, GraderError> {
        let reap = |control: &UnixStream| frames::send(control, &Request::Reap { pid: self.pid });
        self.exit.get_or_insert_with(|| self.sandbox.ask(reap)).clone()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // If the worker is gone, its death has killed the child.
        let _ = self.end();
    }
}
