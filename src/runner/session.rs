//! The coordinator's handle on one child.

use std::collections::BTreeMap;
use std::io::{self, IoSlice};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::meter::{Meter, TICK};
use super::{result_buffer, wire};
use crate::model::{Ending, Execution, GraderError, Limits, Value};
use crate::platform::{Child, ExitKind, Reply, Sandbox, frames};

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
    pub packages: Vec<String>,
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
            packages: Vec::from_iter(source.contains("numpy").then(|| "numpy".into())),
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
            bytes.extend(frames::frame(&call));
            count += 1;
        }
        // An empty frame ends the batch.
        bytes.extend(frames::frame(&[]));
        Self { bytes, count }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// A session is one job in one guarded child. Dropping it kills the child.
pub struct Session {
    child: Child,
    /// The job waits here until the first batch takes it along.
    unsent_job: Vec<u8>,
    lifetime_cpu_seconds: f64,
}

impl Session {
    pub(super) fn open(
        worker: Rc<Sandbox>,
        job: &Job,
        limits: Limits,
    ) -> Result<Self, GraderError> {
        let unsent_job = frames::frame(&serde_json::to_vec(job).map_err(io::Error::from)?);
        let child = worker.spawn(limits, result_buffer::SIZE)?;
        Ok(Self { child, unsent_job, lifetime_cpu_seconds: limits.cpu_seconds })
    }

    /// Takes the steps within `cpu_seconds`. After any ending but `Finished` the child is gone.
    pub fn run(&mut self, batch: &Calls, cpu_seconds: f64) -> Result<Execution, GraderError> {
        result_buffer::rewind(&self.child.memory)?;
        let job = std::mem::take(&mut self.unsent_job);
        let used = job.is_empty().then(|| self.child.usage()).flatten();
        let meter = Meter::start(cpu_seconds, used.map_or(0.0, |used| used.cpu_seconds));
        let ending =
            match self.feed(&mut [IoSlice::new(&job), IoSlice::new(&batch.bytes)], meter)? {
                Some(Ending::Finished) => Ending::Finished,
                Some(ending) => self.child.end().map(|_| ending)?,
                None => self.cause_of_death()?,
            };
        Ok(result_buffer::read(&self.child.memory, batch.count, ending)?)
    }

    /// Ends a child that has finished its batches, and gives the CPU seconds of its whole life.
    pub fn cpu_seconds(mut self) -> Result<f64, GraderError> {
        Ok(self.child.end()?.cpu_seconds)
    }

    /// Feeds the child until it is done or over its limit. Gives None if it died.
    fn feed(&mut self, mut unsent: &mut [IoSlice], mut meter: Meter) -> io::Result<Option<Ending>> {
        loop {
            match self.child.exchange(&mut unsent, TICK)? {
                Reply::Byte(wire::DONE) => return Ok(Some(Ending::Finished)),
                Reply::Byte(_) => return Ok(Some(Ending::Tampered)),
                Reply::HungUp => return Ok(None),
                Reply::Nothing if meter.is_due() => {
                    let finished = result_buffer::steps_finished(&self.child.memory)?;
                    if let Some(ending) = meter.tick(self.child.usage(), finished) {
                        return Ok(Some(ending));
                    }
                }
                Reply::Nothing => {}
            }
        }
    }

    /// The guards keep a child from killing itself, so a kill is the system's CPU limit or came from
    /// outside.
    fn cause_of_death(&mut self) -> Result<Ending, GraderError> {
        let exit = self.child.end()?;
        match exit.kind {
            ExitKind::Code(code) => Ok(Ending::Exited(code)),
            ExitKind::Crashed(how) => Ok(Ending::Crashed(how)),
            ExitKind::Killed if exit.cpu_seconds >= self.lifetime_cpu_seconds => {
                Ok(Ending::OutOfCpu { stuck: false })
            }
            ExitKind::Killed => {
                Err(GraderError::transient("the answer's process was killed from outside"))
            }
        }
    }
}
