//! Deals the steps of a batch out to children, in the way that the job's `Mode` says.

use super::job::{Batch, Job, Mode};
use super::meter::{OUTPUT_MB, OVERTIME, backstop};
use super::workers::Runner;
use crate::model::{Ending, Execution, GraderError, Limits, Observation, Outcome, Value};

/// Once this many tests have run out of time, each later one gets only a share of the limit.
const FULL_TIMEOUTS: usize = 2;
const SHARE_AFTER_TIMEOUTS: f64 = 0.1;

impl Runner {
    /// Takes a batch of steps, starting in a fresh child.
    pub fn run(&self, job: &Job, batch: &Batch, limits: Limits) -> Result<Execution, GraderError> {
        let execution = match job.capture.mode {
            Mode::Calls => self.calls(job, batch, limits),
            Mode::Programs => self.programs(job, batch, limits),
            Mode::Tests => self.tests(job, batch, limits),
        }?;
        let is_late = |ending: &Ending| {
            matches!(ending, Ending::OutOfCpu { .. } | Ending::Idle | Ending::Hurried)
        };
        let was_stopped = |seen: &Observation| matches!(&seen.outcome, Outcome::Stopped(ending) if is_late(ending));
        let timed_out =
            is_late(&execution.ending) || execution.observations.iter().any(was_stopped);
        self.timeouts.set(self.timeouts.get() + usize::from(timed_out));
        Ok(execution)
    }

    fn calls(&self, job: &Job, batch: &Batch, limits: Limits) -> Result<Execution, GraderError> {
        let mut session = self.open(job, limits)?;
        session.has_overtime = self.has_overtime.get();
        let execution = session.run(batch, limits.cpu_seconds)?;
        self.count_near_miss(session.was_near_miss);
        Ok(execution)
    }

    /// The limits on time are for all the runs together.
    fn programs(&self, job: &Job, batch: &Batch, limits: Limits) -> Result<Execution, GraderError> {
        let most = limits.cpu_seconds * if self.has_overtime.get() { OVERTIME } else { 1.0 };
        let mut all = Execution { has_loaded: true, ..Execution::default() };
        let (mut cpu, mut asleep, mut kept) = (0.0, 0.0, 0);
        for (step, stdin) in batch.singly() {
            let mut session = self.open_with_input(job, limits, Some(stdin.as_bytes()))?;
            session.backstop = Some(backstop(limits.cpu_seconds) - asleep);
            let Execution { mut observations, ending, .. } = session.run(&step, most - cpu)?;
            let spent = session.cpu_seconds()?;
            (cpu, asleep) = (cpu + spent, asleep + session.asleep);
            let outcome = match (observations.pop(), ending) {
                (_, Ending::Exited(code)) => Outcome::Returned(Value::Int(code.into())),
                (Some(seen), Ending::Finished) if cpu < most => seen.outcome,
                (_, Ending::Finished | Ending::OutOfCpu { .. }) => {
                    let ending = Ending::OutOfCpu { stuck: spent > cpu / 2.0 };
                    return Ok(Execution { ending, ..all });
                }
                (_, ending) => return Ok(Execution { ending, ..all }),
            };
            let (printed, files) = session.left_behind(&job.files)?;
            kept += printed.len() + files.iter().map(|file| file.bytes.len()).sum::<usize>();
            if kept as u64 > (2 * OUTPUT_MB) << 20 {
                return Ok(Execution { ending: Ending::TooMuchOutput, ..all });
            }
            all.observations.push(match outcome {
                Outcome::Returned(code) => Observation {
                    exit_code: code.as_count(),
                    files,
                    ..Outcome::Returned(Value::Str(printed)).into()
                },
                raised => Observation { printed, files, ..raised.into() },
            });
        }
        self.count_near_miss(cpu >= limits.cpu_seconds);
        if cpu >= limits.cpu_seconds {
            all.ending = Ending::OutOfCpu { stuck: false };
        }
        Ok(all)
    }

    fn tests(&self, job: &Job, batch: &Batch, limits: Limits) -> Result<Execution, GraderError> {
        let (mut job, mut all, mut timeouts) = (job.clone(), Execution::default(), 0);
        let cpu_seconds = limits.cpu_seconds * (batch.count + 1) as f64;
        let mut running = None;
        for (step, name) in batch.singly() {
            let mut session = match running.take() {
                Some(session) => session,
                None => {
                    let mut session = self.open(&job, Limits { cpu_seconds, ..limits })?;
                    session.has_overtime = self.has_overtime.get();
                    let loaded = session.run(&Batch::new([]), limits.cpu_seconds)?;
                    self.count_near_miss(session.was_near_miss);
                    all.tolerated = all.tolerated.or(loaded.tolerated);
                    if loaded.ending != Ending::Finished {
                        return Ok(Execution { ending: loaded.ending, ..all });
                    }
                    all.has_loaded = true;
                    session
                }
            };
            let is_hurried = timeouts >= FULL_TIMEOUTS;
            session.has_overtime &= timeouts == 0;
            let share = if is_hurried { SHARE_AFTER_TIMEOUTS } else { 1.0 };
            let mut one = session.run(&step, limits.cpu_seconds * share)?;
            self.count_near_miss(session.was_near_miss);
            all.tolerated = all.tolerated.or(one.tolerated);
            all.output = one.output;
            match one.observations.pop().filter(|_| one.ending == Ending::Finished) {
                Some(seen) => {
                    all.observations.push(seen);
                    running = Some(session);
                }
                None => {
                    let is_timeout = matches!(one.ending, Ending::OutOfCpu { .. } | Ending::Idle);
                    timeouts += usize::from(is_timeout);
                    let ending =
                        if is_timeout && is_hurried { Ending::Hurried } else { one.ending };
                    all.observations.push(Outcome::Stopped(ending.into()).into());
                    job.given_up.push(name);
                }
            }
        }
        Ok(all)
    }
}
