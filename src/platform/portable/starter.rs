//! Gives each job a new interpreter, and watches that from outside.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, IoSlice};
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::interpreter::Interpreter;
use super::messages::{Greeting, Order, SHARED, STDIN, STDOUT};
use crate::model::{GraderError, os_error};
use crate::platform::process::{
    Confines, Exit, ExitKind, Launch, Modules, Process, Reply, Started, Starter, Starting, Usage,
};
use crate::platform::system::{self, Family, Handle, Identity, Spent, files};

/// A child that has closed its pipe is looked at this often, to see if it has died.
const DYING: Duration = Duration::from_millis(2);

/// Processes start one at a time. On macOS and Windows, one could otherwise inherit another's pipes.
static STARTING: Mutex<()> = Mutex::new(());

struct Spawner {
    /// This interpreter starts while the job before it runs. Its greeting may have been read.
    next: Cell<Option<(Interpreter, Option<Identity>)>>,
    command: RefCell<Command>,
    modules: Modules,
    family: RefCell<Family>,
}

pub fn start(mut command: Command, modules: Modules, folder: &Path) -> Starting {
    let turn = STARTING.lock();
    let family = Family::of(&mut command, folder)?.into();
    drop(turn);
    let spawner = Spawner { next: None.into(), command: command.into(), modules, family };
    let first = spawner.new_interpreter().map_err(|error| os_error(&error));
    let greeted = first.and_then(|first| Ok((first.receive()?, first)));
    Ok(greeted.map(|(Greeting { host, identity }, first)| {
        spawner.next.set(Some((first, Some(identity))));
        (Box::new(spawner) as Box<dyn Starter>, host)
    }))
}

impl Spawner {
    fn new_interpreter(&self) -> io::Result<Interpreter> {
        let _turn = STARTING.lock();
        let interpreter = Interpreter::start(&mut self.command.borrow_mut())?;
        interpreter.send(&self.modules).map(|()| interpreter)
    }

    fn take_next(&self) -> Result<(Interpreter, Identity), GraderError> {
        let (interpreter, identity) = match self.next.take() {
            Some(next) => next,
            None => (self.new_interpreter()?, None),
        };
        self.next.set(self.new_interpreter().ok().map(|next| (next, None)));
        let greeted = || interpreter.receive().map(|greeting: Greeting| greeting.identity);
        let failed = |cause| GraderError::transient(format!("Python did not start ({cause})"));
        let identity = identity.map_or_else(greeted, Ok).map_err(failed)?;
        Ok((interpreter, identity))
    }
}

impl Starter for Spawner {
    fn spawn(
        &self,
        launch: &Launch,
        confines: Confines,
        folder: &Path,
    ) -> Result<Started, GraderError> {
        let folder = files::private_folders().tempdir_in(folder)?;
        let shared = system::create_fleeting(&folder.path().join(SHARED))?;
        shared.set_len(launch.shared_bytes as u64)?;
        launch.stdin.map(|bytes| std::fs::write(folder.path().join(STDIN), bytes)).transpose()?;
        let stdout =
            launch.stdin.map(|_| File::create_new(folder.path().join(STDOUT))).transpose()?;

        let (interpreter, identity) = self.take_next()?;
        let handle = Handle::open(&interpreter.process, identity)?;
        let keeps_output = stdout.is_some();
        interpreter.send(&Order { confines, folder: folder.path().into(), keeps_output })?;
        let is_short_of_memory = interpreter.receive().map_err(|cause| {
            GraderError::transient(format!("a child could not install its guards ({cause})"))
        })?;
        let unmeasured = || GraderError::transient("an answer's CPU time cannot be measured");
        let at_start = handle.spent().ok_or_else(unmeasured)?;
        let (memory_bytes, latest) = (u64::from(launch.limits.memory_mb) << 20, at_start.into());
        let process =
            Spawned { handle, interpreter, at_start, latest, memory_bytes, _folder: folder };
        Ok(Started { process: Box::new(process), shared, stdout, is_short_of_memory })
    }

    fn has_failed(&self) -> bool {
        self.family.borrow_mut().is_unwatched()
    }
}

struct Spawned {
    handle: Handle,
    interpreter: Interpreter,
    /// Starting Python took this much, which is not the answer's doing.
    at_start: Spent,
    /// Some systems tell nothing of a process that has died, so the last measure is kept.
    latest: Cell<Spent>,
    memory_bytes: u64,
    _folder: tempfile::TempDir,
}

impl Spawned {
    /// Gives what the answer has spent so far.
    fn spent(&self) -> Spent {
        let (before, now) = (self.latest.get(), self.handle.spent().unwrap_or_default());
        let cpu_seconds = now.cpu_seconds.max(before.cpu_seconds);
        let peak_bytes = now.peak_bytes.max(before.peak_bytes);
        self.latest.set(Spent { cpu_seconds, peak_bytes });
        Spent {
            cpu_seconds: cpu_seconds - self.at_start.cpu_seconds,
            peak_bytes: peak_bytes - self.at_start.peak_bytes,
        }
    }
}

impl Process for Spawned {
    fn exchange(&mut self, unsent: &mut &mut [IoSlice], timeout: Duration) -> io::Result<Reply> {
        std::mem::take(unsent).iter().for_each(|bytes| self.interpreter.write(bytes.to_vec()));
        // A child may close its pipe and live, or die while a process that it started holds the pipe.
        match self.interpreter.incoming.recv_timeout(timeout) {
            Ok(heard) => return Ok(Reply::Byte(heard.first().copied().unwrap_or_default())),
            Err(RecvTimeoutError::Disconnected) => std::thread::sleep(DYING),
            Err(RecvTimeoutError::Timeout) => {}
        }
        Ok(if self.handle.ending().is_some() { Reply::HungUp } else { Reply::Nothing })
    }

    fn usage(&self) -> Option<Usage> {
        Some(Usage { cpu_seconds: self.spent().cpu_seconds, is_runnable: None })
    }

    fn is_over_memory(&self) -> bool {
        self.spent().peak_bytes > self.memory_bytes
    }

    fn end(&mut self) -> Result<Exit, GraderError> {
        let cpu_seconds = self.spent().cpu_seconds;
        let kind = self.handle.ending().unwrap_or(ExitKind::Killed);
        self.handle.kill()?;
        Ok(Exit { kind, cpu_seconds })
    }
}
