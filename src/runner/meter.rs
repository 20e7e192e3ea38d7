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

/// Where sleeping cannot be told from waiting for a core, each second of CPU time excuses this many
/// seconds on the clock. Only the rest counts as sleep.
const WORST_SLOWDOWN: f64 = 8.0;

/// A meter times one batch. Waiting for a core counts for nothing.
pub struct Meter {
    limit: f64,
    pub backstop: f64,
    has_overtime: bool,
    /// This is set once the batch has passed its limit.
    pub is_over: bool,
    cpu_at_start: f64,
    pub asleep: f64,
    /// The batch has been watched for this many seconds.
    watched: f64,
    last_tick: Instant,
    steps_finished: usize,
    /// The batch had used this much CPU time when a step was last seen to finish.
    cpu_at_progress: f64,
}

impl Meter {
    pub fn start(limit: f64, has_overtime: bool, cpu_at_start: f64) -> Self {
        let last_tick = Instant::now();
        let (is_over, asleep, watched, steps_finished, cpu_at_progress) = Default::default();
        Self {
            limit,
            backstop: backstop(limit),
            has_overtime,
            is_over,
            cpu_at_start,
            asleep,
            watched,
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
        self.watched += elapsed;
        self.asleep = match usage.and_then(|usage| usage.is_runnable) {
            Some(true) => self.asleep,
            Some(false) => self.asleep + elapsed,
            None => (self.watched - WORST_SLOWDOWN * cpu).max(0.0),
        };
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives how a child with this share of a core ends, and after how many ticks, under a limit of a
    /// second.
    fn ending_with(share: f64) -> (Ending, u32) {
        let mut meter = Meter::start(1.0, false, 0.0);
        let tick = |count: u32| {
            meter.last_tick = Instant::now() - 2 * TICK;
            let cpu_seconds = share * (2 * TICK * count).as_secs_f64();
            meter.tick(Some(Usage { cpu_seconds, is_runnable: None }), 0).zip(Some(count))
        };
        (1..).find_map(tick).unwrap()
    }

    #[test]
    fn a_starved_child_gets_its_cpu_time_and_a_dozing_one_is_stopped() {
        assert_eq!(ending_with(0.125), (Ending::OutOfCpu { stuck: true }, 80));
        assert_eq!(ending_with(0.01), (Ending::Idle, 33));
    }
}
