//! Holds the words for the guards, and for what to do where one is lacking.

pub use super::system::advice::*;
use crate::model::{Guards, Isolation};

pub const RAISE_MEMORY_LIMIT: &str = "Raise its own limit with `ulimit -v`, and grade again";

pub const WHERE_TO_SERVE: &str = "Serve it from Linux";

pub const NO_CALL_FILTER: &str =
    "this system has no seccomp, so answers can open sockets and write to public folders";

pub fn guards_in_words(guards: Guards) -> String {
    let files = match guards.level {
        Isolation::Landlock => "Landlock",
        Isolation::Seatbelt => "Seatbelt",
        Isolation::User => "an unprivileged user",
        Isolation::None => "no file isolation",
    };
    match (cfg!(target_os = "linux"), guards.seccomp) {
        (true, true) => format!("{files}, seccomp, and limits"),
        (true, false) => format!("{files}, no seccomp, and limits"),
        (false, _) => format!("{files}, and limits"),
    }
}

/// Says why an answer can read a private file at this level, and how to stop that.
pub fn why_readable(level: Isolation) -> &'static str {
    match level {
        Isolation::User => {
            "without Landlock only its permissions protect it. Run `chmod go-rwx` on it or on a \
             folder above it"
        }
        _ => "it is inside a folder that Python loads libraries from. Move it elsewhere",
    }
}
