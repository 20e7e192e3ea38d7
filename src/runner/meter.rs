//! Holds a child to its limit on time.

use std::time::{Duration, Instant};

use crate::model::Ending;
use crate::platform::Usage;

/// A running child is looked at this often.
pub const TICK: Duration = Duration::from_millis(50);

/// One run of a program may print this many megabytes. All its runs together may print and write
/// twice as many.
pub const OUTPUT_MB: u64 = 8;

/// Gives the seconds after which a child with this CPU limit is stopped, even if it only sleeps.
pub fn backstop(cpu_seconds: f64) -> f64 {
    (3.0 * cpu_seconds).max(2.0)
}

/// Overtime ends at this many times the CPU limit. A busy machine slows no run down by more.
pub const OVERTIME: f64 = 2.0;

/// A meter times one batch. Waiting for a core counts for nothing.
pub struct Meter {
    limit: f64,
    pub backstop: f64,
    has_overtime: bool,
    /// This is set once the batch has passed its limit.
    pub is_over: bool,
    cpu_at_start: f64,
    pub asleep: f64,
    last_tick: Instant,
    steps_finished: usize,
    /// The batch had used this much CPU time when a step was last seen to finish.
    cpu_at_progress: f64,
}

impl Meter {
    pub fn start(limit: f64, has_overtime: bool, cpu_at_start: f64) -> Self {
        let last_tick = Instant::now();
        let (is_over, asleep, steps_finished, cpu_at_progress) = Default::default();
        Self {
            limit,
            backstop: backstop(limit),
            has_overtime,
            is_over,
            cpu_at_start,
            asleep,
            last_tick,
            steps_finished,
            cpu_at_progress,
        }
    }

    pub fn is_due(&self) -> bool {
        self.last_tick.elapsed() >= TICK
    }

    /// Gives the batch's ending if its time has run out.
    pub fn tick(&mut self, usage: Option<Usage>, steps_finished: usize) -> Option<Ending> {
        // A long gap means that the grader itself was stopped or starved.
        let elapsed = self.last_tick.elapsed().min(2 * TICK).as_secs_f64();
        self.last_tick = Instant::now();
        // Where usage cannot be measured, the system's CPU limit and the backstop still hold.
        let cpu = usage.as_ref().map_or(0.0, |usage| usage.cpu_seconds - self.cpu_at_start);
        if !usage.is_some_and(|usage| usage.is_runnable) {
            self.asleep += elapsed;
        }
        if steps_finished != self.steps_finished {
            (self.steps_finished, self.cpu_at_progress) = (steps_finished, cpu);
        }
        self.is_over = cpu >= self.limit;
        if cpu >= self.limit * if self.has_overtime { OVERTIME } else { 1.0 } {
            Some(Ending::OutOfCpu { stuck: self.cpu_at_progress < cpu / 2.0 })
        } else {
            (cpu + self.asleep > self.backstop).then_some(Ending::Idle)
        }
    }
}
