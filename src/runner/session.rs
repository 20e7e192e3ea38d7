//! Defines the coordinator's handle on one child.

use std::io::{self, IoSlice};
use std::rc::Rc;

use super::job::{Batch, Job};
use super::meter::{Meter, OUTPUT_MB, TICK};
use super::{result_buffer, wire};
use crate::model::{DataFile, Ending, Execution, GraderError, Limits};
use crate::platform::{Child, ExitKind, Launch, Reply, Sandbox, advice, frames};

/// A session is one job in one guarded child. Dropping it kills the child.
pub struct Session {
    child: Child,
    /// The job waits here until the first batch takes it along.
    unsent_job: Vec<u8>,
    limits: Limits,
    pub(super) has_overtime: bool,
    /// This is set if the last batch passed its CPU limit, but ended in overtime.
    pub(super) was_near_miss: bool,
    /// This replaces the usual backstop, in seconds.
    pub(super) backstop: Option<f64>,
    /// The last batch slept for this many seconds.
    pub(super) asleep: f64,
}

impl Session {
    pub(super) fn open(
        worker: Rc<Sandbox>,
        job: &Job,
        limits: Limits,
        stdin: Option<&[u8]>,
    ) -> Result<Self, GraderError> {
        let unsent_job = frames::frame(&serde_json::to_vec(job).map_err(io::Error::from)?);
        let (shared_bytes, files, must_write) = (result_buffer::SIZE, &*job.files, job.must_write);
        let child = worker.spawn(Launch { limits, shared_bytes, files, must_write, stdin })?;
        let (has_overtime, was_near_miss, backstop, asleep) = Default::default();
        Ok(Self { child, unsent_job, limits, has_overtime, was_near_miss, backstop, asleep })
    }

    /// Takes the steps within `cpu_seconds`. After any ending but `Finished` the child is gone.
    pub fn run(&mut self, batch: &Batch, cpu_seconds: f64) -> Result<Execution, GraderError> {
        result_buffer::rewind(&self.child.memory)?;
        let job = std::mem::take(&mut self.unsent_job);
        let used = job.is_empty().then(|| self.child.usage()).flatten();
        let used = used.map_or(0.0, |used| used.cpu_seconds);
        let mut meter = Meter::start(cpu_seconds, self.has_overtime, used);
        meter.backstop = self.backstop.unwrap_or(meter.backstop);
        let ending =
            match self.feed(&mut [&job, &batch.bytes].map(|b| IoSlice::new(b)), &mut meter)? {
                Some(Ending::Finished) => Ending::Finished,
                Some(ending) => self.child.end().map(|_| ending)?,
                None => self.cause_of_death()?,
            };
        let mut execution = result_buffer::read(&self.child.memory, batch.count, ending)?;
        execution.has_loaded |= job.is_empty();
        execution.ending = self.excess().unwrap_or(execution.ending);
        self.asleep = meter.asleep;
        self.was_near_miss = meter.is_over && execution.ending == Ending::Finished;
        match execution.ending {
            Ending::OutOfCpu { .. } | Ending::Tampered | Ending::TooMuchOutput => {}
            _ if meter.is_over => execution.ending = Ending::OutOfCpu { stuck: false },
            Ending::OutOfMemory | Ending::Crashed(_) if self.child.is_short_of_memory => {
                let cause = format!("ninehole may not give an answer {} MB", self.limits.memory_mb);
                return Err(GraderError::new(cause).with_next_step(advice::RAISE_MEMORY_LIMIT));
            }
            _ => {}
        }
        Ok(execution)
    }

    /// Ends a child that has finished its batches, and gives the CPU seconds of its whole life.
    pub fn cpu_seconds(&mut self) -> Result<f64, GraderError> {
        Ok(self.child.end()?.cpu_seconds)
    }

    /// Ends the child, and gives its standard output and the files that differ from those `given`.
    pub(super) fn left_behind(
        mut self,
        given: &[DataFile],
    ) -> Result<(String, Vec<DataFile>), GraderError> {
        self.child.end()?;
        let printed = String::from_utf8_lossy(&self.child.printed()?).into_owned();
        Ok((printed, self.child.scratch.written(given)))
    }

    /// Gives the child's ending if it has printed, written or kept too much.
    fn excess(&self) -> Option<Ending> {
        let prints_too_much = self.child.printed_bytes() > OUTPUT_MB << 20;
        let is_full = || self.child.scratch.is_over_quota().then_some(Ending::ScratchFull);
        let is_large = || self.child.is_over_memory().then_some(Ending::OutOfMemory);
        prints_too_much.then_some(Ending::TooMuchOutput).or_else(is_full).or_else(is_large)
    }

    /// Feeds the child until it is done or over its limit. Gives None if it died.
    fn feed(
        &mut self,
        mut unsent: &mut [IoSlice],
        meter: &mut Meter,
    ) -> io::Result<Option<Ending>> {
        loop {
            match self.child.exchange(&mut unsent, TICK)? {
                Reply::Byte(wire::DONE) => return Ok(Some(Ending::Finished)),
                Reply::Byte(_) => return Ok(Some(Ending::Tampered)),
                Reply::HungUp => return Ok(None),
                Reply::Nothing if meter.is_due() => {
                    let finished = result_buffer::steps_finished(&self.child.memory)?;
                    if let Some(ending) = meter.tick(self.child.usage(), finished).or(self.excess())
                    {
                        return Ok(Some(ending));
                    }
                }
                Reply::Nothing => {}
            }
        }
    }

    /// A kill is the system's CPU limit, or came from outside. Where a child can kill itself, that
    /// cannot be told apart, and is left to the teacher too.
    fn cause_of_death(&mut self) -> Result<Ending, GraderError> {
        let exit = self.child.end()?;
        match exit.kind {
            ExitKind::Code(code) => Ok(Ending::Exited(code)),
            ExitKind::Crashed(how) => Ok(Ending::Crashed(how)),
            ExitKind::Killed if exit.cpu_seconds >= self.limits.cpu_seconds => {
                Ok(Ending::OutOfCpu { stuck: false })
            }
            ExitKind::Killed => {
                Err(GraderError::transient("the answer's process was killed from outside"))
            }
        }
    }
}
