//! Solves as a person would: always by the easiest technique that gets anywhere.

mod difficulty;
mod pad;
mod story;
mod techniques;
mod words;

pub use difficulty::Difficulty;
pub use story::tell;
pub use techniques::{candidates_left, hardest};
#[cfg(test)]
pub use {difficulty::Technique, pad::Pad};
