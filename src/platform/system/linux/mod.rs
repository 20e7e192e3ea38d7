//! Holds the guards and the measures that Linux has.

pub mod advice;
mod confinement;
mod file_rules;
mod measuring;
mod syscalls;

pub use {confinement::Confinement, syscalls::CHILD_SOCKET};

/// Gives this thread, and the processes that it starts, the cores only when others leave them idle.
/// If that fails, all work shares the cores alike.
pub fn give_way() {
    let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), 19);
}
