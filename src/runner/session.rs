//! The coordinator's handle on one child.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::rc::Rc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use serde::{Deserialize, Serialize};

use super::GraderError;
use super::meter::{Meter, Overrun, TICK};
use super::result_buffer::ResultBuffer;
use super::runner::Worker;
use super::wire::{self, said};
use crate::model::{Ending, Execution, Limits, Value};

/// Code to load, and the function in it to call.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Job {
    pub source: String,
    pub function: String,
    /// Further modules, by import name.
    pub modules: BTreeMap<String, String>,
    /// The only other modules that `source` may import.
    pub imports: Option<Vec<String>>,
    /// Whether `__name__` is `"__main__"`.
    pub main: bool,
    /// Whether loading goes on past a statement that raises.
    pub tolerant: bool,
    pub manner: Manner,
}

/// How a function is called, and how its result is taken.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Manner {
    /// A returned value that takes more bytes than this comes back as `Value::Other`.
    pub value_bytes: usize,
    /// Whether subclasses, other mappings and numpy's values count as the plain data they hold.
    pub loose: bool,
    /// Whether generators and other iterables count as tuples.
    pub unroll: bool,
    /// Whether the result is a pair: what was returned, and the first argument afterwards.
    pub with_argument: bool,
    /// Whether the result is a list of what this many calls returned.
    pub repeats: Option<usize>,
}

impl Manner {
    pub fn exact(value_bytes: usize) -> Self {
        Self { value_bytes, loose: false, unroll: false, with_argument: false, repeats: None }
    }

    pub fn loose(value_bytes: usize) -> Self {
        Self { loose: true, ..Self::exact(value_bytes) }
    }

    pub fn unrolling(value_bytes: usize) -> Self {
        Self { unroll: true, ..Self::loose(value_bytes) }
    }
}

impl Job {
    pub fn new(source: &str, function: &str) -> Self {
        Self {
            source: source.to_owned(),
            function: function.to_owned(),
            modules: BTreeMap::new(),
            imports: None,
            main: true,
            tolerant: false,
            manner: Manner::exact(200),
        }
    }
}

/// The arguments of a batch of calls, encoded once for any number of children.
pub struct Calls {
    bytes: Vec<u8>,
    count: usize,
}

