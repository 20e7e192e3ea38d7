//! Says what the coordinator and a new interpreter tell each other.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

use crate::platform::process::{Confines, Host};
use crate::platform::system::Identity;

/// No UTF-8 text holds this byte.
pub const READY: u8 = 0xFF;

/// An order's folder holds these files. The last two are there only if the output is kept.
pub const SHARED: &str = "shared";
pub const STDIN: &str = "stdin";
pub const STDOUT: &str = "stdout";

#[derive(Deserialize, Serialize)]
pub struct Greeting {
    pub host: Host,
    pub identity: Identity,
}

#[derive(Deserialize, Serialize)]
pub struct Order {
    pub confines: Confines,
    pub folder: OsString,
    pub keeps_output: bool,
}
