//! Holds the words that differ from system to system.

pub const NO_ISOLATION: &str = "this system cannot keep answers away from your files: on Windows an answer could read all that you can, the rubric included, and use the network";
pub const WHERE_ISOLATED: &str = "Grade on Linux, such as in WSL 2";
pub const TEMPORARY_FOLDER: &str = "TMP";

/// This is set if the system can have every guard, so that a machine which lacks one is at fault.
pub const OFFERS_EVERY_GUARD: bool = false;
