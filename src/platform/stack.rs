//! Runs work that recurses deeply.

const STACK_BYTES: usize = 512 << 20;

/// Gives None if the system has no such stack to give, or the work panics.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work)
            .ok()?
            .join()
            .ok()
    })
}
