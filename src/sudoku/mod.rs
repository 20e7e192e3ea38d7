//! The Sudoku engine. It does no I/O.

mod draw;
mod fill;
mod grid;
mod read;
mod rules;
mod validate;

pub use draw::draw;
pub use fill::fill;
pub use grid::{Grid, Shape};
pub use read::read;
pub use rules::{Rules, UnitKind};
pub use validate::Faults;
