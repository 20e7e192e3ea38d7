//! Holds the words for this system's guards, and for what to do where one is lacking.

use crate::model::{Guards, Isolation};

pub const NO_ISOLATION: &str = "this system cannot keep answers away from your files: Landlock or \
    seccomp is missing, switched off or blocked by a container, and ninehole may not switch to \
    another user. Grade where `ninehole doctor` finds Landlock";

pub const RAISE_MEMORY_LIMIT: &str = "Raise its own limit with `ulimit -v`, and grade again";

pub const NO_CALL_FILTER: &str =
    "this system has no seccomp, so answers can open sockets and write to public folders";

pub fn guards_in_words(guards: Guards) -> String {
    let files = match guards.level {
        Isolation::Landlock => "Landlock",
        Isolation::User => "an unprivileged user",
        Isolation::None => "no file isolation",
    };
    format!("{files}, {}, and limits", if guards.seccomp { "seccomp" } else { "no seccomp" })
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
