//! The coordinator's handle on its workers.

use std::cell::{Cell, RefCell};
use std::io::{self, Read};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::{Child, Stdio};
use std::rc::Rc;
use std::time::Duration;

use super::wire::{self, Death, Host, Request};
use super::{Calls, Interpreter, Job, Session};
use crate::files;
use crate::model::{Error, Execution, Limits, text};

/// A failure of the grader. It says nothing about the answer.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct GraderError(pub String);

impl From<io::Error> for GraderError {
    fn from(error: io::Error) -> Self {
        Self(format!("a worker failed ({})", files::os_error(&error)))
    }
}

impl From<GraderError> for Error {
    fn from(fault: GraderError) -> Self {
        // A fault of more than one sentence has its own next step.
        let advice = if fault.0.contains(". ") {
            ""
        } else {
            " Run `ninehole doctor` to check this machine."
        };
        Self::Grader(format!("{fault}.{advice}"))
    }
}

/// Runs jobs for one thread. Workers start when first needed, and again if they die.
pub struct Runner {
    interpreter: Interpreter,
    /// One plain worker, and one that has imported numpy: that import takes longer than a suite.
    workers: RefCell<[Option<Rc<Worker>>; 2]>,
}

impl Runner {
    pub fn new(interpreter: &Interpreter) -> Self {
        Self { interpreter: interpreter.clone(), workers: RefCell::default() }
    }

    pub fn host(&self) -> Result<Host, GraderError> {
        Ok(self.worker(false)?.host.clone())
    }

    /// Loads `job` in a fresh child. The limits are for its whole life.
    pub fn open(&self, job: &Job, limits: Limits) -> Result<Session, GraderError> {
        Session::open(self.worker(job.source.contains("numpy"))?, job, limits)
    }

    /// Makes the calls in a fresh child.
    pub fn run(&self, job: &Job, calls: &Calls, limits: Limits) -> Result<Execution, GraderError> {
        self.open(job, limits)?.run(calls, limits.cpu_seconds)
    }

    fn worker(&self, numpy: bool) -> Result<Rc<Worker>, GraderError> {
        let slot = &mut self.workers.borrow_mut()[usize::from(numpy)];
        if let Some(worker) = slot.as_ref().filter(|worker| !worker.failed.get()) {
            return Ok(worker.clone());
        }
        let worker = Worker::start(&self.interpreter)?;
        if numpy {
            wire::send(&worker.control, &Request::PreloadNumpy)?;
        }
        Ok(slot.insert(Rc::new(worker)).clone())
    }
}

pub(super) struct Worker {
    process: Child,
    control: UnixStream,
    host: Host,
    failed: Cell<bool>,
}

impl Worker {
    fn start(interpreter: &Interpreter) -> Result<Self, GraderError> {
        let fault = |cause: &str| {
            let python = interpreter.executable().display();
            GraderError(format!("{python} did not start: {}", text::one_line(cause.trim(), 300)))
        };
        let (control, theirs) = UnixStream::pair()?;
        control.set_read_timeout(Some(Duration::from_secs(120)))?;
        let mut process = (interpreter.worker_command())
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| fault(&files::os_error(&error)))?;
        let stderr = process.stderr.take();
        match wire::receive::<Result<Host, String>>(&control) {
            Ok(Ok(host)) => Ok(Self { process, control, host, failed: Cell::new(false) }),
            failure => {
                let _ = process.kill();
                let ending = process.wait()?;
                let mut said = failure.ok().and_then(Result::err).unwrap_or_default();
                if let Some(mut stderr) = stderr {
                    let _ = stderr.read_to_string(&mut said);
                }
                Err(fault(said.lines().last().unwrap_or(&ending.to_string())))
            }
        }
    }

    pub fn fork(&self, channels: [BorrowedFd; 2], limits: Limits) -> Result<i32, GraderError> {
        let Limits { cpu_seconds, memory_mb } = limits;
        self.exchange(|control| {
            wire::send(control, &Request::Fork { cpu_seconds, memory_mb })?;
            wire::send_descriptors(control, channels)
        })
    }

    pub fn reap(&self, pid: i32) -> Result<Death, GraderError> {
        self.exchange(|control| wire::send(control, &Request::Reap { pid }))
    }

    fn exchange<T: serde::de::DeserializeOwned>(
        &self,
        ask: impl FnOnce(&UnixStream) -> io::Result<()>,
    ) -> Result<T, GraderError> {
        let reply =
            ask(&self.control).and_then(|()| wire::receive::<Result<T, String>>(&self.control));
        self.failed.set(self.failed.get() || reply.is_err());
        reply
            .map_err(|_| GraderError("a worker was killed or stopped answering".into()))?
            .map_err(GraderError)
    }
}

impl Drop for Worker {
    /// Every session holds its worker, so no child is left by now.
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