impl Calls {
    pub fn new<'a>(calls: impl IntoIterator<Item = &'a [Value]>) -> Self {
        let (mut bytes, mut count, mut call) = (Vec::new(), 0, Vec::new());
        for arguments in calls {
            call.clear();
            call.extend((arguments.len() as u32).to_le_bytes());
            arguments.iter().for_each(|argument| wire::put_value(&mut call, argument));
            bytes.extend(wire::frame(&call));
            count += 1;
        }
        // An empty frame ends the batch.
        bytes.extend(wire::frame(&[]));
        Self { bytes, count }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// One guarded child. Dropping this kills it.
pub struct Session {
    worker: Rc<Worker>,
    /// None once the child has been reaped.
    pid: Option<i32>,
    socket: UnixStream,
    ledger: ResultBuffer,
    /// The job, until the first batch takes it along.
    unsent: Vec<u8>,
    lifetime_cpu: f64,
}

impl Session {
    pub(super) fn open(worker: Rc<Worker>, job: &Job, limits: Limits) -> Result<Self, GraderError> {
        let unsent = wire::frame(&serde_json::to_vec(job).map_err(io::Error::from)?);
        let (socket, theirs) = UnixStream::pair()?;
        let ledger = ResultBuffer::new()?;
        let pid = Some(worker.fork([theirs.as_fd(), ledger.0.as_fd()], limits)?);
        drop(theirs);
        let mut session =
            Self { worker, pid, socket, ledger, unsent, lifetime_cpu: limits.cpu_seconds };

        session.socket.set_read_timeout(Some(Duration::from_secs(120)))?;
        let mut first = [0; 500];
        let count = session.socket.read(&mut first)?;
        if first[..count] != [said::GUARDED] {
            let cause = String::from_utf8_lossy(&first[..count]);
            return Err(GraderError(format!("a child could not install its guards ({cause})")));
        }
        session.socket.set_nonblocking(true)?;
        Ok(session)
    }

    /// Makes the calls within `cpu_seconds`. After any ending but `Finished` the child is gone.
    pub fn run(&mut self, calls: &Calls, cpu_seconds: f64) -> Result<Execution, GraderError> {
        let pid = self.pid.ok_or(GraderError("a child was used after its end".into()))?;
        self.ledger.rewind()?;
        let job = std::mem::take(&mut self.unsent);
        let meter = Meter::start(pid, cpu_seconds, !job.is_empty());
        let ending = match self.converse([&job, &calls.bytes], meter)? {
            Some(Ending::Finished) => Ending::Finished,
            Some(ending) => self.reap(pid).map(|_| ending)?,
            None => self.cause_of_death(pid)?,
        };
        Ok(self.ledger.read(calls.count, ending)?)
    }

    /// Ends a child that is still alive, and gives the CPU seconds of its whole life.
    pub fn cpu_seconds(mut self) -> Result<Option<f64>, GraderError> {
        self.pid.map(|pid| Ok(self.reap(pid)?.cpu_seconds)).transpose()
    }

    /// Feeds the child until it is done or over its limit. None if it hung up.
    fn converse(&mut self, mut unsent: [&[u8]; 2], mut meter: Meter) -> io::Result<Option<Ending>> {
        let timeout = Timespec { tv_sec: 0, tv_nsec: TICK.subsec_nanos().into() };
        loop {
            let mut wanted = PollFlags::IN;
            for bytes in &mut unsent {
                match if bytes.is_empty() { Ok(0) } else { self.socket.write(bytes) } {
                    Ok(count) => *bytes = &bytes[count..],
                    Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                    // The child has stopped reading. The read below says why.
                    Err(_) => *bytes = &[],
                }
                if !bytes.is_empty() {
                    wanted |= PollFlags::OUT;
                    break;
                }
            }
            match poll(&mut [PollFd::new(&self.socket, wanted)], Some(&timeout)) {
                Ok(_) | Err(rustix::io::Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
            let mut reply = [0];
            match self.socket.read(&mut reply) {
                Ok(1) if reply == [said::DONE] => return Ok(Some(Ending::Finished)),
                Ok(1) => return Ok(Some(Ending::Tampered)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                _ => return Ok(None),
            }
            if meter.is_due() {
                match meter.tick(self.ledger.calls_finished()?) {
                    Some(Overrun::Cpu { stuck }) => return Ok(Some(Ending::OutOfCpu { stuck })),
                    Some(Overrun::Idle) => return Ok(Some(Ending::Idle)),
                    None => {}
                }
            }
        }
    }

    /// The guards keep a child from closing its socket or killing itself, so it has died, and a
    /// SIGKILL came from the kernel's CPU limit or from outside.
    fn cause_of_death(&mut self, pid: i32) -> Result<Ending, GraderError> {
        let death = self.reap(pid)?;
        match (death.code, death.signal) {
            (Some(code), _) => Ok(Ending::Exited(code)),
            (_, Some(libc::SIGKILL)) if death.cpu_seconds >= self.lifetime_cpu => {
                Ok(Ending::OutOfCpu { stuck: false })
            }
            (_, None | Some(libc::SIGKILL | libc::SIGTERM | libc::SIGHUP)) => {
                Err(GraderError("the answer's process was killed from outside".into()))
            }
            (_, Some(signal)) => Ok(Ending::Crashed { signal }),
        }
    }

    fn reap(&mut self, pid: i32) -> Result<wire::Death, GraderError> {
        self.pid = None;
        self.worker.reap(pid)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Some(pid) = self.pid {
            // If the worker is gone, its death has killed the child.
            let _ = self.reap(pid);
        }
    }
}
