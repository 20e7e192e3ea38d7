//! Works out lengths, points, penalties and ranks.

pub mod by_hand;
pub mod extensions;
pub mod late;
pub mod length;
mod marks;
pub mod ranking;
pub mod roll;
#[cfg(test)]
mod tests;

pub use marks::{award, next_bonus};
