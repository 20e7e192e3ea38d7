//! Implements the Sudoku engine. It does no I/O.

mod board;
pub mod crib;
pub mod digits;
pub mod draw;
pub mod explain;
mod fill;
mod fit;
pub mod generate;
mod grid;
pub mod print;
pub mod proof;
mod read;
mod rules;
mod solve;
mod sums;
mod validate;
pub mod write;

pub use board::{Board, Variant};
pub use draw::draw;
pub use explain::Difficulty;
pub use fill::fill;
pub use grid::{Grid, Shape};
pub use read::{Found, Malformed, Reader, read};
pub use rules::{Cage, Rules, Unit, UnitKind};
pub use solve::{Effort, Solutions, Solver};
pub use validate::Standing;
