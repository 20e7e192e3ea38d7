//! Reads and checks `rubric.yaml`, and writes it again for handouts and autograders.

mod course;
mod late;
mod mending;
mod mistakes;
mod question;
mod read;
mod released;
mod schema;
#[cfg(test)]
mod tests;
pub mod wheels;
mod write;

pub use course::{Course, Rubric};
pub use late::LatePolicy;
pub use question::Question;
#[cfg(test)]
pub use read::parse;
pub use read::{built_in, load, usual};
pub use schema::schema;
pub use write::{CLASSIC_HOLES, portable, starter};
