//! Holds what every page that ninehole serves needs: guards, tokens and refusals.

mod guards;
mod refusal;
pub mod token;

pub use guards::{Received, api, secure};
pub use refusal::{Refusal, Reply, parse_json, refuse};
