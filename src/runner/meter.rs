//! A child's use of time, measured from outside.

use std::time::{Duration, Instant};

/// How often a running child is looked at.
pub const TICK: Duration = Duration::from_millis(50);

/// The wall-clock backstop, as a multiple of the CPU limit.
const BACKSTOP: f64 = 3.0;

pub enum Overrun {
    Cpu { stuck: bool },
    Idle,
}

/// Times one batch. Waiting for a core counts for nothing, so a loaded machine changes no mark.
pub struct Meter {
    pid: i32,
    limit: f64,
    cpu_at_start: f64,
    asleep: f64,
    last_tick: Instant,
    /// The number of calls last seen finished, and the CPU time used when it was first seen.
    progress: (usize, f64),
}

impl Meter {
    pub fn start(pid: i32, limit: f64, fresh: bool) -> Self {
        let cpu_at_start = if fresh { 0.0 } else { sample(pid).map_or(0.0, |(cpu, _)| cpu) };
        Self {
            pid,
            limit,
            cpu_at_start,
            asleep: 0.0,
            last_tick: Instant::now(),
            progress: (0, 0.0),
        }
    }

    pub fn is_due(&self) -> bool {
        self.last_tick.elapsed() >= TICK
    }

    pub fn tick(&mut self, calls_finished: usize) -> Option<Overrun> {
        // A long gap means that the grader itself was stopped or starved.
        let elapsed = self.last_tick.elapsed().min(2 * TICK).as_secs_f64();
        self.last_tick = Instant::now();
        // Without /proc, the kernel's CPU limit and the backstop still hold.
        let (cpu, runnable) = sample(self.pid).unwrap_or((self.cpu_at_start, false));
        let cpu = cpu - self.cpu_at_start;
        if !runnable {
            self.asleep += elapsed;
        }
        if calls_finished != self.progress.0 {
            self.progress = (calls_finished, cpu);
        }
        if cpu >= self.limit {
            Some(Overrun::Cpu { stuck: self.progress.1 < self.limit / 2.0 })
        } else {
            (cpu + self.asleep > (BACKSTOP * self.limit).max(2.0)).then_some(Overrun::Idle)
        }
    }
}

/// The CPU seconds that a process has used, and whether it is running or waiting its turn.
fn sample(pid: i32) -> Option<(f64, bool)> {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
    let ticks = fields.get(11)?.parse::<f64>().ok()? + fields.get(12)?.parse::<f64>().ok()?;
    Some((ticks / rustix::param::clock_ticks_per_second() as f64, matches!(fields[0], "R" | "D")))
}

/// The bytes that this process has mapped, or 0 where that is unknown.
pub fn own_address_space() -> u64 {
    let statm = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
    let pages = statm.split(' ').next().and_then(|pages| pages.parse::<u64>().ok());
    pages.unwrap_or(0) * rustix::param::page_size() as u64
}
