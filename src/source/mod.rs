//! Reads Python source without running it.
//!
//! The work is done by the Python files in this folder, so that a file is parsed by the interpreter
//! that will run it. `queries.py` has the function behind each of `Parser`'s.

mod asked;
mod parser;
mod replies;

pub use asked::Asked;
pub use parser::Parser;
pub use replies::{Edit, Found, Helper, Missing, Plan, PlanKind, Presence};
