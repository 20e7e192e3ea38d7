//! Works out lengths, points and ranks.

pub mod length;
pub mod lock;
mod marks;
pub mod overrides;
pub mod ranking;
#[cfg(test)]
mod tests;

pub use marks::{award, next_bonus, total};
