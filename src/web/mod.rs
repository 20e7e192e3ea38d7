//! Holds what every page that ninehole serves needs: guards, tokens and refusals.

mod guards;
mod refusal;
mod site;
pub mod token;

pub use guards::{Received, api, secure};
pub use refusal::{Refusal, Reply, parse_json, refuse};
pub use site::{file, run};

/// Every page calls its server through this module of JavaScript.
pub const REQUEST_SCRIPT: &str = include_str!("request.js");
