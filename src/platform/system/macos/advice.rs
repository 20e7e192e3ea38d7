//! Holds the words that differ from system to system.

pub const NO_ISOLATION: &str =
    "this system cannot keep answers away from your files, as its sandbox did not hold when tried";
pub const WHERE_ISOLATED: &str = "Grade outside any other sandbox, or on Linux";
pub const TEMPORARY_FOLDER: &str = "TMPDIR";

/// This is set if the system can have every guard, so that a machine which lacks one is at fault.
pub const OFFERS_EVERY_GUARD: bool = false;
