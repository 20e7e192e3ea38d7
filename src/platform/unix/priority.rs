//! Lets background work give way to work that somebody is waiting for.

/// Gives this thread, and the processes that it starts, the cores only when others leave them idle.
/// Only Linux can do that for one thread. Elsewhere, and if it fails, all work shares the cores alike.
pub fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), 19);
}
