//! Defines what each system can tell of another process.

#[derive(Clone, Copy, Default)]
pub struct Spent {
    pub cpu_seconds: f64,
    /// This is the most memory that it has held, or 0 on a system that needs no telling.
    pub peak_bytes: u64,
}
